// What the provider does to access when it creates, updates or destroys a resource.
import { isDeepStrictEqual } from 'node:util';
import { GrantFacts, Recreation, SideEffect } from '../../model/access-facts';
import { Change, creates, destroys } from '../../model/change';
import { ALL, Claim } from '../../model/claim';
import { Resource } from '../../model/resource';
import { isMark } from '../../model/unknowns';
import { claimsOf } from './claims';
import { ACCOUNT_ROLE_GRANT, DATABASE_ROLE_GRANT } from './grant-model';
import { OWNERSHIP_GRANT } from './grant-reader';
import { helperIn, repeatedGrantsIn, sweptBy } from './helper-changes';
import { namesOf } from './names';

/** The provider revokes the grant option of each privilege that an update adds without one. */
function strippedGrantOptions(before: Resource, after: Resource): SideEffect[] {
  const [[had], [has]] = [claimsOf(before), claimsOf(after)];
  if (!had || !has || has.withGrantOption || has.privileges.includes(ALL)) return [];
  const privileges = has.privileges.filter((privilege) => !had.privileges.includes(privilege));
  return [{ revoke: { ...has, privileges }, onlyGrantOption: true }];
}

/** The grants that a transfer with REVOKE strips. Destroying the resource transfers again, with the same clause. */
function revokedWithOwnership(transfer: Resource | undefined): SideEffect[] {
  if (transfer?.text('outbound_privileges') !== 'REVOKE') return [];
  const revokeOf = (claim: Claim): Claim => ({ ...claim, kind: 'privileges', privileges: [ALL] });
  const fix =
    'REVOKE CURRENT GRANTS strips every grant on the object, also when the ownership is destroyed. Give a new ' +
    'ownership `outbound_privileges = "COPY"`, and remove an old one from the state with a `removed` block that has `destroy = false`.';
  return claimsOf(transfer)
    .filter(({ target }) => target.kind !== 'future')
    .map((claim) => ({ revoke: revokeOf(claim), ofDestroy: transfer === transfer.change?.before, fix }));
}

function sideEffectsOf(change: Change): SideEffect[] {
  const { type, actions, before, after } = change;
  if (type === OWNERSHIP_GRANT) {
    return [destroys(change) ? before : undefined, creates(change) ? after : undefined].flatMap(revokedWithOwnership);
  }
  if (before && destroys(change) && helperIn(change) === 'sweep')
    return sweptBy(before).map((revoke) => ({ revoke, ofDestroy: true }));
  const isGrant = type === ACCOUNT_ROLE_GRANT || type === DATABASE_ROLE_GRANT;
  return isGrant && actions[0] === 'update' && before && after ? strippedGrantOptions(before, after) : [];
}

const OF_STREAMS = ['append_only', 'at', 'before', 'show_initial_rows', 'stale'];

/** The attributes whose change the provider carries out with CREATE OR REPLACE, though the plan says "update". */
const RECREATED_BY = new Map([
  ['snowflake_view', ['statement', 'is_temporary', 'is_recursive', 'column']],
  ['snowflake_stream_on_table', ['table', ...OF_STREAMS]],
  ['snowflake_stream_on_view', ['view', ...OF_STREAMS]],
  ['snowflake_stream_on_external_table', ['external_table', 'insert_only', 'at', 'before', 'stale']],
  ['snowflake_stream_on_directory_table', ['stage', 'stale']],
]);

function recreationBy({ type, before, after, subject }: Change): Recreation | undefined {
  const differs = (attribute: string): boolean => !isDeepStrictEqual(before?.value(attribute), after?.value(attribute));
  if (!RECREATED_BY.get(type)?.some(differs)) return undefined;
  // The provider reads copy_grants from the code, but keeps the value of the first apply in the plan.
  const [cure, written] = ['Set `copy_grants = true` on it', subject.written('copy_grants') ?? false];
  if (written === false || written === 'false') return { cure };
  const mayBeOff = isMark(written) && subject.flag('copy_grants') !== true;
  return mayBeOff
    ? { cure, doubt: 'That holds unless copy_grants is true by now, which the plan does not show.' }
    : undefined;
}

export const SNOWFLAKE_GRANTS: GrantFacts = { claimsOf, namesOf, sideEffectsOf, recreationBy, repeatedGrantsIn };
