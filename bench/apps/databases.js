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

const ORIGIN = [
  'create_mode',
  'creation_source_database_id',
  'recover_database_id',
  'recovery_point_id',
  'restore_dropped_database_id',
  'restore_long_term_retention_backup_id',
  'restore_point_in_time',
];

synthesize({
  bare,
  root: bare,
  ours() {
    const { ResilientSqlDatabase } = require('cdktf-safe-defaults/azure');
    times((i) => new ResilientSqlDatabase(stack, `d${i}`, settings(i)));
  },
  hand() {
    const { addressOf, guard, latch, plain } = require('./by-hand');
    const record = (id, subject, lifecycle) => {
      const attributes = { input: { at: '${plantimestamp()}' }, triggers_replace: subject.getStringAttribute('id') };
      return plain(stack, 'terraform_data', id, attributes, { lifecycle: { ignoreChanges: ['input'], ...lifecycle } });
    };
    const databases = times((i) => {
      const config = settings(i);
      const generation = plain(stack, 'terraform_data', `d${i}_generation`, { triggers_replace: 0 });
      const cooldown = plain(stack, 'time_sleep', `d${i}_cooldown`, {
        destroy_duration: '300s',
        triggers: {
          generation: generation.getStringAttribute('id'),
          name: config.name,
          server_id: server.id,
          hyperscale: false,
        },
      });
      const database = new MssqlDatabase(stack, `d${i}`, {
        ...config,
        tags: { ...config.tags, 'deletion-protection': 'true' },
        timeouts: { create: '3h', update: '3h', read: '15m', delete: '0s' },
        dependsOn: [cooldown],
        lifecycle: { preventDestroy: true, ignoreChanges: ORIGIN, replaceTriggeredBy: [`${addressOf(generation)}.id`] },
      });
      const condition = `\${timecmp(${addressOf(record(`d${i}_born`, database))}.input.at, self.input.at) <= 0}`;
      const errorMessage = `This plan skips the cooldown; apply with -replace=${addressOf(generation)}.`;
      latch(stack, `d${i}`, record(`d${i}_check`, cooldown, { postcondition: [{ condition, errorMessage }] }));
      return database;
    });
    guard(stack, databases);
  },
});
