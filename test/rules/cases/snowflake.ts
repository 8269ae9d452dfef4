import {
  Cases,
  grant,
  GRANT,
  guarded,
  onAccountObject,
  onBulk,
  onObject,
  onWarehouse,
  PROTECTED,
  stackOf,
} from '../support';

const EDGE = 'snowflake_grant_account_role';
const OWNERSHIP = 'snowflake_grant_ownership';

/** The grants get the names a, b, c. */
const grants = (bodies: object[], others = {}, rest = {}) =>
  stackOf({ ...Object.fromEntries(bodies.map((body, at) => [`${GRANT}.${'abcdef'[at]}`, body])), ...others }, rest);
const usage = (more = {}) => grant('R', ['USAGE'], onWarehouse(), more);
const select = (on: object, role = 'R') => grant(role, ['SELECT'], on);
const edge = (role_name: string, parent_role_name: string) => ({ role_name, parent_role_name });
const owns = (on: object, more = {}) => ({ account_role_name: 'R', on, ...more });
const DATABASE = { object_type: 'DATABASE', object_name: 'D' };
const ROLE = { 'snowflake_account_role.r': { name: 'R' } };
const TABLE = onObject('TABLE', 'D.S.T');
const STAGE = onObject('STAGE', 'D.S.FILES');
const parents = (role: string) => [
  grant(role, ['USAGE'], onAccountObject('DATABASE', 'D')),
  grant(role, ['USAGE'], { on_schema: { schema_name: 'D.S' } }),
];
const shadowed = [select(onBulk('future', 'D'), 'A'), select(onBulk('future', 'D.S'), 'B')];
const inPreview = (type: string, providers: object[], body = {}, rest = {}) =>
  stackOf({ [`snowflake_${type}.a`]: body }, { provider: { snowflake: providers }, ...rest });
const TABLES_ON = { preview_features_enabled: ['snowflake_table_resource'] };
const imported = { import: [{ to: `${EDGE}.a`, id: '"R"|ROLE|"P"' }] };
const pinned = (snowflake: string) => ({ versions: { snowflake } });
const byHand = (more: object) =>
  stackOf({
    'snowflake_database.d': {},
    'terraform_data.guard': { input: 'protection', triggers_replace: '${snowflake_database.d.id}', ...more },
  });
const twice = (type: string, body: object) => stackOf({ [`${type}.a`]: body, [`${type}.b`]: body });
const aliases = (...providers: object[]) => ({ provider: { snowflake: providers } });
const BY_ROLE = aliases({ role: 'SYSADMIN' }, { alias: 'security', role: 'SECURITYADMIN' });
const asSecurity = (body: object) => ({ ...body, provider: 'snowflake.security' });
const managed = (type: string) => ({ [`snowflake_${type}.t`]: { database: 'D', schema: 'S', name: 'T' } });
const onFunction = (types: string) => grants([grant('R', ['USAGE'], onObject('FUNCTION', `D.S.F(${types})`))]);

export const SNOWFLAKE: Record<string, Cases> = {
  'snowflake-public-write': {
    fails: {
      INSERT: [grants([grant('PUBLIC', ['SELECT', 'INSERT'], TABLE)]), /gets INSERT on TABLE/],
      'by way of two roles': [
        grants([grant('R', ['DELETE'], TABLE)], { [`${EDGE}.e`]: edge('R', 'P'), [`${EDGE}.f`]: edge('P', 'PUBLIC') }),
        /^stack\/f: .*stack\/a grants to "R"/,
      ],
    },
    passes: { reading: grants([select(TABLE, 'PUBLIC')]), 'another role': grants([grant('R', ['INSERT'], TABLE)]) },
  },
  'snowflake-grants-overlap': {
    fails: {
      'a shared privilege, quoted or not': [
        grants([usage(), grant('"R"', ['MONITOR', 'USAGE'], onWarehouse('"ETL"'), { with_grant_option: true })]),
        /stack\/a both grant USAGE on WAREHOUSE "ETL" to "R"/,
      ],
      'one alias a role': [grants([usage(), asSecurity(usage())], {}, BY_ROLE), /both grant USAGE/],
      'ALL first': [grants([usage({ privileges: null, all_privileges: true }), usage()]), /grant USAGE on/],
      'ALL second': [grants([usage(), usage({ privileges: ['ALL PRIVILEGES'] })]), /grant USAGE on/],
      'a reference and a name': [
        grants([select(onObject('TABLE', '${snowflake_table.t.fully_qualified_name}')), select(TABLE)], {
          'snowflake_database.d': { name: 'D' },
          'snowflake_table.t': { database: '${snowflake_database.d.name}', schema: 'S', name: 'T' },
        }),
        /"D"\."S"\."T"/,
      ],
      'one variable twice': [
        grants([select(onObject('TABLE', '${var.table}')), select(onObject('TABLE', '${var.table}'))]),
        /var\.table/,
      ],
      'a share': [
        twice('snowflake_grant_privileges_to_share', { to_share: 'S', privileges: ['USAGE'], on_database: 'D' }),
        /DATABASE "D" to "S"/,
      ],
      'an application role': [
        twice('snowflake_grant_application_role', { application_role_name: 'A.R', parent_account_role_name: 'P' }),
        /"A"\."R" to role "P"/,
      ],
      'one edge twice': [
        stackOf({ [`${EDGE}.a`]: edge('R', 'P'), [`${EDGE}.b`]: edge('"R"', 'P') }),
        /"R" to role "P"/,
      ],
    },
    passes: {
      'S#1227: two roles': grants([usage(), usage({ account_role_name: 'OTHER' })]),
      'names that differ in case': grants([usage(), usage({ account_role_name: 'r' })]),
      'other privileges': grants([usage(), usage({ privileges: ['MONITOR'] })]),
      'two aliases': grants([usage(), usage({ provider: 'snowflake.eu' })]),
      'two accounts': grants(
        [usage(), asSecurity(usage())],
        {},
        aliases({ account_name: 'A' }, { alias: 'security', account_name: 'B', role: 'X' }),
      ),
      'two overloads': grants([
        grant('R', ['USAGE'], onObject('FUNCTION', 'D.S.F(INT)')),
        grant('R', ['USAGE'], onObject('FUNCTION', 'D.S.F(TEXT)')),
      ]),
      'a role and a user of one name': stackOf({
        [`${EDGE}.a`]: edge('R', 'P'),
        [`${EDGE}.b`]: { role_name: 'R', user_name: 'P' },
      }),
    },
  },
  'snowflake-grant-inside-on-all': {
    fails: {
      'a table': [grants([select(onBulk('all', 'D')), select(TABLE)]), /ALL TABLES IN DATABASE "D"/],
      'a schema': [grants([select(onBulk('all', 'D')), select(onBulk('all', 'D.S'))]), /IN SCHEMA "D"\."S"/],
    },
    passes: {
      'another schema': grants([select(onBulk('all', 'D.OTHER')), select(TABLE)]),
      'another privilege': grants([select(onBulk('all', 'D')), grant('R', ['INSERT'], TABLE)]),
    },
  },
  'snowflake-role-cycle': {
    fails: {
      'there and back': [
        stackOf({ [`${EDGE}.a`]: edge('A', 'B'), [`${EDGE}.b`]: edge('B', 'A') }),
        /"B" -> "A" -> "B"/,
      ],
    },
    passes: { 'a chain': stackOf({ [`${EDGE}.a`]: edge('A', 'B'), [`${EDGE}.b`]: edge('B', 'C') }) },
  },
  'snowflake-two-owners': {
    fails: {
      'one database': [
        stackOf({ [`${OWNERSHIP}.a`]: owns(DATABASE), [`${OWNERSHIP}.b`]: owns(DATABASE, { account_role_name: 'B' }) }),
        /DATABASE "D"/,
      ],
    },
    passes: {
      'a schema and a database role of one name': stackOf({
        [`${OWNERSHIP}.a`]: owns({ object_type: 'SCHEMA', object_name: 'D.X' }),
        [`${OWNERSHIP}.b`]: owns({ object_type: 'DATABASE ROLE', object_name: 'D.X' }),
      }),
    },
  },
  'snowflake-future-grant-cancelled': {
    fails: {
      'S#2302: another role in one schema': [
        grants(shadowed),
        /"A" does not get SELECT.*Repeat this grant in "D"\."S"/,
      ],
      'future ownership': [
        grants([shadowed[0]], { [`${OWNERSHIP}.o`]: owns(onBulk('future', 'D.S').on_schema_object) }),
        /stack\/o/,
      ],
      'a database in a variable': [
        grants([
          select(onBulk('future', '${var.db}'), 'A'),
          select({ on_schema_object: { future: { object_type_plural: 'TABLES', in_schema: '"${var.db}"."S"' } } }, 'B'),
        ]),
        /"\$\{var\.db\}"\."S"/,
      ],
    },
    passes: {
      repeated: grants([...shadowed, select(onBulk('future', 'D.S'), 'A')]),
      inherited: grants(shadowed, { [`${EDGE}.e`]: edge('B', 'A') }),
      'a schema with a future owner of its own': stackOf({
        [`${OWNERSHIP}.a`]: owns(onBulk('future', 'D').on_schema_object),
        [`${OWNERSHIP}.b`]: owns(onBulk('future', 'D.S').on_schema_object, { account_role_name: 'B' }),
      }),
      'perhaps repeated': grants([...shadowed, select(onBulk('future', 'D.S'), '${var.role}')]),
      'perhaps inherited': grants(shadowed, { [`${EDGE}.e`]: edge('B', '${var.role}') }),
      'perhaps the same role': grants([select(onBulk('future', 'D'), '${var.role}'), shadowed[1]]),
      'another type': grants([shadowed[0], select(onBulk('future', 'D.S', 'VIEWS'), 'B')]),
      'another database': grants([shadowed[0], select(onBulk('future', 'E.S'), 'B')]),
    },
  },
  'snowflake-half-access': {
    fails: {
      'S#1592: only future': [grants([select(onBulk('future', 'D.S'))]), /exist already.*ALL TABLES IN SCHEMA/],
      'only all, where the twin would cancel another': [
        grants([select(onBulk('all', 'D.S')), select(onBulk('all', 'D'), 'B'), select(onBulk('future', 'D'), 'B')]),
        /and repeat there each grant on FUTURE TABLES IN DATABASE "D"/,
      ],
      'only all': [grants([select(onBulk('all', 'D.S'))]), /created later.*FUTURE TABLES IN SCHEMA/],
      'only future, where the stack creates a table': [
        grants([select(onBulk('future', 'D'))], {
          'snowflake_database.d': { name: 'D' },
          'snowflake_table.t': { database: 'D', schema: 'S', name: 'T' },
        }),
        /exist already/,
      ],
    },
    passes: {
      both: grants([select(onBulk('future', 'D.S')), select(onBulk('all', 'D.S'))]),
      'a type that has no future grants': grants([grant('R', ['APPLY'], onBulk('all', 'D', 'MASKING POLICIES'))]),
      'a database that starts empty': grants([select(onBulk('future', 'D'))], {
        'snowflake_database.d': { name: 'D' },
      }),
      'a module may hold the rest': grants([select(onBulk('all', 'D.S'))], { 'module.m': {} }),
      'a dynamic block may be the rest': grants([
        select(onBulk('all', 'D.S')),
        select({ dynamic: { on_schema_object: {} } }),
      ]),
    },
  },
  'snowflake-missing-usage': {
    fails: {
      'on the database': [grants([select(TABLE), parents('R')[1]], ROLE), /USAGE on DATABASE "D"/],
      'on the schema, though SYSADMIN has it': [
        grants([select(TABLE), parents('R')[0], ...parents('SYSADMIN')], {
          ...ROLE,
          [`${EDGE}.e`]: edge('R', 'SYSADMIN'),
        }),
        /USAGE on SCHEMA "D"\."S"/,
      ],
    },
    passes: {
      both: grants([select(TABLE), ...parents('R')], ROLE),
      'one alias a role': grants([select(TABLE), ...parents('R').map(asSecurity)], ROLE, BY_ROLE),
      'through PUBLIC': grants([select(TABLE), ...parents('PUBLIC')], ROLE),
      'on all schemas': grants(
        [select(TABLE), parents('R')[0], grant('R', ['USAGE'], { on_schema: { all_schemas_in_database: 'D' } })],
        ROLE,
      ),
      'through a role held with it': grants([select(TABLE), ...parents('U')], {
        ...ROLE,
        'snowflake_account_role.u': { name: 'U' },
        'snowflake_account_role.f': { name: 'F' },
        [`${EDGE}.e`]: edge('R', 'F'),
        [`${EDGE}.f`]: edge('U', 'F'),
      }),
      'a role from elsewhere': grants([select(TABLE)]),
      'inheriting a role from elsewhere': grants([select(TABLE)], { ...ROLE, [`${EDGE}.e`]: edge('BASE', 'R') }),
      'a database role, which has its database': stackOf({
        'snowflake_database_role.r': { database: 'D', name: 'R' },
        'snowflake_grant_privileges_to_database_role.a': {
          database_role_name: 'D.R',
          privileges: ['USAGE'],
          on_schema: { schema_name: 'D.S' },
        },
      }),
    },
  },
  'snowflake-privilege-spelling': {
    fails: {
      'S#3239: lower case': [grants([usage({ privileges: ['usage'] })]), /Write "USAGE"/],
      'on a target that is not known': [grants([{ privileges: ['Select'] }]), /Write "SELECT"/],
      'a typo': [grants([grant('R', ['SELCT'], TABLE)]), /Write "SELECT"/],
      underscores: [
        grants([grant('R', ['CREATE_TABLE'], { on_schema: { schema_name: 'D.S' } })]),
        /Write "CREATE TABLE"/,
      ],
      'not for a warehouse': [grants([usage({ privileges: ['SELECT'] })]), /APPLYBUDGET/],
    },
    passes: {
      'a newer privilege': grants([grant('R', ['CREATE AGENT'], { on_schema: { schema_name: 'D.S' } })]),
      'S#1883: all five': grants([usage({ privileges: ['APPLYBUDGET', 'MODIFY', 'MONITOR', 'OPERATE', 'USAGE'] })]),
      'an expression': grants([usage({ privileges: ['${var.privilege}'] }), usage({ privileges: '${var.all}' })]),
    },
  },
  'snowflake-rejected-grant': {
    fails: {
      'imported, with the grant option': [
        grants([
          grant('R', ['IMPORTED PRIVILEGES'], onAccountObject('DATABASE', 'SNOWFLAKE'), { with_grant_option: true }),
        ]),
        /grant option/,
      ],
      'WRITE beside READ': [grants([grant('R', ['WRITE'], STAGE), grant('R', ['READ'], STAGE)]), /READ/],
      PUBLIC: [stackOf({ [`${EDGE}.a`]: edge('PUBLIC', 'R') }), /PUBLIC/],
      'S#4392: a materialized view as a view': [
        grants([select(onObject('VIEW', 'D.S.T'))], managed('materialized_view')),
        /type MATERIALIZED VIEW\.$/,
      ],
      'a dynamic table as a table': [grants([select(TABLE)], managed('dynamic_table')), /type DYNAMIC TABLE\.$/],
      'S#5218: all tags': [grants([grant('R', ['APPLY'], onBulk('all', 'D', 'TAGS'))]), /by name/],
      'future masking policies': [
        grants([grant('R', ['APPLY'], onBulk('future', 'D', 'MASKING POLICIES'))]),
        /by name/,
      ],
      'HYBRID TABLE': [grants([select(onObject('HYBRID TABLE', 'D.S.T'))]), /type TABLE/],
      'EXTERNAL FUNCTION': [grants([grant('R', ['USAGE'], onObject('EXTERNAL FUNCTION', 'D.S.F()'))]), /type FUNCTION/],
      'a privilege of another type': [grants([grant('R', ['USAGE'], TABLE)]), /USAGE cannot be granted on type TABLE/],
      'in a shared database': [
        grants([select(TABLE)], { 'snowflake_shared_database.d': { name: 'D' } }),
        /IMPORTED PRIVILEGES/,
      ],
      'imported, for a database role': [
        stackOf({
          'snowflake_grant_privileges_to_database_role.a': {
            database_role_name: 'D.R',
            privileges: ['IMPORTED PRIVILEGES'],
            on_database: 'D',
          },
        }),
        /account role/,
      ],
      'the argument type TIMESTAMP': [onFunction('TIMESTAMP'), /TIMESTAMP_NTZ/],
      'a type of two words': [onFunction('DATE, double precision'), /Write FLOAT/],
      'the argument type FILE': [onFunction('FILE'), /does not know/],
      'the argument type ARRAY(NUMBER)': [onFunction('ARRAY(NUMBER)'), /does not know/],
      'a view as a table': [
        grants([select(TABLE)], { 'snowflake_view.v': { database: 'D', schema: 'S', name: 'T' } }),
        /VIEW/,
      ],
    },
    passes: {
      imported: grants([grant('R', ['IMPORTED PRIVILEGES'], onAccountObject('DATABASE', 'SNOWFLAKE'))]),
      'a hybrid table as a table': grants([select(TABLE)], managed('hybrid_table')),
      'arguments with names': onFunction('AMOUNT NUMBER(9, 2), RATE DOUBLE PRECISION'),
      'an argument type that is not known': onFunction('${var.type}'),
      'WRITE after READ': grants([
        grant('R', ['WRITE'], STAGE, { depends_on: [`${GRANT}.b`] }),
        grant('R', ['READ'], STAGE),
      ]),
      'WRITE and an expression': grants([grant('R', ['WRITE', '${var.more}'], STAGE)]),
      'to PUBLIC': stackOf({ [`${EDGE}.a`]: edge('R', 'PUBLIC') }),
      'PUBLIC with the experiment': stackOf(
        { [`${EDGE}.a`]: edge('PUBLIC', 'R') },
        { provider: { snowflake: { experimental_features_enabled: ['GRANT_ACCOUNT_ROLE_SAFE_PUBLIC_ROLE'] } } },
      ),
    },
  },
  'snowflake-all-privileges': {
    fails: {
      'S#2467: the flag': [grants([usage({ privileges: undefined, all_privileges: true })]), /drift/],
      'in the list': [grants([usage({ privileges: ['ALL'] })]), /drift/],
    },
    passes: {
      off: grants([usage({ all_privileges: false })]),
      unknown: grants([usage({ all_privileges: '${var.all}' })]),
    },
  },
  'snowflake-always-apply': {
    fails: { on: [grants([usage({ always_apply: true })]), /no plan is ever empty/] },
    passes: { off: grants([usage({ always_apply: false })]) },
  },
  'snowflake-ownership-outbound': {
    fails: {
      unset: [stackOf({ [`${OWNERSHIP}.o`]: owns(DATABASE) }), /no outbound_privileges/],
      'in lower case': [stackOf({ [`${OWNERSHIP}.o`]: owns(DATABASE, { outbound_privileges: 'copy' }) }), /lower case/],
      'REVOKE of what the stack grants': [
        grants([select(TABLE)], {
          [`${OWNERSHIP}.o`]: owns(onBulk('all', 'D').on_schema_object, { outbound_privileges: 'REVOKE' }),
        }),
        /stack\/a declares/,
      ],
    },
    passes: {
      COPY: grants(parents('R'), { [`${OWNERSHIP}.o`]: owns(DATABASE, { outbound_privileges: 'COPY' }) }),
      'REVOKE alone': stackOf({ [`${OWNERSHIP}.o`]: owns(DATABASE, { outbound_privileges: 'REVOKE' }) }),
      future: stackOf({ [`${OWNERSHIP}.o`]: owns(onBulk('future', 'D').on_schema_object) }),
    },
  },
  'snowflake-future-ownership': {
    fails: {
      'on 2.11.0': [stackOf({ [`${OWNERSHIP}.o`]: owns(onBulk('future', 'D', 'SCHEMAS').on_schema_object) }), /2\.18/],
    },
    passes: {
      'on 2.18.0': stackOf({ [`${OWNERSHIP}.o`]: owns(onBulk('future', 'D').on_schema_object) }, pinned('2.18.0')),
    },
  },
  'snowflake-invalid-identifier': {
    fails: {
      'too few parts': [grants([select(onObject('TABLE', 'S.T'))]), /"DATABASE"\."SCHEMA"\."NAME"/],
      'a function without arguments': [
        grants([grant('R', ['USAGE'], onObject('FUNCTION', 'D.S.F'))]),
        /argument types/,
      ],
      'a pipe': [grants([usage({ account_role_name: 'A|B' })]), /"\|"/],
      'a quote in a member': [stackOf({ [`${EDGE}.a`]: edge('R', 'A"B') }), /double quote/],
      'a type in lower case': [grants([usage(onAccountObject('warehouse', 'ETL'))]), /Write "WAREHOUSE"/],
    },
    passes: {
      'dots in names': grants([usage({ account_role_name: 'a.b' }), select(onObject('TABLE', '"D"."a.b"."T"'))]),
      'an expression for two parts': grants([select(onObject('TABLE', '${var.schema}.T'))]),
      'a function in an expression': grants([grant('R', ['USAGE'], onObject('FUNCTION', '${var.function}'))]),
      'a function whose name is an expression': grants([grant('R', ['USAGE'], onObject('FUNCTION', 'D.S.${var.f}'))]),
      'a function without parameters': grants([grant('R', ['USAGE'], onObject('FUNCTION', 'D.S.F()'))]),
      'a plural type in lower case': grants([select(onBulk('future', 'D', 'tables'))]),
      'a type in lower case on 2.18.0': grants([usage(onAccountObject('warehouse', 'ETL'))], {}, pinned('2.18.0')),
      'ownership of another account object': stackOf({
        [`${OWNERSHIP}.o`]: owns({ object_type: 'NETWORK POLICY', object_name: 'OFFICE' }),
      }),
    },
  },
  'snowflake-name-case': {
    fails: {
      'a role': [grants([usage({ account_role_name: 'r' })], ROLE), /ROLE "r".*ROLE "R"/],
      'the database of a table': [grants([select(TABLE)], { 'snowflake_database.d': { name: 'd' } }), /DATABASE "d"/],
    },
    passes: {
      'both exist': grants([usage({ account_role_name: 'r' })], { ...ROLE, 'snowflake_account_role.s': { name: 'r' } }),
      'another kind of object': grants([usage(onWarehouse('r'))], ROLE),
    },
  },
  'snowflake-quoted-import': {
    fails: {
      'S#2595: a qualified name': [
        stackOf({ ...ROLE, [`${EDGE}.a`]: edge('${snowflake_account_role.r.fully_qualified_name}', 'P') }, imported),
        /role_name/,
      ],
    },
    passes: {
      bare: stackOf({ ...ROLE, [`${EDGE}.a`]: edge('${snowflake_account_role.r.name}', 'P') }, imported),
      'no import': stackOf({ [`${EDGE}.a`]: edge('"R"', 'P') }),
    },
  },
  'snowflake-preview-not-enabled': {
    fails: {
      'not listed': [inPreview('stage', [TABLES_ON]), /"snowflake_stage_resource"/],
      'listed on another alias': [
        inPreview('table', [TABLES_ON, { alias: 'eu' }], { provider: 'snowflake.eu' }),
        /snowflake\.eu/,
      ],
      'before it was stable': [inPreview('network_rule', [{}]), /network_rule/],
    },
    passes: {
      listed: inPreview('table', [TABLES_ON]),
      'an expression': inPreview('table', [{ preview_features_enabled: '${var.features}' }]),
      'stable by now': inPreview('network_rule', [{}], {}, pinned('~> 2.11')),
      'before there were previews': inPreview('table', [{}], {}, pinned('0.92.0')),
      'a provider in another file': inPreview('table', []),
    },
  },
  'snowflake-unprotected-data': {
    fails: {
      'a schema': [stackOf({ 'snowflake_schema.s': {} }), /protect\(resource\)/],
      'a table': [stackOf({ 'snowflake_table.t': {} }), /its rows/],
      prevent_destroy: [stackOf({ 'snowflake_database.d': PROTECTED }), /also removes prevent_destroy/],
      'a guard by hand that nothing protects': [byHand({}), /Nothing stops/],
    },
    passes: {
      protect: stackOf(guarded('snowflake_database.d', {})),
      'a guard by hand': byHand(PROTECTED),
      'an external stage': stackOf({ 'snowflake_stage.s': { url: 's3://bucket' } }),
    },
  },
  'snowflake-legacy-grant': {
    fails: { 'S#2989: role grants': [stackOf({ 'snowflake_role_grants.a': {} }), /migrate-grants/] },
    passes: {
      'a type that only ends alike': stackOf({
        'snowflake_api_authentication_integration_with_authorization_code_grant.a': {},
        'data.snowflake_grants.a': {},
      }),
    },
  },
};
