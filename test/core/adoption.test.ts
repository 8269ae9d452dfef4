import { AzurermProvider } from '@cdktf/provider-azurerm/lib/provider';
import { TerraformResource } from 'cdktf';
import { protect } from 'cdktf-safe-defaults';
import { ResilientSqlDatabase } from 'cdktf-safe-defaults/azure';
import { Construct } from 'constructs';
import { synthAzure } from '../azure/support';
import { resourceAddresses, synth } from '../support/synth';

/** A stack with a database at each path. */
const databasesAt = (paths: string[], props: object = {}) =>
  synth((stack) => {
    new AzurermProvider(stack, 'azurerm', { features: [{}] });
    for (const ids of paths.map((path) => path.split('/'))) {
      const scope = ids.slice(0, -1).reduce((parent, id) => new Construct(parent, id), stack as Construct);
      new ResilientSqlDatabase(scope, ids.at(-1)!, { name: 'orders', serverId: 'server', ...props });
    }
  });

test.each(['old', 'Team/old', 'A/Default/B/old', 'a.b/日本', './stack/old'])(
  'movedFrom %s moves every address that it had',
  (movedFrom) => {
    const ownAddresses = (json: any) =>
      resourceAddresses(json).filter((address) => !address.includes('.deletion_protection'));
    const after = databasesAt(['New/orders'], { movedFrom });
    const moves = after.moved.filter(({ from }: any) => !from.includes('['));
    expect(moves.map(({ from }: any) => from).sort()).toEqual(ownAddresses(databasesAt([movedFrom.replace('./', '')])));
    expect(moves.map(({ to }: any) => to).sort()).toEqual(ownAddresses(after));
  },
);

test.each([
  ['stack/old', "leave out the stack's ID"],
  ['azurerm_mssql_database.old', 'give the former path below the stack'],
  ['/old', 'give the former path below the stack'],
  ['orders', 'that is its present path'],
  ['', 'give the former path; "." is for a new parent'],
  ['.', 'give the former path; "." is for a new parent'],
])('movedFrom %s is refused', (movedFrom, fix) => {
  expect(() => databasesAt(['orders'], { movedFrom })).toThrow(`stack/orders: movedFrom is "${movedFrom}"; ${fix}`);
});

test.each([
  [['a.b', 'ab'], 'stack/a.b and stack/ab both have the address azurerm_mssql_database.ab; rename one'],
  [['1st'], 'stack/1st has the address "azurerm_mssql_database.1st", which Terraform rejects'],
])('the IDs %j give one message, not one for each helper resource', (paths, message) => {
  expect(() => databasesAt(paths)).toThrow(message);
  expect(() => databasesAt(paths)).not.toThrow('cooldown');
});

test('a misspelt prop is answered with the props that it resembles', () => {
  expect(() => databasesAt(['orders'], { deletionProtecton: false })).toThrow(
    /not a known prop; write deletionProtection$/,
  );
});

test('movedFrom "." moves what a new parent holds from directly below the stack', () => {
  const declare = (scope: Construct) => {
    new ResilientSqlDatabase(scope, 'orders', { name: 'orders', serverId: 'server' });
    new TerraformResource(new Construct(scope, 'Inner'), 'raw', { terraformResourceType: 'terraform_data' });
  };
  const own = (json: any) => resourceAddresses(json).filter((address) => !address.includes('.deletion_protection'));
  const after = synthAzure((stack) => {
    const team = new Construct(stack, 'Team');
    protect(team, { movedFrom: '.' });
    declare(team);
  });
  const moves = after.moved.filter(({ from }: any) => !from.includes('['));
  expect(moves.map(({ from }: any) => from).sort()).toEqual(own(synthAzure(declare)));
  expect(moves.map(({ to }: any) => to).sort()).toEqual(own(after));
});
