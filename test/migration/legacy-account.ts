// A made-up account with every legacy type, under IDs of every generation. Each case has the legacy resource, the
// import that it must become, and the same grant in the words of SQL, as the stand-in provider takes it.
import { resource } from './support';

type Sql = [grantee: string, privilege: string, on: string, options?: { withGrantOption: boolean }];
export type Case = readonly [legacy: ReturnType<typeof resource>, importId: string, sql: Sql];

const DB = { database_name: 'DB' };
const SCHEMA = { ...DB, schema_name: 'S' };

/** A grant to the role R. */
const grant = (kind: string, id: string, privilege: string, more: object) =>
  resource(`${kind}_grant`, { id, privilege, roles: ['R'], ...more });
const toR = (privileges: string, target: string) => `"R"|false|false|${privileges}|${target}`;

const onAccountObject = (kind: string, attribute: string, type: string, privilege: string, id: string): Case => [
  grant(kind, id, privilege, { [attribute]: 'X' }),
  toR(privilege, `OnAccountObject|${type}|"X"`),
  ['R', privilege, `${type} X`],
];

const onSchemaObject = (kind: string, type: string, privilege: string, id: string): Case => [
  grant(kind, id, privilege, { ...SCHEMA, [`${kind}_name`]: 'X', on_future: false }),
  toR(privilege, `OnSchemaObject|OnObject|${type}|"DB"."S"."X"`),
  ['R', privilege, `${type} DB.S.X`],
];

const privilegesToRole = (values: object) =>
  resource('grant_privileges_to_role', {
    id: 'P|USAGE|false|false|false|true|false|false|false|false|WAREHOUSE|X||false||false|',
    all_privileges: false,
    on_account: false,
    on_account_object: [],
    on_schema: [],
    on_schema_object: [],
    role_name: 'P',
    with_grant_option: false,
    ...values,
  });

export const CASES: readonly Case[] = [
  // Four parts, and no with_grant_option.
  onAccountObject('warehouse', 'warehouse_name', 'WAREHOUSE', 'USAGE', 'X|||USAGE'),
  onAccountObject('resource_monitor', 'monitor_name', 'RESOURCE MONITOR', 'MONITOR', 'X|||MONITOR'),
  onSchemaObject('view', 'VIEW', 'SELECT', 'DB|S|X|SELECT'),
  [
    resource('role_grants', { id: 'R', role_name: 'R', roles: ['SYSADMIN'], users: null }),
    '"R"|ROLE|"SYSADMIN"',
    ['SYSADMIN', 'USAGE', 'ROLE R'],
  ],
  // Five parts.
  onAccountObject('integration', 'integration_name', 'INTEGRATION', 'USAGE', 'X|||USAGE|false'),
  onSchemaObject('table', 'TABLE', 'SELECT', 'DB|S|X|SELECT|false'),
  onSchemaObject('stage', 'STAGE', 'READ', 'DB|S|X|READ|false'),
  onSchemaObject('file_format', 'FILE FORMAT', 'USAGE', 'DB|S|X|USAGE|false'),
  [
    grant('table', 'DB|||SELECT|false', 'SELECT', {
      ...DB,
      schema_name: '',
      table_name: '',
      on_future: true,
      shares: null,
    }),
    toR('SELECT', 'OnSchemaObject|OnFuture|TABLES|InDatabase|"DB"'),
    ['R', 'SELECT', 'FUTURE TABLES IN DATABASE DB'],
  ],
  // Six parts, whose roles have gone stale.
  onAccountObject('database', 'database_name', 'DATABASE', 'USAGE', 'X|||USAGE|"GONE,R"|false'),
  onAccountObject('user', 'user_name', 'USER', 'MONITOR', 'X|||MONITOR|GONE|false'),
  onSchemaObject('external_table', 'EXTERNAL TABLE', 'SELECT', 'DB|S|X|SELECT|GONE|false'),
  onSchemaObject('materialized_view', 'MATERIALIZED VIEW', 'SELECT', 'DB|S|X|SELECT|GONE|false'),
  [
    grant('function', 'DB|S|F(A STRING, B INT):INT|USAGE|GONE|false', 'USAGE', {
      ...SCHEMA,
      function_name: 'F',
      arguments: [
        { name: 'A', type: 'string' },
        { name: 'B', type: 'NUMBER(38,0)' },
      ],
      argument_data_types: null,
    }),
    toR('USAGE', 'OnSchemaObject|OnObject|FUNCTION|"DB"."S"."F"(VARCHAR, NUMBER)'),
    ['R', 'USAGE', 'FUNCTION DB.S.F(VARCHAR, NUMBER)'],
  ],
  [
    resource('role_grants', { id: 'R||||GONE|false', role_name: 'R', roles: [], users: ['svc_sync'] }),
    '"R"|USER|"svc_sync"',
    ['USER svc_sync', 'USAGE', 'ROLE R'],
  ],
  // The emoji separator.
  onSchemaObject('sequence', 'SEQUENCE', 'USAGE', 'DB❄️S❄️X❄️USAGE❄️false❄️R'),
  onSchemaObject('stream', 'STREAM', 'SELECT', 'DB❄️S❄️X❄️SELECT❄️false❄️R'),
  [
    grant('schema', 'DB❄️S❄️CREATE TABLE❄️true❄️R❄️', 'CREATE TABLE', { ...SCHEMA, with_grant_option: true }),
    '"R"|true|false|CREATE TABLE|OnSchema|OnSchema|"DB"."S"',
    ['R', 'CREATE TABLE', 'SCHEMA DB.S', { withGrantOption: true }],
  ],
  // A form for each type, and a random ID.
  onSchemaObject('masking_policy', 'MASKING POLICY', 'APPLY', 'DB|S|X|APPLY|false|R'),
  onSchemaObject('row_access_policy', 'ROW ACCESS POLICY', 'APPLY', 'DB|S|X|APPLY|false|R'),
  onSchemaObject('tag', 'TAG', 'APPLY', 'DB|S|X|APPLY|false|R'),
  [
    grant('account', 'snow-cfq3m0aj8hpe', 'EXECUTE TASK', {}),
    toR('EXECUTE TASK', 'OnAccount'),
    ['R', 'EXECUTE TASK', 'ACCOUNT'],
  ],
  [
    grant('procedure', 'DB|S|P||USAGE|false|R|', 'USAGE', { ...SCHEMA, procedure_name: 'P', argument_data_types: [] }),
    toR('USAGE', 'OnSchemaObject|OnObject|PROCEDURE|"DB"."S"."P"()'),
    ['R', 'USAGE', 'PROCEDURE DB.S.P()'],
  ],
  // With on_future and on_all.
  onAccountObject('failover_group', 'failover_group_name', 'FAILOVER GROUP', 'MONITOR', 'X|MONITOR|false|R'),
  onSchemaObject('pipe', 'PIPE', 'OPERATE', 'DB|S|X|OPERATE|false|false|R'),
  onSchemaObject('task', 'TASK', 'OPERATE', 'DB|S|X|OPERATE|false|false|false|R'),
  [
    grant('table', 'DB|S||INSERT|false|false|true|R|', 'INSERT', { ...SCHEMA, table_name: null, on_all: true }),
    toR('INSERT', 'OnSchemaObject|OnAll|TABLES|InSchema|"DB"."S"'),
    ['R', 'INSERT', 'ALL TABLES IN SCHEMA DB.S'],
  ],
  [
    grant('schema', 'DB||USAGE|false|true|false|R|', 'USAGE', { ...DB, schema_name: '', on_future: true }),
    toR('USAGE', 'OnSchema|OnFutureSchemasInDatabase|"DB"'),
    ['R', 'USAGE', 'FUTURE SCHEMAS IN DATABASE DB'],
  ],
  [
    grant('schema', 'DB||MONITOR|false|false|true|R|', 'MONITOR', { ...DB, schema_name: null, on_all: true }),
    toR('MONITOR', 'OnSchema|OnAllSchemasInDatabase|"DB"'),
    ['R', 'MONITOR', 'ALL SCHEMAS IN DATABASE DB'],
  ],
  [
    grant('database', 'SNOWFLAKE|IMPORTED PRIVILEGES|false|R|', 'IMPORTED PRIVILEGES', { database_name: 'SNOWFLAKE' }),
    toR('IMPORTED PRIVILEGES', 'OnAccountObject|DATABASE|"SNOWFLAKE"'),
    ['R', 'IMPORTED PRIVILEGES', 'DATABASE SNOWFLAKE'],
  ],
  [
    grant('warehouse', 'Y|ALL PRIVILEGES|false|R', 'ALL PRIVILEGES', { warehouse_name: 'Y' }),
    toR('ALL', 'OnAccountObject|WAREHOUSE|"Y"'),
    ['R', 'ALL', 'WAREHOUSE Y'],
  ],
  // Ownership.
  [
    grant('schema', '', 'OWNERSHIP', SCHEMA),
    'ToAccountRole|"R"|COPY|OnObject|SCHEMA|"DB"."S"',
    ['R', 'OWNERSHIP', 'SCHEMA DB.S'],
  ],
  [
    grant('view', '', 'OWNERSHIP', { ...DB, on_future: true }),
    'ToAccountRole|"R"||OnFuture|VIEWS|InDatabase|"DB"',
    ['R', 'OWNERSHIP', 'FUTURE VIEWS IN DATABASE DB'],
  ],
  [
    grant('task', '', 'OWNERSHIP', { ...SCHEMA, on_all: true }),
    'ToAccountRole|"R"||OnAll|TASKS|InSchema|"DB"."S"',
    ['R', 'OWNERSHIP', 'ALL TASKS IN SCHEMA DB.S'],
  ],
  [
    resource('role_ownership_grant', {
      id: 'R|USERADMIN|COPY',
      on_role_name: 'R',
      to_role_name: 'USERADMIN',
      current_grants: 'COPY',
    }),
    'ToAccountRole|"USERADMIN"|COPY|OnObject|ROLE|"R"',
    ['USERADMIN', 'OWNERSHIP', 'ROLE R'],
  ],
  [
    resource('user_ownership_grant', {
      id: 'U|R|REVOKE',
      on_user_name: 'U',
      to_role_name: 'R',
      current_grants: 'REVOKE',
    }),
    'ToAccountRole|"R"|REVOKE|OnObject|USER|"U"',
    ['R', 'OWNERSHIP', 'USER U'],
  ],
  // Shares.
  [
    grant('database', '', 'USAGE', { ...DB, roles: null, shares: ['SH'] }),
    '"SH"|USAGE|OnDatabase|"DB"',
    ['SHARE SH', 'USAGE', 'DATABASE DB'],
  ],
  [
    grant('schema', '', 'USAGE', { ...SCHEMA, roles: [], shares: ['SH'] }),
    '"SH"|USAGE|OnSchema|"DB"."S"',
    ['SHARE SH', 'USAGE', 'SCHEMA DB.S'],
  ],
  [
    grant('function', '', 'USAGE', {
      ...SCHEMA,
      function_name: 'G',
      argument_data_types: ['TEXT'],
      roles: [],
      shares: ['SH'],
    }),
    '"SH"|USAGE|OnFunction|"DB"."S"."G"(VARCHAR)',
    ['SHARE SH', 'USAGE', 'FUNCTION DB.S.G(VARCHAR)'],
  ],
  [
    grant('table', '', 'SELECT', { ...SCHEMA, on_all: true, roles: [], shares: ['SH'] }),
    '"SH"|SELECT|OnAllTablesInSchema|"DB"."S"',
    ['SHARE SH', 'SELECT', 'ALL TABLES IN SCHEMA DB.S'],
  ],
  // Seventeen parts, with bare and quoted names.
  [
    privilegesToRole({
      role_name: '"P"',
      privileges: ['usage'],
      on_account_object: [{ object_type: 'EXTERNAL VOLUME', object_name: '"X"' }],
    }),
    '"P"|false|false|USAGE|OnAccountObject|EXTERNAL VOLUME|"X"',
    ['P', 'USAGE', 'EXTERNAL VOLUME X'],
  ],
  [
    privilegesToRole({
      privileges: ['SELECT'],
      on_schema_object: [
        {
          all: [],
          future: [{ in_database: '', in_schema: 'DB."S"', object_type_plural: 'TABLES' }],
          object_name: '',
          object_type: '',
        },
      ],
    }),
    '"P"|false|false|SELECT|OnSchemaObject|OnFuture|TABLES|InSchema|"DB"."S"',
    ['P', 'SELECT', 'FUTURE TABLES IN SCHEMA DB.S'],
  ],
  [
    privilegesToRole({ all_privileges: true, privileges: null, on_schema: [{ schema_name: 'DB.S' }] }),
    '"P"|false|false|ALL|OnSchema|OnSchema|"DB"."S"',
    ['P', 'ALL', 'SCHEMA DB.S'],
  ],
];

export const ROLE = resource('role', { id: 'R', name: 'R', comment: 'Reads ${everything}', tag: [] });

export const LEGACY_ACCOUNT = [ROLE, ...CASES.map(([legacy]) => legacy)];
