import { AccountRole } from '@cdktf/provider-snowflake/lib/account-role';
import { Database } from '@cdktf/provider-snowflake/lib/database';
import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { Schema } from '@cdktf/provider-snowflake/lib/schema';
import { TerraformStack, TerraformVariable } from 'cdktf';
import { PrivilegeGrant, WarehouseGrant } from 'cdktf-safe-defaults/snowflake';
import { Construct } from 'constructs';
import { synthApp } from '../support/synth';
import { grantsIn, grantsOf, synthSnowflake } from './support';

const grantTo = (scope: Construct, role: any) => new WarehouseGrant(scope, 'grant', { warehouse: 'W', roles: [role] });
const stackIn = (app: Construct, id: string) => {
  const stack = new TerraformStack(app, id);
  new SnowflakeProvider(stack, 'snowflake');
  return stack;
};

test.each<[string, (role: AccountRole) => unknown]>([
  ['its name', () => 'A'],
  ['its quoted name', () => '"A"'],
  ['an object with its name', () => ({ name: 'A' })],
  ['the resource', (role) => role],
  ['its name attribute', (role) => role.name],
  ['its qualified name attribute', (role) => role.fullyQualifiedName],
])('a role named by %s has the same address, wherever it is declared, and the grant waits for it', (_, name) => {
  for (const nested of [false, true]) {
    let address = '';
    const grants = grantsOf((stack) => {
      const role = new AccountRole(nested ? new Construct(stack, 'Team') : stack, 'role', { name: 'A' });
      grantTo(new Construct(stack, 'Other'), name(role));
      address = `snowflake_account_role.${role.friendlyUniqueId}`;
    });
    expect(Object.keys(grants)).toEqual(['A-warehouse-W']);
    expect(JSON.stringify(grants)).toContain(address);
  }
});

test('a role with an overridden logical ID is found, and another can still be overridden afterwards', () => {
  const json = synthSnowflake((stack) => {
    const team = new Construct(stack, 'Team');
    const [first, second, later] = ['A', 'B', 'C'].map((name) => new AccountRole(team, name, { name }));
    new WarehouseGrant(stack, 'one', { warehouse: 'W', roles: [first.name, later] });
    later.overrideLogicalId('kept');
    second.overrideLogicalId('legacy');
    new WarehouseGrant(stack, 'two', { warehouse: 'W', roles: [second.name] });
  });
  expect(Object.keys(grantsIn(json))).toEqual(['A-warehouse-W', 'B-warehouse-W', 'C-warehouse-W']);
  expect(grantsIn(json)['C-warehouse-W'].account_role_name).toBe('${snowflake_account_role.kept.fully_qualified_name}');
});

test("a name from a variable gives an address that depends on neither a token's counter nor the role's construct", () => {
  const addressWith = (id?: string) =>
    Object.keys(
      grantsOf((stack) => {
        const name = `${new TerraformVariable(stack, 'env', { type: 'string' }).stringValue}_LOADER`;
        grantTo(stack, id ? new AccountRole(stack, id, { name }) : name);
      }),
    );
  expect(addressWith()).toEqual([expect.stringMatching(/^_var_env__LOADER-\w{10}-warehouse-W$/)]);
  expect(addressWith('one')).toEqual(addressWith());
  expect(addressWith('two')).toEqual(addressWith());
});

test('text that looks like an expression is not that expression', () => {
  const grants = grantsOf((stack) => {
    const roles = ['${var.role}', new TerraformVariable(stack, 'role', { type: 'string' }).stringValue];
    new WarehouseGrant(stack, 'grant', { warehouse: 'W', roles });
  });
  expect(
    Object.values(grants)
      .map((grant) => grant.account_role_name)
      .sort(),
  ).toEqual(['"${"$"}{var.role}"', '"${var.role}"']);
});

test("a token from another stack means that stack's role, though this stack has one at the same address", () => {
  const { user } = synthApp((app) => {
    const foreign = new AccountRole(stackIn(app, 'owner'), 'role', { name: 'FOREIGN' });
    const stack = stackIn(app, 'user');
    const local = new AccountRole(stack, 'role', { name: 'LOCAL' });
    new WarehouseGrant(stack, 'grant', { warehouse: 'W', roles: [foreign.name, local.name] });
  });
  expect(grantsIn(user)['FOREIGN-warehouse-W'].account_role_name).toMatch(/^\$\{data\.terraform_remote_state\./);
  expect(grantsIn(user)['LOCAL-warehouse-W'].account_role_name).toBe(
    '${snowflake_account_role.role.fully_qualified_name}',
  );
});

test('tokens from two other stacks that share an address stay apart, also inside a raw resource', () => {
  const { user } = synthApp((app) => {
    const databases = ['DEV', 'PROD'].map((name) => new Database(stackIn(app, name), 'database', { name }));
    const stack = stackIn(app, 'user');
    for (const [index, { name }] of databases.entries()) {
      new Schema(stack, `schema${index}`, { database: name, name: 'S' });
      new PrivilegeGrant(stack, `grant${index}`, {
        roles: ['A'],
        privileges: ['USAGE'],
        on: { database: name, schema: 'S' },
      });
    }
  });
  expect(Object.entries(grantsIn(user)).map(([id, { depends_on }]) => [id, depends_on])).toEqual([
    ['A-schema-DEV-S', ['snowflake_schema.schema0']],
    ['A-schema-PROD-S', ['snowflake_schema.schema1']],
  ]);
});

test("a schema's database is traced through its tokens, and must be the one named", () => {
  const grantOn = (database: (schema: Schema) => string) => (stack: Construct) => {
    const schema = new Schema(stack, 'sales', {
      database: new Database(stack, 'db', { name: 'RAW' }).name,
      name: 'SALES',
    });
    new PrivilegeGrant(stack, 'grant', {
      roles: ['A'],
      privileges: ['USAGE'],
      on: { database: database(schema), schema },
    });
  };
  expect(Object.keys(grantsOf(grantOn(() => 'RAW')))).toEqual(['A-schema-RAW-SALES']);
  expect(Object.keys(grantsOf(grantOn((schema) => schema.database)))).toEqual(['A-schema-RAW-SALES']);
  expect(() => grantsOf(grantOn(() => 'MART'))).toThrow('on.schema is "RAW.SALES"; it is not in "MART"');
});

test('a resource with count names no one role', () => {
  expect(() => grantsOf((stack) => grantTo(stack, new AccountRole(stack, 'r', { name: 'A', count: 2 })))).toThrow(
    'it has count or forEach',
  );
});
