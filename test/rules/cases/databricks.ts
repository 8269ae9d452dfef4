import { Cases, guarded, PROTECTED, stackOf } from '../support';

const APP_ID = '11111111-2222-3333-4444-555555555555';
const ARN = 'arn:aws:iam::123456789012:instance-profile/etl';
const READS = { scope: 's', principal: 'g', permission: 'READ' };
const VIEWER = { group_name: 'g', permission_level: 'CAN_VIEW' };
const OWNER = { service_principal_name: APP_ID, permission_level: 'IS_OWNER' };
const provider = (settings: object, rest = {}) => ({ provider: { databricks: [settings] }, ...rest });
const ACCOUNT_HOST = provider({ host: 'https://accounts.cloud.databricks.com' });
const UNIFIED = { host: 'https://accounts.cloud.databricks.com', workspace_id: '1' };
const WORKSPACE = { host: 'https://dbc-1.cloud.databricks.com' };

const pair = (type: string, a: object, b: object, others = {}, otherType = type) =>
  stackOf({ [`databricks_${type}.a`]: a, [`databricks_${otherType}.b`]: b, ...others });
const one = (type: string, body: object, rest = {}) => stackOf({ [`databricks_${type}.a`]: body }, rest);
const acl = (access_control: unknown, rest = {}) => one('permissions', { pipeline_id: 'p', access_control }, rest);
const job = (keys: string[], more = {}) => one('job', { task: keys.map((task_key) => ({ task_key })), ...more });
const transfer = (pipeline: object, permissions = {}, others = {}, rest = {}) =>
  stackOf(
    {
      'databricks_pipeline.p': pipeline,
      'databricks_permissions.a': {
        pipeline_id: '${databricks_pipeline.p.id}',
        access_control: [OWNER],
        ...permissions,
      },
      ...others,
    },
    rest,
  );
const lookup = (body: object, rest = {}) =>
  stackOf(
    {
      'databricks_mws_workspaces.w': {},
      'terraform_data.gate': { triggers_replace: '${databricks_mws_workspaces.w.id}' },
      'data.databricks_group.users': { display_name: 'users', ...body },
      'databricks_group_role.a': { group_id: '${data.databricks_group.users.id}', role: ARN },
    },
    rest,
  );
const newWorkspace = provider({ host: '${databricks_mws_workspaces.w.workspace_url}' });
const credential = (body: object, others = {}) =>
  stackOf({
    'aws_iam_role.r': {},
    'databricks_storage_credential.a': { aws_iam_role: { role_arn: '${aws_iam_role.r.arn}' }, ...body },
    ...others,
  });
const groupRole = (body: object) =>
  stackOf({ 'databricks_group.g': {}, 'databricks_group_role.a': { group_id: '${databricks_group.g.id}', ...body } });
const entitled = (group: object) => pair('entitlements', { group_id: '${databricks_group.b.id}' }, group, {}, 'group');
const mixedCase = [OWNER, { user_name: 'Data.Team@example.com', permission_level: 'CAN_VIEW' }];
const give = (on: object, privileges: string[], principal = 'finance') => ({ ...on, principal, privileges });
const given = (grants: object[], others = {}, rest = {}) =>
  stackOf(
    { ...Object.fromEntries(grants.map((body, at) => [`databricks_grant.${'abc'[at]}`, body])), ...others },
    rest,
  );
const selects = give({ table: 'main.sales.orders' }, ['SELECT']);
const uses = (principal?: string) => give({ catalog: 'main' }, ['USE_CATALOG', 'USE_SCHEMA'], principal);
const runAs = (more = {}, grant = {}) =>
  given([{ ...give({ schema: 'main.sales' }, ['CREATE_TABLE'], APP_ID), ...grant }], {
    'databricks_pipeline.p': { catalog: 'main', schema: 'sales', run_as: { service_principal_name: APP_ID }, ...more },
    'terraform_data.step': { depends_on: ['databricks_grant.a'] },
  });
const localGroup = (group: object, rest: object) =>
  given([uses()], { 'databricks_group.g': { display_name: 'finance', ...group } }, rest);

export const DATABRICKS: Record<string, Cases> = {
  'databricks-invalid-grant': {
    fails: {
      users: [given([uses('users')]), /"account users"/],
      'admins, in a list': [
        one('grants', { catalog: 'main', grant: [{ principal: 'admins', privileges: ['BROWSE'] }] }),
        /only in the workspace/,
      ],
      'a typo': [given([give({ table: 'c.s.t' }, ['SELCT'])]), /Write SELECT/],
      'a privilege of another securable': [given([give({ foreign_connection: 'c' }, ['SELECT'])]), /USE_CONNECTION/],
      "D#2237: a workspace's group": [localGroup({}, provider(WORKSPACE)), /account console/],
    },
    passes: {
      "the account's group": localGroup(
        { provider: 'databricks.account' },
        { provider: { databricks: [WORKSPACE, { alias: 'account', host: UNIFIED.host }] } },
      ),
      "another workspace's group": localGroup(
        { provider: 'databricks.eu' },
        { provider: { databricks: [WORKSPACE, { alias: 'eu', host: 'eu.example.com' }] } },
      ),
      'a group that is taken over': localGroup({ force: true }, provider(WORKSPACE)),
      'a group from elsewhere': given([uses()]),
    },
  },
  'databricks-missing-use': {
    fails: {
      'SELECT on a catalog': [given([give({ catalog: 'main' }, ['SELECT'])]), /USE_CATALOG on main/],
      'no USE_SCHEMA': [given([selects, give({ catalog: 'main' }, ['USE_CATALOG'])]), /USE_SCHEMA on main\.sales/],
      'only another group has it': [given([give({ catalog: 'main' }, ['SELECT']), uses('sales')]), /"finance"/],
    },
    passes: {
      'both on the catalog': given([selects, uses()]),
      'all privileges': given([selects, give({ catalog: 'MAIN' }, ['ALL PRIVILEGES'])]),
      'everyone has them': given([selects, uses('account users')]),
      'a user, who may be in a group that has them': given([{ ...selects, principal: 'a@example.com' }, uses()]),
      'a principal that is not known': given([selects, uses('${var.group}')]),
      'the owner': given([selects], { 'databricks_catalog.c': { name: 'main', owner: 'finance' } }),
      'USE_SCHEMA on one schema': given([
        give({ catalog: 'main' }, ['SELECT', 'USE_CATALOG']),
        give({ schema: 'main.s' }, ['USE_SCHEMA']),
      ]),
      BROWSE: given([give({ catalog: 'main' }, ['BROWSE'])]),
    },
  },
  'databricks-run-as-before-grant': {
    fails: { 'CLI#4573: side by side': [runAs(), /Add databricks_grant\.a to depends_on/] },
    passes: {
      'it waits': runAs({ depends_on: ['databricks_grant.a'] }),
      'it waits by way of another': runAs({ depends_on: ['terraform_data.step'] }),
      'the grant waits for it': runAs({}, { depends_on: ['databricks_pipeline.p'] }),
      'another principal': runAs({}, { principal: 'finance' }),
    },
  },
  'databricks-public-write': {
    fails: {
      'a grant': [given([give({ catalog: 'main' }, ['SELECT', 'MODIFY'], 'account users')]), /gets MODIFY\./],
      'an ACL': [acl([OWNER, { group_name: 'users', permission_level: 'CAN_MANAGE' }]), /CAN_MANAGE/],
    },
    passes: { reading: given([uses('account users')]), 'one group': given([give({ catalog: 'main' }, ['MODIFY'])]) },
  },
  'databricks-grants-overlap': {
    fails: {
      'two on one catalog, in any case': [pair('grants', { catalog: 'main' }, { catalog: 'MAIN' }), /stack\/a/],
      'a singular one beside it': [
        pair('grant', { schema: 'main.s', principal: 'x' }, { schema: 'main.s' }, {}, 'grants'),
        /stack\/b/,
      ],
      'two for one principal': [
        pair('grant', { table: 't', principal: 'x' }, { table: 't', principal: 'x' }),
        /one principal/,
      ],
      'a model and the function of that name': [pair('grants', { model: 'c.s.m' }, { function: 'c.s.m' }), /erases/],
      'an ID and a name': [
        pair(
          'grants',
          { schema: '${databricks_schema.s.id}' },
          { schema: 'main.sales' },
          {
            'databricks_catalog.c': { name: 'main' },
            'databricks_schema.s': { name: 'sales', catalog_name: '${databricks_catalog.c.name}' },
          },
        ),
        /erases/,
      ],
    },
    passes: {
      'two principals': pair('grant', { table: 't', principal: 'x' }, { table: 't', principal: 'y' }),
      'two kinds of securable': pair('grants', { catalog: 'main' }, { share: 'main' }),
      'two aliases': pair('grants', { catalog: 'main' }, { catalog: 'main', provider: 'databricks.eu' }),
      'variables that differ in case': pair('grants', { catalog: '${var.a}' }, { catalog: '${var.A}' }),
    },
  },
  'databricks-permissions-overlap': {
    fails: {
      tokens: [pair('permissions', { authorization: 'tokens' }, { authorization: 'tokens' }), /erases/],
      'one reference': [pair('permissions', { job_id: '${x.y.id}' }, { job_id: '${x.y.id}' }), /erases/],
      'secret ACLs': [pair('secret_acl', READS, { ...READS, permission: 'WRITE' }), /one principal/],
      'rule sets': [pair('access_control_rule_set', { name: 'n' }, { name: 'n' }), /rule set/],
    },
    passes: {
      'two readers of a secret scope': pair('secret_acl', READS, { ...READS, principal: 'h' }),
      'one ID of two kinds': pair('permissions', { job_id: '1' }, { pipeline_id: '1' }),
      'two workspaces of one provider': pair(
        'permissions',
        { authorization: 'tokens', provider_config: { workspace_id: '1' } },
        { authorization: 'tokens', provider_config: { workspace_id: '2' } },
      ),
    },
  },
  'databricks-invalid-acl': {
    fails: {
      'CLI#4466: a principal twice': [acl([OWNER, { ...OWNER, permission_level: 'CAN_RUN' }]), /twice/],
      'D#5317: /Shared': [
        one('permissions', {
          directory_path: '/Shared',
          access_control: [{ ...VIEWER, permission_level: 'CAN_READ' }],
        }),
        /Shared/,
      ],
      admins: [acl([OWNER, { group_name: 'admins', permission_level: 'CAN_MANAGE' }]), /admins/],
    },
    passes: { 'an owner': acl(OWNER), 'an expression': acl('${var.entries}') },
  },
  'databricks-pipeline-no-owner': {
    fails: {
      'only a viewer': [acl([VIEWER]), /whoever applies/],
      'a job': [one('permissions', { job_id: '1', access_control: [VIEWER] }), /whoever applies/],
    },
    passes: { 'an owner': acl([OWNER]), 'an unknown level': acl([{ group_name: 'g', permission_level: '${var.l}' }]) },
  },
  'databricks-principal-case': {
    fails: {
      'D#5183: a user in an ACL': [acl(mixedCase), /lower case/],
      'a user in grants': [one('grants', { catalog: 'c', grant: [{ principal: 'A@b.c' }] }), /a@b\.c/],
    },
    passes: {
      'a provider that ignores case': acl(mixedCase, { versions: { databricks: '1.120.0' } }),
      'a group': one('grant', { catalog: 'c', principal: 'Data Team' }),
    },
  },
  'databricks-entitlements-conflict': {
    fails: {
      'set twice': [entitled({ allow_cluster_create: true }), /entitlements/],
      'in the account': [one('user', { workspace_access: true }, ACCOUNT_HOST), /workspace/],
    },
    passes: {
      'set once': entitled({}),
      'in a workspace': one('user', { workspace_access: true }, provider(WORKSPACE)),
    },
  },
  'databricks-group-edit-drops-role': {
    fails: { 'D#4516: a managed group': [groupRole({}), /"databricks_group\.g"/] },
    passes: {
      'a trigger': groupRole({ lifecycle: { replace_triggered_by: ['databricks_group.g'] } }),
      'a group from elsewhere': lookup({}),
    },
  },
  'databricks-owner-before-first-run': {
    fails: { 'D#3084: a new owner at once': [transfer({ catalog: 'main' }), /Pipeline does not exist/] },
    passes: {
      'no catalog': transfer({ storage: '/x' }),
      'D#4417: continuous': transfer({ catalog: 'main', continuous: true }),
      'perhaps continuous': transfer({ catalog: 'main', continuous: '${var.on}' }),
      'a job first': transfer(
        { catalog: 'main' },
        { depends_on: ['databricks_job.run'] },
        { 'databricks_job.run': {} },
      ),
      imported: transfer({ catalog: 'main' }, {}, {}, { import: [{ to: 'databricks_pipeline.p', id: '1' }] }),
      'the owner applies': transfer({ catalog: 'main' }, {}, {}, provider({ client_id: APP_ID })),
      'the current user': transfer(
        { catalog: 'main' },
        { access_control: { user_name: '${data.databricks_current_user.me.user_name}', permission_level: 'IS_OWNER' } },
        { 'data.databricks_current_user.me': {} },
      ),
    },
  },
  'databricks-deferred-lookup': {
    fails: {
      'D#860: depends_on': [lookup({ depends_on: ['databricks_mws_workspaces.w'] }), /databricks_mws_workspaces\.w/],
      'a reference': [lookup({ display_name: '${databricks_mws_workspaces.w.workspace_name}-users' }), /replaces/],
    },
    passes: {
      'no dependency': lookup({}),
      'a gate': lookup({ depends_on: ['terraform_data.gate'] }),
      'through a local': lookup(
        { display_name: '${local.name}' },
        { locals: { name: '${databricks_mws_workspaces.w.workspace_name}' } },
      ),
    },
  },
  'databricks-lookup-before-workspace': {
    fails: {
      'no dependency': [lookup({}, newWorkspace), /first plan/],
      'a host in a local': [
        lookup({}, provider({ host: '${local.url}' }, { locals: { url: '${databricks_mws_workspaces.w.url}' } })),
        /terraform_data/,
      ],
    },
    passes: {
      'a gate': lookup({ depends_on: ['terraform_data.gate'] }, newWorkspace),
      'another workspace': lookup({}, provider(WORKSPACE)),
      'a lookup that calls nothing': stackOf(
        { 'databricks_mws_workspaces.w': {}, 'data.databricks_aws_bucket_policy.p': {} },
        newWorkspace,
      ),
    },
  },
  'databricks-iam-not-propagated': {
    fails: {
      'a credential': [credential({}), /time_sleep/],
      'the location of a credential that is not validated': [
        credential(
          { skip_validation: true },
          { 'databricks_external_location.l': { credential_name: '${databricks_storage_credential.a.name}' } },
        ),
        /propagates/,
      ],
    },
    passes: {
      'a sleep': credential({ depends_on: ['time_sleep.s'] }, { 'time_sleep.s': { depends_on: ['aws_iam_role.r'] } }),
      'no validation': credential({ skip_validation: true }),
      'a role from elsewhere': credential({ aws_iam_role: { role_arn: '${data.aws_iam_role.r.arn}' } }),
    },
  },
  'databricks-pipeline-rejected-setting': {
    fails: {
      'ingestion with a cluster': [
        one('pipeline', { ingestion_definition: { objects: [{}] }, cluster: [{}] }),
        /cluster/,
      ],
      'catalog and storage': [one('pipeline', { catalog: 'c', storage: '/s' }), /storage/],
    },
    passes: { 'either may be null': one('pipeline', { catalog: '${var.c}', storage: '${var.s}' }) },
  },
  'databricks-pipeline-perpetual-diff': {
    fails: { 'duplicate names': [one('pipeline', { allow_duplicate_names: true }), /ignore_changes/] },
    passes: {
      expected_last_modified: one('pipeline', { expected_last_modified: 1 }),
      ignored: one('pipeline', {
        allow_duplicate_names: true,
        lifecycle: { ignore_changes: ['allow_duplicate_names'] },
      }),
    },
  },
  'databricks-unsorted-tasks': {
    fails: {
      'in the order of a dictionary': [job(['a', 'B']), /"a" before "B"/],
      'around an expression': [job(['b', '${var.key}', 'a']), /"b" before "a"/],
      dependencies: [
        one('job', { task: { task_key: 'c', depends_on: [{ task_key: 'b' }, { task_key: 'a' }] } }),
        /task\[0\]\.depends_on/,
      ],
    },
    passes: {
      'in byte order': job(['1', 'B', '_', 'a', 'a10', 'a2']),
      ignored: job(['b', 'a'], { lifecycle: { ignore_changes: ['task'] } }),
    },
  },
  'databricks-provider-level': {
    fails: {
      'a pipeline in the account': [one('pipeline', {}, ACCOUNT_HOST), /only in a workspace/],
      'workspace_id before 1.113.0': [one('pipeline', {}, provider(UNIFIED)), /useCurrentProviders/],
      'a rule set with both': [
        one('access_control_rule_set', {}, provider({ ...WORKSPACE, account_id: 'a' })),
        /account_id/,
      ],
    },
    passes: {
      'workspace_id from 1.113.0': one('pipeline', {}, provider(UNIFIED, { versions: { databricks: '1.113.0' } })),
      'another alias': one('pipeline', { provider: 'databricks.ws' }, ACCOUNT_HOST),
      'an unknown host': one('access_control_rule_set', {}, provider({ host: '${var.host}', account_id: 'a' })),
      'a provider that goes by the host': one(
        'access_control_rule_set',
        {},
        provider({ ...WORKSPACE, account_id: 'a' }, { versions: { databricks: '1.113.0' } }),
      ),
    },
  },
  'databricks-invalid-arn': {
    fails: {
      'a role': [
        one('instance_profile', { instance_profile_arn: ARN.replace(/:i.*e\//, ':iam::123456789012:role/') }),
        /role/,
      ],
    },
    passes: { 'a profile': one('instance_profile', { instance_profile_arn: ARN }) },
  },
  'databricks-profile-arn-change': {
    fails: { 'D#4210: no trigger': [one('instance_profile', { instance_profile_arn: ARN }), /InstanceProfile/] },
    passes: { 'a trigger': one('instance_profile', { lifecycle: { replace_triggered_by: ['terraform_data.arn'] } }) },
  },
  'databricks-unprotected-data': {
    fails: {
      'a pipeline': [one('pipeline', { catalog: 'main' }), /OwnedPipeline/],
      'a managed table': [one('sql_table', { table_type: 'MANAGED' }), /rows/],
      'a managed volume': [one('volume', { volume_type: 'MANAGED' }), /files/],
      'a catalog': [one('catalog', {}), /the catalog/],
      prevent_destroy: [one('schema', PROTECTED), /also removes prevent_destroy/],
    },
    passes: {
      protect: stackOf(guarded('databricks_pipeline.a', { catalog: 'main' })),
      'a view': one('sql_table', { table_type: 'VIEW' }),
      'a pipeline outside Unity Catalog': one('pipeline', { storage: '/s' }),
    },
  },
};
