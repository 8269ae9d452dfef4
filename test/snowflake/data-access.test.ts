import { DataAccess, DEFAULT_OBJECT_TYPES, PrivilegeGrant } from 'cdktf-safe-defaults/snowflake';
import { grantsOf, privilegesOf, TO_ACCOUNT_ROLE } from './support';

const access = (stack: any, id: string, props: object) =>
  new DataAccess(stack, id, { roles: ['A'], database: 'D', level: 'read', objectTypes: ['TABLES'], ...props });
const inEitherOrder = (first: (stack: any) => unknown, second: (stack: any) => unknown) => [
  (stack: any) => [first(stack), second(stack)],
  (stack: any) => [second(stack), first(stack)],
];

test('S#1592: a schema gets existing and future grants, in that order of safety, and USAGE on both parents', () => {
  const build = (stack: any) => access(stack, 'read', { schemas: ['S'] });
  expect(privilegesOf(build)).toEqual({
    'A-database-D': ['USAGE'],
    'A-schema-D-S': ['USAGE'],
    'A-all_tables_in_schema-D-S': ['SELECT'],
    'A-future_tables_in_schema-D-S': ['SELECT'],
  });
  expect(grantsOf(build)['A-all_tables_in_schema-D-S'].depends_on).toEqual([
    `${TO_ACCOUNT_ROLE}.A-future_tables_in_schema-D-S`,
  ]);
});

test('a whole database covers schemas made later, and create includes write', () => {
  const rows = ['DELETE', 'INSERT', 'SELECT', 'TRUNCATE', 'UPDATE'];
  expect(privilegesOf((stack) => access(stack, 'build', { level: 'create' }))).toEqual({
    'A-database-D': ['USAGE'],
    'A-all_schemas_in_database-D': ['CREATE TABLE', 'USAGE'],
    'A-future_schemas_in_database-D': ['CREATE TABLE', 'USAGE'],
    'A-all_tables_in_database-D': rows,
    'A-future_tables_in_database-D': rows,
  });
});

test('by default, read is SELECT on every kind of table and view, and nothing more', () => {
  const privileges = privilegesOf((stack) => access(stack, 'read', { schemas: ['S'], objectTypes: undefined }));
  expect(DEFAULT_OBJECT_TYPES).toHaveLength(6);
  expect(Object.values(privileges).flat().sort()).toEqual([...Array(12).fill('SELECT'), 'USAGE', 'USAGE']);
});

test('object types can be presets or spelt out', () => {
  const objectTypes = ['stages', { type: 'models', read: ['usage'], create: ['create model'] }];
  expect(privilegesOf((stack) => access(stack, 'ml', { schemas: ['S'], level: 'write', objectTypes }))).toMatchObject({
    'A-all_stages_in_schema-D-S': ['READ', 'WRITE'],
    'A-future_models_in_schema-D-S': ['USAGE'],
    'A-schema-D-S': ['USAGE'],
  });
});

test("dropping one schema leaves the database's USAGE to the other", () => {
  const kept = (stack: any) => access(stack, 'kept', { schemas: ['KEPT'] });
  const both = grantsOf((stack) => [kept(stack), access(stack, 'dropped', { schemas: ['DROPPED'] })]);
  expect(Object.keys(both).filter((id) => id.includes('-database-'))).toEqual(['A-database-D']);
  expect(both).toMatchObject(grantsOf(kept));
});

describe('S#2302: a schema-level future grant', () => {
  const inSchema = (stack: any) => access(stack, 'b', { roles: ['B'], schemas: ['S'] });

  test.each(inEitherOrder((stack) => access(stack, 'a', {}), inSchema))(
    'makes the ledger repeat the database-level one first',
    (build) => {
      const grants = grantsOf(build);
      const repeat = `${TO_ACCOUNT_ROLE}.A-future_tables_in_schema-D-S`;
      expect(grants['A-future_tables_in_schema-D-S'].privileges).toEqual(['SELECT']);
      expect(grants['B-future_tables_in_schema-D-S'].depends_on).toEqual([repeat]);
      expect(grants['A-all_tables_in_database-D'].depends_on).toContain(repeat);
    },
  );

  test('adds nothing for another type or database, or when told not to', () => {
    const grants = grantsOf((stack) => {
      inSchema(stack);
      access(stack, 'views', { objectTypes: ['VIEWS'] });
      access(stack, 'elsewhere', { database: 'E' });
      const on = { future: 'TABLES', database: 'D' };
      new PrivilegeGrant(stack, 'blind', { roles: ['A'], privileges: ['SELECT'], on, repeatInSchemas: false });
    });
    expect(Object.keys(grants).filter((id) => /^A-.*_in_schema/.test(id))).toEqual([]);
  });
});

describe('a grant inside an on-all grant to the same role', () => {
  const wide = (stack: any) => access(stack, 'wide', {});
  const onTable = (props: object) => (stack: any) =>
    new PrivilegeGrant(stack, 'narrow', {
      roles: ['A'],
      privileges: ['INSERT'],
      on: { type: 'TABLE', database: 'D', schema: 'S', name: 'T' },
      ...props,
    });

  test.each([
    ...inEitherOrder(wide, onTable({ privileges: ['SELECT'], allowInsideOnAll: true })),
    ...inEitherOrder(wide, onTable({ privileges: ['SELECT'], withGrantOption: true })),
    ...inEitherOrder(wide, (stack) => access(stack, 'narrow', { schemas: ['S'], level: 'write' })),
  ])('is refused where they share a privilege', (build) => {
    expect(() => grantsOf(build)).toThrow(
      /from stack\/narrow\) lies inside .*from stack\/wide\), and revoking either takes .* RoleGrant/,
    );
  });

  test.each(inEitherOrder(wide, onTable({})))('is refused by default where they share none', (build) => {
    expect(() => grantsOf(build)).toThrow('allowInsideOnAll: true');
  });

  test('can then be allowed, and is applied before the on-all grant', () => {
    const grants = grantsOf((stack) => [wide(stack), onTable({ allowInsideOnAll: true })(stack)]);
    expect(grants['A-all_tables_in_database-D'].depends_on).toContain(`${TO_ACCOUNT_ROLE}.A-table-D-S-T`);
  });

  test('is no overlap for another role', () => {
    expect(grantsOf((stack) => [wide(stack), onTable({ roles: ['B'], privileges: ['SELECT'] })(stack)])).toHaveProperty(
      'B-table-D-S-T',
    );
  });
});

test.each([
  [{ level: 'admin' }, 'level is "admin"; use one of read, write, create'],
  [{ schemas: [] }, 'schemas is []; name at least one'],
  [{ schemas: null }, 'schemas is null; name at least one'],
  [{ schemas: ['D.S'] }, 'schemas[0] is "D.S"; leave out the database'],
  [{ schemas: ['"D"."S"'] }, 'schemas[0] is "\\"D\\".\\"S\\""; leave out the database'],
  [{ objectTypes: [] }, 'objectTypes is []'],
  [{ objectTypes: ['MODELS'] }, 'objectTypes[0] is "MODELS"; use one of TABLES'],
  [{ objectTypes: [{ type: 'MODELS' }] }, 'objectTypes[0].read is missing'],
  [{ schema: 'S' }, 'schema is not a known prop'],
])('%j is refused', (props, message) => {
  expect(() => grantsOf((stack) => access(stack, 'access', props))).toThrow(`stack/access: ${message}`);
});
