// What the real provider makes of a group is in test/terraform/azure/failover.ts.
import { MssqlDatabase } from '@cdktf/provider-azurerm/lib/mssql-database';
import { MssqlElasticpool } from '@cdktf/provider-azurerm/lib/mssql-elasticpool';
import { AzurermProvider } from '@cdktf/provider-azurerm/lib/provider';
import { TerraformOutput, TerraformStack } from 'cdktf';
import { SqlFailoverGroup, type ResilientSqlDatabase, type SqlFailoverGroupProps } from 'cdktf-safe-defaults/azure';
import { findings } from 'cdktf-safe-defaults/testing';
import { resourceAddresses, synthApp } from '../support/synth';
import { database, server, SERVER_ID, synthAzure, type Props } from './support';

type GroupProps = Partial<SqlFailoverGroupProps>;

const SECONDARY = 'failover_secondary_orders_11D0BDCC';
const WEEKLY = { longTermRetentionPolicy: { weeklyRetention: 'P4W' } };

function declare(
  stack: TerraformStack,
  primary: Props = {},
  props: (orders: ResilientSqlDatabase) => GroupProps = () => ({}),
) {
  const [west, north] = [server(stack, 'west'), server(stack, 'north', { location: 'northeurope' })];
  const orders = database(stack, { serverId: west.id, ...primary });
  return new SqlFailoverGroup(stack, 'failover', {
    name: 'shop',
    server: west,
    partner: north,
    databases: [orders],
    ...props(orders),
  });
}

function synthGroup(primary?: Props, props?: Parameters<typeof declare>[2]) {
  const json = synthAzure((stack) => declare(stack, primary, props));
  return {
    json,
    group: json.resource.azurerm_mssql_failover_group.failover,
    secondary: json.resource.azurerm_mssql_database[SECONDARY],
  };
}

const pool = (stack: TerraformStack, id: string, name = 'shared') =>
  new MssqlElasticpool(stack, id, { name, serverName: id } as any);

test("these addresses are in users' state, and follow neither the list's order nor a primary's construct ID", () => {
  const own = (json: any) => resourceAddresses(json).filter((address) => address.includes('.failover'));
  expect(own(synthGroup().json)).toEqual([
    `azurerm_mssql_database.${SECONDARY}`,
    'azurerm_mssql_failover_group.failover',
    'terraform_data.failover_guard',
    'terraform_data.failover_members',
    `terraform_data.${SECONDARY}_exists__if_dropped_restore_it_or_raise_generation`,
    `terraform_data.${SECONDARY}_generation`,
    `terraform_data.${SECONDARY}_guard`,
    `time_sleep.${SECONDARY}_cooldown`,
  ]);
  const listing = (...members: [id: string, name: string][]) =>
    own(
      synthAzure((stack) => {
        const databases = members.map(([id, name]) => database(stack, { name }, id));
        new SqlFailoverGroup(stack, 'failover', {
          name: 'shop',
          server: { id: SERVER_ID },
          partner: { id: `${SERVER_ID}2` },
          databases,
        });
      }),
    );
  expect(listing(['a', 'a.b'], ['b', 'ab'])).toEqual(listing(['c', 'ab'], ['d', 'a.b']));
});

test('the group is manual and waits for a protected secondary that is like its primary', () => {
  const { group, secondary } = synthGroup({
    ...WEEKLY,
    skuName: 'P1',
    maxSizeGb: 500,
    storageAccountType: 'Local',
    shortTermRetentionPolicy: { retentionDays: 9 },
  });
  expect(group).toMatchObject({
    databases: ['${azurerm_mssql_database.orders.id}'],
    read_write_endpoint_failover_policy: { mode: 'Manual' },
    depends_on: expect.arrayContaining([expect.stringContaining(SECONDARY)]),
    lifecycle: { prevent_destroy: true },
  });
  expect(secondary).toMatchObject({
    name: 'orders',
    server_id: '${azurerm_mssql_server.north.id}',
    create_mode: 'Secondary',
    sku_name: 'P1',
    storage_account_type: 'Local',
    long_term_retention_policy: { weekly_retention: 'P4W' },
    lifecycle: { prevent_destroy: true },
  });
  expect([
    secondary.max_size_gb,
    secondary.short_term_retention_policy,
    secondary.lifecycle.create_before_destroy,
  ]).toEqual([undefined, undefined, undefined]);
});

test('what a primary ignores, its secondary ignores too, but it follows the real SKU', () => {
  const { secondary } = synthGroup({
    ...WEEKLY,
    lifecycle: { ignoreChanges: ['sku_name', 'tags["a"]', 'long_term_retention_policy'] },
  });
  expect(secondary.sku_name).toBe('${azurerm_mssql_database.orders.sku_name}');
  expect(secondary.lifecycle.ignore_changes).toEqual(
    expect.arrayContaining(['tags["a"]', 'long_term_retention_policy']),
  );
  expect(secondary.lifecycle.ignore_changes).not.toContain('sku_name');
});

test('no rule finds anything in it', () => {
  for (const primary of [{}, WEEKLY, { skuName: 'GP_S_Gen5_2', autoPauseDelayInMinutes: -1 }]) {
    synthAzure((stack) => {
      declare(stack, primary);
      expect(findings(stack)).toEqual([]);
    });
  }
});

test("the listeners are in the server's domain, or in the public cloud's", () => {
  const hostsOf = (props?: Parameters<typeof declare>[2]) =>
    synthAzure((stack) => {
      const { readWriteHost, readOnlyHost } = declare(stack, {}, props);
      new TerraformOutput(stack, 'hosts', { value: [readWriteHost, readOnlyHost] });
    }).output.hosts.value;
  const name = '${azurerm_mssql_failover_group.failover.name}';
  expect(hostsOf()[1]).toContain(`${name}.secondary.\${replace(azurerm_mssql_server.west.fully_qualified_domain_name`);
  expect(hostsOf(() => ({ server: { id: '/servers/west' } }))).toEqual([
    `${name}.database.windows.net`,
    `${name}.secondary.database.windows.net`,
  ]);
});

test("a secondary has the group's provider and its primary's cooldown, unless its own props differ", () => {
  const { json, secondary } = synthGroup({ cooldownSeconds: 9 }, (orders) => ({
    provider: new AzurermProvider(TerraformStack.of(orders), 'other', { alias: 'other', features: [{}] }),
    databases: [{ database: orders, secondary: { skuName: 'S6', importId: '/servers/north/databases/orders' } }],
  }));
  expect([secondary.provider, secondary.sku_name]).toEqual(['azurerm.other', 'S6']);
  expect(json.resource.time_sleep[`${SECONDARY}_cooldown`].destroy_duration).toBe('9s');
  expect(json.import).toMatchObject([{ to: `azurerm_mssql_database.${SECONDARY}`, provider: 'azurerm.other' }]);
});

test('a pooled secondary waits for the pool of that name on the partner, which has to be there', () => {
  const pooled = (...partnerPools: string[]) =>
    synthAzure((stack) => {
      declare(stack, { skuName: 'ElasticPool', elasticPoolId: pool(stack, 'home').id });
      for (const name of partnerPools) pool(stack, `north_${name}`, name);
    }).resource.azurerm_mssql_database[SECONDARY];
  const { elastic_pool_id, depends_on } = pooled('shared', 'other');
  expect(elastic_pool_id).toBe(
    '${azurerm_mssql_server.north.id}/elasticPools/${basename(azurerm_mssql_elasticpool.home.id)}',
  );
  expect(depends_on.filter((entry: string) => entry.includes('pool'))).toEqual([
    'azurerm_mssql_elasticpool.north_shared',
  ]);
  expect(() => pooled('other')).toThrow('the partner needs a pool with the name of stack/home');
});

test('a serverless primary with long-term retention takes two steps', () => {
  const primary = { skuName: 'GP_S_Gen5_2', ...WEEKLY };
  expect(() => synthGroup(primary)).toThrow(/secondary: \{ longTermRetentionPolicy: \{\} \}.*importSecondaries/);
  const first = synthGroup(primary, (database) => ({
    databases: [{ database, secondary: { longTermRetentionPolicy: {} } }],
  }));
  expect(first.secondary.long_term_retention_policy).toBeUndefined();
  const second = synthGroup(primary, () => ({ importSecondaries: true }));
  expect(second.secondary).toMatchObject({
    auto_pause_delay_in_minutes: -1,
    long_term_retention_policy: { weekly_retention: 'P4W' },
  });
});

test('handOver lets go of the group and its secondaries', () => {
  const json = synthAzure((stack) => declare(stack, {}, () => ({ handOver: true })));
  expect(resourceAddresses(json).filter((address) => address.includes('.failover'))).toEqual([]);
  expect(json.removed.map(({ from }: any) => from)).toEqual(
    expect.arrayContaining(['azurerm_mssql_failover_group.failover', `azurerm_mssql_database.${SECONDARY}`]),
  );
  expect(JSON.stringify(json.provider.terraform)).toContain(`${SECONDARY}_is_protected`);
});

test('the primary may be raw, and in another stack', () => {
  const { standby } = synthApp((app) => {
    const [home, away] = ['live', 'standby'].map((id) => new TerraformStack(app, id));
    for (const stack of [home, away]) new AzurermProvider(stack, 'azurerm', { features: [{}] });
    const west = server(home, 'west');
    const orders = new MssqlDatabase(home, 'orders', { name: 'orders', serverId: west.id, skuName: 'S0' });
    const partner = server(away, 'north', { location: 'northeurope' });
    new SqlFailoverGroup(away, 'failover', { name: 'shop', server: west, partner, databases: [orders] });
  });
  const secondary = standby.resource.azurerm_mssql_database[SECONDARY];
  expect(secondary.creation_source_database_id).toMatch(/^\$\{data\.terraform_remote_state/);
  expect(JSON.stringify(secondary)).not.toMatch(/[ {"]azurerm_mssql_database\.orders/);
});

test.each<[string, Props, (orders: ResilientSqlDatabase) => any]>([
  [
    'partner.location is "West Europe"; the partner is in the region',
    {},
    () => ({ partner: { id: 'x', location: 'West Europe' } }),
  ],
  ['the partner is in the region', {}, () => ({ server: { id: '/servers/west' }, partner: { id: '/servers/WEST' } })],
  ['"orders" pauses when it is idle', { skuName: 'GP_S_Gen5_2' }, () => ({})],
  ['"orders" pauses when it is idle', { skuName: 'GP_S_Gen5_2', autoPauseDelayInMinutes: 60 }, () => ({})],
  ['"orders" is a data warehouse', { skuName: 'DW100c' }, () => ({})],
  [`"orders" is not on the group's server`, { serverId: SERVER_ID }, () => ({})],
  ['name is "Shop"', {}, () => ({ name: 'Shop' })],
  ['graceMinutes is missing', {}, () => ({ readWriteEndpointFailoverPolicy: { mode: 'Automatic' } })],
  ['graceMinutes is 60', {}, () => ({ readWriteEndpointFailoverPolicy: { mode: 'Manual', graceMinutes: 60 } })],
  ['partner is "id"; pass a server', {}, () => ({ partner: 'id' })],
  ['serverId is not a known prop; write server', {}, () => ({ serverId: 'id' })],
  ['databases is missing', {}, () => ({ databases: undefined })],
  ['databases[0] is a token; pass a ResilientSqlDatabase', {}, ({ id }) => ({ databases: [id] })],
  ['listed twice', {}, (orders) => ({ databases: [orders, orders.resource] })],
  ['secondary.name is set by the group', {}, (database) => ({ databases: [{ database, secondary: { name: 'x' } }] })],
])('%#: refuses with "%s"', (message, primary, props) => {
  expect(() => synthGroup(primary, props)).toThrow(/^stack\/failover: /);
  expect(() => synthGroup(primary, props)).toThrow(message);
});

test('a SKU that is set on the primary after the group read it is refused', () => {
  const build = (stack: TerraformStack) => {
    declare(stack);
    (stack.node.findChild('orders') as ResilientSqlDatabase).resource.skuName = 'P1';
  };
  expect(() => synthAzure(build)).toThrow('sku_name of stack/orders/Default was set after the group read it');
});

test.each<[string, Props, Props, object]>([
  [
    'a pool',
    { skuName: 'ElasticPool', elasticPoolId: `${SERVER_ID}/elasticPools/p` },
    { skuName: 'S1' },
    { sku_name: 'S1' },
  ],
  [
    'serverless',
    { skuName: 'GP_S_Gen5_2', minCapacity: 1, autoPauseDelayInMinutes: -1 },
    { skuName: 'GP_Gen5_2' },
    { sku_name: 'GP_Gen5_2' },
  ],
  [
    'no pool',
    { skuName: 'GP_S_Gen5_2', minCapacity: 1, autoPauseDelayInMinutes: -1 },
    { elasticPoolId: 'pool' },
    { sku_name: 'ElasticPool', elastic_pool_id: 'pool' },
  ],
  [
    'a larger serverless SKU',
    { skuName: 'GP_S_Gen5_2', minCapacity: 1, autoPauseDelayInMinutes: -1 },
    { skuName: 'GP_S_Gen5_4' },
    { sku_name: 'GP_S_Gen5_4', min_capacity: 1 },
  ],
  [
    'a licence',
    { skuName: 'GP_Gen5_2', licenseType: 'BasePrice' },
    { skuName: 'GP_S_Gen5_2' },
    { sku_name: 'GP_S_Gen5_2', min_capacity: 0.5 },
  ],
])('a secondary with compute of its own gets only what fits it: %s', (_, primary, own, expected) => {
  const { secondary } = synthGroup(primary, (database) => ({ databases: [{ database, secondary: own }] }));
  const { sku_name, elastic_pool_id, min_capacity } = secondary;
  expect({ sku_name, elastic_pool_id, min_capacity }).toEqual(expected);
});

test("an error keeps a database's name as it is, and shows no token's encoding", () => {
  const elsewhere = () => synthGroup({ name: 'sales_eu', serverId: '/servers/east' });
  expect(elsewhere).toThrow(`databases is [ '<a token>' ]; the database "sales_eu" is not on the group's server`);
});
