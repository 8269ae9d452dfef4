// Creates and updates that take access, and objects that go while grants still name them.
import { grant, member } from '../../access/support';
import {
  change,
  created,
  deleted,
  findingsOf,
  GRANT,
  imported,
  kept,
  planOf,
  replaced,
  reviewOf,
  updated,
  verdict,
} from './support';

const found = (address: string, rule = 'revokes-declared-access', level = 'error') => [`${level} ${rule} ${address}`];

describe('a resource that overwrites what it does not list', () => {
  const [ALL, ONE, ACL] = ['databricks_grants.a', 'databricks_grant.b', 'databricks_permissions.a'];
  const one = (principal: string, ...privileges: string[]) => ({ catalog: 'main', principal, privileges });
  const all = (...grants: object[]) => ({ catalog: 'main', grant: grants });
  const acl = (group_name: string) => ({ job_id: '1', access_control: [{ group_name, permission_level: 'CAN_VIEW' }] });
  const holder = kept(ONE, one('team', 'SELECT'));

  test.each([
    [ALL, [created(ALL, all(one('ops', 'BROWSE'))), holder]],
    [ALL, [updated(ALL, all(one('ops', 'BROWSE')), all(one('ops', 'MANAGE'))), holder]],
    [ALL, [created(ALL, all(one('team', 'BROWSE'))), holder]],
    ['databricks_grant.a', [created('databricks_grant.a', one('Team', 'BROWSE')), holder]],
    [
      'databricks_grant.a',
      [created('databricks_grant.a', one('team', 'BROWSE')), kept(ALL, all(one('team', 'SELECT')))],
    ],
    [ACL, [created(ACL, acl('ops')), kept('databricks_permissions.b', acl('team'))]],
  ])('%s fails beside other declared access: %#', (address, plan) => {
    expect(verdict(plan)).toEqual(found(address));
  });

  test.each([
    ['it is alone', [updated(ALL, all(one('team', 'SELECT')), all(one('ops', 'BROWSE')))]],
    ['it lists what the other has', [created(ALL, all(one('team', 'SELECT', 'BROWSE'))), holder]],
    ['it is for another principal', [created('databricks_grant.a', one('ops', 'BROWSE')), holder]],
    ['it is only imported', [imported(ALL, all(one('ops', 'BROWSE'))), holder]],
  ])('takes nothing when %s', (_, plan) => {
    expect(verdict(plan)).toEqual([]);
  });

  test('a principal that only the apply knows gives a warning', () => {
    const unknown = { change: { after_unknown: { grant: [{ principal: true }] } } };
    expect(verdict([created(ALL, all({ privileges: ['SELECT'] }), unknown), holder])).toEqual(
      found(ALL, undefined, 'warning'),
    );
  });

  test('the overlap is reported once, and again as an overlap once nothing is taken', () => {
    const rules = (principal: string) =>
      reviewOf([created(ALL, all(one(principal, 'SELECT'))), holder]).findings.map(({ rule }) => rule);
    expect(rules('ops').filter((rule) => /overlap|revokes/.test(rule))).toEqual(['revokes-declared-access']);
    expect(rules('team')).toContain('databricks-grants-overlap');
  });

  test.each([
    ['databricks_pipeline.p', { id: 'p', name: 'p' }, 'databricks_permissions.a', { pipeline_id: 'p' }],
    ['databricks_catalog.c', { name: 'main' }, ALL, all(one('ops', 'BROWSE'))],
    ['databricks_catalog.c', { name: 'main' }, 'databricks_grant.g', one('ops', 'BROWSE')],
  ])('on %s, which is imported, it warns unless it is imported too', (address, object, writer, values) => {
    expect(verdict([imported(address, object), created(writer, values)])).toEqual(
      found(writer, 'overwrites-unseen-access', 'warning'),
    );
    expect(verdict([imported(address, object), imported(writer, values)])).toEqual([]);
  });

  test('a new principal, and a catalog that is replaced, have nothing from before', () => {
    const [main, grant] = [{ name: 'main' }, created('databricks_grant.g', one('ops', 'BROWSE'))];
    const group = created('databricks_group.ops', { display_name: 'ops' });
    const anew = replaced('databricks_catalog.c', main, main, { change: { importing: { id: 'main' } } });
    expect(verdict([imported('databricks_catalog.c', main), group, grant])).toEqual([]);
    expect(verdict([anew, grant])).toEqual(['error data-loss databricks_catalog.c']);
  });

  test('it warns on any object that exists, unless such a resource has managed its access so far', () => {
    const [CATALOG, main, values] = ['databricks_catalog.c', { name: 'main' }, all(one('ops', 'BROWSE'))];
    const unseen = (...plan: ReturnType<typeof kept>[]) =>
      findingsOf(plan).flatMap(({ rule, address }) => (rule === 'overwrites-unseen-access' ? address : []));
    expect(unseen(kept(CATALOG, main), created(ALL, values))).toEqual([ALL]);
    expect(unseen(created('databricks_permissions.a', { job_id: '7' }))).toEqual(['databricks_permissions.a']);
    expect(unseen(created('databricks_permissions.a', {}, { change: { after_unknown: { job_id: true } } }))).toEqual(
      [],
    );
    expect(unseen(created(CATALOG, main), created(ALL, values))).toEqual([]);
    expect(unseen(kept(CATALOG, main), created('databricks_grant.g', one('ops', 'BROWSE')))).toEqual([]);
    expect(unseen(kept(CATALOG, main), replaced(ALL, values))).toEqual([]);
    expect(unseen(kept(CATALOG, main), change(`${ALL}_old`, ['forget'], values, null), created(ALL, values))).toEqual(
      [],
    );
  });
});

describe('ownership', () => {
  const [A, B] = ['snowflake_grant_ownership.a', 'snowflake_grant_ownership.b'];
  const owns = (role: string, outbound = 'COPY', on: object = { object_type: 'TABLE', object_name: 'RAW.S.T' }) => ({
    account_role_name: role,
    outbound_privileges: outbound,
    on: [on],
  });
  const ALL_TABLES = { all: [{ object_type_plural: 'TABLES', in_database: 'RAW' }] };
  const [, SELECT] = grant('R', 'SELECT', 'TABLE RAW.S.T');

  test('a new one takes the object from a declared owner, but may make an exception inside an on-all one', () => {
    expect(verdict([created(A, owns('NEW')), kept(B, owns('OLD'))])).toEqual(found(A));
    expect(verdict([created(A, owns('NEW', 'COPY', ALL_TABLES)), kept(B, owns('OLD'))])).toEqual(found(A));
    expect(verdict([created(A, owns('NEW')), kept(B, owns('OLD', 'COPY', ALL_TABLES))])).toEqual([]);
  });

  test('REVOKE CURRENT GRANTS takes the grants that do not wait for it', () => {
    expect(verdict([created(A, owns('NEW', 'REVOKE')), kept(`${GRANT}.g`, SELECT)])).toEqual(found(A));
    expect(verdict([deleted(A, owns('OLD', 'REVOKE')), kept(`${GRANT}.g`, SELECT)])).toContain(found(A)[0]);
    expect(verdict([created(A, owns('NEW', 'REVOKE')), created(`${GRANT}.g`, SELECT, { dependsOn: [A] })])).toEqual([]);
    expect(verdict([created(A, owns('NEW')), kept(`${GRANT}.g`, SELECT)])).toEqual([]);
  });

  test('a destroyed one falls to the deployer, unless the object goes or gets another owner', () => {
    expect(findingsOf([deleted(A, owns('OLD'))])).toMatchObject([
      {
        level: 'warning',
        message: 'Destroying it hands TABLE "RAW"."S"."T" to the role that runs the apply, and takes it from OLD.',
      },
    ]);
    expect(verdict([replaced(A, owns('OLD'), owns('NEW'))])).toEqual([]);
    expect(verdict([deleted(A, owns('OLD', 'COPY', { future: ALL_TABLES.all }))])).toEqual([]);
    expect(verdict([deleted(A, owns('OLD')), deleted('snowflake_database.d', { name: 'RAW' })])).toEqual(
      found('snowflake_database.d', 'data-loss'),
    );
  });
});

test('an update of a Databricks group wipes its roles, unless they are made again after it', () => {
  const group = updated('databricks_group.g', { id: '1', display_name: 'a' }, { id: '1', display_name: 'b' });
  const role = { group_id: '1', role: 'arn' };
  expect(verdict([group, kept('databricks_group_role.r', role)])).toEqual(found('databricks_group.g'));
  expect(
    verdict([group, replaced('databricks_group_role.r', role, role, { dependsOn: ['databricks_group.g'] })]),
  ).toEqual([]);
  expect(verdict([group, kept('databricks_group_member.m', { group_id: '2', member_id: '1' })])).toEqual([]);
});

describe('an object that grants still name', () => {
  const RULE = 'destroys-granted-object';
  const VIEW = { database: 'RAW', schema: 'S', name: 'V' };
  const UUID = '00000000-0000-0000-0000-000000000001';
  const to = (principal: string) =>
    ['databricks_grant', { catalog: 'main', principal, privileges: ['BROWSE'] }] as const;

  test.each([
    ['snowflake_account_role', { name: 'R' }, grant('R', 'USAGE', 'WAREHOUSE W')],
    ['snowflake_account_role', { name: 'R' }, member('user U', 'R')],
    ['snowflake_database_role', { database: 'RAW', name: 'R' }, member('TEAM', 'RAW.R')],
    ['snowflake_service_user', { name: 'U' }, member('user U', 'R')],
    ['snowflake_warehouse', { name: 'W' }, grant('R', 'USAGE', 'WAREHOUSE W')],
    ['snowflake_view', VIEW, grant('R', 'SELECT', 'VIEW RAW.S.V')],
    [
      'snowflake_function_sql',
      { ...VIEW, arguments: [{ arg_data_type: 'TEXT' }] },
      grant('R', 'USAGE', 'FUNCTION RAW.S.V(VARCHAR)'),
    ],
    ['databricks_group', { id: '1', display_name: 'Team' }, to('team')],
    [
      'databricks_group',
      { id: '1', display_name: 'Team' },
      ['databricks_group_member', { group_id: '1', member_id: '2' }],
    ],
    [
      'databricks_user',
      { id: '2', user_name: 'a@example.com' },
      ['databricks_user_role', { user_id: '2', role: 'arn' }],
    ],
    ['databricks_service_principal', { application_id: UUID }, to(UUID)],
    [
      'databricks_sql_table',
      { catalog_name: 'main', schema_name: 's', name: 'v', table_type: 'VIEW' },
      ['databricks_grant', { table: 'main.s.v', principal: 'team', privileges: ['SELECT'] }],
    ],
    ['databricks_directory', { path: '/Reports' }, ['databricks_permissions', { directory_path: '/Reports' }]],
  ] as const)('%s %j may go only with its grant: %#', (type, values, [grantType, granted]) => {
    const [object, holder] = [`${type}.x`, `${grantType}.g`];
    expect(verdict([deleted(object, values), kept(holder, granted)])).toEqual(found(object, RULE));
    expect(verdict([replaced(object, values), kept(holder, granted)])).toEqual(found(object, RULE));
    expect(verdict([replaced(object, values), replaced(holder, granted, granted, { dependsOn: [object] })])).toEqual(
      [],
    );
    expect(verdict([deleted(object, values), deleted(holder, granted)])).toEqual([]);
  });

  test('another overload, and a role of that name in another account, are other objects', () => {
    const [, onFunction] = grant('R', 'USAGE', 'FUNCTION RAW.S.V(NUMBER)');
    expect(verdict([deleted('snowflake_function_sql.f', VIEW), kept(`${GRANT}.g`, onFunction)])).toEqual([]);
    const plan = [
      replaced('snowflake_account_role.r', { name: 'R' }),
      kept(`${GRANT}.g`, onFunction, { provider: 'snowflake.prod' }),
    ];
    expect(
      verdict(planOf(plan, { snowflake: { account_name: 'dev' }, 'snowflake.prod': { account_name: 'prod' } })),
    ).toEqual([]);
  });

  test("a group of the Databricks account is the one that a workspace's grants name", () => {
    const plan = [deleted('databricks_group.g', { display_name: 'team' }), kept('databricks_grant.g', to('team')[1])];
    const providers = { databricks: { host: 'w.example.com' }, 'databricks.account': { host: 'accounts.example.com' } };
    expect(verdict(planOf(plan, providers))).toEqual(found('databricks_group.g', RULE));
  });

  test('a replaced view leaves an on-all grant, unless a future grant takes it in', () => {
    const [[, ALL], [, FUTURE]] = ['all', 'future'].map((kind) => grant('R', 'SELECT', `${kind} VIEWS RAW`));
    const plan = [replaced('snowflake_view.v', VIEW), kept(`${GRANT}.all`, ALL)];
    expect(verdict(plan)).toEqual(found('snowflake_view.v', RULE));
    expect(verdict([...plan, kept(`${GRANT}.future`, FUTURE)])).toEqual([]);
  });

  test.each([
    ['snowflake_view', 'VIEW', 'statement'],
    ['snowflake_stream_on_table', 'STREAM', 'append_only'],
    ['snowflake_stream_on_view', 'STREAM', 'view'],
    ['snowflake_stream_on_external_table', 'STREAM', 'insert_only'],
    ['snowflake_stream_on_directory_table', 'STREAM', 'stale'],
  ])('an update of %s makes it anew, and only copy_grants keeps its grants', (type, kind, attribute) => {
    const holder = kept(`${GRANT}.g`, grant('R', 'SELECT', `${kind} RAW.S.V`)[1]);
    const editing = (edit: object) =>
      verdict([updated(`${type}.x`, { ...VIEW, [attribute]: 'a' }, { ...VIEW, [attribute]: 'a', ...edit }), holder]);
    expect(editing({ [attribute]: 'b' })).toEqual(found(`${type}.x`, RULE));
    expect(editing({ [attribute]: 'b', copy_grants: true })).toEqual([]);
    expect(editing({ comment: 'new' })).toEqual([]);
  });
});

test('thousands of resources with the same access get a finding each, without comparing every pair', () => {
  const same = { catalog: 'main', grant: [{ principal: 'team', privileges: ['SELECT'] }] };
  const findings = findingsOf(Array.from({ length: 2000 }, (_, at) => created(`databricks_grants.g${at}`, same)));
  expect(findings.length).toBeGreaterThan(1900);
  expect(findings[0]).toMatchObject({
    level: 'warning',
    message: expect.stringContaining('not all of them were checked'),
  });
});
