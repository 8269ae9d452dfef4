import { asNumber, ChangeFacts, columnsThatGo, lowered, Measure } from '../../model/change-facts';
import { objectOf, textOf } from '../../model/json-values';

const NAMES = ['display_name', 'cluster_name', 'workspace_name', 'instance_profile_arn', 'path'];
const SQL_TABLE = 'databricks_sql_table';

const HOURS = new Map([
  ['minute', 1 / 60],
  ['hour', 1],
  ['day', 24],
  ['week', 168],
]);

/** A table's property such as `interval 30 days`, in hours. Without it, the table has Delta's default. */
const retention =
  (property: string, defaultDays: number): Measure =>
  (table) => {
    if (table.isUnknown('properties')) return undefined;
    const text = textOf(objectOf(table.values.properties)[property]) || `${defaultDays} days`;
    const [, amount, unit = ''] = /^(?:interval +)?(\d+) +([a-z]+?)s?$/.exec(text.trim().toLowerCase()) ?? [];
    return HOURS.has(unit) ? Number(amount) * HOURS.get(unit)! : undefined;
  };

/** Time travel reaches back as far as both the log and the deleted files are kept. */
const TIME_TRAVEL = [retention('delta.deletedFileRetentionDuration', 7), retention('delta.logRetentionDuration', 30)];

export const DATABRICKS_CHANGES: ChangeFacts = {
  comparable: (name) => name.toLowerCase(),
  namedBy: (type) => (type === 'databricks_user' ? [...NAMES, 'user_name'] : NAMES),
  // While their number stays, the provider matches columns by position, and renames them.
  droppedColumns: (before, after) =>
    after.type === SQL_TABLE && before.blocks('column').length !== after.blocks('column').length
      ? columnsThatGo(before, after)
      : 0,
  // The provider sends CREATE OR REPLACE for these.
  overwritesOnCreate: (table) =>
    table.type === SQL_TABLE && table.text('table_type') === 'MANAGED' && table.text('data_source_format') === 'DELTA',
  weakenings: (before, after) =>
    after.type === SQL_TABLE
      ? TIME_TRAVEL.flatMap((properties) => lowered('backups', { properties }, before, after)).slice(0, 1)
      : lowered('backups', { retention_window_in_days: asNumber }, before, after),
};
