// From https://docs.snowflake.com/en/sql-reference/sql/grant-privilege. Snowflake adds privileges often, so
// `isForOtherTypes` accepts any privilege or type that is not listed here.
import { IMPORTED_PRIVILEGES, WAREHOUSE_PRIVILEGES } from './privileges';

const list = (names: string): string[] => names.split(', ');
const each = (verb: string, objects: string): string[] => list(objects).map((object) => `${verb} ${object}`);

const POLICIES = 'AGGREGATION, AUTHENTICATION, MASKING, PACKAGES, PASSWORD, PROJECTION, ROW ACCESS, SESSION';
const POLICY_TYPES = list(POLICIES).map((kind) => `${kind} POLICY`);
const ON_TABLES = list('APPLYBUDGET, DELETE, EVOLVE SCHEMA, INSERT, REFERENCES, SELECT, TRUNCATE, UPDATE');
const ON_GROUPS = list('MODIFY, MONITOR, REPLICATE');
const TO_RUN = list('APPLYBUDGET, MONITOR, OPERATE');

const PRIVILEGES_BY_TYPE = new Map<string, readonly string[]>([
  [
    'ACCOUNT',
    [
      ...each('CREATE', 'ACCOUNT, APPLICATION, APPLICATION PACKAGE, COMPUTE POOL, DATABASE, EXTERNAL VOLUME'),
      ...each('CREATE', 'FAILOVER GROUP, INTEGRATION, NETWORK POLICY, REPLICATION GROUP, ROLE, SHARE, USER, WAREHOUSE'),
      ...each('APPLY', [...POLICY_TYPES, 'TAG'].join(', ')),
      ...each('EXECUTE', 'ALERT, DATA METRIC FUNCTION, MANAGED ALERT, MANAGED TASK, TASK'),
      ...each('MONITOR', 'EXECUTION, SECURITY, USAGE'),
      ...list('ATTACH POLICY, AUDIT, BIND SERVICE ENDPOINT, IMPORT SHARE, MANAGE GRANTS, MANAGE WAREHOUSES, MONITOR'),
    ],
  ],
  ['COMPUTE POOL', WAREHOUSE_PRIVILEGES],
  ['CONNECTION', ['FAILOVER']],
  [
    'DATABASE',
    [
      IMPORTED_PRIVILEGES,
      ...list('APPLYBUDGET, CREATE DATABASE ROLE, CREATE SCHEMA, MANAGE GRANTS, MODIFY, MONITOR, USAGE'),
    ],
  ],
  ['EXTERNAL VOLUME', ['USAGE']],
  ['FAILOVER GROUP', ['FAILOVER', ...ON_GROUPS]],
  ['INTEGRATION', ['USAGE', 'USE_ANY_ROLE']],
  ['REPLICATION GROUP', ON_GROUPS],
  ['RESOURCE MONITOR', ['MODIFY', 'MONITOR']],
  ['USER', ['MODIFY', 'MONITOR']],
  ['WAREHOUSE', WAREHOUSE_PRIVILEGES],
  [
    'SCHEMA',
    [
      ...each('CREATE', 'ALERT, DYNAMIC TABLE, EVENT TABLE, EXTERNAL TABLE, FILE FORMAT, FUNCTION, ICEBERG TABLE'),
      ...each('CREATE', 'MATERIALIZED VIEW, MODEL, NETWORK RULE, NOTEBOOK, PIPE, PROCEDURE, SECRET, SEQUENCE, SERVICE'),
      ...each('CREATE', [...POLICY_TYPES, 'STAGE, STREAM, STREAMLIT, TABLE, TAG, TASK, VIEW'].join(', ')),
      ...list('ADD SEARCH OPTIMIZATION, APPLYBUDGET, MANAGE GRANTS, MODIFY, MONITOR, USAGE'),
    ],
  ],
  // Snowflake accepts a table's privileges on a view, where those that write have no effect.
  ...list('TABLE, EVENT TABLE, ICEBERG TABLE, VIEW, MATERIALIZED VIEW').map((type) => [type, ON_TABLES] as const),
  ...POLICY_TYPES.map((type) => [type, ['APPLY']] as const),
  ['ALERT', TO_RUN],
  ['DYNAMIC TABLE', [...TO_RUN, 'REFERENCES', 'SELECT']],
  ['EXTERNAL TABLE', ['REFERENCES', 'SELECT']],
  ['FILE FORMAT', ['USAGE']],
  ['FUNCTION', ['MONITOR', 'USAGE']],
  ['GIT REPOSITORY', ['READ', 'WRITE']],
  ['IMAGE REPOSITORY', ['READ', 'WRITE']],
  ['PIPE', TO_RUN],
  ['PROCEDURE', ['MONITOR', 'USAGE']],
  ['SECRET', ['READ', 'USAGE']],
  ['SEQUENCE', ['USAGE']],
  ['STAGE', ['READ', 'USAGE', 'WRITE']],
  ['STREAM', ['SELECT']],
  ['STREAMLIT', ['USAGE']],
  ['TAG', ['APPLY', 'APPLYBUDGET', 'READ']],
  ['TASK', TO_RUN],
]);

const KNOWN = new Set([...PRIVILEGES_BY_TYPE.values()].flat());

/** The privileges that a type, in the singular, is known to take. Undefined if the type is not known. */
export const privilegesOfType = (type: string): readonly string[] | undefined => PRIVILEGES_BY_TYPE.get(type);

/** Whether a canonical privilege belongs to other types, and not to this one. */
export const isForOtherTypes = (privilege: string, type: string): boolean =>
  privilegesOfType(type)?.includes(privilege) === false && KNOWN.has(privilege);
