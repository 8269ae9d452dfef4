// What only a plan can show, on plans written by hand. test/terraform/rules.test.ts has plans from Terraform itself.
import fc from 'fast-check';
import { InputError } from '../../lib/model/input-error';
import { PLATFORMS } from '../../lib/platforms';
import { readInput } from '../../lib/inputs/read-input';
import { CASES } from './cases';
import { checkOne, grant, GRANT, onAccountObject, onWarehouse, rulesIn } from './support';

interface Entry {
  actions?: string[];
  before?: object;
  after?: object;
  after_unknown?: object;
  after_sensitive?: object;
  /** By default, every value is a constant. */
  expressions?: object;
}

function planOf(entries: Record<string, Entry>, rest = {}) {
  const all = Object.entries(entries).map(([address, { expressions, ...change }]) => {
    const mode = address.split('.').at(-3) === 'data' ? 'data' : 'managed';
    const type = address.split('.').at(-2)!;
    const actions = [change.before ? (change.after ? 'update' : 'delete') : 'create'];
    return { address, mode, type, expressions, change: { actions, ...change } };
  });
  return {
    format_version: '1.2',
    resource_changes: all.map(({ expressions, ...entry }) => entry),
    configuration: {
      root_module: { resources: all.filter(({ change }) => change.after).map(({ change, ...block }) => block) },
    },
    ...rest,
  };
}

const kept = (values: object, more = {}) => ({ actions: ['no-op'], before: values, after: values, ...more });
const refers = (...references: string[]) => ({ references });
const messages = (plan: object) => checkOne(plan).findings.map(({ message }) => message);
const EDGE = 'snowflake_grant_account_role';
const toIntern = (role_name: string) => ({ role_name, user_name: 'INTERN' });

describe('provider blocks whose account is an expression of one variable', () => {
  const duplicates = (...roles: (string | undefined)[]) => {
    const usage = { after: grant('R', ['USAGE'], onWarehouse()) };
    const plan: any = planOf({ [`${GRANT}.a`]: usage, [`${GRANT}.b`]: usage }, { variables: { p: { value: 'X' } } });
    const blocks = roles.map((role, at) => [
      `snowflake.p${at}`,
      {
        name: 'snowflake',
        alias: `p${at}`,
        expressions: { account_name: refers('var.p'), ...(role && { role: { constant_value: role } }) },
      },
    ]);
    plan.configuration.provider_config = Object.fromEntries(blocks);
    plan.configuration.root_module.resources.forEach(
      (one: any, at: number) => (one.provider_config_key = blocks[at][0]),
    );
    return rulesIn(plan);
  };

  test('are one account if each has its own role', () => {
    expect(duplicates('SYSADMIN', 'SECURITYADMIN')).toEqual(['snowflake-grants-overlap']);
  });

  test.each([[[undefined, undefined]], [['SYSADMIN', 'SYSADMIN']], [['SYSADMIN', 'SECURITYADMIN', 'SYSADMIN']]])(
    'may be templates for several accounts with the roles %j',
    (roles) => expect(duplicates(...roles)).toEqual([]),
  );
});

describe('an administrator role', () => {
  test.each(['ACCOUNTADMIN', '"SECURITYADMIN"', 'SYSADMIN'])('%s newly granted is a warning', (role) => {
    expect(checkOne(planOf({ [`${EDGE}.a`]: { after: toIntern(role) } })).findings).toMatchObject([
      { rule: 'snowflake-admin-granted', level: 'warning', message: expect.stringContaining('user "INTERN"') },
    ]);
  });

  test('is followed through the roles that hold it', () => {
    const plan = planOf({
      [`${EDGE}.dba`]: kept({ role_name: 'SYSADMIN', parent_role_name: 'DBA' }),
      [`${EDGE}.a`]: { after: toIntern('DBA') },
    });
    expect(messages(plan)).toEqual([expect.stringContaining('gains "SYSADMIN", through "DBA"')]);
  });

  test('MANAGE GRANTS makes one', () => {
    const onAccount = (...privileges: string[]) => grant('R', privileges, { on_account: true });
    const plan = planOf({
      [`${GRANT}.a`]: { before: onAccount('CREATE ROLE'), after: onAccount('CREATE ROLE', 'MANAGE GRANTS') },
    });
    expect(rulesIn(plan)).toEqual(['snowflake-admin-granted']);
  });

  test.each<[string, Record<string, Entry>]>([
    ['held already', { [`${EDGE}.a`]: kept(toIntern('SYSADMIN')) }],
    ['granted again', { [`${EDGE}.a`]: kept(toIntern('SYSADMIN'), { actions: ['delete', 'create'] }) }],
    [
      'at a new address',
      { [`${EDGE}.a`]: { before: toIntern('SYSADMIN') }, [`${EDGE}.b`]: { after: toIntern('SYSADMIN') } },
    ],
    ['given another role', { [`${EDGE}.a`]: { after: { role_name: 'ANALYST', parent_role_name: 'SYSADMIN' } } }],
  ])('%s is none', (_, entries) => expect(rulesIn(planOf(entries))).toEqual([]));

  test.each<[string, Entry, string]>([
    ['databricks_group_member', { after: { group_id: '7', member_id: '1' } }, 'a workspace'],
    ['databricks_user_role', { after: { user_id: '1', role: 'account_admin' } }, 'the account'],
    [
      'databricks_mws_permission_assignment',
      { after: { workspace_id: 2, principal_id: 1, permissions: ['ADMIN'] } },
      'a workspace',
    ],
  ])('%s makes one on Databricks', (type, entry, what) => {
    const admins = { 'data.databricks_group.admins': kept({ id: '7', display_name: 'admins' }) };
    expect(messages(planOf({ ...admins, [`${type}.a`]: entry }))).toEqual([
      expect.stringContaining(`administrator of ${what}`),
    ]);
    expect(messages(planOf({ ...admins, [`${type}.a`]: kept(entry.after!) }))).toEqual([]);
  });
});

describe('sensitive values', () => {
  const inSecretSchema = grant('R', ['ALL'], { on_schema: [{ schema_name: '"HUSH"."SALES"' }] });

  test.each<[string, Record<string, Entry>, object?]>([
    [
      'marked on the resource',
      { [`${GRANT}.a`]: { after: inSecretSchema, after_sensitive: { on_schema: [{ schema_name: true }] } } },
    ],
    [
      'marked only where the name comes from',
      {
        'snowflake_account_role.r': { after: { name: 'hush' }, after_sensitive: { name: true } },
        [`${GRANT}.a`]: { after: inSecretSchema },
      },
    ],
  ])('%s never appear', (_, entries) => {
    const printed = JSON.stringify(checkOne(planOf(entries)).findings);
    expect(printed).toContain('(sensitive)');
    expect(printed).not.toMatch(/hush/i);
  });

  test('nor does a sensitive variable, or one part of a sensitive name', () => {
    const plan: any = planOf({ [`${GRANT}.a`]: { after: grant('R', ['ALL'], onAccountObject('DATABASE', 'HUSH')) } });
    plan.variables = { schema: { value: 'hush.sales' } };
    expect(messages(plan)).toEqual([expect.stringContaining('"HUSH"')]);
    plan.configuration.root_module.variables = { schema: { sensitive: true } };
    expect(messages(plan)).toEqual([expect.stringContaining('DATABASE "(sensitive)"')]);
  });

  test("a login name that only repeats a user's name is no secret", () => {
    const user = { after: { name: 'INTERN', login_name: 'intern' }, after_sensitive: { login_name: true } };
    expect(messages(planOf({ 'snowflake_user.u': user, [`${EDGE}.a`]: { after: toIntern('SYSADMIN') } }))).toEqual([
      expect.stringContaining('"INTERN"'),
    ]);
  });

  test('in a raw state, only the marked part is one', () => {
    const path = [
      { type: 'get_attr', value: 'list' },
      { type: 'index', value: { value: 1, type: 'number' } },
    ];
    const instances = [{ attributes: { list: ['open', 'hush'] }, sensitive_attributes: [path] }];
    const document = { version: 4, serial: 1, resources: [{ mode: 'managed', type: 'a_b', name: 'c', instances }] };
    expect(readInput([{ name: 'state', document }], PLATFORMS, ['state']).show('open hush')).toBe('open (sensitive)');
  });
});

describe('what a plan does not say', () => {
  const catalog = { 'databricks_catalog.c': { after: { name: 'main', share_name: 's' }, after_unknown: { id: true } } };
  const grantsOn = (attribute: string, reference: string) => ({
    after: {},
    after_unknown: { [attribute]: true },
    expressions: { [attribute]: refers(reference) },
  });

  test('an unknown ID equals the name that it will be', () => {
    const plan = planOf({
      ...catalog,
      'databricks_grants.a': grantsOn('catalog', 'databricks_catalog.c.id'),
      'databricks_grants.b': { after: { catalog: 'main' } },
    });
    expect(rulesIn(plan)).toEqual(['databricks-grants-overlap']);
  });

  test.each([
    ['a template around an ID', 'schema', 'databricks_catalog.c.id'],
    ["another provider's ID", 'catalog', 'random_id.r.id'],
    ['a local', 'catalog', 'local.prefix'],
  ])('two uses of %s may differ', (_, attribute, reference) => {
    const twice = {
      'databricks_grants.a': grantsOn(attribute, reference),
      'databricks_grants.b': grantsOn(attribute, reference),
    };
    expect(rulesIn(planOf({ ...catalog, 'random_id.r': { after: {} }, ...twice }))).toEqual([]);
  });

  test('what the provider filled in is no setting', () => {
    const values = { name: 'p', state: 'IDLE', url: 'https://x', latest_updates: [{ state: 'COMPLETED' }] };
    expect(
      rulesIn(planOf({ 'databricks_pipeline.p': kept(values, { expressions: { name: { constant_value: 'p' } } }) })),
    ).toEqual([]);
  });

  test('a serverless database needs a minimum only when it is created', () => {
    const values = { name: 'd', sku_name: 'GP_S_Gen5_2' };
    const errors = (entry: Entry) =>
      checkOne(planOf({ 'azurerm_mssql_database.d': entry })).findings.filter(({ level }) => level === 'error');
    expect(errors({ after: values })).toMatchObject([{ rule: 'azure-sql-rejected-setting' }]);
    expect(errors(kept(values))).toEqual([]);
  });

  test('what the code says can be told from what is planned', () => {
    const expressions = { copy_grants: { constant_value: true }, comment: refers('var.comment') };
    const document = planOf({
      'snowflake_view.v': kept({ copy_grants: false, comment: 'c', is_secure: 'default' }, { expressions }),
    });
    const [{ after }] = readInput([{ name: 'plan', document }], PLATFORMS, ['plan']).changes;
    expect(['copy_grants', 'comment', 'is_secure'].map((path) => after!.written(path))).toEqual([
      true,
      '${#0}',
      undefined,
    ]);
  });

  test('a rule that reads lifecycle says nothing', () => {
    const after = { instance_profile_arn: 'arn:aws:iam::123456789012:instance-profile/etl' };
    expect(rulesIn(planOf({ 'databricks_instance_profile.p': { after } }))).toEqual([]);
  });

  test('a partial plan may lack the other half of a grant', () => {
    const half = {
      [`${GRANT}.a`]: {
        after: grant('R', ['SELECT'], {
          on_schema_object: { all: { object_type_plural: 'TABLES', in_database: 'D' } },
        }),
      },
    };
    expect([rulesIn(planOf(half)), rulesIn(planOf(half, { complete: false }))]).toEqual([
      ['snowflake-half-access'],
      [],
    ]);
  });

  test('a grant that is being destroyed overlaps with nothing', () => {
    const usage = grant('R', ['USAGE'], onWarehouse());
    expect(rulesIn(planOf({ [`${GRANT}.a`]: { before: usage }, [`${GRANT}.b`]: { after: usage } }))).toEqual([]);
  });
});

describe('a lookup with depends_on', () => {
  const [LOOKUP, ROLE] = ['data.databricks_group.users', 'databricks_group_role.a'];
  /** The lookup is in the modules `path`, the last of which calls the module `called`. */
  const deferredBy = (path: string[], called: string, depends_on: string[]) => {
    const prefix = path.map((name) => `module.${name}.`).join('');
    const plan: any = planOf({
      [prefix + LOOKUP]: { actions: ['read'], after: { display_name: 'users' }, after_unknown: { id: true } },
      [prefix + ROLE]: { after: {}, after_unknown: { group_id: true } },
    });
    for (const change of plan.resource_changes) if (prefix) change.module_address = prefix.slice(0, -1);
    const resources = [
      { address: LOOKUP, depends_on },
      { address: ROLE, expressions: { group_id: refers(`${LOOKUP}.id`, LOOKUP) } },
      { address: 'terraform_data.gate' },
    ];
    plan.configuration.root_module = path.reduceRight<object>(
      (module, name) => ({ module_calls: { [name]: { module } } }),
      { resources, module_calls: { [called]: { module: {} } } },
    );
    return messages(plan).flatMap((message) => /^Whenever (\S+) has a change pending/.exec(message)?.[1] ?? []);
  };

  test.each([
    [[], 'network', 'module.network'],
    [[], 'start', 'module.start'],
    [['team'], 'start', 'module.team.module.start'],
    [['module'], 'start', 'module.module.module.start'],
  ])('in the modules %j is deferred by a module named %s', (path, called, address) => {
    expect(deferredBy(path, called, [`module.${called}`])).toEqual([address]);
  });

  test.each(['team', 'start', 'module'])('is not deferred by its own module, named %s', (name) => {
    expect(deferredBy([name], 'network', ['terraform_data.gate'])).toEqual([]);
  });
});

test('no value in any place of a plan makes a reader or a rule throw', () => {
  const plans = Object.values(CASES)
    .flatMap(({ fails }) => Object.values(fails).map(([document]) => (document as any).resource ?? {}))
    .map((resources) => {
      const blocks = Object.entries<any>(resources).flatMap(([type, named]) =>
        Object.entries<any>(named).map(([name, body]) => [`${type}.${name}`, body] as const),
      );
      const expressions = (body: object) =>
        Object.fromEntries(Object.keys(body).map((name) => [name, refers(`${blocks[0][0]}.id`)]));
      const entries = blocks.map(([address, after]) => [
        address,
        { after, after_unknown: { id: true }, after_sensitive: { name: true }, expressions: expressions(after) },
      ]);
      return planOf(Object.fromEntries(entries));
    });
  const odd: unknown[] = [
    null,
    true,
    -1,
    '',
    'constructor',
    'var.x',
    'module.m.x',
    'each.value',
    [],
    [null],
    [[]],
    {},
    { toString: 1 },
  ];
  const places = (value: any): [any, string][] =>
    typeof value === 'object' && value
      ? Object.keys(value).flatMap((key): [any, string][] => [[value, key], ...places(value[key])])
      : [];
  const edits = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...odd)), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.constantFrom(...plans), edits, (original, changes) => {
    const plan = JSON.parse(JSON.stringify(original));
    const all = places(plan).filter(([holder]) => holder !== plan);
    for (const [at, value] of changes)
      all[at % all.length][0][all[at % all.length][1]] = JSON.parse(JSON.stringify(value));
    let printed = '';
    try {
      printed = JSON.stringify(checkOne(plan));
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
    }
    expect(printed).not.toMatch(/\$\{#|may have missed something/);
  });
  fc.assert(property, { seed: 7, numRuns: 1500 });
});

describe('a future grant on a schema whose name comes through a local', () => {
  const future = (role: string, place: object) =>
    grant(role, ['SELECT'], { on_schema_object: [{ future: [{ object_type_plural: 'TABLES', ...place }] }] });
  const levels = (database: string, more: Record<string, Entry> = {}) =>
    checkOne(
      planOf({
        'snowflake_schema.new': { after: { database, name: 'NEW' }, after_unknown: { fully_qualified_name: true } },
        [`${GRANT}.wide`]: kept(future('LOADER', { in_database: 'RAW' })),
        [`${GRANT}.old`]: kept(future('LOADER', { in_schema: 'RAW.OLD' })),
        [`${GRANT}.narrow`]: {
          after: future('ANALYST', {}),
          after_unknown: { on_schema_object: [{ future: [{ in_schema: true }] }] },
        },
        ...more,
      }),
    ).findings.flatMap(({ rule, level }) => (rule === 'snowflake-future-grant-cancelled' ? level : []));

  test("is a warning if the plan's new schema is in a database with future grants", () => {
    expect([levels('RAW'), levels('MART')]).toEqual([['warning'], []]);
  });

  test('passes if the other role gets a future grant there too', () => {
    expect(levels('RAW', { [`${GRANT}.copy`]: { after: future('LOADER', { in_schema: 'RAW.NEW' }) } })).toEqual([]);
  });
});
