// Snowflake and Databricks do not count how many resources declare a grant, so one resource's revoke also removes what
// another declares: https://github.com/snowflakedb/terraform-provider-snowflake/issues/4695
import { ALL, Claim, claimKey, commonPrivileges, Target, targetKey } from './claim';
import { append } from './multimap';

/** A claim that shares access with the one that was asked about. */
export interface Overlap<T> {
  readonly claim: T;
  /** Whether its target is the `same` as that of the queried claim, lies `inside` it, or is an on-all `around` it. */
  readonly lies: 'same' | 'inside' | 'around';
  /** Those of its privileges that are shared. */
  readonly privileges: readonly string[];
}

/** What two claims must have in common, besides their account, their kind and a target. */
type Match = 'target' | 'grantee' | 'privilege';

const NONE: readonly never[] = [];

function keyOf(match: Match, claim: Claim, target: Target, account: string | undefined): string {
  const subject = match === 'target' ? `${claim.kind} ${targetKey(target)}` : claimKey(claim, target);
  return account === undefined ? subject : `${account}\n${subject}`;
}

/** A lookup of claims by their own target, or by the targets that enclose it. It is filled on demand. */
class Drawer<T extends Claim> {
  private readonly lists = new Map<string, T[]>();
  private filed = 0;

  constructor(
    private readonly claims: readonly T[],
    private readonly match: Match,
    private readonly byEnclosing: boolean,
  ) {}

  public get(key: string): readonly T[] {
    while (this.filed < this.claims.length) {
      const claim = this.claims[this.filed++];
      if (this.byEnclosing) for (const target of claim.enclosing) this.file(claim, target);
      else this.file(claim, claim.target);
    }
    return this.lists.get(key) ?? NONE;
  }

  private file(claim: T, target: Target): void {
    const key = keyOf(this.match, claim, target, claim.account);
    if (this.match !== 'privilege') return append(this.lists, key, claim);
    for (const privilege of claim.privileges) append(this.lists, `${key}\n${privilege}`, claim);
  }
}

/**
 * Finds the claims of one platform that overlap. Claims may be added between queries. Results are lazy, and never
 * include the claim that was asked about.
 */
export class ClaimIndex<T extends Claim = Claim> {
  private readonly claims: T[] = [];
  private readonly accounts = new Set<string | undefined>();
  private readonly byTarget: Partial<Record<Match, Drawer<T>>> = {};
  private readonly byEnclosing: Partial<Record<Match, Drawer<T>>> = {};
  private hasOnAll = false;

  constructor(claims: Iterable<T> = NONE) {
    for (const claim of claims) this.add(claim);
  }

  public add(claim: T): void {
    this.claims.push(claim);
    this.accounts.add(claim.account);
    this.hasOnAll ||= claim.target.kind === 'all';
  }

  /** What the same grantee has on the same target, or on another `target`, whatever the privileges. */
  public same(claim: Claim, target: Target = claim.target): Iterable<T> {
    return this.find('grantee', false, claim, target);
  }

  /** What the same grantee has on the on-all targets around the claim's, whatever the privileges. */
  public *around(claim: Claim): Iterable<T> {
    if (this.hasOnAll) for (const target of claim.enclosing) yield* this.same(claim, target);
  }

  /** What the same grantee has inside the claim's on-all target, whatever the privileges. */
  public inside(claim: Claim): Iterable<T> {
    return claim.target.kind === 'all' ? this.find('grantee', true, claim, claim.target) : NONE;
  }

  /** The claims that give the same grantee one of this claim's privileges on the whole of its target. */
  public *covering(claim: Claim): Generator<T> {
    for (const target of [claim.target, ...(this.hasOnAll ? claim.enclosing : NONE)]) {
      for (const privilege of new Set([...claim.privileges, ALL])) {
        yield* this.find('privilege', false, claim, target, `\n${privilege}`);
      }
    }
  }

  /** The claims of the same kind that anyone has on the same target, or on another `target`. */
  public onTarget(claim: Claim, target: Target = claim.target): Iterable<T> {
    return this.find('target', false, claim, target);
  }

  /** The claims that lose access when `revoke` is revoked: on the same target first, then inside it, then around it. */
  public *takenBy(revoke: Claim): Generator<Overlap<T>> {
    yield* this.overlaps(revoke, 'same', revoke.target);
    if (revoke.target.kind === 'all') yield* this.overlaps(revoke, 'inside', revoke.target);
    if (this.hasOnAll) for (const target of revoke.enclosing) yield* this.overlaps(revoke, 'around', target);
  }

  private *overlaps(revoke: Claim, lies: Overlap<T>['lies'], target: Target): Generator<Overlap<T>> {
    const byEnclosing = lies === 'inside';
    if (revoke.overwrites || revoke.privileges.includes(ALL)) {
      for (const claim of this.find(revoke.overwrites ?? 'grantee', byEnclosing, revoke, target)) {
        yield { claim, lies, privileges: claim.privileges };
      }
      return;
    }
    if (revoke.privileges.length === 0) return;
    const seen = new Set<T>();
    for (const privilege of [...revoke.privileges, ALL]) {
      for (const claim of this.find('privilege', byEnclosing, revoke, target, `\n${privilege}`)) {
        if (seen.has(claim)) continue;
        seen.add(claim);
        yield { claim, lies, privileges: commonPrivileges(revoke.privileges, claim.privileges) };
      }
    }
  }

  private *find(match: Match, byEnclosing: boolean, asked: Claim, target: Target, suffix = ''): Generator<T> {
    const drawers = byEnclosing ? this.byEnclosing : this.byTarget;
    const drawer = (drawers[match] ??= new Drawer(this.claims, match, byEnclosing));
    for (const account of asked.account === undefined ? this.accounts : [asked.account, undefined]) {
      if (!this.accounts.has(account)) continue;
      for (const claim of drawer.get(keyOf(match, asked, target, account) + suffix)) if (claim !== asked) yield claim;
    }
  }
}
