import { fail } from '../../core/errors';
import { meetsProviderBug } from '../../core/provider-version';
import { dependency } from '../../core/references';
import { Claim, Target } from '../../model/claim';
import { ClaimIndex } from '../../model/claim-index';
import { grantClaim } from '../facts/grant-claims';
import { Grant } from '../facts/grant-model';
import { grantProblem } from '../facts/grant-problems';
import { bugsOfGrant } from '../facts/provider-bugs';
import type { AccountBook } from './account-book';
import { FutureRepeats } from './future-repeats';
import { grantLogicalId } from './grant-address';
import { checkNesting, checkSameTarget } from './overlaps';
import { byAddress, PrivilegeEntry, PrivilegeRequest } from './privilege-entry';
import { Sweeps } from './sweeps';

interface Filed extends Claim {
  readonly entry: PrivilegeEntry;
}

const NONE: readonly never[] = [];
const entriesOf = (claims: Iterable<Filed>): PrivilegeEntry[] => Array.from(claims, ({ entry }) => entry);

/** The privilege grants of one account: one entry for each alias, grantee, target and grant option. */
export class PrivilegeBook {
  public readonly sweeps = new Sweeps();
  public readonly futures = new FutureRepeats(this);
  private readonly claims = new Map<PrivilegeEntry, Filed>();
  private readonly index = new ClaimIndex<Filed>();
  // These let the many stacks without on-all grants or grant options skip the searches.
  private hasOnAll = false;
  private hasGrantOption = false;

  constructor(private readonly book: AccountBook) {}

  /** The entries that a construct requests without `forget`, including those that a wider grant makes redundant. */
  public get entries(): Iterable<PrivilegeEntry> {
    return this.claims.keys();
  }

  public add(request: PrivilegeRequest): PrivilegeEntry {
    const { requester, grantee, target, withGrantOption } = request;
    const logicalId = grantLogicalId(grantee.path, target, withGrantOption, requester.provider?.alias);
    const known = this.book.ledger.find(logicalId) as PrivilegeEntry | undefined;
    const entry = known ?? new PrivilegeEntry(this.book, logicalId, request);
    entry.add(request);
    if (target.kind === 'all') this.sweeps.add(entry, request.privileges.known);
    if (!requester.forget) this.admit(entry, request);
    if (target.kind === 'future' && !request.repeatedFor) this.futures.add(request);
    return entry;
  }

  private admit(
    entry: PrivilegeEntry,
    { requester: { scope }, grantee, target, withGrantOption }: PrivilegeRequest,
  ): void {
    const grant = { grantee: grantee.path, target, withGrantOption, privileges: entry.requested.known };
    const problem = grantProblem(grant);
    if (problem) fail(scope, 'invalid-prop', `${entry.describe()}: ${problem.consequence}; ${problem.fix}`);
    for (const bug of bugsOfGrant(grant)) meetsProviderBug(scope, bug);

    this.hasOnAll ||= target.kind === 'all';
    this.hasGrantOption ||= withGrantOption;
    const claim = this.claims.get(entry) ?? this.file(entry, grant);
    for (const other of this.beside(entry)) checkSameTarget(scope, entry, other);
    for (const wide of entry.wider) checkNesting(scope, wide, entry);
    for (const narrow of this.index.inside(claim)) checkNesting(scope, entry, narrow.entry);
  }

  /** Puts a new entry into the index, and links it with the role's related entries. */
  private file(entry: PrivilegeEntry, grant: Grant): Filed {
    // The entry's privileges still grow, so the index is asked about targets alone.
    const claim = Object.assign(grantClaim(grant, undefined), { entry, privileges: NONE });
    this.claims.set(entry, claim);
    this.index.add(claim);
    if (!this.hasOnAll) return claim;
    const { target } = entry;
    if (claim.enclosing.length > 0) entry.wider = entriesOf(this.index.around(claim));
    for (const narrow of entriesOf(this.index.inside(claim))) narrow.wider = [...narrow.wider, entry];
    if (target.kind === 'all' || target.kind === 'future') {
      entry.twins = this.on(entry, { ...target, kind: target.kind === 'all' ? 'future' : 'all' });
      for (const twin of entry.twins) twin.twins = [...twin.twins, entry];
    }
    return claim;
  }

  /** The role's other entries on the same target: with the other grant option, or through another alias. */
  public beside(entry: PrivilegeEntry): readonly PrivilegeEntry[] {
    return this.hasGrantOption || this.book.ledger.hasSeveralAliases ? this.on(entry, entry.target) : NONE;
  }

  /** The role's other entries on `target`. */
  public on(entry: PrivilegeEntry, target: Target): readonly PrivilegeEntry[] {
    const claim = this.claims.get(entry);
    return claim ? entriesOf(this.index.same(claim, target)) : NONE;
  }

  /** What must be applied before `entry`, as entries of `depends_on`. */
  public predecessorsOf(entry: PrivilegeEntry): readonly string[] {
    const { kind } = entry.target;
    if (kind !== 'all' && kind !== 'future') return NONE;
    // The future grant changes first, so that an object created in between neither misses a privilege nor keeps a
    // removed one.
    const others = kind === 'all' ? [...entry.twins].sort(byAddress).map(dependency) : this.futures.ordersBefore(entry);
    return [...this.sweeps.addressesBefore(entry), ...others];
  }
}
