// The access that a plan declares, and the part of it that the apply grants.
import { GrantFacts } from '../../model/access-facts';
import { Change, creates, destroys, remains, touches } from '../../model/change';
import { ALL, Claim, claimKey, granteeKey, targetKey } from '../../model/claim';
import { ClaimIndex } from '../../model/claim-index';
import { joined } from '../../model/json-values';
import { groupBy } from '../../model/multimap';
import { Resource } from '../../model/resource';
import { PlatformPlan, sharedByRules } from './platform-plan';

/** A claim, with the change of the resource that makes it. */
export interface PlannedClaim extends Claim {
  readonly change: Change;
}

/** Copies field by field, because objects made by a spread share no V8 shape, which slows every later step. */
export const planned = (claim: Claim, change: Change, privileges = claim.privileges): PlannedClaim => ({
  account: claim.account,
  kind: claim.kind,
  granteeKind: claim.granteeKind,
  grantee: claim.grantee,
  privileges,
  withGrantOption: claim.withGrantOption,
  target: claim.target,
  enclosing: claim.enclosing,
  overwrites: claim.overwrites,
  change,
});

/** By `claimKey`, the privileges that the claims give. */
export const privilegesByKey = (claims: readonly Claim[]): Map<string, string[]> =>
  new Map(
    [...groupBy(claims, (claim) => claimKey(claim))].map(([key, same]) => [
      key,
      joined(same.map(({ privileges }) => privileges)),
    ]),
  );

class DeclaredClaims {
  public readonly all: PlannedClaim[];
  public readonly index: ClaimIndex<PlannedClaim>;
  /** What the apply grants: all that a new resource claims, and what an update adds. */
  public readonly granted: ClaimIndex<PlannedClaim>;
  /** The `targetKey` of each object that the plan deletes for good. */
  public readonly deleted: ReadonlySet<string>;
  private byGrantee?: Map<string, PlannedClaim[]>;
  private byTarget?: Map<string, PlannedClaim[]>;

  constructor(
    changes: readonly Change[],
    private readonly facts: GrantFacts,
  ) {
    const byChange = changes.map((change) => this.claimsOf(change.after).map((claim) => planned(claim, change)));
    this.all = joined(byChange);
    this.index = new ClaimIndex(this.all);
    this.granted = new ClaimIndex(joined(byChange.map((claims) => this.grantedPart(claims))));
    const gone = changes.filter((change) => destroys(change) && !remains(change));
    this.deleted = new Set(gone.flatMap(({ subject }) => facts.namesOf(subject)?.targets.map(targetKey) ?? []));
  }

  public claimsOf(resource: Resource | undefined): readonly Claim[] {
    return resource ? this.facts.claimsOf(resource) : [];
  }

  /** The claims of a grantee, in any account. */
  public to(grantee: Pick<Claim, 'granteeKind' | 'grantee'>): readonly PlannedClaim[] {
    return (this.byGrantee ??= groupBy(this.all, granteeKey)).get(granteeKey(grantee)) ?? [];
  }

  /** The claims on a target, in any account and of any kind. */
  public on(target: Claim['target']): readonly PlannedClaim[] {
    return (this.byTarget ??= groupBy(this.all, (claim) => targetKey(claim.target))).get(targetKey(target)) ?? [];
  }

  /** The part of one resource's claims that the apply grants. */
  private grantedPart(claims: readonly PlannedClaim[]): readonly PlannedClaim[] {
    const change = claims[0]?.change;
    if (!change || !touches(change)) return [];
    if (creates(change) || claims[0].overwrites) return claims;
    const before = privilegesByKey(this.claimsOf(change.before));
    return claims.map((claim) => {
      const had = before.get(claimKey(claim)) ?? [];
      // An update from ALL to a list revokes everything, and then grants the list.
      const added = claim.privileges.filter((privilege) => !had.includes(privilege));
      return planned(claim, change, had.includes(ALL) && claim.privileges.includes(ALL) ? [] : added);
    });
  }
}

export type { DeclaredClaims };

/** Only for a platform that has grants. */
export const declaredIn: (plan: PlatformPlan) => DeclaredClaims = sharedByRules(
  ({ changes, platform }) => new DeclaredClaims(changes, platform.grants!),
);
