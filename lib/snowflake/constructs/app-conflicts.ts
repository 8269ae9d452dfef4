// A ledger cannot copy or merge the grants of another stack or of a raw resource, so conflicts with those are refused.
import { TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { OWNERSHIP, privilegesBeyond, targetKey } from '../../model/claim';
import { ClaimIndex } from '../../model/claim-index';
import { append } from '../../model/multimap';
import { cancelledTarget, describeTarget } from '../facts/grant-model';
import { AppGrant, grantsThatMayConflict } from './app-grants';
import { isExpression, shownPath } from './object-name';
import { SECOND_ROLE } from './overlaps';
import { PrivilegeEntry } from './privilege-entry';

export interface Conflict {
  readonly stack: TerraformStack;
  readonly scope: IConstruct;
  readonly message: string;
}

const shown = ({ privileges, target, grantee, scope }: AppGrant): string =>
  `${privileges.join(', ') || 'privileges'} ON ${describeTarget(target).replaceAll('|', '')} TO ${shownPath(grantee)} (from ${scope.node.path})`;

const ifOtherAccount = (first: AppGrant, second: AppGrant): string =>
  first.stack === second.stack
    ? ''
    : '. If the stacks deploy to different accounts, set accountName on their providers';

const namesExpression = ({ grantee, target }: AppGrant): boolean => [...grantee, ...target.path].some(isExpression);

/** One expression may have another value in each stack. */
const areComparable = (first: AppGrant, second: AppGrant): boolean =>
  first.stack === second.stack ||
  !(isExpression(first.target.path[0] ?? '') || isExpression(second.target.path[0] ?? ''));

const isOwnership = ({ privileges }: AppGrant): boolean => privileges.includes(OWNERSHIP);

function* cancelledFutures(grants: readonly AppGrant[], index: ClaimIndex<AppGrant>): Generator<Conflict> {
  const futures = grants.filter(({ target }) => target.kind === 'future');
  const byTarget = new Map<string, AppGrant[]>();
  for (const grant of futures) append(byTarget, `${grant.account} ${targetKey(grant.target)}`, grant);
  // A raw grant with unknown names may be exactly the schema-level copy that is needed.
  const untold = new Set(
    futures
      .filter((one) => one.isRaw && one.target.path.length === 2 && namesExpression(one))
      .map(({ target }) => target.type),
  );
  for (const inSchema of byTarget.values()) {
    const [{ account, target }] = inSchema;
    const cancelled = cancelledTarget(target);
    const causes = inSchema.filter((one) => !one.acceptsCancelling);
    if (!cancelled || causes.length === 0 || untold.has(target.type)) continue;
    const fromLedger = causes.find(({ isRaw }) => !isRaw);
    const hasOwner = inSchema.some(isOwnership);
    for (const wide of byTarget.get(`${account} ${targetKey(cancelled)}`) ?? []) {
      const cause = fromLedger ?? causes[0];
      if ((wide.isRaw && cause.isRaw) || wide.acceptsCancelling || !areComparable(wide, cause)) continue;
      if (wide.stack !== cause.stack && namesExpression(wide)) continue;
      // A schema with a future owner of its own is meant to differ.
      if (hasOwner && isOwnership(wide)) continue;
      const repeated = [...index.same(wide, target)].flatMap(({ privileges }) => privileges);
      if (privilegesBeyond(wide.entry?.uncancelled.known ?? wide.privileges, repeated).length === 0) continue;
      const { stack, scope } = cause.isRaw ? wide : cause;
      const message =
        `${shown(cause)} makes Snowflake ignore ${shown(wide)} in that schema; declare the latter for the schema ` +
        `${shownPath(target.path)} as well${ifOtherAccount(wide, cause)}`;
      yield { stack, scope, message };
    }
  }
}

/**
 * Finds overlaps between stacks. The same grant in two is allowed if a plan would show its loss, so that it can move.
 */
function* overlaps(grants: readonly AppGrant[], index: ClaimIndex<AppGrant>): Generator<Conflict> {
  for (const grant of grants) {
    const { entry, target, stack, scope } = grant;
    if (!entry || (target.kind !== 'all' && !grant.withGrantOption) || namesExpression(grant)) continue;
    for (const { claim: other, lies } of index.takenBy(grant)) {
      if (other.stack === stack || !other.entry) continue;
      const isRestored = (one: AppGrant): boolean => target.kind !== 'all' || one.entry!.twins.length > 0;
      if (lies === 'same' && other.withGrantOption === grant.withGrantOption && isRestored(grant) && isRestored(other))
        continue;
      const message =
        `${shown(grant)} overlaps ${shown(other)} in another stack, so removing one would take access from the ` +
        `other; keep both in one stack, set forget: true on the one that goes, or ${SECOND_ROLE}${ifOtherAccount(grant, other)}`;
      yield { stack, scope, message };
      break;
    }
  }
}

/** The first conflict of each stack. `stacks` gives the entries of each one's ledger. */
export function conflictsAmong(
  stacks: ReadonlyMap<TerraformStack, readonly PrivilegeEntry[]>,
): Map<TerraformStack, Conflict> {
  const grants = grantsThatMayConflict(stacks);
  const index = new ClaimIndex(grants);
  const first = new Map<TerraformStack, Conflict>();
  for (const conflict of [...cancelledFutures(grants, index), ...overlaps(grants, index)]) {
    if (!first.has(conflict.stack)) first.set(conflict.stack, conflict);
  }
  return first;
}
