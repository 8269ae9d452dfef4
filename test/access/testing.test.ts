import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { TerraformStack, TerraformVariable, Testing } from 'cdktf';
import { DataAccess, PrivilegeGrant, RoleGrant } from 'cdktf-safe-defaults/snowflake';
import { access } from 'cdktf-safe-defaults/testing';

function company() {
  const app = Testing.app();
  const [data, people] = ['data', 'people'].map((id) => new TerraformStack(app, id));
  for (const stack of [data, people]) new SnowflakeProvider(stack, 'snowflake');
  new DataAccess(data, 'payroll', { database: 'HR', schemas: ['PAYROLL'], roles: ['ACCOUNTANT'], level: 'read' });
  new DataAccess(data, 'sales', { database: 'RAW', roles: ['INTERN'], level: 'write' });
  return { app, data, people };
}

test('a test can assert that no intern reads payroll', () => {
  const declared = access(company().data);
  expect(declared.whoCan('SELECT', 'HR.PAYROLL')).toEqual(['ACCOUNTANT']);
  expect(declared.whoCan('insert', 'HR.PAYROLL')).toEqual([]);
  expect(declared.whoReaches('RAW')).toEqual(['INTERN']);
  expect(declared.can('ACCOUNTANT', 'SELECT', 'HR.PAYROLL.SALARIES')).toBe(true);
  expect(declared.can('INTERN', 'SELECT', 'HR.PAYROLL.SALARIES')).toBe(false);
});

test('an App shows a membership that another stack adds', () => {
  const { app, people } = company();
  new RoleGrant(people, 'cover', { role: 'ACCOUNTANT', toRoles: ['INTERN'] });
  expect(access(app).whoCan('SELECT', 'HR.PAYROLL')).toEqual(['ACCOUNTANT', 'INTERN']);
  expect(access(app).on('HR.PAYROLL')).toContain('INTERN has the same, through ACCOUNTANT');
  expect(access(app).for('INTERN')).toContain('INTERN has the role ACCOUNTANT');
});

test('what PUBLIC has, everyone has', () => {
  const { data } = company();
  const on = { type: 'TABLE', database: 'HR', schema: 'PAYROLL', name: 'SALARIES' };
  new PrivilegeGrant(data, 'open', { roles: ['PUBLIC'], privileges: ['SELECT'], on });
  expect(access(data).whoCan('SELECT', 'HR.PAYROLL')).toEqual(['ACCOUNTANT', 'INTERN', 'PUBLIC']);
  // Nothing here gives the intern USAGE on the database.
  expect(access(data).can('INTERN', 'SELECT', 'HR.PAYROLL')).toBe(false);
});

test('USAGE that a principal has itself opens what PUBLIC is granted', () => {
  const { data } = company();
  const on = { type: 'TABLE', database: 'HR', schema: 'PAYROLL', name: 'SALARIES' };
  new PrivilegeGrant(data, 'open', { roles: ['PUBLIC'], privileges: ['DELETE'], on });
  expect(access(data).can('ACCOUNTANT', 'DELETE', 'HR.PAYROLL')).toBe(true);
});

test('a misspelt name fails the test', () => {
  const declared = access(company().data);
  expect(() => declared.can('INTRN', 'SELECT', 'HR.PAYROLL')).toThrow('did you mean "INTERN"?');
  expect(() => declared.whoCan('SELECT', 'PAYROLL')).toThrow('no resource or grant names the object');
  expect(() => declared.whoCan('SELECT', 'HR.PAYROL')).toThrow('did you mean "HR.PAYROLL"?');
});

test('a grant on a database that only Terraform knows is pointed out', () => {
  const { data } = company();
  expect(access(data).unclear).toEqual([]);
  const database = new TerraformVariable(data, 'database', { type: 'string' }).stringValue;
  new PrivilegeGrant(data, 'some', { roles: ['INTERN'], privileges: ['SELECT'], on: { future: 'VIEWS', database } });
  expect(access(data).unclear).toEqual([expect.stringContaining('INTERN-future_views')]);
  expect(access(data).on('HR').at(-1)).toContain('The answer may leave out access from these resources');
});
