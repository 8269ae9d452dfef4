import { setTimeout as sleep } from 'node:timers/promises';
import { DataDatabricksGroup } from '@cdktf/provider-databricks/lib/data-databricks-group';
import { Directory } from '@cdktf/provider-databricks/lib/directory';
import { Group } from '@cdktf/provider-databricks/lib/group';
import { GroupInstanceProfile } from '@cdktf/provider-databricks/lib/group-instance-profile';
import { GroupRole } from '@cdktf/provider-databricks/lib/group-role';
import { InstanceProfile as RawProfile } from '@cdktf/provider-databricks/lib/instance-profile';
import { MwsWorkspaces } from '@cdktf/provider-databricks/lib/mws-workspaces';
import { Aspects, Fn, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { APPLICATION, ARN, profileIn, rawResource, variable, withProvider } from '../databricks/fixtures';
import { apply, deploy, deployFormat1, expectSettled, hold, MOMENT } from './databricks-support';
import { withWorkspace } from './harness';

jest.setTimeout(300_000);

const NEW_ARN = `${ARN}-2`;

function rawProfile(stack: TerraformStack, groupId: string, { id = 'attachment', arn = ARN } = {}) {
  const profile = new RawProfile(stack, 'etl', { instanceProfileArn: arn });
  new GroupRole(stack, id, { groupId, role: profile.id });
  return profile;
}

/** Plays the workspace that a lookup has to wait for. */
const upstreamIn = (stack: TerraformStack, input: string) =>
  rawResource(stack, 'terraform_data', 'upstream', { input });

describe('raw resources', () => {
  test.concurrent('D#860: a lookup that waits for a pending change replaces the attachment', () =>
    withWorkspace(async (terraform) => {
      const app = (input: string) => (stack: TerraformStack) => {
        const users = new DataDatabricksGroup(stack, 'users', {
          displayName: 'users',
          dependsOn: [upstreamIn(stack, input)],
        });
        rawProfile(stack, users.id).skipValidation = true;
      };
      await deploy(terraform, app('first'));
      expect(await deploy(terraform, app('second'))).toEqual(['remove role', 'add role']);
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
      hold(
        terraform,
        'remove role',
        60_000,
        () => world.databricks.changes.log.filter((one) => one === 'add role').length > 1,
      );
      // The real provider reads the new attachment back, and fails if the destroy has come in between.
      await deploy(terraform, (stack) => rawProfile(stack, group, { id: 'renamed' })).catch((error) =>
        expect(error.message).toContain('Group has no role'),
      );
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

test.concurrent('D#860: lookups wait for dependsOn once, and no pending change replaces an attachment', () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    const odd = 'a ${b} %{c} \\d';
    const roles = () => ['analysts', odd, 'ana@example.com', APPLICATION].flatMap((name) => databricks.rolesOf(name));
    let rolesSeenByDependent: string[] = [];
    databricks.changes.before['create directory'] = (path) => {
      if (path === '/After') return (rolesSeenByDependent = roles());
      // The principals come with this directory, so a lookup that is read too early fails.
      for (const name of ['analysts', odd]) databricks.seedGroup(name);
      databricks.seedUser('ana@example.com');
      return databricks.seedServicePrincipal(APPLICATION);
    };
    const app = (input: string) => (stack: TerraformStack) => {
      const etl = profileIn(stack, {
        skipValidation: true,
        groups: [{ name: variable(stack, 'team', 'analysts').stringValue }, { name: odd }],
        users: [{ name: 'Ana@example.com' }],
        servicePrincipals: [{ applicationId: APPLICATION }],
        dependsOn: [new Directory(stack, 'before', { path: '/Before' }), upstreamIn(stack, input)],
      });
      new Directory(stack, 'after', { path: '/After', dependsOn: [etl] });
    };
    hold(terraform, 'add role');
    await deploy(terraform, app('first'));
    expect(rolesSeenByDependent).toEqual([ARN, ARN, ARN, ARN]);
    await expectSettled(terraform);
    expect(await deploy(terraform, app('second'))).toEqual([]);
  }),
);

// The real provider would call a new workspace's own host, and no longer has the fault with skip_validation.
test.concurrent('D#860: skip_validation settles on an old provider, and a new workspace is looked up anew', () =>
  withWorkspace(
    async (terraform) => {
      const { world } = terraform;
      world.databricks.suppressesSkipValidationDiff = false;
      world.override('databricks_mws_workspaces', {
        forceNew: ['aws_region'],
        create() {
          for (const id in world.objects('databricks_group')) delete world.objects('databricks_group')[id];
          world.databricks.seedGroup('analysts');
        },
      });
      const app = (awsRegion: string) => (stack: TerraformStack) => {
        const workspace = new MwsWorkspaces(stack, 'workspace', {
          accountId: 'account',
          workspaceName: 'w',
          awsRegion,
        });
        profileIn(stack, { skipValidation: true, groups: [{ name: 'analysts' }], dependsOn: [workspace] });
        new RawProfile(stack, 'raw', { instanceProfileArn: NEW_ARN, skipValidation: true });
      };
      await deploy(terraform, app('us-east-1'));
      expect((await terraform.plan()).pending).toEqual({ 'databricks_instance_profile.raw': 'update' });
      await deploy(terraform, app('eu-west-1'));
      expect(world.databricks.rolesOf('analysts')).toEqual([ARN]);
    },
    { playedBy: 'stand-ins' },
  ),
);

test.concurrent('D#779, D#4210: IAM gets its time once for each ARN, and a new ARN replaces everything', () =>
  withWorkspace(async (terraform) => {
    const { world } = terraform;
    const { databricks } = world;
    // A directory plays the IAM profile, which Databricks sees a second after it is made.
    let madeAt = Infinity;
    databricks.changes.before['create directory'] = () => (madeAt = performance.now());
    databricks.iamPropagated = () => performance.now() - madeAt >= 1000;
    const app =
      (arn: string, props = {}) =>
      (stack: TerraformStack) => {
        const instanceProfileArn = Fn.trimprefix(new Directory(stack, 'iam', { path: `/${arn}` }).path, '/');
        profileIn(stack, { instanceProfileArn, iamWaitSeconds: 1, groups: [{ name: 'users' }], ...props });
      };

    await deploy(terraform, app(ARN));
    await terraform.load(withProvider(app(ARN, { iamRoleArn: 'arn:aws:iam::123456789012:role/other' })));
    expect((await terraform.plan()).pending).toEqual({ 'databricks_instance_profile.etl': 'update' });
    expect(await apply(terraform)).toEqual(['edit profile']);

    await deploy(terraform, app(NEW_ARN));
    expect(Object.keys(world.objects('databricks_instance_profile'))).toEqual([NEW_ARN]);
    expect(databricks.rolesOf('users')).toEqual([NEW_ARN]);

    const meta = { isMetaInstanceProfile: true };
    const ignoring = { ...meta, lifecycle: { ignoreChanges: ['is_meta_instance_profile'] } };
    expect(await deploy(terraform, app(NEW_ARN, ignoring))).toEqual([]);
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
      return applied;
    };
    const byName = [{ name: 'outside' }, { name: 'analysts' }];

    await refactor((stack) => [profileIn(stack, { groups: byName }), teamIn(stack, { allowClusterCreate: false })]);
    for (const change of ['remove role', 'remove profile']) hold(terraform, change);
    expect(await refactor((stack) => [profileIn(stack, { groups: byName }), teamIn(stack)])).toEqual([
      'remove role',
      'update group',
      'add role',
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
    const unmanaged = databricks.seedInstanceProfile(`${ARN}-unmanaged`, {
      iam_role_arn: 'arn:aws:iam::123456789012:role/other',
      is_meta_instance_profile: true,
    });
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
    expect(await deploy(terraform, app(ARN))).toEqual(['add role', 'add role']);
    expect(await terraform.run('state', 'list')).not.toContain('time_sleep');
    expect([first, second].map((group) => databricks.rolesOf(group))).toEqual([[ARN], [ARN]]);
    await expectSettled(terraform);
  }),
);

test.concurrent('a group that an Aspect adds is used, and not looked up before it exists', () =>
  withWorkspace(async (terraform) => {
    hold(terraform, 'create group');
    await deploy(terraform, (stack) => {
      profileIn(stack, { groups: [{ name: 'analysts' }] });
      Aspects.of(stack).add({
        visit: (node) => node === stack && new Group(stack, 'team', { displayName: 'analysts' }),
      });
    });
    expect(terraform.world.databricks.rolesOf('analysts')).toEqual([ARN]);
  }),
);

test.concurrent('two variables that swap their groups lose no role, however slow the removal', () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    const ids = ['first', 'second'].map((name) => databricks.seedGroup(name));
    const app = (order: string[]) => (stack: TerraformStack) =>
      profileIn(stack, { groups: order.map((id, at) => ({ id: variable(stack, `team_${at}`, id).stringValue })) });
    await deploy(terraform, app(ids));
    databricks.changes.before['remove role'] = (id) => id === ids[0] && sleep(MOMENT);
    await deploy(terraform, app(ids.toReversed()));
    expect(ids.map((id) => databricks.rolesOf(id))).toEqual([[ARN], [ARN]]);
  }),
);

test.concurrent.each([undefined, 'etl'])('state of format 1 is upgraded with no change (movedFrom: %s)', (movedFrom) =>
  withWorkspace(async (terraform) => {
    const app = (id: string, props: object) => (stack: TerraformStack) => {
      const groups = [new Group(stack, 'team', { displayName: 'analysts' }), { name: 'users' }];
      profileIn(stack, { groups, ...props }, id);
    };
    await deployFormat1(terraform, 'databricks-profile');
    expect(await deploy(terraform, app(movedFrom ? 'moved' : 'etl', { movedFrom }))).toEqual([]);
    await expectSettled(terraform);

    // Removals are still ordered afterwards.
    hold(terraform, 'remove role');
    await deploy(terraform, app('renamed', {}));
    expect(['analysts', 'users'].map((group) => terraform.world.databricks.rolesOf(group))).toEqual([[ARN], [ARN]]);
  }),
);
