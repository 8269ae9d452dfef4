import { AccessFacts, Grantee, NamedClaim, Right } from '../../model/access-facts';
import { granteeKey, Target, targetKey } from '../../model/claim';
import { append } from '../../model/multimap';

/** A role, group, user or other grantee in one account. There is one object for each, so they compare with `===`. */
export interface Principal extends Grantee {
  readonly id: number;
  readonly account: string | undefined;
  readonly isEveryone: boolean;
  readonly isAdministrator: boolean;
  alias?: string;
}

/** The principals of one platform, shared by its graphs before and after a plan. */
export class Principals {
  private readonly byKey = new Map<string, Principal>();

  constructor(private readonly facts: AccessFacts) {}

  public get all(): Principal[] {
    return [...this.byKey.values()];
  }

  public of(account: string | undefined, name: Grantee): Principal {
    const key = `${account}\n${granteeKey(name)}`;
    let principal = this.byKey.get(key);
    if (!principal) {
      principal = {
        id: this.byKey.size,
        account,
        granteeKind: name.granteeKind,
        grantee: name.grantee,
        isEveryone: this.facts.isEveryone(name),
        isAdministrator: this.facts.isAdministrator(name),
      };
      this.byKey.set(key, principal);
    }
    return principal;
  }
}

/** A right, or the option to grant it, with those to whom it is granted directly. */
export interface Holding extends Right {
  readonly key: string;
  readonly account: string | undefined;
  readonly isGrantOption: boolean;
  readonly isMembership: boolean;
  /** The role or group that a membership is of. */
  readonly role?: Principal;
  readonly holders: Set<Principal>;
}

export type Edges = ReadonlyMap<Principal, readonly Principal[]>;

const keyOf = (account: string | undefined, { privilege, target }: Right, isGrantOption: boolean): string =>
  `${account}\n${isGrantOption} ${privilege}\n${targetKey(target)}`;

/** An inherited grant gives what an on-all grant and a future grant give, so swapping them is no change. */
const plainTargets = (target: Target): Target[] =>
  target.kind === 'inherited' ? (['all', 'future'] as const).map((kind) => ({ ...target, kind })) : [target];

/** Who is given what, and who is a member of what, at one moment. */
export class AccessGraph {
  public readonly holdings = new Map<string, Holding>();
  public readonly membersOf = new Map<Principal, Principal[]>();
  public readonly rolesOf = new Map<Principal, Principal[]>();
  /** Those to whom anything is granted directly. */
  public readonly grantees = new Set<Principal>();
  private doors?: Map<string, Principal[]>;

  constructor(
    public readonly facts: AccessFacts,
    private readonly principals: Principals,
    private readonly claims: readonly NamedClaim[],
  ) {
    for (const claim of claims) this.add(claim);
  }

  /** The direct holders of each wider right that includes this one, such as ALL on the same target. */
  public widerHolders({ account, isGrantOption, privilege, target }: Holding): Set<Principal>[] {
    return this.facts
      .widerThan({ privilege, target })
      .flatMap((right) => this.holdings.get(keyOf(account, right, isGrantOption))?.holders ?? []);
  }

  /** Those who are directly granted the use of a container. `door` is a key from `AccessFacts.doorsOpenedBy`. */
  public keyholdersOf(account: string | undefined, door: string): readonly Principal[] {
    if (!this.doors) {
      this.doors = new Map();
      for (const claim of this.claims) {
        for (const opened of this.facts.doorsOpenedBy(claim)) {
          append(this.doors, `${claim.account}\n${opened}`, this.principals.of(claim.account, claim));
        }
      }
    }
    return this.doors.get(`${account}\n${door}`) ?? [];
  }

  private add(claim: NamedClaim): void {
    const holder = this.principals.of(claim.account, claim);
    const role = claim.joins && this.principals.of(claim.account, claim.joins);
    if (role && claim.builtIn) return this.join(holder, role);
    holder.alias ??= claim.alias;
    this.grantees.add(holder);
    for (const target of plainTargets(claim.target)) {
      for (const privilege of claim.privileges) {
        const { holders } = this.holding(claim, { privilege, target }, false, role);
        if (role && !holders.has(holder)) this.join(holder, role);
        holders.add(holder);
        if (claim.withGrantOption) this.holding(claim, { privilege, target }, true).holders.add(holder);
      }
    }
  }

  private join(member: Principal, role: Principal): void {
    append(this.membersOf, role, member);
    append(this.rolesOf, member, role);
  }

  private holding({ account, kind }: NamedClaim, right: Right, isGrantOption: boolean, role?: Principal): Holding {
    const key = keyOf(account, right, isGrantOption);
    let holding = this.holdings.get(key);
    if (!holding) {
      const { privilege, target } = right;
      const isMembership = kind === 'membership';
      holding = { key, account, privilege, target, isGrantOption, isMembership, role, holders: new Set() };
      this.holdings.set(key, holding);
    }
    return holding;
  }
}
