import { Change, creates, destroys, remains } from '../../model/change';
import { ChangeFacts, columnsThatGo, lowered, Measure, Weakening } from '../../model/change-facts';
import { Claim, privilegesBeyond } from '../../model/claim';
import { ClaimIndex } from '../../model/claim-index';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { claimsOf } from './claims';
import { helperIn } from './helper-changes';
import { unquote } from './identifiers';

const RETENTION = /^(min_)?data_retention_time_in_days$/i;

/** Reads a retention in days. A table has -1 where it inherits its schema's. */
const days: Measure = (resource, attribute) => {
  const amount = resource.number(attribute);
  return amount !== undefined && amount >= 0 ? amount : undefined;
};

/** A resource that sets one parameter of an account or an object has the parameter's name in `key`. */
const parameterDays: Measure = (resource, attribute) =>
  RETENTION.test(resource.text('key') ?? '') ? days(resource, attribute) : undefined;

const TIME_TRAVEL = { data_retention_time_in_days: days, min_data_retention_time_in_days: days, value: parameterDays };

/** A retention that is no longer set is inherited, and may fall to the default of one day. */
function inheritedAgain(before: Resource, after: Resource): Weakening[] {
  const attribute = 'data_retention_time_in_days';
  const isUnset =
    after.number(attribute) === -1 || (after.isInferred(attribute) && after.written(attribute) === undefined);
  return isUnset && (days(before, attribute) ?? 0) > 1 ? [{ of: 'backups', attribute, inDoubt: true }] : [];
}

/**
 * The changes that `--imports-only` accepts. The constructs grant an on-all grant again, because nothing could check
 * its import. That gives nothing new if the same grant on future objects already exists.
 */
function goesWithImports({ changes }: Input): (change: Change) => boolean {
  const held = changes.filter((change) => remains(change) && !creates(change));
  const existing = new ClaimIndex(held.flatMap(({ before }) => (before ? claimsOf(before) : [])));
  const hasTwin = (claim: Claim): boolean => {
    const twins = [...existing.same(claim, { ...claim.target, kind: 'future' })];
    const kept = twins.flatMap((twin) => (twin.withGrantOption || !claim.withGrantOption ? twin.privileges : []));
    return (
      claim.kind === 'privileges' &&
      claim.target.kind === 'all' &&
      privilegesBeyond(claim.privileges, kept).length === 0
    );
  };
  return (change) => {
    const helper = helperIn(change);
    // Of the helpers in helpers.ts, only a sweep revokes anything, and only when it is destroyed.
    if (helper) return creates(change) ? helper !== 'sweep' || !destroys(change) : change.actions[0] === 'update';
    return creates(change) && !destroys(change) && claimsOf(change.subject).some(hasTwin);
  };
}

export const SNOWFLAKE_CHANGES: ChangeFacts = {
  comparable: unquote,
  // Columns are matched by name, so renaming one drops it.
  droppedColumns: (before, after) =>
    /^snowflake_(hybrid_)?table$/.test(after.type) ? columnsThatGo(before, after) : 0,
  overwritesOnCreate: (resource) => resource.flag('or_replace') === true,
  weakenings: (before, after) => [...lowered('backups', TIME_TRAVEL, before, after), ...inheritedAgain(before, after)],
  goesWithImports,
};
