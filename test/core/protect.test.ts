import { MssqlDatabase } from '@cdktf/provider-azurerm/lib/mssql-database';
import { MssqlServer } from '@cdktf/provider-azurerm/lib/mssql-server';
import { AzurermProvider } from '@cdktf/provider-azurerm/lib/provider';
import { ResourceGroup } from '@cdktf/provider-azurerm/lib/resource-group';
import { Catalog } from '@cdktf/provider-databricks/lib/catalog';
import { Pipeline } from '@cdktf/provider-databricks/lib/pipeline';
import { DatabricksProvider } from '@cdktf/provider-databricks/lib/provider';
import { Schema } from '@cdktf/provider-databricks/lib/schema';
import { Volume } from '@cdktf/provider-databricks/lib/volume';
import { Aspects, TerraformIterator, TerraformLocal, TerraformResource, TerraformStack } from 'cdktf';
import { ConstructError, protect } from 'cdktf-safe-defaults';
import { Construct } from 'constructs';
import { CATALOGUE } from '../../lib/platforms';
import { synth, synthApp } from '../support/synth';

/** Whether protection is on, for each resource that depends on a guard. */
function protectionIn(json: any) {
  const found: Record<string, boolean> = {};
  for (const [type, blocks] of Object.entries<any>(json.resource ?? {})) {
    for (const [name, { depends_on: dependsOn = [], lifecycle }] of Object.entries<any>(blocks)) {
      const guardName = dependsOn.find((address: string) => address.endsWith('_guard'))?.split('.')[1];
      if (!guardName) continue;
      const { input, provider, triggers_replace: guarded } = json.resource.terraform_data[guardName];
      const declared = (json.provider?.terraform ?? []).some(({ alias }: any) => provider === `terraform.${alias}`);
      expect([guarded, declared, lifecycle?.prevent_destroy ?? false]).toEqual([type, input, input]);
      found[name.replace(/_[0-9A-F]{8}$/, '')] = input;
    }
  }
  return found;
}

const withProviders = (build: (stack: TerraformStack) => unknown) => (stack: TerraformStack) => {
  new DatabricksProvider(stack, 'databricks');
  new AzurermProvider(stack, 'azurerm', { features: [{}] });
  build(stack);
};
const protectedBy = (build: (stack: TerraformStack) => unknown) => protectionIn(synth(withProviders(build)));
const catalog = (scope: Construct, name: string, more = {}) => new Catalog(scope, name, { name, ...more });

test("the guard's address and alias are pinned, and the caller's own settings stay", () => {
  const json = synth(
    withProviders((stack) => {
      const dependsOn = [catalog(stack, 'first')];
      protect(catalog(stack, 'main', { dependsOn, lifecycle: { ignoreChanges: ['comment'] } }));
    }),
  );
  const alias = 'main_is_protected__set_movedFrom_or_first_apply_deletionProtection_false';
  expect(json.provider.terraform).toEqual([{ alias }]);
  expect(json.resource.terraform_data).toEqual({
    main_guard: {
      input: true,
      triggers_replace: 'databricks_catalog',
      provider: `terraform.${alias}`,
      lifecycle: { prevent_destroy: true },
    },
  });
  expect(json.resource.databricks_catalog.main).toMatchObject({
    depends_on: ['databricks_catalog.first', 'terraform_data.main_guard'],
    lifecycle: { ignore_changes: ['comment'], prevent_destroy: true },
  });
  expect(json['//'].metadata.overrides).toBeUndefined();
});

test('a stack covers every type of the catalogue that holds data, and no other', () => {
  const found = protectedBy((stack) => {
    protect(stack);
    for (const type of [...CATALOGUE.keys(), 'aws_s3_bucket']) {
      const resource = new TerraformResource(stack, type, { terraformResourceType: type });
      resource.addOverride('catalog', 'main');
      resource.addOverride('delete_recursive', true);
    }
  });
  const holders = [...CATALOGUE].filter(([, { loses }]) => loses).map(([type]) => type);
  expect(holders.length).toBeGreaterThan(36);
  expect(Object.keys(found).sort()).toEqual(holders.sort());
});

test('a scope covers what an Aspect adds, leaves out what holds no data, and yields to a nearer call', () => {
  const found = protectedBy((stack) => {
    const team = new Construct(stack, 'team');
    protect(team);
    catalog(stack, 'outside');
    Aspects.of(team).add({ visit: (node) => node === team && catalog(team, 'late') });
    const inSchema = { catalogName: 'other', schemaName: 'files', name: 'files' };
    new Volume(team, 'external', { ...inSchema, volumeType: 'EXTERNAL' });
    new Volume(team, 'managed', { ...inSchema, volumeType: 'MANAGED' });
    protect(catalog(team, 'scratch'), { deletionProtection: false });
  });
  expect(found).toEqual({ team_late: true, team_managed: true, team_scratch: false });
});

test.each([0, 1])('an App covers later stacks, with %i before the call', (before) => {
  const stacks = synthApp((app) => {
    const add = (id: string) => withProviders((stack) => catalog(stack, 'main'))(new TerraformStack(app, id));
    if (before) add('early');
    protect(app);
    add('late');
  });
  expect(Object.values(stacks).map(protectionIn)).toEqual(Array(before + 1).fill({ main: true }));
});

describe('containers', () => {
  const ways: Record<string, (main: Catalog, sales: Schema, stack: TerraformStack) => object> = {
    references: (main, sales) => ({ catalog: main.name, schema: sales.name }),
    'an ID and the older target': (main, sales) => ({ catalog: main.id, target: sales.name }),
    'names in another letter case': () => ({ catalog: 'MAIN', schema: 'Sales' }),
    "the schema's own attributes": (_, sales) => ({ catalog: sales.catalogName, schema: 'sales' }),
    locals: (main, _, stack) => ({
      catalog: new TerraformLocal(stack, 'c', main.name).asString,
      schema: new TerraformLocal(stack, 's', 'sales').asString,
    }),
    'an ingestion target': () => ({
      ingestionDefinition: {
        objects: [{ schema: { sourceSchema: 'x', destinationCatalog: 'main', destinationSchema: 'sales' } }],
      },
    }),
  };

  test.each(Object.keys(ways))('a pipeline reaches its schema and catalog through %s', (way) => {
    const found = protectedBy((stack) => {
      const main = catalog(stack, 'main');
      const sales = new Schema(stack, 'sales', { catalogName: main.name, name: 'sales' });
      new Schema(stack, 'sibling', { catalogName: main.name, name: 'other' });
      new Schema(stack, 'namesake', { catalogName: catalog(stack, 'dev').name, name: 'sales' });
      protect(new Pipeline(stack, 'orders', ways[way](main, sales, stack)));
    });
    expect(found).toEqual({ main: true, sales: true, orders: true });
  });

  test('a container that forEach makes is found by a name in its list', () => {
    const found = protectedBy((stack) => {
      for (const names of [['main', 'dev'], ['test']]) {
        const forEach = TerraformIterator.fromList(names);
        new Catalog(stack, names.join('-'), { forEach, name: forEach.value });
      }
      protect(new Schema(stack, 'sales', { catalogName: 'main', name: 'sales' }));
    });
    expect(found).toEqual({ 'main-dev': true, sales: true });
  });

  const azure = (stack: TerraformStack) => {
    const group = new ResourceGroup(stack, 'group', { name: 'shop', location: 'westeurope' });
    const settings = { name: 'sql', resourceGroupName: group.name, location: 'westeurope', version: '12.0' };
    return new MssqlServer(stack, 'server', settings);
  };

  test.each([undefined, '/subscriptions/1/resourceGroups/shop/providers/Microsoft.Sql/servers/sql'])(
    'a database reaches its server and resource group; ID: %s',
    (serverId) => {
      const found = protectedBy((stack) => {
        const { id } = azure(stack);
        protect(new MssqlDatabase(stack, 'orders', { name: 'orders', serverId: serverId ?? id }));
      });
      expect(found).toEqual({ group: true, server: true, orders: true });
    },
  );

  test.each([
    [[false, false], false],
    [[false, true], true],
    [[true, false], true],
  ])('with contents %j, a container is protected: %s', (settings, expected) => {
    const found = protectedBy((stack) => {
      const { id: serverId } = azure(stack);
      settings.forEach((deletionProtection, at) =>
        protect(new MssqlDatabase(stack, `d${at}`, { name: `d${at}`, serverId }), { deletionProtection }),
      );
    });
    expect(found).toMatchObject({ group: expected, server: expected });
  });

  test('a container cannot be switched off around protected data', () => {
    const build = (stack: TerraformStack) => {
      const server = azure(stack);
      protect(server, { deletionProtection: false });
      protect(new MssqlDatabase(stack, 'orders', { name: 'orders', serverId: server.id }));
    };
    expect(() => protectedBy(build)).toThrow(
      'stack/server: deletionProtection is false, but deleting it would delete stack/orders',
    );
  });
});

test.each<[string, string, (stack: TerraformStack) => unknown]>([
  ['invalid-prop', 'protect: the scope is missing', () => protect(undefined as any)],
  ['unknown-prop', 'write movedFrom', (stack) => protect(catalog(stack, 'main'), { moveFrom: 'x' } as any)],
  ['invalid-prop', 'pass true or false', (stack) => protect(stack, { deletionProtection: 'false' as any })],
  ['invalid-prop', 'within its stack', (stack) => protect(stack, { movedFrom: 'old' })],
  ['invalid-prop', 'set it in one place', (stack) => [protect(stack), protect(stack, { deletionProtection: false })]],
  [
    'invalid-prop',
    'lifecycle.preventDestroy is false',
    (stack) => protect(catalog(stack, 'main', { lifecycle: { preventDestroy: false } })),
  ],
  [
    'conflict',
    'its deletion protection needs the address of stack/main_guard',
    (stack) => {
      protect(catalog(stack, 'main'));
      new TerraformResource(stack, 'main_guard', { terraformResourceType: 'terraform_data' });
    },
  ],
])('bad input is refused as %s: %s', (code, message, build) => {
  expect(() => protectedBy(build)).toThrow(ConstructError);
  expect(() => protectedBy(build)).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(message) }),
  );
});
