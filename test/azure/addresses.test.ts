// These addresses are in users' state. Changing one destroys something, or needs a `moved` block.
import { Construct } from 'constructs';
import { resourceAddresses } from '../support/synth';
import { database, EXISTS, synthAzure, synthOrders } from './support';

const ownAddresses = (json: any) =>
  resourceAddresses(json).filter((address) => !address.includes('.deletion_protection'));

test('directly under the stack', () => {
  expect(ownAddresses(synthOrders().json)).toEqual([
    'azurerm_mssql_database.orders',
    `terraform_data.orders_${EXISTS}`,
    'terraform_data.orders_generation',
    'terraform_data.orders_guard',
    'time_sleep.orders_cooldown',
  ]);
});

test('inside another construct', () => {
  expect(ownAddresses(synthAzure((stack) => database(new Construct(stack, 'Team'), {}, 'Db')))).toEqual([
    'azurerm_mssql_database.Team_Db_EE72930A',
    `terraform_data.Team_Db_EE72930A_${EXISTS}`,
    'terraform_data.Team_Db_EE72930A_generation',
    'terraform_data.Team_Db_EE72930A_guard',
    'time_sleep.Team_Db_EE72930A_cooldown',
  ]);
});

test('without a cooldown', () => {
  expect(ownAddresses(synthOrders({ cooldownSeconds: 0 }).json)).toEqual([
    'azurerm_mssql_database.orders',
    `terraform_data.orders_${EXISTS}`,
    'terraform_data.orders_generation',
    'terraform_data.orders_guard',
  ]);
});

test('without protection', () => {
  const [on, off] = [true, false].map((deletionProtection) => ownAddresses(synthOrders({ deletionProtection }).json));
  expect(off).toEqual(
    [
      ...on,
      'terraform_data.orders_replaced',
      'terraform_data.orders_waited',
      'terraform_data.sql_databases_delete_before_create',
    ].sort(),
  );
});

test('no other prop moves anything', () => {
  const { json } = synthOrders({ name: 'other', skuName: 'HS_Gen5_2', generation: 7, cooldownSeconds: 9 });
  expect(resourceAddresses(json)).toEqual(resourceAddresses(synthOrders().json));
});

test('overrideLogicalId on the database carries the others and every reference along', () => {
  const json = synthAzure((stack) => database(stack, { name: 'db' }).resource.overrideLogicalId('legacy'));
  expect(ownAddresses(json)).toEqual(ownAddresses(synthOrders().json).map((at) => at.replace('orders', 'legacy')));
  expect(JSON.stringify(json)).not.toMatch(/\.orders/);
});
