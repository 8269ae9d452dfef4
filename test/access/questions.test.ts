// Who can reach an object, and what a principal can do.
import { answerSentences } from '../../lib/review/report/access-answer';
import { PLAIN } from '../../lib/review/report/style';
import { answerLines, answerOf, Declared, grant, member, stackOf } from './support';

const ACCOUNT = stackOf(
  grant('ANALYST', 'USAGE', 'DATABASE RAW'),
  grant('ANALYST', 'USAGE', 'SCHEMA RAW.SALES'),
  grant('ANALYST', 'SELECT', 'all TABLES RAW'),
  grant('ANALYST', 'USAGE', 'WAREHOUSE RAW'),
  grant('LOADER', 'INSERT', 'TABLE RAW.SALES.ORDERS'),
  grant('AUDITOR', 'SELECT', 'all VIEWS RAW.HR'),
  member('INTERN', 'ANALYST'),
  member('user IAN', 'INTERN'),
  ['snowflake_account_role', { name: 'IDLE' }],
);

test('--on a schema lists what is on it, in it, and on all of its database', () => {
  expect(answerLines(ACCOUNT, { on: 'RAW.SALES' })).toEqual([
    'ANALYST has SELECT on all tables in RAW',
    'ANALYST has USAGE on schema RAW.SALES',
    'INTERN has the same, through ANALYST',
    'User IAN has the same, through INTERN',
    'LOADER has INSERT on table RAW.SALES.ORDERS, but lacks USAGE on database RAW, and on schema RAW.SALES',
  ]);
});

test('a grant on a whole database lacks USAGE on the schema that is asked about', () => {
  expect(answerLines(ACCOUNT, { on: 'RAW.HR.PAY', for: 'IAN' })).toEqual([
    'User IAN has SELECT on all tables in RAW, through INTERN, then ANALYST, but lacks USAGE on schema RAW.HR',
  ]);
});

test('a known table is not reached by a grant on views', () => {
  const stack = (...more: Declared[]) => stackOf(grant('AUDITOR', 'SELECT', 'all VIEWS RAW'), ...more);
  expect(answerLines(stack(), { on: 'RAW.HR.PAY' })).toHaveLength(1);
  const table: Declared = ['snowflake_table', { database: 'RAW', schema: 'HR', name: 'PAY' }];
  expect(answerLines(stack(table), { on: 'RAW.HR.PAY' })).toEqual([]);
});

test('--for follows memberships, and adds what PUBLIC has', () => {
  const stack = stackOf(
    grant('ANALYST', 'USAGE', 'WAREHOUSE ETL'),
    grant('PUBLIC', 'USAGE', 'DATABASE DOCS'),
    member('INTERN', 'ANALYST'),
  );
  expect(answerLines(stack, { for: 'intern' })).toEqual([
    'INTERN has the role ANALYST',
    'INTERN has USAGE on database DOCS, and on warehouse ETL, through ANALYST and PUBLIC (everyone)',
  ]);
  expect(answerLines(ACCOUNT, { for: 'IDLE' })).toEqual([]);
});

test.each([
  [
    'another role',
    [member('R', 'DOORS'), grant('DOORS', 'USAGE', 'DATABASE RAW'), grant('DOORS', 'USAGE', 'SCHEMA RAW.S')],
  ],
  ['PUBLIC', [grant('PUBLIC', 'USAGE', 'DATABASE RAW'), grant('PUBLIC', 'USAGE', 'all SCHEMAS RAW')]],
  ['ALL', [grant('R', 'ALL', 'DATABASE RAW'), grant('R', 'ALL', 'SCHEMA RAW.S')]],
  ['a database role', [member('R', 'RAW.DOORS'), grant('RAW.DOORS', 'USAGE', 'SCHEMA RAW.S')]],
])('USAGE may come from %s', (_, doors) => {
  expect(answerLines(stackOf(grant('R', 'SELECT', 'TABLE RAW.S.T'), ...doors), { on: 'RAW.S.T' })).toEqual([
    'R has SELECT on table RAW.S.T',
  ]);
});

test('a type tells objects of one name apart, and quotes ask for the exact spelling', () => {
  expect(answerLines(ACCOUNT, { on: 'warehouse raw', for: 'ANALYST' })).toEqual(['ANALYST has USAGE on warehouse RAW']);
  expect(answerLines(ACCOUNT, { on: 'database RAW', for: 'ANALYST' }).join()).not.toContain('warehouse');
  expect(() => answerOf(ACCOUNT, { on: '"raw"' })).toThrow('names the object');
});

test('a name that nothing declares is refused, so that it does not read as "no access"', () => {
  expect(() => answerOf(ACCOUNT, { for: 'ANALIST' })).toThrow('did you mean "ANALYST"?');
  expect(() => answerOf(ACCOUNT, { on: 'LAKE.SALES' })).toThrow('no resource or grant names the object "LAKE.SALES"');
  expect(() => answerOf(ACCOUNT, { on: '' })).toThrow('names the object');
  expect(() => answerOf(ACCOUNT, { on: 'RAW', privilege: 'SELCT' })).toThrow('did you mean "SELECT"?');
});

test('a circle of roles ends', () => {
  const stack = stackOf(member('A', 'B'), member('B', 'A'), grant('A', 'USAGE', 'WAREHOUSE W'));
  expect(answerLines(stack, { on: 'W' })).toEqual([
    'A has USAGE on warehouse W',
    'B has USAGE on warehouse W, through A',
  ]);
});

describe('Databricks', () => {
  const WORKSPACE = {
    resource: {
      databricks_group: { team: { display_name: 'Data Team' }, all: { display_name: 'Staff' } },
      databricks_service_principal: { etl: { display_name: 'etl' } },
      databricks_group_member: {
        etl: { group_id: '${databricks_group.team.id}', member_id: '${databricks_service_principal.etl.id}' },
        team: { group_id: '${databricks_group.all.id}', member_id: '${databricks_group.team.id}' },
      },
      databricks_catalog: { main: { name: 'main', owner: 'platform' } },
      databricks_volume: { files: { catalog_name: 'main', schema_name: 'sales', name: 'files' } },
      databricks_job: { nightly: { name: 'nightly' } },
      databricks_grant: {
        staff: { catalog: 'main', principal: 'Staff', privileges: ['USE_CATALOG', 'SELECT'] },
        team: { schema: 'main.sales', principal: '${databricks_group.team.display_name}', privileges: ['USE SCHEMA'] },
      },
      databricks_permissions: {
        nightly: {
          job_id: '${databricks_job.nightly.id}',
          access_control: [
            {
              service_principal_name: '${databricks_service_principal.etl.application_id}',
              permission_level: 'IS_OWNER',
            },
          ],
        },
      },
    },
  };

  test('a grant on a catalog reaches its tables, for those who may use the schema', () => {
    expect(answerLines(WORKSPACE, { on: 'Main.Sales.Orders' })).toEqual([
      'Data Team has SELECT on catalog main, through Staff',
      'Service principal etl has SELECT on catalog main, through Data Team, then Staff',
      'Staff has SELECT on catalog main, but lacks USE_SCHEMA on schema main.sales',
    ]);
    expect(answerLines(WORKSPACE, { on: 'main.sales.files' })).toEqual([]);
  });

  test('workspace objects and owners are found by name', () => {
    expect(answerLines(WORKSPACE, { on: 'job nightly' })).toEqual([
      'Service principal etl has IS_OWNER on job nightly',
    ]);
    expect(answerLines(WORKSPACE, { for: 'platform' })).toEqual(['platform has OWNERSHIP on catalog main']);
  });
});

test("a note says where a schema's future grants cancel those of its database", () => {
  const stack = stackOf(
    grant('LOADER', 'INSERT', 'future TABLES RAW'),
    grant('LOADER', 'INSERT', 'future TABLES RAW.HR'),
    grant('ANALYST', 'SELECT', 'future TABLES RAW.SALES'),
    grant('ANALYST', 'SELECT', 'future VIEWS RAW.WEB'),
    grant('LOADER', 'ALL', 'future TABLES RAW.OWN'),
    grant('WRITER', 'INSERT', 'future TABLES RAW.SHARED'),
    member('LOADER', 'WRITER'),
  );
  const notesOn = (on: string, who?: string) =>
    answerSentences(answerOf(stack, { on, for: who }), PLAIN, { names: 5, lines: 100 }).notes;
  expect(notesOn('RAW.SALES.ORDERS')).toEqual([
    'New objects here do not get INSERT from the grants on future tables in RAW, because those on future tables in RAW.SALES take their place.',
  ]);
  expect(['RAW.HR', 'RAW.WEB', 'RAW.OWN', 'RAW.SHARED', 'RAW'].flatMap((on) => notesOn(on))).toEqual([]);
  expect(notesOn('RAW.SALES', 'ANALYST')).toEqual([]);
});

test('a name without its database gets the full one as a hint', () => {
  expect(() => answerOf(ACCOUNT, { on: 'SALES.ORDERS' })).toThrow('did you mean "RAW.SALES.ORDERS"?');
});
