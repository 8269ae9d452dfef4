import { change, created, deleted, findingsOf, imported, ORDERS, planOf, verdict, replaced } from './support';

const RAW = { name: 'RAW' };
const movesOf = (plan: object) =>
  findingsOf(plan).flatMap(({ moved }) => (moved ? `${moved.from} -> ${moved.to}` : []));

test('a rename gives its moved block in place of the loss', () => {
  const plan = [
    deleted('snowflake_database.old', RAW),
    created('module.m["a"].snowflake_database.new[0]', { name: '"RAW"' }),
  ];
  expect(findingsOf(plan)).toMatchObject([
    {
      rule: 'looks-like-rename',
      level: 'error',
      address: 'snowflake_database.old',
      message: expect.stringContaining('loses the database'),
      moved: { from: 'snowflake_database.old', to: 'module.m["a"].snowflake_database.new[0]' },
    },
  ]);
});

test('an import at the new address is a rename too', () => {
  const [finding] = findingsOf([
    deleted('azurerm_mssql_database.a', ORDERS),
    imported('azurerm_mssql_database.b', ORDERS),
  ]);
  expect(finding.moved).toEqual({ from: 'azurerm_mssql_database.a', to: 'azurerm_mssql_database.b' });
  expect(finding.fix).toContain('in place of the import');
});

test('objects are paired by where they are, whatever their order and other settings', () => {
  const schema = (database: string, comment: string) => ({ name: 'PUBLIC', database, comment });
  expect(
    movesOf([
      deleted('snowflake_schema.s[0]', schema('A', 'old')),
      deleted('snowflake_schema.s[1]', schema('B', 'old')),
      created('snowflake_schema.s["b"]', schema('B', 'new')),
      created('snowflake_schema.s["a"]', schema('A', 'new')),
      created('snowflake_schema.s["c"]', schema('C', 'new')),
    ]),
  ).toEqual(['snowflake_schema.s[0] -> snowflake_schema.s["a"]', 'snowflake_schema.s[1] -> snowflake_schema.s["b"]']);
});

test('a parent that is renamed too, and so has no ID yet, does not hide the rename', () => {
  expect(
    movesOf([deleted('azurerm_mssql_database.a', ORDERS), created('azurerm_mssql_database.b', { name: 'Orders' })]),
  ).toHaveLength(1);
});

test('any named resource can be renamed, if all that is known of it agrees', () => {
  const subnet = (network: string) => ({ name: 'default', virtual_network_name: network });
  expect(
    verdict([
      deleted('snowflake_account_role.a', { id: 'R', name: 'R' }),
      created('snowflake_account_role.b', { name: 'R' }),
    ]),
  ).toEqual(['error looks-like-rename snowflake_account_role.a']);
  expect(verdict([deleted('azurerm_subnet.a', subnet('one')), created('azurerm_subnet.b', subnet('two'))])).toEqual([]);
});

test.each([
  ['another name', [deleted('snowflake_database.a', RAW), created('snowflake_database.b', { name: 'MART' })]],
  [
    'another case in Snowflake',
    [deleted('snowflake_database.a', RAW), created('snowflake_database.b', { name: 'raw' })],
  ],
  ['an unknown name', [deleted('snowflake_database.a', RAW), created('snowflake_database.b', {})]],
  ['another type', [deleted('snowflake_database.a', RAW), created('snowflake_warehouse.b', RAW)]],
  ['no name', [deleted('time_sleep.a', { create_duration: '1s' }), created('time_sleep.b', { create_duration: '1s' })]],
  [
    'a forgotten object',
    [change('snowflake_database.a', ['forget'], RAW, null), imported('snowflake_database.b', RAW)],
  ],
  [
    'a deposed object',
    [deleted('snowflake_database.a', RAW, { entry: { deposed: '1' } }), created('snowflake_database.b', RAW)],
  ],
  [
    'two that leave',
    [deleted('databricks_job.a', RAW), deleted('databricks_job.b', RAW), created('databricks_job.c', RAW)],
  ],
  [
    'two that arrive',
    [deleted('databricks_job.a', RAW), created('databricks_job.b', RAW), created('databricks_job.c', RAW)],
  ],
])('no move is offered for %s', (_, plan) => {
  expect(movesOf(plan)).toEqual([]);
});

test('with several accounts a rename is only a warning, unless data is at stake', () => {
  const accounts = { snowflake: { account_name: 'dev' }, 'snowflake.prod': { account_name: 'prod' } };
  const renamed = (type: string) => planOf([deleted(`${type}.a`, RAW), created(`${type}.b`, RAW)], accounts);
  expect(verdict(renamed('snowflake_warehouse'))).toEqual(['warning looks-like-rename snowflake_warehouse.a']);
  expect(verdict(renamed('snowflake_database'))).toEqual(['error looks-like-rename snowflake_database.a']);
});

test('a profile that is certain to be removed first may be made anew, but a warehouse would lose its grants', () => {
  const ORDER = 'terraform_data.order';
  const ordered = (type: string, values: object) =>
    verdict([
      replaced(ORDER, {}),
      deleted(`${type}.a`, values, { dependedOn: [ORDER] }),
      created(`${type}.b`, values, { dependsOn: [ORDER] }),
    ]);
  expect(ordered('databricks_instance_profile', { instance_profile_arn: 'arn' })).toEqual([]);
  expect(ordered('snowflake_warehouse', { name: 'W' })).toEqual(['error looks-like-rename snowflake_warehouse.a']);
});

test.each(['databricks_directory', 'databricks_notebook'])('a %s is known by its path', (type) => {
  const moveTo = (path: string) =>
    verdict([deleted(`${type}.old`, { path: '/Sales' }), created(`${type}.new`, { path })]);
  expect([moveTo('/Sales'), moveTo('/Other')]).toEqual([[`error looks-like-rename ${type}.old`], []]);
});
