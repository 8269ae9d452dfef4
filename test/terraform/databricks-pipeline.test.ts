import { Directory } from '@cdktf/provider-databricks/lib/directory';
import { Permissions } from '@cdktf/provider-databricks/lib/permissions';
import { Pipeline } from '@cdktf/provider-databricks/lib/pipeline';
import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import {
  APPLICATION,
  BARE,
  GATEWAY,
  INGESTION,
  PIPELINE,
  pipelineIn,
  profileIn,
  rawResource,
  variable,
} from '../databricks/fixtures';
import { deploy, expectSettled, steps } from './databricks-support';
import { withWorkspace } from './harness';

jest.setTimeout(300_000);

const OWNED = [{ servicePrincipalName: APPLICATION, permissionLevel: 'IS_OWNER' }];

/** The job of the construct, written by hand with the given lifecycle. */
function rawJob(stack: TerraformStack, pipeline: Pipeline, lifecycle: object) {
  const task = [{ task_key: 'run', pipeline_task: { pipeline_id: pipeline.id } }];
  const job = rawResource(stack, 'databricks_job', `${pipeline.node.id}_job`, {
    always_running: true,
    task,
    lifecycle,
  });
  new Permissions(stack, `${pipeline.node.id}_acl`, {
    pipelineId: pipeline.id,
    accessControl: OWNED,
    dependsOn: [job],
  });
}

describe('raw resources', () => {
  test.concurrent('D#3084: the transfer fails; swapping in the construct completes it and destroys nothing', () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      const raw = deploy(terraform, (stack) => {
        const pipeline = new Pipeline(stack, 'orders', PIPELINE);
        new Permissions(stack, 'acl', { pipelineId: pipeline.id, accessControl: OWNED });
      });
      await expect(raw).rejects.toThrow('Pipeline does not exist');
      const id = databricks.pipelineId('orders');

      expect(steps(await deploy(terraform, pipelineIn))).toEqual(['create job', 'create permissions']);
      expect(databricks.ownerOf(id)).toBe(APPLICATION);
    }),
  );

  test.concurrent('a plain job runs again when edited, and an ignored one misses a re-created pipeline', () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      const app = (name: string) => (stack: TerraformStack) => {
        rawJob(stack, new Pipeline(stack, 'plain', { ...PIPELINE, name: 'plain' }), {});
        stack.addOverride('resource.databricks_job.plain_job.name', name);
        const lifecycle = { ignore_changes: 'all', replace_triggered_by: ['databricks_pipeline.orders.id'] };
        rawJob(stack, new Pipeline(stack, 'orders', PIPELINE), lifecycle);
      };
      await deploy(terraform, app('before'));
      delete terraform.world.objects('databricks_pipeline')[databricks.pipelineId('orders')];

      await expect(deploy(terraform, app('after'))).rejects.toThrow('Pipeline does not exist');
      expect(databricks.runs.filter((run) => run.pipelineId === databricks.pipelineId('plain'))).toHaveLength(2);
    }),
  );

  test.concurrent('prevent_destroy does not survive a rename, and the tables are dropped', () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      const app = (id: string) => (stack: TerraformStack) =>
        new Pipeline(stack, id, { ...PIPELINE, name: id, lifecycle: { preventDestroy: true } });
      await deploy(terraform, app('orders'));
      databricks.runPipeline(databricks.pipelineId('orders'));
      await deploy(terraform, app('renamed'));
      expect(databricks.droppedTables).toEqual(['main.sales.orders']);
    }),
  );
});

test.concurrent('D#3084, D#4897: runs once, retries a failed run, and runs again only for a new pipeline', () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    const app = (props: object) => (stack: TerraformStack) => {
      const source = new Directory(stack, 'source', { path: '/Shared' });
      const orders = pipelineIn(stack, { runAs: { servicePrincipalName: APPLICATION }, dependsOn: [source], ...props });
      new Directory(stack, 'after', { path: '/After', dependsOn: [orders] });
    };
    const owner = () => databricks.ownerOf(databricks.pipelineId('orders'));

    databricks.runsFail = true;
    await expect(deploy(terraform, app({}))).rejects.toThrow('INTERNAL_ERROR');
    expect(terraform.calls.map(({ type }) => type)).toEqual([
      'databricks_directory',
      'databricks_pipeline',
      'databricks_job',
    ]);
    expect(owner()).toBe(databricks.deployer);

    databricks.runsFail = false;
    expect(steps(await terraform.apply())).toEqual([
      'delete job',
      'create job',
      'create permissions',
      'create directory',
    ]);
    expect(owner()).toBe(APPLICATION);
    await expectSettled(terraform);

    const edited = app({
      channel: 'PREVIEW',
      access: [{ group: 'analysts', level: 'CAN_VIEW' }],
      firstRun: { timeoutMinutes: 5, jobName: 'edited' },
      deletionProtection: false,
    });
    expect(steps(await deploy(terraform, edited))).toEqual(['update pipeline', 'update permissions']);
    expect(databricks.runs).toHaveLength(2);

    await terraform.apply('-replace=databricks_pipeline.orders');
    expect([databricks.runs.length, owner()]).toEqual([3, APPLICATION]);

    delete terraform.world.objects('databricks_pipeline')[databricks.pipelineId('orders')];
    await terraform.apply();
    expect([databricks.runs.length, owner()]).toEqual([4, APPLICATION]);
  }),
);

test.concurrent('D#5183, D#4417: what never settles raw settles in the construct, and text comes back exactly', () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    const unsettled = {
      duplicate: { allowDuplicateNames: true },
      gateway: { ...BARE, gatewayDefinition: GATEWAY },
      ingestion: { ...BARE, ingestionDefinition: INGESTION },
    };
    const group = 'a ${b} %{c} $${d} "e" \\f $';
    await deploy(terraform, (stack) => {
      for (const [name, props] of Object.entries(unsettled)) {
        new Pipeline(stack, `raw_${name}`, { ...PIPELINE, ...props, name: `raw_${name}` });
        pipelineIn(stack, { ...props, name }, name);
      }
      const { id } = new Pipeline(stack, 'raw_case', { name: 'raw_case' });
      const accessControl = [{ userName: 'Data.Team@example.com', permissionLevel: 'IS_OWNER' }];
      new Permissions(stack, 'raw_case_acl', { pipelineId: id, accessControl });

      const who = variable(stack, 'who', 'Ana').stringValue;
      pipelineIn(stack, {
        catalog: variable(stack, 'catalog', 'main').stringValue,
        owner: { user: 'Data.Team@example.com' },
        access: [
          { user: `${who}@Example.com`, level: variable(stack, 'level', 'CAN_RUN').stringValue },
          { group: group + who, level: 'CAN_VIEW' },
        ],
        firstRun: { timeoutMinutes: variable(stack, 'minutes', 2).numberValue },
      });
      pipelineIn(stack, { name: 'continuous', continuous: true }, 'continuous');
      for (const on of [true, false]) {
        // Unknown until apply, which a count could not take.
        const continuous = rawResource(stack, 'terraform_data', `is_${on}`, { input: on }).getBooleanAttribute(
          'output',
        );
        pipelineIn(stack, { name: `token_${on}`, continuous }, `token_${on}`);
      }
    });

    expect((await terraform.plan()).pending).toEqual({
      'databricks_permissions.raw_case_acl': 'update',
      'databricks_pipeline.raw_duplicate': 'update',
      'databricks_pipeline.raw_gateway': 'update',
      'databricks_pipeline.raw_ingestion': 'update',
    });
    expect(databricks.accessTo(databricks.pipelineId('orders'))).toEqual({
      'data.team@example.com': 'IS_OWNER',
      'ana@example.com': 'CAN_RUN',
      [`${group}Ana`]: 'CAN_VIEW',
    });
    const pipelines = terraform.world.objects('databricks_pipeline');
    const ranByJob = databricks.runs.filter((run) => run.jobId).map((run) => pipelines[run.pipelineId].name);
    expect(ranByJob.sort()).toEqual(['duplicate', 'ingestion', 'orders', 'token_false']);
  }),
);

test.concurrent('a pipeline that is taken over runs only if it never has, and keeps its ID', () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    const seed = (name: string) => databricks.seedPipeline({ name, catalog: 'main', schema: 'sales' });
    const [used, unused] = [seed('used'), seed('unused')];
    await deploy(terraform, (stack) => {
      const { id } = new Pipeline(stack, 'orders', PIPELINE);
      new Permissions(stack, 'acl', {
        pipelineId: id,
        accessControl: [{ groupName: 'old', permissionLevel: 'CAN_RUN' }],
      });
    });
    const swapped = databricks.pipelineId('orders');
    for (const id of [used, swapped]) databricks.runPipeline(id);

    const app = (importing: boolean) => (stack: TerraformStack) => {
      pipelineIn(new Construct(stack, 'Sales'), { movedFrom: 'orders', firstRun: { skipIfAlreadyRun: true } });
      for (const [name, id] of Object.entries({ used, unused })) {
        pipelineIn(stack, { name, importId: importing ? id : undefined }, name);
      }
    };
    expect(steps(await deploy(terraform, app(true))).filter((step) => /(create|delete) pipeline/.test(step))).toEqual(
      [],
    );
    expect(databricks.runs.filter((run) => run.jobId).map((run) => run.pipelineId)).toEqual([unused]);
    for (const id of [used, unused, swapped]) expect(databricks.accessTo(id)).toEqual({ [APPLICATION]: 'IS_OWNER' });
    expect((await deploy(terraform, app(false))).text).toContain('No changes.');
  }),
);

test.concurrent('deletion protection survives a rename and a removal, and yields in two steps', () =>
  withWorkspace(async (terraform) => {
    const { databricks } = terraform.world;
    const app = (id?: string, props?: object) => (stack: TerraformStack) => {
      profileIn(stack);
      if (id) pipelineIn(stack, props, id);
    };
    const refused = (...args: Parameters<typeof app>) =>
      expect(deploy(terraform, app(...args))).rejects.toThrow(/deletion_protection__to_rename_set_movedFrom/);
    await deploy(terraform, app('orders'));

    await refused('renamed');
    await refused();
    await expect(deploy(terraform, app('orders', { catalog: undefined, storage: '/mnt' }))).rejects.toThrow(
      'prevent_destroy',
    );

    expect(steps(await deploy(terraform, app('renamed', { movedFrom: 'orders' })))).toEqual([]);
    expect(steps(await deploy(terraform, app('renamed', { deletionProtection: false })))).toEqual([]);
    expect(steps(await deploy(terraform, app('renamed')))).toEqual([]);
    await refused();
    // With the stack's last construct the guard goes too, so only the apply can refuse.
    await expect(deploy(terraform, () => undefined)).rejects.toThrow('9999999999h');
    expect([databricks.tables(), databricks.runs.length]).toEqual([['main.sales.orders'], 1]);

    await deploy(terraform, app('renamed', { deletionProtection: false }));
    expect(steps(await deploy(terraform, app()))).toEqual(['delete permissions', 'delete job', 'delete pipeline']);
    expect(databricks.droppedTables).toEqual(['main.sales.orders']);
  }),
);
