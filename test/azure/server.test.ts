// What the real provider makes of a server is in test/terraform/azure/server.ts.
import { MssqlServer } from '@cdktf/provider-azurerm/lib/mssql-server';
import { MssqlServerTransparentDataEncryption } from '@cdktf/provider-azurerm/lib/mssql-server-transparent-data-encryption';
import { AzurermProvider } from '@cdktf/provider-azurerm/lib/provider';
import { TerraformOutput, TerraformStack, Testing } from 'cdktf';
import { ConstructError } from 'cdktf-safe-defaults';
import { ResilientSqlServer } from 'cdktf-safe-defaults/azure';
import { Construct } from 'constructs';
import { resourceAddresses } from '../support/synth';
import { ADMIN, database, server, SERVER_ID, synthAzure, type ServerProps } from './support';

const KEY = 'https://shop.vault.azure.net/keys/sql/1';
const SQL = { azureadAdministrator: undefined, administratorLogin: 'sqladmin', administratorLoginPassword: 'a-Secret' };
const jsonOf = (props: ServerProps = {}) => synthAzure((stack) => server(stack, 'sql', props));
const serverOf = (props?: ServerProps) => jsonOf(props).resource.azurerm_mssql_server.sql;

test("these addresses are in users' state", () => {
  for (const props of [{}, SQL]) {
    expect(resourceAddresses(jsonOf(props))).toEqual([
      'azurerm_mssql_server.sql',
      'terraform_data.sql_guard',
      'terraform_data.sql_sign_in',
    ]);
  }
});

test('a new server is protected, closed and Entra-only, and the defaults count at creation alone', () => {
  const { lifecycle, ...settings } = serverOf();
  expect(settings).toMatchObject({
    version: '12.0',
    public_network_access_enabled: false,
    azuread_administrator: { login_username: 'admins', azuread_authentication_only: true },
  });
  expect(lifecycle.prevent_destroy).toBe(true);
  const defaults = ['version', 'public_network_access_enabled', 'azuread_administrator[0].azuread_authentication_only'];
  expect(lifecycle.ignore_changes).toEqual(expect.arrayContaining(defaults));

  const declared = serverOf({
    version: '12.0',
    publicNetworkAccessEnabled: true,
    azureadAdministrator: { ...ADMIN, azureadAuthenticationOnly: false },
  });
  expect(declared.lifecycle.ignore_changes.filter((name: string) => defaults.includes(name))).toEqual([]);
  expect(
    serverOf({ ...SQL, azureadAdministrator: ADMIN }).azuread_administrator.azuread_authentication_only,
  ).toBeUndefined();
});

test('it is a one-line swap, which changes no prop', () => {
  const config = Object.freeze({
    name: 'shop',
    resourceGroupName: 'rg',
    location: 'westeurope',
    version: '12.0',
    connectionPolicy: 'Redirect',
    azureadAdministrator: Object.freeze({ ...ADMIN, azureadAuthenticationOnly: true }),
    tags: { costCenter: '7' },
  });
  const [before, after] = [MssqlServer, ResilientSqlServer].map((Class) =>
    synthAzure((stack) => {
      const { id, name, location, fullyQualifiedDomainName } = new Class(new Construct(stack, 'Team'), 'sql', config);
      new TerraformOutput(stack, 'used', { value: [id, name, location, fullyQualifiedDomainName] });
    }),
  );
  const [[logicalId, { '//': _, ...declared }]] = Object.entries<any>(before.resource.azurerm_mssql_server);
  expect(after.resource.azurerm_mssql_server[logicalId]).toMatchObject(declared);
  expect(after.output).toEqual(before.output);
});

test('a write-only password with its version passes as it is', () => {
  const props = {
    ...SQL,
    administratorLoginPassword: undefined,
    administratorLoginPasswordWo: '${var.p}',
    administratorLoginPasswordWoVersion: 2,
  };
  expect(serverOf(props)).toMatchObject({
    administrator_login_password_wo: '${var.p}',
    administrator_login_password_wo_version: 2,
  });
});

test('provider reaches the server and its import, and a database can wait for it', () => {
  const json = synthAzure((stack) => {
    const provider = new AzurermProvider(stack, 'west', { alias: 'west', features: [{}] });
    database(stack, { dependsOn: [server(stack, 'srv', { provider, importId: SERVER_ID })] });
  });
  expect([json.resource.azurerm_mssql_server.srv.provider, json.import[0].provider]).toEqual([
    'azurerm.west',
    'azurerm.west',
  ]);
  expect(json.resource.azurerm_mssql_database.orders.depends_on).toContain('azurerm_mssql_server.srv');
});

test('its protection cannot be off under a protected database', () => {
  const build = (stack: TerraformStack) =>
    database(stack, { serverId: server(stack, 'sql', { deletionProtection: false }).id });
  expect(() => synthAzure(build)).toThrow(/deleting it would delete stack\/orders/);
});

test.each<[any, string]>([
  [{ name: 'Shop' }, 'name is "Shop"; the provider rejects that name'],
  [{ location: undefined }, 'location is missing'],
  [{ azureadAdministrator: undefined }, 'azureadAdministrator is missing; the provider requires a way to sign in'],
  [{ ...SQL, administratorLoginPassword: undefined }, 'azureadAdministrator is missing'],
  [{ ...SQL, administratorLoginPassword: ['a-Secret'] }, 'administratorLoginPassword is empty or not a string'],
  [
    { ...SQL, administratorLoginPasswordWo: 'b-Secret' },
    'administratorLoginPassword and administratorLoginPasswordWo are both set',
  ],
  [
    { ...SQL, administratorLoginPassword: undefined, administratorLoginPasswordWo: 'a-Secret' },
    'administratorLoginPasswordWoVersion is missing',
  ],
  [{ ...SQL, administratorLoginPasswordWoVersion: 1 }, 'administratorLoginPasswordWoVersion is 1'],
  [{ administratorPassword: 'a-Secret' }, 'administratorPassword is not a known prop'],
  [{ minimumTlsVersion: '1.0' }, 'minimumTlsVersion is "1.0"; that allows TLS below 1.2'],
  [{ transparentDataEncryptionKeyVaultKeyId: KEY.slice(0, -2) }, 'transparentDataEncryptionKeyVaultKeyId is "https'],
  [{ identity: { type: 'UserAssigned', identityIds: ['a'] } }, 'primaryUserAssignedIdentityId is missing'],
  [{ importId: SERVER_ID }, 'importId is'],
  [{ count: 2 }, 'count cannot work here'],
])('%#: bad input is refused with the path and the fix, and without the password', (props, message) => {
  const build = () => server(new TerraformStack(Testing.app(), 'stack'), 'sql', props);
  expect(build).toThrow(ConstructError);
  expect(build).toThrow(`stack/sql: ${message}`);
  expect(build).not.toThrow('Secret');
});

test('a key that the encryption resource rotates is refused, and is left alone if the server does not declare it', () => {
  const rotated = (props: ServerProps) =>
    synthAzure((stack) => {
      const serverId = server(stack, 'sql', props).id;
      new MssqlServerTransparentDataEncryption(stack, 'key', {
        serverId,
        keyVaultKeyId: KEY,
        autoRotationEnabled: true,
      });
    });
  expect(() => rotated({ transparentDataEncryptionKeyVaultKeyId: KEY })).toThrow(/stack\/sql: .*rotates the key too/);
  expect(rotated({}).resource.azurerm_mssql_server.sql.lifecycle.ignore_changes).toContain(
    'transparent_data_encryption_key_vault_key_id',
  );
});
