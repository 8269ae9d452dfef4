import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CATALOGUE, PLATFORMS } from '../../../lib/platforms';
import { IMPORTS_ONLY_RULES } from '../../../lib/review/plan/imports-only';
import { rulesOf } from '../../../lib/review/rules';
import { change, created, deleted, findingsOf, kept, replaced, updated, verdict } from './support';

const TABLE = { name: 'ORDERS', database: 'RAW', schema: 'SALES' };

test.each([
  ['azurerm_mssql_database', {}],
  ['azurerm_mssql_server', {}],
  ['databricks_pipeline', { catalog: 'main' }],
  ['databricks_pipeline', { ingestion_definition: [{ connection_name: 'crm' }] }],
  ['databricks_sql_table', { table_type: 'MANAGED' }],
  ['databricks_volume', { volume_type: 'MANAGED' }],
  ['databricks_schema', {}],
  ['databricks_catalog', { connection_name: '' }],
  ['snowflake_database', { from_share: {} }],
  ['snowflake_schema', {}],
  ['snowflake_table', {}],
  ['snowflake_stage', { url: '' }],
])('deleting %s with %j loses data', (type, values) => {
  expect(verdict([deleted(`${type}.x`, { name: 'x', ...values })])).toEqual([`error data-loss ${type}.x`]);
});

test.each([
  ['databricks_pipeline', { storage: 'dbfs:/p', catalog: null, ingestion_definition: [] }],
  ['databricks_sql_table', { table_type: 'EXTERNAL' }],
  ['databricks_sql_table', { table_type: 'VIEW' }],
  ['databricks_volume', { volume_type: 'EXTERNAL' }],
  ['databricks_catalog', { connection_name: 'postgres' }],
  ['snowflake_database', { from_share: { share: 'S' } }],
  ['snowflake_stage', { url: 's3://bucket' }],
  ['snowflake_view', {}],
  ['snowflake_warehouse', {}],
  ['constructor', {}],
])('deleting %s with %j loses none', (type, values) => {
  expect(verdict([deleted(`${type}.x`, { name: 'x', ...values })])).toEqual([]);
});

test('creating, keeping, updating and forgetting lose nothing, and neither does a data source', () => {
  expect(
    verdict([
      created('snowflake_table.a', TABLE),
      kept('snowflake_table.b', TABLE),
      updated('snowflake_table.c', TABLE, { ...TABLE, comment: 'new' }),
      change('snowflake_table.d', ['forget'], TABLE, null),
      change('snowflake_table.e', ['forget', 'create'], TABLE, TABLE),
      change('snowflake_database.f', ['read'], null, TABLE, { entry: { mode: 'data' } }),
      deleted('snowflake_database.g', TABLE, { entry: { mode: 'data' } }),
    ]),
  ).toEqual([]);
});

test.each([
  [
    { change: { replace_paths: [['is_transient'], ['tags', 'a secret key']] } },
    /a change to is_transient, tags\. .*Undo/,
  ],
  [{ entry: { action_reason: 'replace_because_tainted' } }, /tainted.*terraform untaint/],
  [{ entry: { action_reason: 'replace_by_request' } }, /-replace/],
  [{ entry: { action_reason: 'replace_by_triggers' } }, /replace_triggered_by/],
])('a replacement says why: %j', (extras, expected) => {
  const [{ message, fix }] = findingsOf([replaced('snowflake_table.t', TABLE, TABLE, extras)]);
  expect(`${message} ${fix}`).toMatch(expected);
});

test('create_before_destroy and a deposed object lose data too', () => {
  const found = findingsOf([
    change('snowflake_table.a', ['create', 'delete'], TABLE, { ...TABLE, name: 'NEW' }),
    kept('snowflake_table.b', TABLE),
    deleted('snowflake_table.b', TABLE, { entry: { deposed: '00000001' } }),
  ]);
  expect(found.map(({ address }) => address)).toEqual(['snowflake_table.a', 'snowflake_table.b']);
  expect(found[1].message).toContain('failed replacement');
});

test.each([
  ['snowflake_table', ['ID'], 1],
  ['snowflake_table', ['ID', 'RENAMED'], 1],
  ['snowflake_table', ['TOTAL', 'ID', 'NEW'], 0],
  ['snowflake_table', ['ID', undefined], 0],
  ['snowflake_hybrid_table', ['ID', 'RENAMED'], 1],
  ['databricks_sql_table', ['ID'], 1],
  ['databricks_sql_table', ['ID', 'RENAMED'], 0],
])('%s going from ID and TOTAL to the columns %j gives %i findings', (type, names, count) => {
  const table = (columns: unknown[]) => ({ ...TABLE, column: columns.map((name) => ({ name })) });
  expect(findingsOf([updated(`${type}.t`, table(['ID', 'TOTAL']), table(names))])).toHaveLength(count);
});

test('the fix quotes the address for a shell', () => {
  const [{ fix }] = findingsOf([deleted(`module.m["it's"].snowflake_table.t[0]`, TABLE)]);
  expect(fix).toContain(`--allow 'module.m["it'\\''s"].snowflake_table.t[0]'`);
});

test('the docs list every rule and every type that holds data', () => {
  const page = readFileSync(join(__dirname, '../../../docs/check-plan.md'), 'utf8');
  const rules = [...rulesOf(PLATFORMS), ...Object.entries(IMPORTS_ONLY_RULES)].filter(
    ([, { needs }]) => needs === 'plan',
  );
  const holders = [...CATALOGUE].filter(([, { loses }]) => loses);
  expect([...rules, ...holders].map(([name]) => name).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test('one instance of a block that stays is kept with state rm, because a removed block cannot name it', () => {
  const schema = (key: string) => [`snowflake_schema.s["${key}"]`, { database: 'RAW', name: key }] as const;
  const [ofInstance] = findingsOf([deleted(...schema('A')), kept(...schema('B'))]);
  expect(ofInstance.fix).toContain(`\`terraform state rm 'snowflake_schema.s["A"]'\``);
  expect(findingsOf([deleted(...schema('A'))])[0].fix).toContain('a `removed` block');
});

test('a directory holds data only if it is deleted with its contents', () => {
  const gone = (delete_recursive: boolean) =>
    verdict([deleted('databricks_directory.d', { path: '/A', delete_recursive })]);
  expect([gone(true), gone(false)]).toEqual([['error data-loss databricks_directory.d'], []]);
});
