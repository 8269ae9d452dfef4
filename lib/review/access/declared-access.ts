// Answers "who can reach this object?" and "what can this principal do?".
import { Need, Right } from '../../model/access-facts';
import { Claim, Path, Target, targetKey } from '../../model/claim';
import { Input } from '../../model/input';
import { InputError } from '../../model/input-error';
import { joined } from '../../model/json-values';
import { append, groupBy } from '../../model/multimap';
import { Platform } from '../../model/platform';
import { likelyMeant } from '../../model/spelling';
import { isKnown } from '../../model/unknowns';
import { AccessReport, Entry, reportOf } from './access-report';
import { AccessGraph, Holding, Principal } from './graph';
import { Bundle, Bundles, commonTo, findHolders, Memberships } from './holders';
import { accessByPlatform, PlatformAccess, resourcesAfter } from './platform-access';
import { ObjectQuestion, principalsNamed } from './question';
import { Allowance, walk } from './walk';

export interface Question {
  /** An object, such as `RAW.SALES` or `warehouse ETL`. */
  readonly on?: string;
  /** A principal, such as `ANALYST` or `user ANN`. */
  readonly for?: string;
  /** Only the rights that include this privilege. */
  readonly privilege?: string;
}

export interface Answer extends AccessReport {
  /** The memberships by which the rights reach their holders. */
  readonly memberships: readonly (readonly [member: Principal, role: Principal])[];
  /** All principals of each account in which the rights are held by everyone, as through PUBLIC. */
  readonly everyone: readonly Principal[];
  /** The addresses of the grants that cannot be read, or whose names only Terraform will know. */
  readonly unclear: readonly string[];
  /** The rights that the platform ignores on the object, each with the target of the grants that cancel it. */
  readonly cancelled: readonly (readonly [right: Right, by: Target])[];
}

/** Whether it gets what PUBLIC has. A database role does not, and neither does a share. */
const isPartOfEveryone = ({ granteeKind, grantee }: Principal): boolean =>
  granteeKind !== 'share' && grantee.length === 1;

/** Tells whether a principal may use a container, such as a database, directly or through a membership. */
class Keyholders {
  private readonly byDoors = new Map<string, ReadonlyMap<Principal, unknown> | 'everyone'>();
  private readonly common: ReadonlySet<Principal>;

  constructor(
    private readonly graph: AccessGraph,
    private readonly allowance: Allowance,
    /** The memberships to follow. */
    private readonly membersOf: AccessGraph['membersOf'],
  ) {
    this.common = new Set(commonTo(graph));
  }

  /** Always false once the `Allowance` has run out, because the privilege may come through a membership. */
  public lacks(principal: Principal, { doors }: Need): boolean {
    const key = `${principal.account}\n${doors.join('\n')}`;
    if (!this.byDoors.has(key)) {
      if (!this.allowance.lasts) return false;
      const direct = joined(doors.map((door) => this.graph.keyholdersOf(principal.account, door)));
      const isCommon = direct.some((holder) => this.common.has(holder));
      this.byDoors.set(key, isCommon ? 'everyone' : this.allowance.walk(this.membersOf, direct));
    }
    const holders = this.byDoors.get(key)!;
    return holders !== 'everyone' && !holders.has(principal);
  }
}

class PlatformAnswers {
  private readonly graph: AccessGraph;
  public readonly holdings: Holding[];
  public readonly targets: Target[];
  public readonly unclear: string[];

  constructor(
    public readonly access: PlatformAccess,
    input: Input,
  ) {
    const { facts, principals, platform, sides } = access;
    this.graph = new AccessGraph(facts, principals, sides[0]);
    this.holdings = [...this.graph.holdings.values()];
    const names = resourcesAfter(input).flatMap((resource) => platform.grants?.namesOf(resource) ?? []);
    this.targets = this.holdings.map(({ target }) => target).concat(joined(names.map(({ targets }) => targets)));
    // A reference to a resource of the input is clear enough, because the report names that resource.
    const isClear = (name: string): boolean => isKnown(name) || input.referredToBy(name) !== undefined;
    const isRead = (claims: readonly Claim[]): boolean =>
      claims.length > 0 && claims.every(({ grantee, target }) => grantee.every(isClear) && target.path.every(isClear));
    this.unclear = resourcesAfter(input)
      .filter((resource) => facts.givesAccess(resource.type) && !isRead(platform.grants?.claimsOf(resource) ?? []))
      .map(({ address }) => address);
    for (const [account, grantee] of facts.declaredPrincipals(input)) principals.of(account, grantee);
  }

  public answer(
    object: ObjectQuestion | undefined,
    asked: readonly Principal[] | undefined,
    privilege: string | undefined,
  ): Pick<Answer, 'entries' | 'memberships' | 'everyone' | 'cancelled'> {
    const { facts, principals, platform, allowance } = this.access;
    const graph = asked ? this.asSeenBy(asked) : this.graph;
    const candidates = asked ?? principals.all;

    const needs = new Map<Holding, Need[]>();
    const bundles = new Bundles(this.graph);
    for (const holding of this.holdings) {
      const place: Path | undefined = object ? object.placeOf(holding) : holding.target.path;
      if (!place || (privilege !== undefined && !this.includes(holding, privilege))) continue;
      needs.set(holding, facts.needsOf(holding, place));
      const tag = needs.get(holding)!.map(({ doors }) => doors.join());
      bundles.add(holding, [...holding.holders], { tag: tag.join('\n'), followed: object ? true : undefined });
    }
    const found = findHolders(bundles.all, { graph, candidates, allowance });

    const keyholders = new Keyholders(this.graph, allowance, graph.membersOf);
    const entriesOf = ({ holdings: rights, holders }: Bundle): Entry[] => {
      const lacking = holders.map((holder) => ({
        holder,
        lacks: needs.get(rights[0])!.filter((need) => keyholders.lacks(holder.principal, need)),
      }));
      return [
        ...groupBy(lacking, ({ lacks }) => lacks.map(({ right }) => targetKey(right.target)).join()).values(),
      ].map((group) => ({
        verb: 'has',
        platform: platform.provider.name,
        rights,
        holders: group.map(({ holder }) => holder),
        lacks: group[0].lacks.map(({ right }) => right),
      }));
    };
    const holders = joined(found.map((bundle) => bundle.holders));
    const granted = holders.map(({ principal, from }) => from ?? principal);
    const onTheWay = object ? walk(graph.membersOf, granted).keys() : graph.membersOf.keys();
    const open = new Set(holders.flatMap(({ principal }) => (principal.isEveryone ? [principal.account] : [])));
    return {
      entries: found.flatMap(entriesOf),
      cancelled: object ? this.cancelledAmong(found, object) : [],
      everyone: principals.all.filter((one) => open.has(one.account) && isPartOfEveryone(one)),
      memberships: [...onTheWay].flatMap((role) =>
        (graph.membersOf.get(role) ?? []).map((member) => [member, role] as const),
      ),
    };
  }

  /** The rights that a narrower grant cancels on the object, unless all of their holders have them there too. */
  private cancelledAmong(found: readonly Bundle[], object: ObjectQuestion): Answer['cancelled'] {
    const keyOf = (account: string | undefined, target: Target): string => `${account} ${targetKey(target)}`;
    const held = found.flatMap(({ holdings, holders }) => holdings.map((right) => ({ right, holders })));
    const cancellable = held.flatMap(({ right, holders }) => {
      const by = this.access.facts.cancelledBy?.(right, object.placeOf(right)!);
      return by ? [{ right, holders, by }] : [];
    });
    if (cancellable.length === 0) return [];
    const heldOn = groupBy(held, ({ right }) => keyOf(right.account, right.target));
    const granted = new Set(this.holdings.map(({ account, target }) => keyOf(account, target)));
    return cancellable.flatMap(({ right, holders, by }) => {
      if (!granted.has(keyOf(right.account, by))) return [];
      const copies = heldOn.get(keyOf(right.account, by))?.filter((copy) => this.includes(copy.right, right.privilege));
      const covered = new Set(copies?.flatMap((copy) => copy.holders.map(({ principal }) => principal)));
      return holders.some(({ principal }) => !covered.has(principal)) ? [[right, by] as const] : [];
    });
  }

  /** Whether anything is granted on the object, on its contents, or on a container whose grant applies to it. */
  public isReached(object: ObjectQuestion): boolean {
    return this.holdings.some((holding) => object.placeOf(holding));
  }

  /** The direct and indirect memberships of `asked`, including the implicit one in PUBLIC or its like. */
  private asSeenBy(asked: readonly Principal[]): Memberships {
    const everyone = [...this.graph.grantees].filter(({ isEveryone }) => isEveryone);
    const allRoles = new Map(this.graph.rolesOf);
    for (const one of asked.filter(isPartOfEveryone)) {
      const common = everyone.filter((role) => role.account === one.account && role !== one);
      allRoles.set(one, [...(allRoles.get(one) ?? []), ...common]);
    }
    const [rolesOf, membersOf] = [new Map<Principal, Principal[]>(), new Map<Principal, Principal[]>()];
    for (const member of walk(allRoles, asked).keys()) {
      rolesOf.set(member, allRoles.get(member) ?? []);
      for (const role of rolesOf.get(member)!) append(membersOf, role, member);
    }
    return { rolesOf, membersOf };
  }

  private includes({ privilege: held, target }: Right, privilege: string): boolean {
    const { facts } = this.access;
    const wanted = { privilege: facts.canonical(privilege), target };
    return [wanted, ...facts.widerThan(wanted)].some((right) => right.privilege === held && right.target === target);
  }
}

/** The one of `paths` that `name` is a misspelling of. */
function nearMiss(name: string, paths: readonly Path[]): string | undefined {
  const meant = paths.length > 0 ? likelyMeant(name, [...new Set(paths.map((path) => path.join('.')))]) : undefined;
  return meant?.toLowerCase() === name.toLowerCase() ? undefined : meant;
}

/** One of `paths` that ends in `name`, as when the database is left out. */
const fullName = (name: string, paths: readonly Path[]): string | undefined =>
  paths.map((path) => path.join('.')).find((full) => full.toLowerCase().endsWith(`.${name.toLowerCase()}`));

/** The access that an input declares. For a plan, that is the access after its apply. */
export class DeclaredAccess {
  private readonly byPlatform: readonly PlatformAnswers[];

  constructor(
    private readonly input: Input,
    platforms: readonly Platform[],
  ) {
    const accesses = accessByPlatform(input, platforms, [resourcesAfter(input)]);
    this.byPlatform = accesses.map((access) => new PlatformAnswers(access, input));
  }

  public get unclear(): string[] {
    return joined(this.byPlatform.map(({ unclear }) => unclear));
  }

  /** It throws an `InputError` for a name that nothing declares, so that a misspelling does not read as "no access". */
  public answer({ on, for: who, privilege }: Question): Answer {
    const objects = this.byPlatform.map(({ targets, access }) =>
      on === undefined ? undefined : ObjectQuestion.of(on, targets, access.facts),
    );
    const asked = this.byPlatform.map(({ access }) =>
      who === undefined ? undefined : principalsNamed(who, access.principals.all),
    );
    if (on !== undefined && !objects.some((object, at) => object && this.byPlatform[at].isReached(object))) {
      const paths = this.byPlatform.flatMap(({ targets }) =>
        targets.flatMap(({ path }) => path.map((_, at) => path.slice(0, at + 1))),
      );
      // Terraform need not manage every table of a known database, so only a likely typo is refused there.
      const meant = nearMiss(on, paths);
      if (!objects.some(Boolean) || (meant && !on.includes('"')))
        this.refuse(`no resource or grant names the object "${on}"`, meant ?? fullName(on, paths));
    }
    if (who !== undefined && asked.every((found) => found?.length === 0)) {
      const paths = this.byPlatform.flatMap(({ access }) => access.principals.all.map(({ grantee }) => grantee));
      this.refuse(`no resource or grant names the role, group or user "${who}"`, nearMiss(who, paths));
    }
    if (privilege !== undefined) this.checkSpelling(privilege);
    const answers = this.byPlatform.flatMap((platform, at) => {
      platform.access.allowance.renew();
      return on !== undefined && !objects[at] ? [] : platform.answer(objects[at], asked[at], privilege);
    });
    const accesses = this.byPlatform.map(({ access }) => access);
    return {
      ...reportOf(joined(answers.map(({ entries }) => entries)), accesses, this.input),
      memberships: joined(answers.map(({ memberships }) => memberships)),
      everyone: joined(answers.map(({ everyone }) => everyone)),
      unclear: this.unclear,
      cancelled: joined(answers.map(({ cancelled }) => cancelled)),
    };
  }

  /** It is valid to ask about a privilege that nobody holds, so only a likely typo of a held one is refused. */
  private checkSpelling(privilege: string): void {
    const held = [...new Set(this.byPlatform.flatMap(({ holdings }) => holdings.map((holding) => holding.privilege)))];
    if (held.length === 0 || this.byPlatform.some(({ access }) => held.includes(access.facts.canonical(privilege))))
      return;
    const meant = likelyMeant(privilege, held);
    if (meant) this.refuse(`nothing grants the privilege "${privilege}"`, meant);
  }

  private refuse(problem: string, meant: string | undefined): never {
    const fix = meant ? `did you mean "${meant}"?` : 'check the name, or add the stack or state that declares it';
    throw new InputError(this.input.show(`${problem}; ${fix}`));
  }
}
