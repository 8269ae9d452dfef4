// Follows memberships from the direct holders of rights to everyone who has them.
import { joined } from '../../model/json-values';
import { append } from '../../model/multimap';
import { AccessGraph, Holding, Principal } from './graph';
import { Allowance, walk } from './walk';

/** One principal that has a right. `through` and `from` are unset if the right is granted to it directly. */
export interface Holder {
  readonly principal: Principal;
  /** The role that it is a member of. */
  readonly through?: Principal;
  /** The role that is granted the right: `through`, or a role that `through` inherits from. */
  readonly from?: Principal;
}

/** Rights that reach the same principals in the same ways, so that memberships are followed once for them all. */
export interface Bundle {
  readonly holdings: Holding[];
  /** The direct holders to start from. */
  readonly sources: readonly Principal[];
  /** The direct holders on the other side of the plan. They and their members see no change, and are left out. */
  readonly excused: readonly ReadonlySet<Principal>[];
  /** Whether the members of the sources count as holders too. */
  readonly followed: boolean;
  readonly holders: Holder[];
}

/** What listing a holder costs, in steps of the `Allowance`: less if the previous one came through the same role. */
const STEPS_FOR_A_HOLDER = { alone: 24, alike: 5 };

export class Bundles {
  private readonly byKey = new Map<string, Bundle>();
  private readonly numbers = new Map<string, number>();
  private readonly numberOfSet = new Map<ReadonlySet<Principal>, number>();

  constructor(private readonly graph: AccessGraph) {}

  public get all(): Bundle[] {
    return [...this.byKey.values()];
  }

  /** Holdings with different tags never share a bundle. */
  public add(
    holding: Holding,
    sources: Principal[],
    { excused = [], tag = '', followed = this.isWorthFollowing(holding) }: Partial<Bundle> & { tag?: string },
  ): void {
    const others = [...new Set(excused.map((set) => this.numberOf(set)))].sort().join();
    const key = `${holding.isMembership} ${followed} ${idsOf(sources)} ${others} ${tag}`;
    if (!this.byKey.has(key)) this.byKey.set(key, { holdings: [], sources, excused, followed, holders: [] });
    this.byKey.get(key)!.holdings.push(holding);
  }

  /** An indirect membership is listed only for an administrator role, or a role with no declared grants to show. */
  private isWorthFollowing({ role }: Holding): boolean {
    return !role || role.isAdministrator || !this.graph.grantees.has(role);
  }

  /** Equal for sets of the same principals. */
  private numberOf(set: ReadonlySet<Principal>): number {
    if (!this.numberOfSet.has(set)) {
      const ids = idsOf([...set]);
      if (!this.numbers.has(ids)) this.numbers.set(ids, this.numbers.size);
      this.numberOfSet.set(set, this.numbers.get(ids)!);
    }
    return this.numberOfSet.get(set)!;
  }
}

const idsOf = (principals: readonly Principal[]): string =>
  principals
    .map(({ id }) => id)
    .sort((first, second) => first - second)
    .join();

export type Memberships = Pick<AccessGraph, 'membersOf' | 'rolesOf'>;

export interface Search {
  readonly graph: Memberships;
  /** The memberships on the other side of the plan: see `Bundle.excused`. */
  readonly other?: Memberships;
  /** All who may turn out to be holders. */
  readonly candidates: readonly Principal[];
  readonly allowance: Allowance;
}

function list(bundle: Bundle, holder: Holder, allowance: Allowance): void {
  if (holder.through && !bundle.followed) return;
  allowance.spend(STEPS_FOR_A_HOLDER[bundle.holders.at(-1)?.through === holder.through ? 'alike' : 'alone']);
  bundle.holders.push(holder);
}

function fromEachBundle(bundles: readonly Bundle[], { graph, other, candidates, allowance }: Search): void {
  const wanted = new Set(candidates);
  for (const bundle of bundles) {
    const { sources, excused, followed } = bundle;
    const had =
      other && allowance.lasts ? allowance.walk(other.membersOf, joined(excused.map((set) => [...set]))) : undefined;
    const isExcused = (one: Principal): boolean => had?.has(one) ?? excused.some((set) => set.has(one));
    for (const [principal, { start, previous }] of allowance.walk(followed ? graph.membersOf : new Map(), sources)) {
      if (!wanted.has(principal) || isExcused(principal)) continue;
      list(bundle, { principal, through: previous, from: previous && start }, allowance);
    }
  }
}

function fromEachCandidate(bundles: readonly Bundle[], { graph, other, candidates, allowance }: Search): void {
  const bySource = new Map<Principal, Bundle[]>();
  const setsWith = new Map<Principal, ReadonlySet<Principal>[]>();
  for (const bundle of bundles) for (const source of bundle.sources) append(bySource, source, bundle);
  for (const set of new Set(joined(bundles.map(({ excused }) => excused)))) {
    for (const principal of set) append(setsWith, principal, set);
  }
  for (const principal of candidates) {
    const had = other ? [...allowance.walk(other.rolesOf, [principal]).keys()] : [];
    const excusing = joined(had.map((role) => setsWith.get(role) ?? []));
    const [isIn, seen] = [new Set(excusing), new Set<Bundle>()];
    allowance.spend(excusing.length);
    for (const [role, { second }] of allowance.walk(graph.rolesOf, [principal])) {
      for (const bundle of bySource.get(role) ?? []) {
        allowance.spend(1);
        if (seen.has(bundle) || bundle.excused.some((set) => isIn.has(set))) continue;
        seen.add(bundle);
        list(bundle, { principal, through: second, from: second && role }, allowance);
      }
    }
  }
}

/**
 * Fills in the holders of each bundle, and returns the bundles that have any. It searches from the bundles or from the
 * candidates, whichever are fewer: one new grant reaches many people, and one new person many grants.
 */
export function findHolders(bundles: readonly Bundle[], search: Search): Bundle[] {
  (search.candidates.length < bundles.length ? fromEachCandidate : fromEachBundle)(bundles, search);
  return bundles.filter(({ holders }) => holders.length > 0);
}

/** The principals whose access everybody in the account has: PUBLIC, say, and the roles that it is given. */
export const commonTo = (graph: AccessGraph): Principal[] => [
  ...walk(
    graph.rolesOf,
    [...graph.grantees].filter(({ isEveryone }) => isEveryone),
  ).keys(),
];
