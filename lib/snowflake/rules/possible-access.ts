import { ALL, OWNERSHIP, Path, Target } from '../../model/claim';
import { Input } from '../../model/input';
import { append } from '../../model/multimap';
import { isKnown } from '../../model/unknowns';
import { seesAllCode, shared } from '../../review/rule';
import { describeTarget } from '../facts/grant-model';
import { quote } from '../facts/identifiers';
import { Account, accountsOf, Declared, isOwnership } from './declared-access';

export const PUBLIC = quote(['PUBLIC']);
/** Snowflake's own administrator roles, quoted. ACCOUNTADMIN inherits from the next three. */
export const ADMINS = ['ACCOUNTADMIN', 'SECURITYADMIN', 'SYSADMIN', 'USERADMIN', 'ORGADMIN', 'GLOBALORGADMIN'].map(
  (name) => quote([name]),
);
/** The key for a grant whose role or target is not known. */
const UNKNOWN = '?';
/** The key under which every grant is also filed. */
const ANY = '*';
// A role hierarchy larger than this is not followed, which keeps the rules linear.
const MOST_ROLES = 100;

/** `roles` and all that `edges` lead to; undefined if that is too many to follow. */
function closure(roles: Iterable<string>, edges: ReadonlyMap<string, readonly string[]>): Set<string> | undefined {
  const found = new Set(roles);
  for (const role of found) {
    for (const next of edges.get(role) ?? []) if (found.add(next).size > MOST_ROLES) return undefined;
  }
  return found;
}

/** A key for all targets of one kind, type and depth, with a wildcard in place of the name. */
const like = ({ kind, type, path }: Target, name: string): string => `${kind} ${type} ${path.length} ${name}`;

/** What roles may hold. An expression may stand for any name, so that only a certain gap is reported. */
export class PossibleAccess {
  private readonly inherits = new Map<string, string[]>();
  private readonly grantedTo = new Map<string, string[]>();
  /** Privileges by target, then by role. Each grant is also under the wildcards that match it. */
  private readonly held = new Map<string, Map<string, Set<string>>>();
  private readonly readable: boolean;
  private readonly sources = new Map<string, ReadonlySet<string> | undefined>();
  private readonly companions = new Map<string, ReadonlySet<string> | undefined>();

  constructor(private readonly account: Account) {
    this.readable =
      account.key !== undefined &&
      account.unreadable.length === 0 &&
      account.grants.every(({ target }) => isKnown(target.type));
    for (const { target, granteeKind, role: member } of account.memberships) {
      const holder = granteeKind === 'role' ? member : `${granteeKind} ${member}`;
      append(this.inherits, granteeKind === 'role' && !isKnown(holder) ? PUBLIC : holder, quote(target.path));
      // An admin is given every role, and so says nothing about which are used together.
      if (!ADMINS.includes(holder)) append(this.grantedTo, quote(target.path), holder);
    }
    for (const { role, on, target, privileges } of account.grants) {
      const sure = privileges.map((privilege) => (isKnown(privilege) && privilege !== OWNERSHIP ? privilege : ALL));
      for (const where of [isKnown(on) ? on : like(target, UNKNOWN), like(target, ANY)]) {
        for (const who of [isKnown(role) ? role : UNKNOWN, ANY]) this.hold(where, who, sure);
      }
    }
  }

  /** `role` and those it inherits from; undefined if they cannot all be seen. */
  public sourcesOf(role: string): ReadonlySet<string> | undefined {
    if (this.readable && !this.sources.has(role)) this.sources.set(role, closure([role, PUBLIC], this.inherits));
    return this.sources.get(role);
  }

  /** Every role that some holder of `role` has as well; undefined if their grants cannot all be seen. */
  public companionsOf(role: string): ReadonlySet<string> | undefined {
    if (!this.companions.has(role)) this.companions.set(role, this.findCompanions(role));
    return this.companions.get(role);
  }

  /** Those of `privileges` that none of `roles` can hold on any of `targets`. */
  public missing(roles: ReadonlySet<string>, privileges: readonly string[], targets: readonly Target[]): string[] {
    const holders = [...roles].every(isKnown) ? [...roles, UNKNOWN] : [ANY];
    const places: Map<string, Set<string>>[] = [];
    for (const target of targets) {
      // Most kinds of target that are asked about, such as inherited ones, have no grant at all.
      const onAny = this.held.get(like(target, ANY));
      if (!onAny) continue;
      const on = describeTarget(target);
      for (const byRole of isKnown(on) ? [this.held.get(on), this.held.get(like(target, UNKNOWN))] : [onAny]) {
        if (byRole) places.push(byRole);
      }
    }
    const mayHold = (privilege: string): boolean =>
      places.some((byRole) => holders.some((who) => byRole.get(who)?.has(privilege) || byRole.get(who)?.has(ALL)));
    return privileges.filter((privilege) => isKnown(privilege) && !mayHold(privilege));
  }

  private findCompanions(role: string): ReadonlySet<string> | undefined {
    const holders = this.readable && role !== PUBLIC && closure([role], this.grantedTo);
    const all = holders && closure([...holders, PUBLIC], this.inherits);
    if (!all) return undefined;
    const roles = [...all].filter((one) => one.startsWith('"'));
    // A role that is created elsewhere has its grants there.
    const { objects } = this.account;
    const isManaged = (one: string): boolean => objects.has(`ROLE ${one}`) || objects.has(`DATABASE ROLE ${one}`);
    return roles.every((one) => one === PUBLIC || isManaged(one)) ? new Set(roles) : undefined;
  }

  private hold(where: string, who: string, privileges: readonly string[]): void {
    const holders = this.held.get(where) ?? new Map<string, Set<string>>();
    const held = holders.get(who) ?? new Set();
    for (const privilege of privileges) held.add(privilege);
    this.held.set(where, holders.set(who, held));
  }
}

/**
 * What roles may hold in each account. An account whose grants all come from one stack's constructs is skipped, because
 * the constructs add the future and schema-level grants that are needed.
 */
export const possibleAccessIn = shared((input) =>
  accountsOf(input)
    .filter(({ grants }) =>
      grants.some(({ fromLedger, resource }) => !fromLedger || resource.file !== grants[0].resource.file),
    )
    .map((account) => [account, new PossibleAccess(account)] as const),
);

/** The raw privilege grants, with what else their account grants. None if part of the code cannot be seen. */
export function* rawGrants(input: Input): Iterable<[Declared, Account, PossibleAccess]> {
  if (!seesAllCode(input)) return;
  for (const [account, possible] of possibleAccessIn(input)) {
    for (const grant of account.grants) if (!grant.fromLedger && !isOwnership(grant)) yield [grant, account, possible];
  }
}

export const containerAt = (path: Path): Target => ({
  kind: 'object',
  type: path.length === 1 ? 'DATABASE' : 'SCHEMA',
  path,
});

/** The inherited grants that reach the objects of a plural `type` inside `path`. */
export const inheritedAround = (type: string, path: Path): Target[] =>
  Array.from({ length: path.length + 1 }, (_, length) => ({ kind: 'inherited', type, path: path.slice(0, length) }));
