import { setTimeout as sleep } from 'node:timers/promises';
import { Directory } from '@cdktf/provider-databricks/lib/directory';
import { Group } from '@cdktf/provider-databricks/lib/group';
import { Permissions } from '@cdktf/provider-databricks/lib/permissions';
import { TerraformStack } from 'cdktf';
import { ObjectAccess } from 'cdktf-safe-defaults/databricks';
import { APPLICATION, pipelineIn, rawResource, withProvider } from '../databricks/fixtures';
import { verdict } from '../guardrails/plan/support';
import { deploy, expectSettled, hold, MOMENT } from './databricks-support';
import { withWorkspace } from './harness';

jest.setTimeout(300_000);

const owner = { servicePrincipal: APPLICATION };
const jobIn = (stack: TerraformStack, id = 'nightly') =>
  rawResource(stack, 'databricks_job', id, {
    name: 'nightly',
    task: [{ task_key: 'run', pipeline_task: { pipeline_id: 'any' } }],
  });

test.concurrent(
  'raw ACLs overwrite each other and make the deployer the owner; constructs merge, and survive a move',
  () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      const acl = () => databricks.accessTo(`/jobs/${Object.keys(databricks.pipelines.jobs)}`);
      await deploy(terraform, (stack) => {
        const jobId = jobIn(stack).getStringAttribute('id');
        const first = new Permissions(stack, 'first', {
          jobId,
          accessControl: [{ servicePrincipalName: APPLICATION, permissionLevel: 'IS_OWNER' }],
        });
        new Permissions(stack, 'second', {
          jobId,
          accessControl: [{ groupName: 'ops', permissionLevel: 'CAN_VIEW' }],
          dependsOn: [first],
        });
      });
      expect(acl()).toEqual({ ops: 'CAN_VIEW', [databricks.deployer]: 'IS_OWNER' });

      const app = (id: string) => (stack: TerraformStack) => {
        const on = jobIn(stack, id);
        const takeOver = ['databricks_permissions.first', 'databricks_permissions.second'];
        new ObjectAccess(stack, 'runs', { on, access: [{ group: 'ops', level: 'CAN_MANAGE_RUN' }], takeOver });
        const access = [
          { group: 'ops', level: 'CAN_VIEW' },
          { ...owner, level: 'CAN_MANAGE' },
        ] as const;
        new ObjectAccess(stack, 'views', { on: { job: on.getStringAttribute('id') }, owner, access });
        if (id !== 'nightly')
          stack.addOverride('moved', [{ from: 'databricks_job.nightly', to: `databricks_job.${id}` }]);
      };
      expect(await deploy(terraform, app('nightly'))).toEqual(['set permissions']);
      expect(acl()).toEqual({ ops: 'CAN_MANAGE_RUN', [APPLICATION]: 'IS_OWNER' });

      // The old ACL's destroy empties it, so the new one must not be written at the same time.
      let arrivals = 0;
      let overlapped = false;
      databricks.changes.before['set permissions'] = async () => {
        if (++arrivals > 1) return;
        await sleep(MOMENT);
        overlapped = arrivals > 1;
      };
      await deploy(terraform, app('renamed'));
      expect(acl()).toEqual({ ops: 'CAN_MANAGE_RUN', [APPLICATION]: 'IS_OWNER' });
      expect([arrivals, overlapped]).toEqual([2, false]);
      await expectSettled(terraform);
    }),
);

test.concurrent("every kind of object settles, and an OwnedPipeline's ACL is added to", () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    databricks.seedUser('Old.User@example.com');
    const user = 'Old.User@example.com';
    hold(terraform, 'create group');
    databricks.changes.before['set permissions'] = () => expect(databricks.changes.log).toContain('create group');
    await deploy(terraform, (stack) => {
      const principal = new Group(stack, 'ops', { displayName: 'ops' });
      const orders = pipelineIn(stack, { access: [{ group: 'ops', level: 'CAN_VIEW' }] });
      const objects = [
        [orders, 'CAN_RUN'],
        [{ cluster: 'c1' }, 'CAN_RESTART'],
        [{ warehouse: 'w1' }, 'CAN_USE', owner],
        [new Directory(stack, 'team', { path: '/Team' }), 'CAN_EDIT'],
        ['tokens', 'CAN_USE'],
      ] as const;
      objects.forEach(([on, level, itsOwner], at) => {
        new ObjectAccess(stack, `access${at}`, {
          on,
          owner: itsOwner,
          access: [
            { principal, level },
            { user, level },
          ],
        });
      });
    });
    expect(databricks.accessTo(databricks.pipelineId('orders'))).toEqual({
      [APPLICATION]: 'IS_OWNER',
      ops: 'CAN_RUN',
      [user]: 'CAN_RUN',
    });
    expect(databricks.accessTo('/clusters/c1')).toMatchObject({ ops: 'CAN_RESTART', [user]: 'CAN_RESTART' });
    expect(databricks.accessTo('/sql/warehouses/w1')).toMatchObject({ [APPLICATION]: 'IS_OWNER', ops: 'CAN_USE' });
    expect(databricks.accessTo('/authorization/tokens')).toMatchObject({ ops: 'CAN_USE' });
    await expectSettled(terraform);

    await terraform.apply('-replace=databricks_directory.team');
    expect(databricks.accessTo(`/directories/${databricks.file('/Team').values.object_id}`)).toEqual({
      ops: 'CAN_EDIT',
      [user]: 'CAN_EDIT',
    });
  }),
);

test.concurrent(
  "renaming a directory's construct fails check-plan, and the next plan mends the ACL that it loses",
  () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      const app = (id: string) => (stack: TerraformStack) => {
        const on = new Directory(stack, id, { path: '/Team' });
        new ObjectAccess(stack, 'access', { on, access: [{ group: 'ops', level: 'CAN_EDIT' }] });
      };
      await deploy(terraform, app('code'));
      await terraform.load(withProvider(app('source')));
      expect(verdict((await terraform.plan()).json)).toEqual(['error looks-like-rename databricks_directory.code']);

      // Terraform may run the delete and the create in either order.
      await terraform.apply();
      await terraform.apply();
      expect(databricks.accessTo(`/directories/${databricks.directoryId('/Team')}`)).toEqual({ ops: 'CAN_EDIT' });
      await expectSettled(terraform);
    }),
);
