import { AzurermProvider } from '@cdktf/provider-azurerm/lib/provider';
import { Group } from '@cdktf/provider-databricks/lib/group';
import { MwsWorkspaces } from '@cdktf/provider-databricks/lib/mws-workspaces';
import { Permissions } from '@cdktf/provider-databricks/lib/permissions';
import { DatabricksProvider } from '@cdktf/provider-databricks/lib/provider';
import { AccountRole } from '@cdktf/provider-snowflake/lib/account-role';
import { Warehouse } from '@cdktf/provider-snowflake/lib/warehouse';
import { TerraformResource, TerraformStack } from 'cdktf';
import { Guardrails, protect, useCurrentProviders } from 'cdktf-safe-defaults';
import { ResilientSqlDatabase } from 'cdktf-safe-defaults/azure';
import { InstanceProfile, OwnedPipeline } from 'cdktf-safe-defaults/databricks';
import { DataAccess, PrivilegeGrant, RoleGrant, WarehouseGrant } from 'cdktf-safe-defaults/snowflake';
import { synthApp } from '../support/synth';
import { rawGrant, snowflakeStack } from '../guardrails/stacks';
import { checkAll, checkOne, grant, GRANT, onBulk, stackOf } from './support';

const found = (build: (stack: TerraformStack) => unknown) =>
  checkOne(synthApp((app) => build(snowflakeStack(app))).stack).findings;

function pipeline(stack: TerraformStack, props = {}) {
  new DatabricksProvider(stack, 'databricks');
  const owner = { user: 'Data.Team@example.com' };
  return new OwnedPipeline(stack, 'orders', { name: 'orders', catalog: 'main', schema: 'sales', owner, ...props });
}

describe('the constructs give no finding', () => {
  test.each([{}, { deletionProtection: false }, { firstRun: false }, { allowDuplicateNames: true }])(
    'OwnedPipeline with %j',
    (props) => expect(found((stack) => pipeline(stack, props))).toEqual([]),
  );

  test.each([{}, { iamWaitSeconds: 0 }, { skipValidation: true }])('InstanceProfile with %j', (props) => {
    const findings = found((stack) => {
      const account = new DatabricksProvider(stack, 'account', { alias: 'account' });
      const workspace = new MwsWorkspaces(stack, 'workspace', {
        accountId: 'a',
        workspaceName: 'w',
        provider: account,
      });
      protect(workspace);
      new DatabricksProvider(stack, 'databricks', { host: workspace.workspaceUrl });
      const iam = new TerraformResource(stack, 'iam', { terraformResourceType: 'aws_iam_instance_profile' });
      new InstanceProfile(stack, 'etl', {
        instanceProfileArn: iam.getStringAttribute('arn'),
        groups: [{ name: 'users' }, new Group(stack, 'team', { displayName: 'team' })],
        users: [{ name: workspace.workspaceName }],
        dependsOn: [workspace],
        ...props,
      });
    });
    expect(findings).toEqual([]);
  });

  test.each([{}, { deletionProtection: false }])('ResilientSqlDatabase with %j', (props) => {
    const findings = found((stack) => {
      new AzurermProvider(stack, 'azurerm', { features: [{}] });
      useCurrentProviders(stack);
      const serverId = '/subscriptions/0/resourceGroups/g/providers/Microsoft.Sql/servers/s';
      for (const skuName of ['Basic', 'S0', 'P1', 'GP_Gen5_2', 'GP_S_Gen5_2', 'HS_Gen5_2', 'HS_S_Gen5_2', 'DW100c']) {
        new ResilientSqlDatabase(stack, skuName, { name: skuName, serverId, skuName, ...props });
      }
    });
    expect(findings).toEqual([]);
  });

  test('the grant constructs, with a raw grant beside them', () => {
    const findings = found((stack) => {
      const [a, b, c] = ['A', 'B', 'C'].map((name) => new AccountRole(stack, name, { name }));
      new WarehouseGrant(stack, 'etl', { warehouse: 'ETL', roles: [a, 'B'] });
      new RoleGrant(stack, 'edge', { role: a, toRoles: ['SYSADMIN'], toUsers: ['SVC'] });
      new DataAccess(stack, 'wide', { roles: [a], database: 'D', level: 'create' });
      new DataAccess(stack, 'narrow', { roles: [b], database: 'D', schemas: ['S'], level: 'write' });
      const on = { future: 'TABLES', database: 'D' };
      new PrivilegeGrant(stack, 'half', { roles: [c], privileges: ['select'], on, repeatInSchemas: false });
      rawGrant(stack, 'raw');
    });
    expect(findings).toEqual([]);
  });
});

describe('a raw resource against a construct', () => {
  function overlap(stack: TerraformStack) {
    const role = new AccountRole(stack, 'role', { name: 'R' });
    const warehouse = new Warehouse(stack, 'warehouse', { name: 'ETL' });
    rawGrant(stack, 'a-raw');
    return ['first', 'second'].map((id) => new WarehouseGrant(stack, id, { warehouse, roles: [role] }));
  }

  test('is reported on the raw one, with the constructs that asked for the grant', () => {
    expect(found(overlap)).toMatchObject([
      {
        rule: 'snowflake-grants-overlap',
        path: 'stack/a-raw',
        related: ['stack/first', 'stack/second', `${GRANT}.R-warehouse-ETL`],
        message: expect.stringContaining('It and stack/first both grant USAGE'),
      },
    ]);
  });

  test('is waived on any of those constructs', () => {
    expect(found((stack) => Guardrails.waive(overlap(stack)[1], 'snowflake-grants-overlap', 'Known.'))).toEqual([]);
  });

  test('is waived on the resource that they share', () => {
    const waived = (stack: TerraformStack) =>
      Guardrails.waive(overlap(stack)[0].resources[0], 'snowflake-grants-overlap', 'Known.');
    expect(found(waived)).toEqual([]);
  });

  // In one App, the construct refuses this itself.
  test('S#2302: a raw future grant of another app that cancels that of DataAccess', () => {
    const { stack } = synthApp(
      (app) => new DataAccess(snowflakeStack(app), 'wide', { roles: ['A'], database: 'D', level: 'read' }),
    );
    const raw = Object.fromEntries(
      (['all', 'future'] as const).map((kind) => [`${GRANT}.${kind}`, grant('B', ['SELECT'], onBulk(kind, 'D.S'))]),
    );
    expect(checkAll([stack, stackOf(raw)]).findings).toMatchObject([
      { rule: 'snowflake-future-grant-cancelled', level: 'error', path: 'stack/wide' },
    ]);
  });

  test('a second ACL on an OwnedPipeline', () => {
    const findings = found((stack) => {
      const accessControl = [{ userName: 'a@example.com', permissionLevel: 'IS_OWNER' }];
      new Permissions(stack, 'second', { pipelineId: pipeline(stack).id, accessControl });
    });
    expect(findings).toMatchObject([{ rule: 'databricks-permissions-overlap', path: 'stack/second' }]);
  });
});
