// In an App with one stack, helpers and grants skip cdktf's first pass. Nobody may be able to tell.
import { DatabricksProvider } from '@cdktf/provider-databricks/lib/provider';
import { AccountRole } from '@cdktf/provider-snowflake/lib/account-role';
import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { App, Aspects, TerraformElement, TerraformStack, TerraformVariable } from 'cdktf';
import { Addressable } from '../../lib/core/references';
import { GovernedCatalog, InstanceProfile, ObjectAccess, OwnedPipeline } from '../../lib/databricks';
import { DataAccess, GovernedDatabase, WarehouseGrant } from '../../lib/snowflake';
import { resourceAddresses, synthApp } from '../support/synth';

function platform(app: App) {
  const stack = new TerraformStack(app, 'stack');
  new SnowflakeProvider(stack, 'snowflake');
  new DatabricksProvider(stack, 'databricks');
  const name = new TerraformVariable(stack, 'name', {}).stringValue;
  const role = new AccountRole(stack, 'role', { name: 'ANALYST' });
  const raw = new GovernedDatabase(stack, 'raw', { name: 'RAW', owner: 'LOADER', access: { read: [role] } });
  new DataAccess(stack, 'mart', { roles: [name], database: 'MART', level: 'read', dependsOn: [raw] });
  new GovernedCatalog(stack, 'main', { name: 'main', owner: 'platform', access: { read: [{ group: name }] } });
  new OwnedPipeline(stack, 'orders', { name, catalog: 'main', schema: 'sales', owner: { user: name } });
  const instanceProfileArn = 'arn:aws:iam::123456789012:instance-profile/etl';
  new InstanceProfile(stack, 'etl', { instanceProfileArn, groups: [{ name }] });
  return stack;
}

const withoutComment = (json: any) => ({ ...json, '//': undefined });
const isBlock = (node: unknown): node is Addressable =>
  node instanceof TerraformElement && 'terraformMetaArguments' in node;

beforeEach(() => void jest.spyOn(console, 'warn').mockImplementation());
afterEach(() => jest.restoreAllMocks());

test('a stack gets the same JSON alone as beside another', () => {
  const alone = synthApp(platform).stack;
  const beside = synthApp((app) => [platform(app), new TerraformStack(app, 'other')]).stack;
  expect(resourceAddresses(alone).length).toBeGreaterThan(30);
  expect(withoutComment(alone)).toEqual(withoutComment(beside));
});

test('an Aspect reads the JSON of each resource and data source', () => {
  const seen = (build: (app: App) => unknown) => {
    const found: string[] = [];
    synthApp((app) => {
      const visit = (node: unknown) => {
        const { resource, data } = isBlock(node) ? JSON.parse(JSON.stringify(node.toTerraform())) : ({} as any);
        found.push(...resourceAddresses({ resource: resource ?? data }));
      };
      Aspects.of(platform(app)).add({ visit });
      build(app);
    });
    return found;
  };
  const alone = seen(() => undefined);
  expect(alone).toEqual(expect.arrayContaining(['databricks_job.orders_first_run']));
  expect(alone).toEqual(seen((app) => new TerraformStack(app, 'other')));
});

test('an Aspect comes too late to change an address, as it does for a raw resource', () => {
  const renamed = synthApp((app) => {
    let count = 0;
    const visit = (node: unknown) => {
      try {
        if (isBlock(node)) node.overrideLogicalId(`renamed_${count++}`);
      } catch {
        // cdktf refuses it once the fqn was read.
      }
    };
    Aspects.of(platform(app)).add({ visit });
  }).stack;
  expect(resourceAddresses(renamed)).toEqual(resourceAddresses(synthApp(platform).stack));
});

test('a grant that was read while its stack was alone still reaches a stack that comes later', () => {
  const { near, far } = synthApp((app) => {
    const stack = new TerraformStack(app, 'near');
    new SnowflakeProvider(stack, 'snowflake');
    new WarehouseGrant(stack, 'early', { warehouse: 'BI', roles: ['A'] }).resources[0].toTerraform();
    const other = new TerraformStack(app, 'far');
    new SnowflakeProvider(other, 'snowflake');
    new WarehouseGrant(stack, 'late', { warehouse: 'BI', roles: [new AccountRole(other, 'role', { name: 'B' })] });
  });
  const { account_role_name } = near.resource.snowflake_grant_privileges_to_account_role['B-warehouse-BI'];
  expect(account_role_name).toContain(`.outputs.${Object.keys(far.output)[0]}}`);
});

test("a helper's refusal reads as it was written", () => {
  const ownerless = () =>
    synthApp((app) => {
      const stack = new TerraformStack(app, 'stack');
      new DatabricksProvider(stack, 'databricks');
      new ObjectAccess(stack, 'nightly', { on: { job: '12' }, access: [{ group: 'ops', level: 'CAN_VIEW' }] });
    });
  expect(ownerless).toThrow(/^stack\/nightly: owner is missing/);
});
