// A whole data team, once for dev and once for prod: loaders fill RAW, transformers build MART, and analysts read it.
import { AccountRole } from '@cdktf/provider-snowflake/lib/account-role';
import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { Warehouse } from '@cdktf/provider-snowflake/lib/warehouse';
import { App, TerraformStack } from 'cdktf';
import { Guardrails, useCurrentProviders } from 'cdktf-safe-defaults';
import { GovernedDatabase, GovernedSchema, Ownership, RoleGrant, WarehouseGrant } from 'cdktf-safe-defaults/snowflake';

const app = new App();
new Guardrails(app, { failOnWarnings: true });

for (const environment of ['dev', 'prod']) {
  const stack = new TerraformStack(app, environment);
  const named = (name: string): string => `${environment}_${name}`.toUpperCase();

  // Signs in with the SNOWFLAKE_* environment variables, as a role that has MANAGE GRANTS.
  new SnowflakeProvider(stack, 'snowflake');
  useCurrentProviders(stack);

  // Each role is below SYSADMIN, and has a warehouse of its own.
  const [loader, transformer, analyst] = ['loader', 'transformer', 'analyst'].map((id) => {
    const role = new AccountRole(stack, id, { name: named(id) });
    const warehouse = new Warehouse(stack, `${id}-warehouse`, {
      name: named(`${id}_wh`),
      warehouseSize: 'XSMALL',
      autoSuspend: 60,
      initiallySuspended: true,
    });
    new WarehouseGrant(stack, `${id}-queries`, { warehouse, roles: [role] });
    new RoleGrant(stack, `${id}-admins`, { role, toRoles: ['SYSADMIN'] });
    return role;
  });

  // Loaders make a schema for each source. Analysts see raw data only in dev.
  new GovernedDatabase(stack, 'raw', {
    name: named('raw'),
    access: { create: [loader], read: environment === 'dev' ? [transformer, analyst] : [transformer] },
  });

  const mart = new GovernedDatabase(stack, 'mart', { name: named('mart'), access: { read: [analyst] } });

  // With managed access, the owner of a table cannot hand it out.
  const sales = new GovernedSchema(stack, 'sales', {
    database: mart.name,
    name: 'SALES',
    withManagedAccess: 'true',
    owner: transformer,
  });
  new Ownership(stack, 'sales-tables', { owner: transformer, on: { future: 'TABLES', database: mart, schema: sales } });

  // Analysts read all of MART, and write to this one schema of it.
  new GovernedSchema(stack, 'forecasts', {
    database: mart.name,
    name: 'FORECASTS',
    access: { write: [analyst], create: [transformer] },
  });
}

app.synth();
