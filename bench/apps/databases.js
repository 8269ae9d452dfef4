const { stack, synthesize, times } = require('./frame');

const BINDING = '@cdktf/provider-azurerm';
const load = (namespace, module) =>
  process.argv[3] === 'root' ? require(BINDING)[namespace] : require(`${BINDING}/lib/${module}`);
const { AzurermProvider } = load('provider', 'provider');
const { MssqlServer } = load('mssqlServer', 'mssql-server');
const { MssqlDatabase } = load('mssqlDatabase', 'mssql-database');

new AzurermProvider(stack, 'azurerm', { features: [{}] });
const server = new MssqlServer(stack, 'server', {
  name: 'bench-sql',
  resourceGroupName: 'bench',
  location: 'westeurope',
  version: '12.0',
  azureadAdministrator: {
    loginUsername: 'sql-admins',
    objectId: '00000000-0000-0000-0000-000000000000',
    azureadAuthenticationOnly: true,
  },
});

const settings = (i) => ({
  name: `db-${i}`,
  serverId: server.id,
  skuName: 'GP_S_Gen5_2',
  maxSizeGb: 32,
  minCapacity: 0.5,
  autoPauseDelayInMinutes: -1,
  zoneRedundant: false,
  storageAccountType: 'Geo',
  shortTermRetentionPolicy: { retentionDays: 14, backupIntervalInHours: 12 },
  longTermRetentionPolicy: { weeklyRetention: 'P4W', monthlyRetention: 'P12M', yearlyRetention: 'PT0S', weekOfYear: 1 },
  tags: { team: 'data', env: 'prod' },
});

function bare() {
  times((i) => new MssqlDatabase(stack, `d${i}`, { ...settings(i), lifecycle: { preventDestroy: true } }));
}

function ours(props) {
  // Without it, the construct warns of a bug in the pinned provider.
  stack.addOverride('terraform.required_providers.azurerm.version', '4.74.0');
  const { ResilientSqlDatabase } = require('cdktf-safe-defaults/azure');
  times((i) => new ResilientSqlDatabase(stack, `d${i}`, { ...settings(i), ...props }));
}

synthesize({ bare, root: bare, ours, withoutCooldown: () => ours({ cooldownSeconds: 0 }) });
