import { Cases, guarded, PROTECTED, stackOf } from '../support';

const ADDRESS = 'azurerm_mssql_database.db';
const database = (settings: object, others = {}, rest = {}) =>
  stackOf({ [ADDRESS]: { name: 'orders', server_id: '${azurerm_mssql_server.s.id}', ...settings }, ...others }, rest);
const pooled = (enclave_type: string) =>
  database(
    { sku_name: 'ElasticPool', elastic_pool_id: '${azurerm_mssql_elasticpool.p.id}', enclave_type },
    { 'azurerm_mssql_elasticpool.p': { enclave_type: 'VBS' } },
  );

const ENTRA = {
  azuread_administrator: { login_username: 'admins', object_id: 'x', azuread_authentication_only: true },
};
const KEY = 'https://shop.vault.azure.net/keys/sql/1';
const server = (settings: object, others = {}) =>
  stackOf({ 'azurerm_mssql_server.s': { name: 'shop', ...ENTRA, ...settings }, ...others });
const encrypted = (settings: object, encryption = {}) =>
  server(settings, {
    'azurerm_mssql_server_transparent_data_encryption.e': {
      server_id: '${azurerm_mssql_server.s.id}',
      key_vault_key_id: KEY,
      ...encryption,
    },
  });
const STANDARD = { name: 'StandardPool', tier: 'Standard', capacity: 50 };
const BASIC = { name: 'BasicPool', tier: 'Basic', capacity: 100 };
const VCORE = { name: 'GP_Gen5', tier: 'GeneralPurpose', family: 'Gen5', capacity: 4 };
const pool = (sku: object, max_size_gb: unknown, limits = {}) =>
  stackOf({
    'azurerm_mssql_elasticpool.p': {
      sku,
      max_size_gb,
      per_database_settings: { min_capacity: 0, max_capacity: 2, ...limits },
    },
  });
const firewall = (start_ip_address: string, end_ip_address: string) =>
  stackOf({ 'azurerm_mssql_firewall_rule.r': { start_ip_address, end_ip_address } });

const WAITS = { depends_on: ['azurerm_mssql_database.replica'] };
const weekly = (weekly_retention: string) => ({ long_term_retention_policy: { weekly_retention } });

/** A database in a group. With `secondary: null` the code declares none. */
const replicated = ({
  group = {},
  primary = {},
  secondary = {} as object | null,
  location = 'northeurope',
  others = {},
}) =>
  database(primary, {
    'azurerm_mssql_server.s': { name: 'west', location: 'westeurope', ...ENTRA },
    'azurerm_mssql_server.partner': { name: 'north', location, ...ENTRA },
    'azurerm_mssql_failover_group.g': {
      name: 'shop',
      server_id: '${azurerm_mssql_server.s.id}',
      partner_server: [{ id: '${azurerm_mssql_server.partner.id}' }],
      databases: [`\${${ADDRESS}.id}`],
      read_write_endpoint_failover_policy: { mode: 'Manual' },
      ...group,
    },
    ...(secondary && {
      'azurerm_mssql_database.replica': {
        name: 'orders',
        server_id: '${azurerm_mssql_server.partner.id}',
        create_mode: 'Secondary',
        creation_source_database_id: `\${${ADDRESS}.id}`,
        ...secondary,
      },
    }),
    ...others,
  });
const SERVERLESS = { sku_name: 'GP_S_Gen5_2', min_capacity: 0.5 };

export const AZURE_SQL: Record<string, Cases> = {
  'azure-sql-rejected-setting': {
    fails: {
      'A#32873: serverless without a minimum': [database({ sku_name: 'GP_S_Gen5_2' }), /min_capacity.*0\.5/],
      'a SKU in a local': [
        database({ sku_name: '${local.sku}', zone_redundant: true }, {}, { locals: { sku: 'Basic' } }),
        /zone_redundant/,
      ],
      "an enclave other than the pool's": [pooled('Default'), /enclave_type.*VBS/],
      'a server without a way to sign in': [
        server({ azuread_administrator: undefined, administrator_login: 'a' }),
        /way to sign in/,
      ],
      'a key without its version': [
        server({ transparent_data_encryption_key_vault_key_id: KEY.slice(0, -2) }),
        /Add the version/,
      ],
      'A#14224: a Basic pool of a round size': [pool(BASIC, 10), /max_size_gb.*Use 9\.765625\./],
      'a pool without a size': [pool(STANDARD, undefined), /needs a size.*50, 100, .* 500\./],
      'a pool too large for its vCores': [pool(VCORE, 1024), /5 to 756/],
      'a capacity that the pool lacks': [pool({ ...STANDARD, capacity: 75 }, 50), /sku\.capacity.*50, 100/],
      "another SKU's tier": [pool({ ...VCORE, tier: 'Premium' }, 50), /sku\.tier.*GeneralPurpose/],
      'a family on a DTU pool': [pool({ ...STANDARD, family: 'Gen5' }, 50), /sku\.family.*Leave it out/],
      'a database limit above the pool': [pool(VCORE, 50, { max_capacity: 6 }), /max_capacity.*4 or less/],
      'a minimum above the maximum': [pool(VCORE, 50, { min_capacity: 3 }), /min_capacity.*2 or less/],
      'a fraction of a DTU': [pool(STANDARD, 50, { min_capacity: 0.5 }), /whole/],
      'a partner in the same region': [replicated({ location: 'West Europe' }), /another region/],
      'a group with a database that pauses': [replicated({ primary: SERVERLESS, secondary: null }), /"orders" pauses/],
      'an automatic failover without grace': [
        replicated({ group: { read_write_endpoint_failover_policy: { mode: 'Automatic' } } }),
        /60 or more/,
      ],
      'A#29681: long-term retention on a serverless secondary': [
        replicated({ secondary: { ...SERVERLESS, auto_pause_delay_in_minutes: -1, ...weekly('P1W') } }),
        /without the policy/,
      ],
    },
    passes: {
      'a SKU in a variable': database({ sku_name: '${var.sku}', zone_redundant: true }),
      'an imported serverless database without a minimum': database(
        { sku_name: 'GP_S_Gen5_2' },
        {},
        { import: [{ to: ADDRESS, id: 'x' }] },
      ),
      "the pool's enclave": pooled('VBS'),
      'a server with a login and a password': server({
        azuread_administrator: undefined,
        administrator_login: 'a',
        administrator_login_password: '${var.p}',
      }),
      "a Basic pool's one size": pool(BASIC, 9.765625),
      'a pool whose size is a variable': pool(STANDARD, '${var.size}'),
      'a pool of a newer capacity': pool({ ...VCORE, capacity: 256 }, 8192),
      'a Hyperscale pool': pool({ name: 'HS_PRMS', tier: 'Hyperscale', family: 'PRMS', capacity: 4 }, undefined),
      'a group with a database that never pauses': replicated({
        primary: { ...SERVERLESS, auto_pause_delay_in_minutes: -1 },
      }),
    },
  },
  'azure-sql-provider-crash': {
    fails: {
      'retention on a warehouse, as a list': [
        database({ sku_name: 'DW100c', short_term_retention_policy: [{ retention_days: 7 }] }),
        /crashes/,
      ],
    },
    passes: {
      'retention elsewhere': database({ sku_name: 'S0', short_term_retention_policy: { retention_days: 7 } }),
      'a dynamic block': database({ sku_name: 'DW100c', dynamic: { short_term_retention_policy: { for_each: [] } } }),
    },
  },
  'azure-sql-perpetual-diff': {
    fails: {
      'A#24305: geo backup off': [database({ sku_name: 'S0', geo_backup_enabled: false }), /storage_account_type/],
      'a key that another resource sets': [encrypted({}), /encryption resource/],
      'a key that another resource rotates': [
        encrypted({ transparent_data_encryption_key_vault_key_id: KEY }, { auto_rotation_enabled: true }),
        /rotates/,
      ],
    },
    passes: {
      'the same key on both': encrypted({ transparent_data_encryption_key_vault_key_id: KEY }),
      'an ignored key': encrypted({ lifecycle: { ignore_changes: ['transparent_data_encryption_key_vault_key_id'] } }),
      'on a warehouse': database({ sku_name: 'DW100c', geo_backup_enabled: false }),
      'an ignored diff': database({ sku_name: 'S0', geo_backup_enabled: false, lifecycle: { ignore_changes: 'all' } }),
    },
  },
  'azure-sql-ineffective-setting': {
    fails: {
      'immutable backups': [
        database({ long_term_retention_policy: { weekly_retention: 'P4W', immutable_backups_enabled: true } }),
        /not immutable/,
      ],
    },
    passes: { 'plain backups': database({ long_term_retention_policy: { weekly_retention: 'P4W' } }) },
  },
  'azure-sql-unprotected-data': {
    fails: {
      'a bare database': [database({}), /protect\(resource\).*ResilientSqlDatabase/],
      prevent_destroy: [database(PROTECTED), /also removes prevent_destroy/],
      'a server': [stackOf({ 'azurerm_mssql_server.s': {} }), /its databases/],
    },
    passes: {
      protect: stackOf(guarded(ADDRESS, {})),
      'deletionProtection: false': stackOf(guarded(ADDRESS, {}, false)),
    },
  },
  'azure-sql-weak-tls': {
    fails: {
      '1.1': [server({ minimum_tls_version: '1.1' }), /"1\.2"/],
      Disabled: [server({ minimum_tls_version: 'Disabled' }), /below 1\.2/],
    },
    passes: { 'the default': server({}), 'a variable': server({ minimum_tls_version: '${var.tls}' }) },
  },
  'azure-sql-open-firewall': {
    fails: {
      'every address': [firewall('0.0.0.0', '255.255.255.255'), /internet/],
      'half of them': [firewall('128.0.0.0', '255.255.255.254'), /internet/],
      'all of Azure': [firewall('0.0.0.0', '0.0.0.0'), /other customers/],
    },
    passes: { 'one network': firewall('10.0.0.0', '10.255.255.255'), 'a variable': firewall('0.0.0.0', '${var.end}') },
  },
  'azure-sql-unmanaged-secondary': {
    fails: {
      'no secondary in the code': [replicated({ secondary: null }), /secondary of stack\/db outside the state/],
    },
    passes: {
      'a declared one': replicated({}),
      'one whose source was removed': replicated({
        secondary: { create_mode: undefined, creation_source_database_id: undefined },
      }),
      'one that cannot be traced': replicated({
        secondary: { name: '${var.name}', creation_source_database_id: '${var.id}' },
      }),
      'a module that may hold it': replicated({
        secondary: null,
        others: { 'module.replicas': { source: './replicas' } },
      }),
    },
  },
  'azure-sql-group-before-secondary': {
    fails: { 'A#16336': [replicated({}), /does not wait for stack\/replica/] },
    passes: {
      depends_on: replicated({ group: WAITS }),
      'through another resource': replicated({
        group: { depends_on: ['time_sleep.s'] },
        others: { 'time_sleep.s': WAITS },
      }),
    },
  },
  'azure-sql-secondary-retention': {
    fails: {
      none: [replicated({ primary: weekly('P4W') }), /weekly_retention is missing/],
      shorter: [replicated({ primary: weekly('P4W'), secondary: weekly('P1W') }), /shorter than on stack\/db/],
    },
    passes: {
      'the same in other units': replicated({ primary: weekly('P4W'), secondary: weekly('P28D') }),
      'a variable': replicated({ primary: weekly('P4W'), secondary: weekly('${var.period}') }),
      'none on either': replicated({}),
    },
  },
  'azure-sql-no-cooldown': {
    fails: { 'A#25621: only longer timeouts': [database({ timeouts: { create: '3h' } }), /404/] },
    passes: {
      'it cannot be replaced': database(PROTECTED),
      'a sleep': database({ depends_on: ['time_sleep.wait'] }, { 'time_sleep.wait': { destroy_duration: '5m' } }),
      'a new name each time': database({ lifecycle: { ignore_changes: ['name'] } }),
    },
  },
};
