// The other suites are only evidence if the harness can fail. These tests show that it does.
import { Group } from '@cdktf/provider-databricks/lib/group';
import { DatabricksProvider } from '@cdktf/provider-databricks/lib/provider';
import { Aspects, TerraformOutput, type TerraformStack } from 'cdktf';
import { stackOf, withWorkspace, World, type Json } from './harness';

jest.setTimeout(120_000);

function group(stack: TerraformStack): Group {
  new DatabricksProvider(stack, 'databricks', { host: 'https://127.0.0.1' });
  return new Group(stack, 'analysts', { displayName: 'analysts' });
}

describe('driver', () => {
  test.concurrent('validate rejects an argument that the schema lacks', () =>
    withWorkspace(async (terraform) => {
      await terraform.load(group);
      expect(await terraform.validate()).toMatchObject({ valid: true, errors: [] });

      await terraform.load((stack) => group(stack).addOverride('colour', 'red'));
      expect((await terraform.validate()).errors).toEqual([expect.stringContaining('"colour"')]);
    }),
  );

  test.concurrent('drift shows in a plan', () =>
    withWorkspace(async (terraform) => {
      await terraform.load((stack) => new TerraformOutput(stack, 'id', { value: group(stack).id }));
      const { outputs } = await terraform.apply();
      expect((await terraform.plan()).pending).toEqual({});

      terraform.world.objects('databricks_group')[outputs.id].allow_cluster_create = true;
      expect((await terraform.plan()).pending).toEqual({ 'databricks_group.analysts': 'update' });
    }),
  );

  test.concurrent('a refused call fails the apply and stays out of the state', () =>
    withWorkspace(async (terraform) => {
      await terraform.load(group);
      terraform.world.failNext('create', 'databricks_group', 'quota exceeded');
      await expect(terraform.apply()).rejects.toThrow('quota exceeded');
      expect(terraform.state().resources).toEqual([]);

      await terraform.apply();
      expect(await terraform.run('state', 'list')).toBe('databricks_group.analysts\n');
      await terraform.run('state', 'rm', 'databricks_group.analysts');
      expect(terraform.state().resources).toEqual([]);
    }),
  );

  test.concurrent('a stack goes through the real synth', () =>
    withWorkspace(async (terraform) => {
      const stack = stackOf(group);
      Aspects.of(stack).add({ visit: (node) => node.node.addValidation({ validate: () => ['not allowed'] }) });
      await expect(terraform.load(stack)).rejects.toThrow('not allowed');
    }),
  );

  test.concurrent('aliases are told apart, and can reach other worlds', () => {
    const europe = new World();
    return withWorkspace(
      async (terraform) => {
        await terraform.load((stack) => {
          const provider = new DatabricksProvider(stack, 'eu', { alias: 'eu', host: 'https://127.0.0.1' });
          new Group(stack, 'europeans', { displayName: 'europeans', provider, dependsOn: [group(stack)] });
        });
        const { calls } = await terraform.apply();
        expect(calls.map(({ alias }) => alias)).toEqual([undefined, 'eu']);
        expect(europe.calls).toMatchObject([{ values: { display_name: 'europeans' } }]);
      },
      { aliasWorlds: { eu: europe } },
    );
  });

  test.concurrent('a real provider can join and leave', () =>
    withWorkspace(async (terraform) => {
      const resource: Json = { terraform_data: { note: {} } };
      await terraform.load({ resource });
      await terraform.load({ resource: { ...resource, time_sleep: { wait: { create_duration: '1ms' } } } });
      await terraform.apply();
      await terraform.load({ resource });
      expect((await terraform.plan()).pending).toEqual({ 'time_sleep.wait': 'delete' });
    }),
  );
});

describe('guards', () => {
  // Every way to sign in is off and the endpoint is a closed loopback port, so a guard that failed would reach nothing.
  const azurerm = { features: {}, metadata_host: '127.0.0.1:1', use_cli: false, use_msi: false, use_oidc: false };

  test.concurrent('a real cloud provider stops at validate unless it is named', () =>
    withWorkspace(async (terraform) => {
      await terraform.load({ provider: { azurerm: [azurerm] } });
      await expect(terraform.plan()).rejects.toThrow('hashicorp/azurerm would run for real');
      await expect(terraform.run('refresh')).rejects.toThrow('hashicorp/azurerm would run for real');
    }),
  );
});

describe('Databricks stand-in', () => {
  const ARN = 'arn:aws:iam::000000000000:instance-profile/etl';

  test.concurrent('a pipeline changes owner only after a run, and a failed run taints its job', () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      const pipeline_id = '${databricks_pipeline.orders.id}';
      const access_control = [{ user_name: 'owner@example.com', permission_level: 'IS_OWNER' }];
      const databricks_pipeline = { orders: { name: 'orders', catalog: 'main', schema: 'sales' } };
      await terraform.load({
        resource: { databricks_pipeline, databricks_permissions: { acl: { pipeline_id, access_control } } },
      });
      await expect(terraform.apply()).rejects.toThrow('Pipeline does not exist');

      await terraform.load({
        resource: {
          databricks_pipeline,
          databricks_job: {
            run: { always_running: true, task: [{ task_key: 'run', pipeline_task: { pipeline_id } }] },
          },
          databricks_permissions: { acl: { pipeline_id, access_control, depends_on: ['databricks_job.run'] } },
        },
      });
      databricks.runsFail = true;
      await expect(terraform.apply()).rejects.toThrow('INTERNAL_ERROR');
      databricks.runsFail = false;
      const { calls } = await terraform.apply();
      expect(calls.map(({ op }) => op)).toEqual(['delete', 'create', 'create']);
      expect(databricks.ownerOf(databricks.pipelineId('orders'))).toBe('owner@example.com');
      expect((await terraform.plan()).pending).toEqual({});

      await terraform.apply('-destroy');
      expect(databricks.droppedTables).toEqual(['main.sales.orders']);
    }),
  );

  test.concurrent('the old provider never settles skip_validation, and a lost role is noticed', () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      await terraform.load({
        data: { databricks_group: { users: { display_name: 'users' } } },
        resource: {
          databricks_instance_profile: { etl: { instance_profile_arn: ARN, skip_validation: true } },
          databricks_group_role: {
            etl: { group_id: '${data.databricks_group.users.id}', role: '${databricks_instance_profile.etl.id}' },
          },
        },
      });
      const { calls } = await terraform.apply();
      expect(databricks.rolesOf('users')).toEqual([ARN]);
      expect((await terraform.plan()).pending).toEqual({});

      databricks.suppressesSkipValidationDiff = false;
      databricks.attachedTo(calls[1].values.group_id).clear();
      expect((await terraform.plan()).pending).toEqual({
        'databricks_instance_profile.etl': 'update',
        'databricks_group_role.etl': 'create',
      });
    }),
  );
});

describe('Snowflake stand-in', () => {
  const GRANT = 'snowflake_grant_privileges_to_account_role';
  const usage = {
    account_role_name: 'ANALYST',
    privileges: ['USAGE'],
    on_account_object: { object_type: 'WAREHOUSE', object_name: 'ETL' },
  };

  test.concurrent('a grant needs its objects, and a delayed REVOKE wins the race of a rename', () =>
    withWorkspace(async (terraform) => {
      const { snowflake } = terraform.world;
      await terraform.load({ resource: { [GRANT]: { before: usage } } });
      await expect(terraform.apply()).rejects.toThrow('ROLE ANALYST does not exist');
      snowflake.seed('ROLE ANALYST', 'WAREHOUSE ETL');
      await terraform.apply();
      expect(snowflake.dump()).toEqual(['USAGE ON WAREHOUSE ETL TO ROLE ANALYST']);

      snowflake.delayRevokes();
      await terraform.load({ resource: { [GRANT]: { after: usage } } });
      await terraform.apply();
      expect(snowflake.statements.map(({ verb }) => verb)).toEqual(['GRANT', 'GRANT', 'REVOKE']);
      expect(snowflake.holds('ANALYST', 'USAGE', 'WAREHOUSE ETL')).toBe(false);
      expect((await terraform.plan()).pending).toEqual({ [`${GRANT}.after`]: 'update' });
    }),
  );

  test.concurrent('a second state imports each kind of grant by its ID and plans no change', async () => {
    const world = new World();
    world.snowflake.seed(
      'ROLE ANALYST',
      'WAREHOUSE ETL',
      'DATABASE ROLE RAW.READER',
      'TABLE RAW.SALES.ORDERS',
      'SHARE OUT',
    );
    const tables = { object_type_plural: 'TABLES', in_schema: 'RAW.SALES' };
    const reader = { database_role_name: 'RAW.READER', privileges: ['SELECT'] };
    const grants: [type: string, id: string, values: Json][] = [
      [GRANT, '"ANALYST"|false|false|USAGE|OnAccountObject|WAREHOUSE|"ETL"', usage],
      [
        GRANT,
        '"ANALYST"|true|false|USAGE|OnSchema|OnFutureSchemasInDatabase|"RAW"',
        { ...usage, on_account_object: [], with_grant_option: true, on_schema: { future_schemas_in_database: 'RAW' } },
      ],
      [
        'snowflake_grant_privileges_to_database_role',
        '"RAW"."READER"|false|false|SELECT|OnSchemaObject|OnAll|TABLES|InSchema|"RAW"."SALES"',
        { ...reader, on_schema_object: { all: tables } },
      ],
      [
        'snowflake_grant_privileges_to_share',
        '"OUT"|USAGE|OnDatabase|"RAW"',
        { to_share: 'OUT', privileges: ['USAGE'], on_database: 'RAW' },
      ],
      [
        'snowflake_grant_account_role',
        '"ANALYST"|ROLE|"SYSADMIN"',
        { role_name: 'ANALYST', parent_role_name: 'SYSADMIN' },
      ],
      [
        'snowflake_grant_database_role',
        '"RAW"."READER"|ROLE|"ANALYST"',
        { database_role_name: 'RAW.READER', parent_role_name: 'ANALYST' },
      ],
      [
        'snowflake_grant_ownership',
        'ToAccountRole|"SYSADMIN"||OnFuture|TABLES|InSchema|"RAW"."SALES"',
        { account_role_name: 'SYSADMIN', on: { future: tables } },
      ],
    ];
    const resource: Json = {};
    grants.forEach(([type, , values], i) => ((resource[type] ??= {})[`grant_${i}`] = values));

    await withWorkspace(
      async (first) => {
        await first.load({ resource });
        const { calls } = await first.apply();
        expect(calls.map(({ values }) => values.id).sort()).toEqual(grants.map(([, id]) => id).sort());
        expect(world.snowflake.can('SYSADMIN', 'SELECT', 'TABLE RAW.SALES.ORDERS')).toBe(true);
      },
      { world },
    );
    await withWorkspace(
      async (second) => {
        await second.load({ resource, import: grants.map(([type, id], i) => ({ to: `${type}.grant_${i}`, id })) });
        expect(Object.values((await second.plan()).pending)).toEqual(grants.map(() => 'import'));
      },
      { world },
    );
  });

  test.concurrent('fully_qualified_name is unknown on a rename only', () =>
    withWorkspace(async (terraform) => {
      const load = (role: Json) =>
        terraform.load({
          resource: {
            snowflake_account_role: { role },
            snowflake_warehouse: { etl: { name: 'ETL' } },
            [GRANT]: {
              usage: {
                ...usage,
                account_role_name: '${snowflake_account_role.role.fully_qualified_name}',
                depends_on: ['snowflake_warehouse.etl'],
              },
            },
          },
        });
      await load({ name: 'ANALYST' });
      await terraform.apply();
      await load({ name: 'ANALYST', comment: 'Reads reports' });
      expect((await terraform.plan()).pending).toEqual({ 'snowflake_account_role.role': 'update' });

      await load({ name: 'reader' });
      const { calls } = await terraform.apply();
      expect(calls.map(({ op }) => op)).toEqual(['delete', 'update', 'create']);
      expect(terraform.world.snowflake.dump()).toEqual(['USAGE ON WAREHOUSE ETL TO ROLE "reader"']);
    }),
  );

  test('a future grant in a schema hides those of the database, for every role', () => {
    const { snowflake } = new World();
    snowflake.seed('ROLE ANALYST', 'ROLE LOADER', 'SCHEMA RAW.SALES');
    snowflake.grant('ANALYST', 'SELECT', 'FUTURE TABLES IN DATABASE RAW');
    snowflake.grant('LOADER', 'INSERT', 'FUTURE TABLES IN SCHEMA RAW.SALES');
    snowflake.seed('TABLE RAW.SALES.ORDERS', 'TABLE RAW.HR.PEOPLE');
    expect(snowflake.dump().filter((line) => !line.includes('FUTURE'))).toEqual([
      'INSERT ON TABLE RAW.SALES.ORDERS TO ROLE LOADER',
      'SELECT ON TABLE RAW.HR.PEOPLE TO ROLE ANALYST',
    ]);
  });
});
