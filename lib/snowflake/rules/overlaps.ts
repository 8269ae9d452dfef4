// Snowflake does not count how often a privilege was granted: one REVOKE removes it for all who declare it.
import { Target } from '../../model/claim';
import { ClaimIndex, Overlap } from '../../model/claim-index';
import { error, nameOf, repeats, shared, warning } from '../../review/rule';
import { claimsOf } from '../facts/claims';
import { SHARE_GRANT } from '../facts/grant-reader';
import { quote } from '../facts/identifiers';
import {
  Declared,
  declaredBy,
  grantsIn,
  inOrderOfBlame,
  isOwnership,
  membershipsIn,
  shareLedger,
} from './declared-access';

const SAFE_REMOVAL =
  "Destroying the duplicate would revoke the access, so remove it from the state with a removed block or a construct's takeOver.";

const privilegeGrants = shared((input) => inOrderOfBlame(grantsIn(input).filter((grant) => !isOwnership(grant))));

/** The first claim on exactly `target` that a revoke of the privileges of `claim` there would take. */
function overlapOn(target: Target, claim: Declared, index: ClaimIndex<Declared>): Overlap<Declared> | undefined {
  for (const overlap of index.takenBy(target === claim.target ? claim : { ...claim, target, enclosing: [] })) {
    if (overlap.lies !== 'same') break;
    if (!shareLedger(claim, overlap.claim)) return overlap;
  }
  return undefined;
}

function describeShared({ kind, target, granteeKind, role, on }: Declared, privileges: readonly string[]): string {
  return kind === 'membership'
    ? `${quote(target.path)} to ${granteeKind} ${role}`
    : `${privileges.join(', ')} on ${on} to ${role}`;
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/4695
export const grantsOverlap = error(function* (input) {
  const index = new ClaimIndex<Declared>();
  const others = input
    .ofType(SHARE_GRANT, 'snowflake_grant_application_role')
    .flatMap((one) => claimsOf(one).map((claim) => declaredBy(one, claim)));
  for (const claim of [...privilegeGrants(input), ...inOrderOfBlame([...membershipsIn(input), ...others])]) {
    const overlap = overlapOn(claim.target, claim, index);
    index.add(claim);
    if (!overlap) continue;
    const other = overlap.claim;
    const constructs = claim.kind === 'membership' ? 'RoleGrant, which merges' : 'grant constructs, which merge';
    yield {
      resource: claim.resource,
      other: other.resource,
      // Only a warning between constructs: the remaining stack sees the loss in its next plan, and grants again.
      level: claim.fromLedger && other.fromLedger ? 'warning' : undefined,
      message: `It and ${nameOf(other.resource)} both grant ${describeShared(claim, overlap.privileges)}. Destroying either revokes that for both.`,
      fix: claim.fromLedger
        ? 'Declare it in one stack, or give each stack a role of its own.'
        : `Declare it once, or in cdktf only through one stack's ${constructs}. ${SAFE_REMOVAL}`,
    };
  }
});

export const grantInsideOnAll = warning(function* (input) {
  const grants = privilegeGrants(input);
  const onAll = grants.filter(({ target }) => target.kind === 'all');
  if (onAll.length === 0) return;
  const index = new ClaimIndex(onAll);
  for (const grant of grants) {
    const overlap = grant.enclosing.map((target) => overlapOn(target, grant, index)).find(Boolean);
    if (!overlap) continue;
    const other = overlap.claim;
    yield {
      resource: grant.resource,
      other: other.resource,
      message:
        `${nameOf(other.resource)} grants ${describeShared(other, overlap.privileges)}, which includes ${grant.on}. ` +
        'Destroying either revokes part of the other, and no plan shows what a grant on all objects has lost.',
      fix: 'Give the narrower grant to a role of its own, or take it out of state with a removed block.',
    };
  }
});

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/3220
export const twoOwners = warning(function* (input) {
  const transfers = inOrderOfBlame(grantsIn(input).filter(isOwnership));
  for (const [{ resource, on }, other] of repeats(transfers, ({ account, on }) => `${account}\n${on}`)) {
    yield {
      resource,
      other: other.resource,
      message: `It and ${nameOf(other.resource)} both transfer the ownership of ${on}, so one undoes the other.`,
      fix: "Keep one, as an object has one owner. Destroying the other hands the object to the provider's role, so remove it from the state with a removed block.",
    };
  }
});
