// Who gains and who loses what.
import fc from 'fast-check';
import {
  change,
  created,
  deleted,
  imported,
  kept,
  replaced,
  TestChange,
  planOf,
  updated,
} from '../guardrails/plan/support';
import { changeLines, changesOf, Declared, grant, member } from './support';

/** The plan from one list of resources to another. */
function between(before: Declared[], after: Declared[]): TestChange[] {
  const [had, has] = [before, after].map(
    (side) => new Map(side.map((resource) => [JSON.stringify(resource), resource])),
  );
  return [...new Map([...had, ...has])].map(([key, [type, values]], at) =>
    (had.has(key) ? (has.has(key) ? kept : deleted) : created)(`${type}.r${at}`, values),
  );
}

const adding = (existing: Declared[], ...added: Declared[]) => changeLines(between(existing, [...existing, ...added]));

const READ_RAW = grant('ANALYST', 'SELECT', 'all TABLES RAW');

test('a membership passes on what the role has, and its end takes that away', () => {
  const joined = [READ_RAW, member('INTERN', 'ANALYST')];
  expect(changeLines(between([READ_RAW], joined))).toEqual([
    'INTERN gains the role ANALYST',
    'INTERN gains SELECT on all tables in RAW, through ANALYST',
  ]);
  expect(changeLines(between(joined, [READ_RAW]))).toEqual([
    'INTERN loses the role ANALYST',
    'INTERN loses SELECT on all tables in RAW, through ANALYST',
  ]);
});

test('a new grant reaches the members of members', () => {
  expect(adding([member('TEAM', 'ANALYST'), member('user ANN', 'TEAM'), member('user BOB', 'TEAM')], READ_RAW)).toEqual(
    [
      'ANALYST gains SELECT on all tables in RAW',
      'TEAM gains SELECT on all tables in RAW, through ANALYST',
      'Users ANN and BOB gain SELECT on all tables in RAW, through TEAM, then ANALYST',
    ],
  );
});

test('administrator roles and PUBLIC come first, and the system roles are followed', () => {
  const existing = [grant('SYSADMIN', 'USAGE', 'WAREHOUSE ETL'), member('user IAN', 'INTERN')];
  expect(
    adding(existing, READ_RAW, member('INTERN', 'ACCOUNTADMIN'), grant('PUBLIC', 'INSERT', 'all TABLES RAW')),
  ).toEqual([
    'INTERN gains the role ACCOUNTADMIN',
    'User IAN gains the role ACCOUNTADMIN, through INTERN',
    'PUBLIC (everyone) gains INSERT on all tables in RAW',
    'ANALYST gains SELECT on all tables in RAW',
    'INTERN gains USAGE on warehouse ETL, through ACCOUNTADMIN, then SYSADMIN',
    'User IAN gains USAGE on warehouse ETL, through INTERN, then SYSADMIN',
  ]);
});

const [TYPE, VALUES] = READ_RAW;
const ONE_TABLE = grant('ANALYST', 'SELECT', 'TABLE RAW.S.T');
const FUTURE = grant('ANALYST', 'SELECT', 'future TABLES RAW');
const ROLE = 'snowflake_account_role.r';

test.each([
  ['a grant at a new address', [deleted(`${TYPE}.a`, VALUES), created(`${TYPE}.b`, VALUES)]],
  ['a replaced grant', [replaced(`${TYPE}.a`, VALUES)]],
  ['an import', [imported(`${TYPE}.a`, VALUES)]],
  ['a forgotten grant', [change(`${TYPE}.a`, ['forget'], VALUES, null)]],
  ['a grant inside an on-all grant', between([READ_RAW], [READ_RAW, ONE_TABLE])],
  [
    'a grant beside ALL',
    between([grant('ANALYST', 'ALL', 'TABLE RAW.S.T')], [grant('ANALYST', 'ALL', 'TABLE RAW.S.T'), ONE_TABLE]),
  ],
  [
    'a grant that PUBLIC has',
    between([grant('PUBLIC', 'SELECT', 'all TABLES RAW'), READ_RAW], [grant('PUBLIC', 'SELECT', 'all TABLES RAW')]),
  ],
  [
    'a grant that the role has through another',
    between(
      [READ_RAW, member('TEAM', 'ANALYST')],
      [READ_RAW, member('TEAM', 'ANALYST'), grant('TEAM', 'SELECT', 'TABLE RAW.S.T')],
    ),
  ],
  [
    'an inherited grant in place of a pair',
    between([READ_RAW, FUTURE], [grant('ANALYST', 'SELECT', 'inherited TABLES RAW')]),
  ],
  [
    'a role that is renamed in place',
    [
      updated(ROLE, { name: 'ANALYST' }, { name: 'READER' }),
      replaced(`${TYPE}.a`, VALUES, { ...VALUES, account_role_name: 'READER' }),
    ],
  ],
  [
    'a database that is renamed in place',
    [
      updated('snowflake_database.d', { name: 'RAW' }, { name: 'LAKE' }),
      ...between([ONE_TABLE], [grant('ANALYST', 'SELECT', 'TABLE LAKE.S.T')]),
    ],
  ],
  [
    "a pipeline's permissions that are destroyed",
    [
      deleted('databricks_permissions.p', {
        pipeline_id: 'p',
        access_control: [{ group_name: 'a', permission_level: 'CAN_RUN' }],
      }),
    ],
  ],
])('%s changes nothing', (_, plan) => {
  expect(changeLines(plan)).toEqual([]);
});

test('the grant option is told apart from the privilege', () => {
  const grantable = grant('ANALYST', 'SELECT', 'TABLE RAW.S.T', { with_grant_option: true });
  expect(changeLines(between([], [grantable]))).toEqual(['ANALYST gains SELECT (with grant option) on table RAW.S.T']);
  expect(changeLines(between([grantable], [ONE_TABLE]))).toEqual([
    'ANALYST loses the grant option for SELECT on table RAW.S.T',
  ]);
});

test('a role of one name in two accounts is two roles', () => {
  const plan = planOf([kept(`${TYPE}.a`, VALUES), created(`${TYPE}.b`, VALUES, { provider: 'snowflake.prod' })], {
    snowflake: { account_name: 'dev' },
    'snowflake.prod': { account_name: 'prod' },
  });
  expect(changeLines(plan)).toEqual(['ANALYST (in snowflake.prod) gains SELECT on all tables in RAW']);
});

describe('a plan of 500 resources for one team reads in ten lines', () => {
  const schemas = Array.from({ length: 34 }, (_, at) => `RAW.S${at + 10}`);
  const users = Array.from({ length: 20 }, (_, at) => member(`user U${at + 10}`, 'TEAM'));
  const TYPES = ['TABLES', 'VIEWS', 'MATERIALIZED VIEWS', 'DYNAMIC TABLES', 'EXTERNAL TABLES', 'ICEBERG TABLES'];
  const onSchema = (role: string, schema: string, at: number) => [
    grant(role, 'USAGE', `SCHEMA ${schema}`),
    ...TYPES.flatMap((type) =>
      ['all', 'future'].map((kind) =>
        grant(role, at < 2 && type === 'TABLES' ? 'SELECT, INSERT, DELETE' : 'SELECT', `${kind} ${type} ${schema}`),
      ),
    ),
  ];
  const common = [...users, grant('TEAM', 'USAGE', 'WAREHOUSE ETL'), grant('TEAM', 'USAGE', 'DATABASE RAW')];

  test('with grants to its role', () => {
    expect(adding([], ...common, ...schemas.flatMap((schema, at) => onSchema('TEAM', schema, at)))).toEqual([
      'TEAM gains DELETE and INSERT on all and future tables in RAW.S10 and RAW.S11',
      'TEAM gains SELECT on all and future tables, dynamic tables, external tables, iceberg tables, materialized views and views in RAW.S10, RAW.S11, RAW.S12, RAW.S13, RAW.S14 and 29 more',
      'TEAM gains USAGE on database RAW, and on schemas RAW.S10, RAW.S11, RAW.S12, RAW.S13, RAW.S14 and 29 more, and on warehouse ETL',
      'Users U10, U11, U12, U13, U14 and 15 more gain the same, through TEAM',
      'Users U10, U11, U12, U13, U14 and 15 more gain the role TEAM',
    ]);
  });

  test('with a role for each schema', () => {
    const roles = schemas.flatMap((schema, at) => [
      ...onSchema(`${schema}_READ`, schema, at),
      member('TEAM', `${schema}_READ`),
    ]);
    const lines = adding([], ...common, ...roles);
    expect(lines).toHaveLength(7);
    expect(lines).toContain(
      'TEAM gains DELETE and INSERT on all and future tables in RAW.S10 and RAW.S11, through RAW.S10_READ and RAW.S11_READ',
    );
  });
});

describe('Databricks', () => {
  const DIRECTORY = [
    kept('databricks_group.analysts', { id: '1', display_name: 'Analysts' }),
    kept('databricks_user.ann', { id: '2', user_name: 'ann@example.com' }),
    kept('databricks_job.nightly', { id: '7', name: 'nightly' }),
  ];
  const select = { catalog: 'main', principal: 'analysts', privileges: ['SELECT'] };
  const acl = (level: string) => ({
    job_id: '7',
    access_control: [{ group_name: 'Analysts', permission_level: level }],
  });

  test('members and objects go by their names, not their numbers', () => {
    const plan = [
      ...DIRECTORY,
      kept('databricks_grant.a', select),
      kept('databricks_permissions.a', acl('CAN_VIEW')),
      created('databricks_group_member.ann', { group_id: '1', member_id: '2' }),
    ];
    expect(changeLines(plan)).toEqual([
      'User ann@example.com gains the group Analysts',
      'User ann@example.com gains CAN_VIEW on job nightly, through Analysts',
      'User ann@example.com gains SELECT on catalog main, through Analysts',
    ]);
  });

  test('a higher level includes a lower one, and a catalog its tables', () => {
    const plan = [
      ...DIRECTORY,
      updated('databricks_permissions.a', acl('CAN_VIEW'), acl('CAN_MANAGE')),
      kept('databricks_grant.a', select),
      created('databricks_grant.b', { table: 'main.s.t', principal: 'Analysts', privileges: ['SELECT', 'MODIFY'] }),
    ];
    expect(changeLines(plan)).toEqual([
      'Analysts gains CAN_MANAGE on job nightly',
      'Analysts gains MODIFY on table main.s.t',
    ]);
  });

  test('a new owner is a change, and a new name for a group is none', () => {
    const plan = [
      updated('databricks_catalog.main', { name: 'main', owner: 'old' }, { name: 'main', owner: 'new' }),
      updated('databricks_group.g', { id: '1', display_name: 'analysts' }, { id: '1', display_name: 'readers' }),
      replaced('databricks_grant.a', select, { ...select, principal: 'readers' }),
    ];
    expect(changeLines(plan)).toEqual(['new gains OWNERSHIP on catalog main', 'old loses OWNERSHIP on catalog main']);
  });
});

test('the changes are those that working out all access twice gives', () => {
  const ROLES = ['A', 'B', 'C', 'D', 'E'];
  const role = fc.constantFrom(...ROLES);
  const WIDER: Record<string, string[]> = {
    'TABLE RAW.S.T': ['all TABLES RAW.S', 'all TABLES RAW'],
    'all TABLES RAW.S': ['all TABLES RAW'],
    'all TABLES RAW': [],
  };
  const side = fc.record({
    edges: fc.array(fc.tuple(role, role), { maxLength: 6 }),
    grants: fc.array(fc.tuple(role, fc.constantFrom('SELECT', 'INSERT'), fc.constantFrom(...Object.keys(WIDER))), {
      maxLength: 8,
    }),
  });
  type Side = Record<'edges' | 'grants', readonly (readonly string[])[]>;
  const declared = ({ edges, grants }: Side) => [
    ...edges.map(([who, of]) => member(who, of)),
    ...grants.map(([who, what, on]) => grant(who, what, on)),
  ];
  const rightsOf = ({ edges, grants }: Side, who: string): string[] => {
    const roles = new Set([who]);
    for (const held of roles) for (const [from, to] of edges) if (from === held) roles.add(to);
    return grants.filter(([to]) => roles.has(to)).map(([, what, on]) => `${what} ${on}`);
  };
  const onlyIn = (verb: string, one: Side, other: Side) =>
    ROLES.flatMap((who) =>
      rightsOf(one, who)
        .filter(
          (right) =>
            ![right, ...WIDER[right.slice(7)].map((on) => right.slice(0, 7) + on)].some((it) =>
              rightsOf(other, who).includes(it),
            ),
        )
        .map((right) => `${who} ${verb} ${right}`),
    );
  fc.assert(
    fc.property(side, side, side, (shared, old, added) => {
      const [before, after] = [old, added].map(({ edges, grants }) => ({
        edges: [...shared.edges, ...edges.slice(4)],
        grants: [...shared.grants, ...grants.slice(3)],
      }));
      const found = changesOf(between(declared(before), declared(after))).entries.flatMap(({ verb, rights, holders }) =>
        rights
          .filter(({ isMembership }) => !isMembership)
          .flatMap(({ privilege, target: { kind, type, path } }) =>
            holders.map(
              ({ principal }) =>
                `${principal.grantee} ${verb} ${privilege} ${kind === 'all' ? 'all ' : ''}${type} ${path.join('.')}`,
            ),
          ),
      );
      expect(found.sort()).toEqual(
        [...new Set([...onlyIn('gains', after, before), ...onlyIn('loses', before, after)])].sort(),
      );
    }),
    { seed: 13, numRuns: 400 },
  );
});

describe('a chain of 3,000 roles that each have a grant', () => {
  const chain = Array.from({ length: 3000 }, (_, at) => [
    member(`R${at + 1}`, `R${at}`),
    grant(`R${at}`, 'USAGE', `WAREHOUSE W${at}`),
  ]).flat();
  const sizeOf = (plan: TestChange[]) => {
    const { complete, entries } = changesOf(plan);
    return { complete, pairs: entries.reduce((sum, { rights, holders }) => sum + rights.length * holders.length, 0) };
  };

  test('is followed in full for one new member, and for one new grant', () => {
    expect(sizeOf(between(chain, [...chain, member('user ANN', 'R2999')]))).toEqual({ complete: true, pairs: 3001 });
    expect(sizeOf(between(chain, [...chain, grant('R0', 'USAGE', 'DATABASE RAW')]))).toEqual({
      complete: true,
      pairs: 3001,
    });
  });

  test('is cut short when all of it is new, and still has every direct grant', () => {
    const { complete, entries } = changesOf(between([], chain));
    expect(complete).toBe(false);
    expect(entries.flatMap(({ holders }) => holders).length).toBeLessThan(200_000);
    expect(entries.flatMap(({ holders }) => holders.filter(({ through }) => !through))).toHaveLength(6000);
  });
});

describe('a grant whose schema only the apply will know', () => {
  const [type, values] = grant('AUDITOR', 'USAGE', 'SCHEMA RAW.FINANCE');
  const unnamed = [
    { ...values, on_schema: [{}] },
    { change: { after_unknown: { on_schema: [{ schema_name: true }] } } },
  ] as const;
  const schema = (name: string) => ({ database: 'RAW', name });

  test('follows a schema that is renamed in place, and no other', () => {
    const again = () => replaced(`${type}.g`, values, ...unnamed);
    expect(changeLines([updated('snowflake_schema.s', schema('FINANCE'), schema('FIN')), again()])).toEqual([]);
    expect(changeLines([updated('snowflake_schema.s', schema('HR'), schema('PEOPLE')), again()])).toEqual([
      'AUDITOR gains USAGE on schema (not known yet)',
      'AUDITOR loses USAGE on schema RAW.FINANCE',
    ]);
  });

  test.each([
    ['is created', created('snowflake_schema.other', schema('PAYROLL'))],
    ['is renamed too', updated('snowflake_schema.other', schema('HR'), schema('PAYROLL'))],
  ])('may have moved to another schema that %s', (_, other) => {
    const rename = updated('snowflake_schema.s', schema('FINANCE'), schema('FIN'));
    expect(changeLines([rename, other, replaced(`${type}.g`, values, ...unnamed)])).toEqual([
      'AUDITOR gains USAGE on schema (not known yet)',
      'AUDITOR loses USAGE on schema RAW.FIN',
    ]);
  });

  test('is counted with the others of its kind', () => {
    const plan = [...['a', 'b', 'c'].map((id) => created(`${type}.${id}`, ...unnamed)), created(`${type}.d`, values)];
    expect(changeLines(plan)).toEqual(['AUDITOR gains USAGE on schemas RAW.FINANCE and (3 not known yet)']);
  });
});
