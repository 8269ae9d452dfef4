import { block, revokeLine } from '../../../lib/snowflake/facts/statements';
import {
  change,
  created,
  deleted,
  findingsOf,
  GRANT,
  imported,
  kept,
  onWarehouse,
  planOf,
  replaced,
  updated,
  verdict,
} from './support';

const [A, B] = [`${GRANT}.a`, `${GRANT}.b`];
const FOUND = [`error revokes-declared-access ${A}`];
const DOUBTED = [`warning revokes-declared-access ${A}`];

const USAGE = onWarehouse(['USAGE']);
const BOTH = onWarehouse(['OPERATE', 'USAGE']);
const OPERATE = onWarehouse(['OPERATE']);
const GRANTABLE = onWarehouse(['USAGE'], { with_grant_option: true });
const EVERYTHING = onWarehouse([], { all_privileges: true });

const select = (on: object) => ({ account_role_name: 'ANALYST', privileges: ['SELECT'], on_schema_object: [on] });
const TABLE = select({ object_type: 'TABLE', object_name: 'RAW.SALES.ORDERS' });
const IN_SCHEMA = select({ all: [{ object_type_plural: 'TABLES', in_schema: '"RAW"."SALES"' }] });
const IN_DATABASE = select({ all: [{ object_type_plural: 'TABLES', in_database: 'RAW' }] });
const FUTURE = select({ future: [{ object_type_plural: 'TABLES', in_schema: 'RAW.SALES' }] });

test.each([
  ['one of two holders is destroyed', [deleted(A, BOTH), kept(B, USAGE)]],
  [
    'names and privileges are spelled differently',
    [deleted(A, onWarehouse(['usage'], { account_role_name: 'ANALYST' })), kept(B, USAGE)],
  ],
  ['an update drops the privilege', [updated(A, BOTH, OPERATE), kept(B, USAGE)]],
  ['a privilege moves between two resources', [updated(A, BOTH, OPERATE), created(B, USAGE)]],
  ['it moves to a resource that is applied first', [updated(A, BOTH, OPERATE, { dependsOn: [B] }), created(B, USAGE)]],
  ['the holder is being imported', [deleted(A, USAGE), imported(B, USAGE)]],
  ['ALL is destroyed', [deleted(A, EVERYTHING), kept(B, USAGE)]],
  ['ALL becomes a list', [updated(A, EVERYTHING, OPERATE), kept(B, USAGE)]],
  ['ALL is the holder', [deleted(A, USAGE), kept(B, onWarehouse(['ALL PRIVILEGES']))]],
  ['the holder has the grant option', [deleted(A, USAGE), kept(B, GRANTABLE)]],
  ['the revoked one has the grant option', [deleted(A, GRANTABLE), kept(B, USAGE)]],
  [
    'an update adds a privilege that another has with the grant option',
    [updated(A, OPERATE, BOTH), kept(B, GRANTABLE)],
  ],
  ['a replacement grants less than the holder has', [replaced(A, USAGE), kept(B, GRANTABLE)]],
  [
    'a replacement grants elsewhere',
    [replaced(A, USAGE, onWarehouse(['USAGE'], { account_role_name: 'OTHER' })), kept(B, USAGE)],
  ],
  ['the replacement is created first', [change(A, ['create', 'delete'], USAGE, USAGE)]],
  ['a deposed object is destroyed', [kept(A, USAGE), deleted(A, USAGE, { entry: { deposed: '1' } })]],
  ['on-all is revoked around one table', [deleted(A, IN_DATABASE), kept(B, TABLE)]],
  ['on-all is revoked around a narrower on-all', [deleted(A, IN_DATABASE), kept(B, IN_SCHEMA)]],
  ['one table is revoked inside on-all', [deleted(A, TABLE), kept(B, IN_SCHEMA)]],
])('found when %s', (_, plan) => {
  expect(verdict(plan)).toEqual(FOUND);
});

test.each([
  ['a plain revoke', [deleted(A, USAGE)]],
  ['both holders go', [deleted(A, USAGE), deleted(B, USAGE)]],
  ['both holders drop the privilege', [updated(A, BOTH, OPERATE), updated(B, BOTH, OPERATE)]],
  ['other privileges', [deleted(A, OPERATE), kept(B, USAGE)]],
  ['S#1227: another role', [deleted(A, USAGE), kept(B, onWarehouse(['USAGE'], { account_role_name: 'analyst' }))]],
  ['an update that only adds', [updated(A, OPERATE, BOTH), kept(B, USAGE)]],
  ['a list that becomes ALL', [updated(A, USAGE, EVERYTHING), kept(B, USAGE)]],
  ['ALL that becomes a list of what the other holds', [updated(A, EVERYTHING, USAGE), kept(B, USAGE)]],
  ['a replacement that grants again', [replaced(A, USAGE), kept(B, USAGE)]],
  [
    'a privilege that moves to a resource which waits for the revoke',
    [updated(A, BOTH, OPERATE), created(B, GRANTABLE, { dependsOn: [A] })],
  ],
  ['a forgotten grant', [change(A, ['forget'], USAGE, null), created(B, USAGE)]],
  ['a holder that is forgotten', [deleted(A, USAGE), change(B, ['forget'], USAGE, null)]],
  ['on-all beside its future twin', [deleted(A, IN_SCHEMA), kept(B, FUTURE)]],
  ['future beside its on-all twin', [deleted(A, FUTURE), kept(B, IN_SCHEMA)]],
  [
    'on-all of another type',
    [deleted(A, IN_SCHEMA), kept(B, select({ object_type: 'VIEW', object_name: 'RAW.SALES.V' }))],
  ],
  [
    'on-all of another schema',
    [deleted(A, IN_SCHEMA), kept(B, select({ object_type: 'TABLE', object_name: 'RAW.HR.T' }))],
  ],
  ['a holder whose role is not known yet', [deleted(A, USAGE), created(B, { ...USAGE, account_role_name: undefined })]],
])('passes %s', (_, plan) => {
  expect(verdict(plan)).toEqual([]);
});

test('a view may go with its grant, inside an on-all grant', () => {
  const plan = [
    deleted(A, select({ object_type: 'VIEW', object_name: 'RAW.SALES.V' })),
    kept(B, select({ all: [{ object_type_plural: 'VIEWS', in_database: 'RAW' }] })),
  ];
  expect(verdict(plan)).toEqual(FOUND);
  expect(verdict([...plan, deleted('snowflake_view.v', { database: 'RAW', schema: 'SALES', name: 'V' })])).toEqual([]);
});

test('the finding names the privileges and the holder, and offers a move only for the same grant', () => {
  expect(findingsOf([deleted(A, BOTH), kept(B, USAGE)])).toEqual([
    expect.objectContaining({
      message: `Destroying it revokes USAGE, which ${B} still declares.`,
      fix: expect.stringContaining('a `removed` block'),
    }),
  ]);
  expect(findingsOf([deleted(A, USAGE), created(B, USAGE)])[0].moved).toEqual({ from: A, to: B });
  expect(findingsOf([deleted(A, USAGE), created(B, GRANTABLE)])[0].moved).toBeUndefined();
});

test('privileges that only the apply knows give a warning', () => {
  const unknown = { change: { after_unknown: { privileges: true } } };
  const open = { ...USAGE, privileges: undefined };
  expect(verdict([updated(A, USAGE, open, unknown), kept(B, USAGE)])).toEqual(DOUBTED);
  expect(verdict([deleted(A, USAGE), created(B, open, unknown)])).toEqual(DOUBTED);
});

test('a holder that -target leaves out of the plan still counts', () => {
  const plan = planOf([deleted(A, USAGE), kept(B, USAGE)]);
  plan.resource_changes.pop();
  expect(verdict(plan)).toEqual(['warning plan-partial', ...FOUND]);
});

test('instances of one module do not wait for each other', () => {
  const moving = (key: string) => [
    updated(`module.m[0].${A}`, BOTH, OPERATE),
    created(`module.m[${key}].${B}`, USAGE, { dependsOn: [A] }),
  ];
  expect(verdict(moving('0'))).toEqual([]);
  expect(verdict(moving('1'))).toHaveLength(1);
});

describe('the barrier of the grant constructs', () => {
  const BARRIER = 'terraform_data.snowflake_revoke_before_grant';
  const behind = { dependsOn: [BARRIER], dependedOn: [BARRIER] };
  const changing = updated(`${BARRIER}[0]`, { input: 'a' }, { input: 'b' });

  test.each([
    ['it is updated', [changing, deleted(A, USAGE, behind), created(B, GRANTABLE, behind)]],
    ['it is deleted', [deleted(`${BARRIER}[0]`, {}), deleted(A, IN_SCHEMA, behind), created(B, TABLE, behind)]],
    ['an update adds the privilege', [changing, deleted(A, GRANTABLE, behind), updated(B, OPERATE, BOTH, behind)]],
    [
      'a third grant restores it',
      [changing, deleted(A, IN_SCHEMA, behind), kept(B, TABLE), created(`${GRANT}.c`, IN_DATABASE, behind)],
    ],
  ])('orders the grant last when %s', (_, plan) => {
    expect(verdict(plan)).toEqual([]);
  });

  test.each([
    ['it does not change', [kept(`${BARRIER}[0]`, {}), deleted(A, USAGE, behind), created(B, GRANTABLE, behind)]],
    ['the old grant was a raw one', [changing, deleted(A, USAGE), created(B, GRANTABLE, behind)]],
    ['the new grant is a raw one', [changing, deleted(A, USAGE, behind), created(B, GRANTABLE)]],
    ['the holder is not granted again', [changing, deleted(A, IN_SCHEMA, behind), kept(B, TABLE, behind)]],
    ['the update adds another privilege', [changing, deleted(A, USAGE, behind), updated(B, USAGE, BOTH, behind)]],
    ['the revoke is an update', [changing, updated(A, BOTH, OPERATE, behind), created(B, USAGE, behind)]],
  ])('does not help when %s', (_, plan) => {
    expect(verdict(plan)).toEqual(FOUND);
  });
});

describe('provider aliases', () => {
  const dropping = [updated(A, BOTH, OPERATE), kept(B, USAGE, { provider: 'snowflake.other' })];
  const removing = [deleted(A, USAGE), kept(B, USAGE, { provider: 'snowflake.other' })];
  const EACH = { references: ['each.key'] };

  test.each([
    ['two accounts', { account_name: 'dev' }, { account_name: 'prod' }, [], DOUBTED],
    ['an alias that shows nothing', {}, {}, [], DOUBTED],
    ['two roles in the account of the environment', {}, { role: 'SECURITYADMIN' }, FOUND, FOUND],
    ['one account named twice', { account_name: 'prod' }, { account_name: 'prod', role: 'R' }, FOUND, FOUND],
    ['a provider with for_each', {}, { account_name: EACH }, DOUBTED, DOUBTED],
  ])('%s', (_, first, second, whenBothAreInCode, whenOneIsRemoved) => {
    const providers = { snowflake: first, 'snowflake.other': second };
    expect(verdict(planOf(dropping, providers))).toEqual(whenBothAreInCode);
    expect(verdict(planOf(removing, providers))).toEqual(whenOneIsRemoved);
  });
});

describe('other kinds of access', () => {
  const owner = (role: string, type = 'DATABASE', name = 'RAW') => ({
    account_role_name: role,
    on: [{ object_type: type, object_name: name }],
  });
  const share = (view: string) => ({ to_share: 'S', privileges: ['SELECT'], on_view: view });
  const legacy = (...roles: string[]) => ({ warehouse_name: 'ETL', privilege: 'USAGE', roles });
  const principal = (name: string) => ({ id: name, catalog: 'main', principal: name, privileges: ['SELECT'] });
  const acl = (job: string) => ({ id: `/jobs/${job}`, object_type: 'job', job_id: job });

  test.each([
    [
      'snowflake_grant_account_role',
      { role_name: 'R', user_name: 'U' },
      '',
      { role_name: '"R"', user_name: 'U' },
      { role_name: 'R', parent_role_name: 'U' },
    ],
    [
      'snowflake_grant_database_role',
      { database_role_name: 'D.R', share_name: 'S' },
      '',
      { database_role_name: '"D"."R"', share_name: 'S' },
      { database_role_name: 'E.R', share_name: 'S' },
    ],
    ['snowflake_grant_ownership', owner('OLD'), '', owner('NEW'), owner('OLD', 'WAREHOUSE')],
    [
      'snowflake_grant_ownership',
      owner('R', 'SCHEMA', 'D.S'),
      '',
      owner('R', 'SCHEMA', '"D"."S"'),
      owner('R', 'SCHEMA', 'D.T'),
    ],
    [
      'snowflake_grant_ownership',
      owner('R', 'DATABASE ROLE', 'D.READ'),
      '',
      owner('R', 'DATABASE ROLE', '"D"."READ"'),
      owner('R', 'DATABASE ROLE', 'D.WRITE'),
    ],
    [
      'databricks_grants',
      { model: 'main.ml.churn', grant: [{ principal: 'a', privileges: ['EXECUTE'] }] },
      'databricks_grant',
      { function: 'main.ml.churn', principal: 'b', privileges: ['EXECUTE'] },
      { table: 'main.ml.churn', principal: 'b', privileges: ['SELECT'] },
    ],
    [
      'databricks_access_control_rule_set',
      { name: 'a/1', grant_rules: [{ role: 'roles/group.manager', principals: ['groups/a'] }] },
      '',
      { name: 'a/1', grant_rules: [{ role: 'roles/group.manager', principals: ['users/b'] }] },
      { name: 'a/2', grant_rules: [{ role: 'roles/group.manager', principals: ['groups/a'] }] },
    ],
    [
      'databricks_secret_acl',
      { scope: 's', principal: 'a', permission: 'READ' },
      '',
      { scope: 's', principal: 'a', permission: 'WRITE' },
      { scope: 's', principal: 'b', permission: 'READ' },
    ],
    [
      'databricks_mws_permission_assignment',
      { workspace_id: 1, principal_id: 2, permissions: ['USER'] },
      '',
      { workspace_id: '1', principal_id: 2, permissions: ['ADMIN'] },
      { workspace_id: 1, principal_id: 3, permissions: ['USER'] },
    ],
    ['snowflake_grant_privileges_to_share', share('D.S.V'), '', share('"D"."S"."V"'), share('D.S.W')],
    ['snowflake_warehouse_grant', legacy('LOADER', 'ANALYST'), GRANT, USAGE, OPERATE],
    ['databricks_grant', principal('a'), '', principal('A'), principal('b')],
    [
      'databricks_grants',
      { catalog: 'main', grant: [{ principal: 'a' }] },
      'databricks_grant',
      principal('b'),
      { ...principal('a'), catalog: 'dev' },
    ],
    ['databricks_permissions', acl('1'), '', acl('1'), acl('2')],
    [
      'databricks_group_member',
      { group_id: '1', member_id: '2' },
      '',
      { group_id: '1', member_id: '2' },
      { group_id: '2', member_id: '1' },
    ],
    [
      'databricks_group_instance_profile',
      { group_id: '1', instance_profile_id: 'arn' },
      'databricks_group_role',
      { group_id: '1', role: 'arn' },
      { group_id: '2', role: 'arn' },
    ],
  ])('destroying a %s', (type, values, otherType, same, different) => {
    const beside = (holder: object) => verdict([deleted(`${type}.a`, values), kept(`${otherType || type}.b`, holder)]);
    expect(beside(same)).toEqual([`error revokes-declared-access ${type}.a`]);
    const falls = type === 'snowflake_grant_ownership' ? [`warning ownership-falls-to-deployer ${type}.a`] : [];
    expect(beside(different)).toEqual(falls);
  });

  test("destroying a pipeline's permissions revokes nothing", () => {
    const values = { pipeline_id: 'p' };
    expect(verdict([deleted('databricks_permissions.a', values), created('databricks_permissions.b', values)])).toEqual(
      [],
    );
  });

  test('S#1227: a role may leave a legacy grant, unless something else declares it', () => {
    const leaves = (role: string) => updated('snowflake_warehouse_grant.a', legacy('ANALYST', 'LOADER'), legacy(role));
    expect(verdict([leaves('ANALYST'), kept(B, USAGE)])).toEqual([]);
    expect(verdict([leaves('LOADER'), kept(B, USAGE)])).toHaveLength(1);
  });
});

test('what an object depended on in state is destroyed before it is updated', () => {
  expect(verdict([deleted(A, USAGE), updated(B, OPERATE, BOTH, { dependedOn: [A] })])).toEqual([]);
  expect(verdict([deleted(A, USAGE), updated(B, OPERATE, BOTH)])).toEqual(FOUND);
});

test('a grant that the refresh found empty cannot be destroyed', () => {
  expect(verdict([deleted(A, onWarehouse([]))])).toEqual([`error destroys-empty-grant ${A}`]);
  expect(verdict([updated(A, onWarehouse([]), USAGE), deleted(B, EVERYTHING)])).not.toContain(
    `error destroys-empty-grant ${B}`,
  );
});

describe("the ledger's helpers", () => {
  const [TRIGGER, REGRANT, SWEEP] = [
    'terraform_data.ANALYST-regrant_trigger',
    'snowflake_execute.ANALYST-regrant',
    'snowflake_execute.ANALYST-sweep-RAW-select',
  ];
  const trigger = { dependsOn: [B], dependedOn: [A, B] };
  const target = { kind: 'all', type: 'TABLES', path: ['RAW'] } as const;
  const sweep = deleted(SWEEP, {
    revert: block(revokeLine({ grantee: ['ANALYST'], target, privileges: ['SELECT'], withGrantOption: false })),
  });

  test('a regrant mends a revoke only if it runs, and runs after it', () => {
    const plan = [deleted(A, TABLE), kept(B, IN_SCHEMA)];
    expect(verdict([...plan, replaced(TRIGGER, {}, {}, trigger), replaced(REGRANT, {})])).toEqual([]);
    expect(verdict([...plan, replaced(TRIGGER, {}, {}, { dependsOn: [B] }), replaced(REGRANT, {})])).toEqual(FOUND);
    expect(verdict([...plan, kept(TRIGGER, {}, trigger), kept(REGRANT, {})])).toEqual(FOUND);
  });

  test('a sweep may go only with its on-all grant', () => {
    expect(verdict([sweep, deleted(B, IN_DATABASE)])).toEqual([]);
    expect(verdict([sweep, kept(B, IN_DATABASE)])).toEqual([`error revokes-declared-access ${SWEEP}`]);
    expect(verdict([sweep, change(B, ['forget'], IN_DATABASE, null)])).toEqual([
      `error revokes-forgotten-grant ${SWEEP}`,
    ]);
  });

  test('-target may not mend a future grant without the regrant', () => {
    const targeted = (regrant: typeof sweep) => ({
      ...planOf([created(B, FUTURE), kept(TRIGGER, {}, trigger), regrant]),
      complete: false,
    });
    expect(verdict(targeted(kept(REGRANT, {})))).toEqual(['warning plan-partial', `error regrant-left-out ${B}`]);
    expect(verdict(targeted(replaced(REGRANT, {})))).toEqual(['warning plan-partial']);
  });

  test('a rename that also drops a privilege leaves it granted', () => {
    const renaming = (grant: object) => [
      updated('snowflake_account_role.r', { name: 'ANALYST' }, { name: 'READER' }),
      change(A, ['forget'], BOTH, null),
      created(B, { ...grant, account_role_name: 'READER' }),
    ];
    expect(verdict(renaming(USAGE))).toEqual([`warning rename-keeps-privileges ${A}`]);
    expect(verdict(renaming(BOTH))).toEqual([]);
  });
});

test.each([
  [{ host: 'https://accounts.cloud.databricks.com' }, 'error'],
  [{ host: 'https://accounts.cloud.databricks.com', workspace_id: '2' }, 'warning'],
  [{ host: 'https://other.cloud.databricks.com' }, 'warning'],
])('a removed Databricks grant beside a second provider %j is an %s', (other, level) => {
  const values = { schema: 'main.gold', principal: 'analysts', privileges: ['SELECT'] };
  const changes = [deleted('databricks_grant.old', values), kept('databricks_grant.new', values)];
  const plan = planOf(changes, { databricks: {}, 'databricks.other': other });
  expect(verdict(plan)).toEqual([`${level} revokes-declared-access databricks_grant.old`]);
});

test('an account provider that the code uses in a workspace may have made a removed grant too', () => {
  const values = { schema: 'main.gold', principal: 'analysts', privileges: ['SELECT'] };
  const job = kept('databricks_job.j', { provider_config: [{ workspace_id: '2' }] }, { provider: 'databricks.other' });
  const providers = { databricks: {}, 'databricks.other': { host: 'https://accounts.cloud.databricks.com' } };
  const plan = planOf([deleted('databricks_grant.old', values), kept('databricks_grant.new', values), job], providers);
  expect(verdict(plan)).toEqual(['warning revokes-declared-access databricks_grant.old']);
});
