import { setTimeout as sleep } from 'node:timers/promises';
import { DataDatabricksGroup } from '@cdktf/provider-databricks/lib/data-databricks-group';
import { Directory } from '@cdktf/provider-databricks/lib/directory';
import { Group } from '@cdktf/provider-databricks/lib/group';
import { GroupInstanceProfile } from '@cdktf/provider-databricks/lib/group-instance-profile';
import { GroupRole } from '@cdktf/provider-databricks/lib/group-role';
import { InstanceProfile as RawProfile } from '@cdktf/provider-databricks/lib/instance-profile';
import { MwsWorkspaces } from '@cdktf/provider-databricks/lib/mws-workspaces';
import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { APPLICATION, ARN, profileIn, rawResource, variable } from '../databricks/fixtures';
import { deploy, expectSettled, steps } from './databricks-support';
import { withWorkspace, World } from './harness';

jest.setTimeout(300_000);

const NEW_ARN = `${ARN}-2`;
/** How long a held call waits for one that must not come. A busy machine can only make a test miss a race. */
const MOMENT = 300;

/** Holds each `op` of `type` until `overtaken` says so, or for `patience` milliseconds. */
function hold(world: World, op: 'create' | 'delete', type: string, patience: number, overtaken = () => false) {
  const hook = world.behaviourOf(type)[op];
  world.override(type, {
    async [op](values: any, context: any) {
      for (let waited = 0; waited < patience && !overtaken(); waited += 20) await sleep(20);
      return hook?.(values, context);
    },
  });
}

function rawProfile(stack: TerraformStack, groupId: string, { id = 'attachment', arn = ARN } = {}) {
  const profile = new RawProfile(stack, 'etl', { instanceProfileArn: arn });
  new GroupRole(stack, id, { groupId, role: profile.id });
  return profile;
}

const workspaceIn = (stack: TerraformStack, config: object = {}) =>
  new MwsWorkspaces(stack, 'workspace', { accountId: 'account', workspaceName: 'first', ...config });

describe('raw resources', () => {
  test.concurrent('D#860: skip_validation never settles, and a deferred lookup replaces the attachment', () =>
    withWorkspace(async (terraform) => {
      terraform.world.databricks.suppressesSkipValidationDiff = false;
      const app = (workspaceName: string) => (stack: TerraformStack) => {
        const dependsOn = [workspaceIn(stack, { workspaceName })];
        rawProfile(
          stack,
          new DataDatabricksGroup(stack, 'users', { displayName: 'users', dependsOn }).id,
        ).skipValidation = true;
      };
      await deploy(terraform, app('first'));
      expect(steps(await deploy(terraform, app('second'))).sort()).toEqual([
        'create group_role',
        'delete group_role',
        'update instance_profile',
        'update mws_workspaces',
      ]);
    }),
  );

  test.concurrent('D#4516, D#4210: a group edit wipes the role, and a changed ARN cannot be applied', () =>
    withWorkspace(async (terraform) => {
      const app = (allowClusterCreate: boolean, arn: string) => (stack: TerraformStack) =>
        rawProfile(stack, new Group(stack, 'team', { displayName: 'analysts', allowClusterCreate }).id, { arn });
      await deploy(terraform, app(false, ARN));
      await deploy(terraform, app(true, ARN));
      expect(terraform.world.databricks.rolesOf('analysts')).toEqual([]);
      await expect(deploy(terraform, app(true, NEW_ARN))).rejects.toThrow('is not registered');
    }),
  );

  test.concurrent('a renamed attachment loses the role when its destroy comes last', () =>
    withWorkspace(async (terraform) => {
      const { world } = terraform;
      const group = world.databricks.seedGroup('analysts');
      await deploy(terraform, (stack) => rawProfile(stack, group));
      const creates = () => world.calls.filter(({ op, type }) => op === 'create' && type === 'databricks_group_role');
      hold(world, 'delete', 'databricks_group_role', 60_000, () => creates().length > 1);
      await deploy(terraform, (stack) => rawProfile(stack, group, { id: 'renamed' }));
      expect(world.databricks.rolesOf(group)).toEqual([]);
    }),
  );

  test.concurrent('D#779: nothing retries while IAM propagates', () =>
    withWorkspace(async (terraform) => {
      let attempts = 0;
      terraform.world.databricks.iamPropagated = () => ++attempts > 1;
      await expect(deploy(terraform, (stack) => rawProfile(stack, '1001'))).rejects.toThrow(
        'Verification of the instance profile',
      );
    }),
  );
});

test.concurrent('D#860: works with a workspace of the same apply, and no pending change replaces an attachment', () =>
  withWorkspace(async (terraform) => {
    const { world } = terraform;
    const { databricks } = world;
    databricks.suppressesSkipValidationDiff = false;
    const odd = 'a ${b} %{c} \\d';
    const principals = ['analysts', odd, 'ana@example.com', APPLICATION];
    // Principals come and go with the workspace, so a lookup that is read too early fails or finds a stale ID.
    world.override('databricks_mws_workspaces', {
      forceNew: ['aws_region'],
      create() {
        for (const type of ['group', 'user', 'service_principal']) {
          const objects = world.objects(`databricks_${type}`);
          for (const id in objects) delete objects[id];
        }
        for (const name of ['analysts', odd]) databricks.seedGroup(name);
        databricks.seedUser('ana@example.com');
        databricks.seedServicePrincipal(APPLICATION);
      },
    });
    const app =
      (config: object, extra = false) =>
      (stack: TerraformStack) => {
        const workspace = workspaceIn(stack, { deploymentName: 'analysts', ...config });
        const added = extra ? [rawResource(stack, 'terraform_data', 'added')] : [];
        const etl = profileIn(stack, {
          skipValidation: true,
          groups: [{ name: workspace.deploymentName }, { name: odd }],
          users: [{ name: 'Ana@example.com' }],
          servicePrincipals: [{ applicationId: APPLICATION }],
          dependsOn: [workspace, ...added],
        });
        new Directory(stack, 'after', { path: '/After', dependsOn: [etl] });
      };
    const roles = () => principals.flatMap((name) => databricks.rolesOf(name));

    let rolesSeenByDependent: string[] = [];
    world.override('databricks_directory', { create: () => void (rolesSeenByDependent = roles()) });
    hold(world, 'create', 'databricks_user_role', MOMENT);
    await deploy(terraform, app({}));
    expect(rolesSeenByDependent).toEqual(principals.map(() => ARN));
    await expectSettled(terraform);

    expect(steps(await deploy(terraform, app({ workspaceName: 'second' }, true)))).toEqual(['update mws_workspaces']);

    await deploy(terraform, app({ awsRegion: 'eu-west-1' }));
    expect(roles()).toEqual(principals.map(() => ARN));
  }),
);

test.concurrent('D#779, D#4210: IAM gets its time once for each ARN, and a new ARN replaces everything', () =>
  withWorkspace(async (terraform) => {
    const { world } = terraform;
    const { databricks } = world;
    // A directory plays the IAM profile: its path is the ARN, and Databricks sees it a second after it is made.
    let madeAt = Infinity;
    world.override('databricks_directory', { forceNew: ['path'], create: () => void (madeAt = performance.now()) });
    databricks.iamPropagated = () => performance.now() - madeAt >= 1000;
    const app =
      (arn: string, props = {}) =>
      (stack: TerraformStack) => {
        const instanceProfileArn = new Directory(stack, 'iam', { path: arn }).path;
        profileIn(stack, { instanceProfileArn, iamWaitSeconds: 1, groups: [{ name: 'users' }], ...props });
      };

    await deploy(terraform, app(ARN));
    const edit = await deploy(terraform, app(ARN, { iamRoleArn: 'arn:aws:iam::123456789012:role/other' }));
    expect(steps(edit)).toEqual(['update instance_profile']);
    expect(edit.text).not.toContain('time_sleep.etl_iam_wait: Creating');

    await deploy(terraform, app(NEW_ARN));
    expect(Object.keys(world.objects('databricks_instance_profile'))).toEqual([NEW_ARN]);
    expect(databricks.rolesOf('users')).toEqual([NEW_ARN]);

    const meta = { isMetaInstanceProfile: true };
    const ignoring = { ...meta, lifecycle: { ignoreChanges: ['is_meta_instance_profile'] } };
    expect(steps(await deploy(terraform, app(NEW_ARN, ignoring)))).toEqual([]);
    await deploy(terraform, app(NEW_ARN, meta));
    expect(world.objects('databricks_instance_profile')[NEW_ARN].is_meta_instance_profile).toBe(true);
    await expectSettled(terraform);
  }),
);

test.concurrent('D#4516: no edit of a managed group, and no refactoring, ends without the role', () =>
  withWorkspace(async (terraform) => {
    const { world } = terraform;
    const { databricks } = world;
    const outside = databricks.seedGroup('outside');
    const teamIn = (stack: TerraformStack, config = {}, id = 'team') =>
      new Group(stack, id, { displayName: 'analysts', allowClusterCreate: true, ...config });
    const refactor = async (build: (stack: TerraformStack) => unknown, team = 'analysts') => {
      const applied = await deploy(terraform, build);
      expect([team, outside].map((group) => databricks.rolesOf(group))).toEqual([[ARN], [ARN]]);
      return steps(applied);
    };
    const byName = [{ name: 'outside' }, { name: 'analysts' }];

    await refactor((stack) => [profileIn(stack, { groups: byName }), teamIn(stack, { allowClusterCreate: false })]);
    for (const type of ['databricks_group_role', 'databricks_instance_profile']) hold(world, 'delete', type, MOMENT);
    expect(await refactor((stack) => [profileIn(stack, { groups: byName }), teamIn(stack)])).toEqual([
      'delete group_role',
      'update group',
      'create group_role',
    ]);

    // Reordered, from name to resource, with the group's construct and the profile's renamed.
    const untouched = await refactor((stack) => {
      stack.addOverride('moved', [{ from: 'databricks_group.team', to: 'databricks_group.renamed' }]);
      profileIn(new Construct(stack, 'Data'), { groups: [teamIn(stack, {}, 'renamed'), byName[0]], movedFrom: 'etl' });
    });
    expect(untouched).toEqual([]);

    // These change addresses: a name becomes an ID, the group gets a new name, and the profile loses its movedFrom.
    const groupsIn = (stack: TerraformStack) => [teamIn(stack, { displayName: 'bi' }, 'renamed'), { id: outside }];
    await refactor((stack) => profileIn(new Construct(stack, 'Data'), { groups: groupsIn(stack) }), 'bi');
    await refactor((stack) => profileIn(stack, { groups: groupsIn(stack) }), 'bi');
    expect(Object.keys(world.objects('databricks_instance_profile'))).toEqual([ARN]);
    await expectSettled(terraform);
  }),
);

test.concurrent('raw and unmanaged profiles are taken over with nothing deleted', () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    const [first, second] = ['first', 'second'].map((name) => databricks.seedGroup(name));
    const unmanaged = databricks.seedInstanceProfile(`${ARN}-unmanaged`);
    await deploy(terraform, (stack) => {
      new GroupInstanceProfile(stack, 'deprecated', {
        groupId: second,
        instanceProfileId: rawProfile(stack, first).id,
      });
    });
    const app = (instanceProfileArn: string) => (stack: TerraformStack) => {
      profileIn(stack, {
        instanceProfileArn,
        groups: [{ name: 'first' }, { id: second }],
        formerAttachments: ['databricks_group_role.attachment', 'databricks_group_instance_profile.deprecated'],
      });
      profileIn(
        stack,
        { instanceProfileArn: variable(stack, 'arn', unmanaged).stringValue, importId: unmanaged },
        'imported',
      );
    };

    await expect(deploy(terraform, app(NEW_ARN))).rejects.toThrow('The profile in state has another ARN');
    const applied = await deploy(terraform, app(ARN));
    expect(steps(applied)).toEqual(['import instance_profile', 'create group_role', 'create group_role']);
    expect(applied.text).not.toContain('time_sleep');
    expect([first, second].map((group) => databricks.rolesOf(group))).toEqual([[ARN], [ARN]]);
    await expectSettled(terraform);
  }),
);
