import { AccountRole } from '@cdktf/provider-snowflake/lib/account-role';
import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { Aspects, TerraformResource, TerraformVariable, Testing, TerraformStack } from 'cdktf';
import { DataAccess, PrivilegeGrant, RoleGrant, WarehouseGrant } from 'cdktf-safe-defaults/snowflake';
import { synth } from '../support/synth';
import { BARRIER, grantsIn, grantsOf, synthSnowflake } from './support';

// One apply and an empty plan are shown in test/terraform/snowflake.test.ts, and addresses in addresses.test.ts.
describe.each<[string, any, string, object]>([
  ['WarehouseGrant', WarehouseGrant, 'roles', { warehouse: 'W', privileges: Object.freeze(['usage', 'monitor']) }],
  ['RoleGrant', RoleGrant, 'toRoles', { role: 'R' }],
  ['DataAccess', DataAccess, 'roles', { database: 'D', level: 'read', schemas: Object.freeze(['T', 'S']) }],
  ['PrivilegeGrant', PrivilegeGrant, 'roles', { privileges: ['EXECUTE TASK'], on: Object.freeze({ account: true }) }],
])('%s', (_, Grant, rolesProp, base) => {
  const make = (scope: any, props: object = {}, roles: unknown = ['B', 'A'], id = 'grant') =>
    new Grant(scope, id, Object.freeze({ ...base, [rolesProp]: Object.freeze(roles), ...props }));

  test('its resources are real ones, which Aspects and overrides reach, and frozen props will do', () => {
    const grants = Object.values(
      grantsOf((stack) => {
        for (const resource of make(stack).resources) resource.addOverride('timeouts.create', '1m');
        Aspects.of(stack).add({
          visit: (node) => TerraformResource.isTerraformResource(node) && (node.lifecycle = { preventDestroy: true }),
        });
      }),
    );
    expect(grants.length).toBeGreaterThan(1);
    for (const grant of grants)
      expect(grant).toMatchObject({ timeouts: { create: '1m' }, lifecycle: { prevent_destroy: true } });
  });

  test('a plain stack is enough, with no program on the PATH, but it needs its provider', () => {
    const path = jest.replaceProperty(process, 'env', { PATH: '' });
    const json = synthSnowflake((stack) =>
      make(stack, { importExisting: true, takeOver: ['snowflake_grant_account_role.x'] }),
    );
    path.restore();
    expect(Object.keys(json.terraform.required_providers)).toEqual(['snowflake']);
    expect(() => synth(make)).toThrow(/following providers: snowflake/);
  });

  test('provider and dependsOn reach every resource, and aliases stay apart', () => {
    const json = synthSnowflake((stack) => {
      const provider = new SnowflakeProvider(stack, 'other', { alias: 'other' });
      make(stack, { provider, dependsOn: [new AccountRole(stack, 'first', { name: 'X' })], importExisting: true });
      make(stack, {}, ['A', 'B'], 'default');
    });
    const grants = Object.values(grantsIn(json));
    const aliased = grants.filter(({ provider }) => provider === 'snowflake.other');
    expect(aliased).toHaveLength(grants.length / 2);
    expect(grants.filter(({ depends_on }) => depends_on?.includes('snowflake_account_role.first'))).toEqual(aliased);
    expect(json.import.map(({ provider }: any) => provider)).toEqual(aliased.map(() => 'snowflake.other'));
  });

  test('dependsOn: [construct] waits for all of it, also without a full synth', () => {
    const stack = new TerraformStack(Testing.app(), 'stack');
    new AccountRole(stack, 'after', { name: 'X', dependsOn: [make(stack)] });
    const json = JSON.parse(Testing.synth(stack));
    const [local] = json.resource.snowflake_account_role.after.depends_on;
    const awaited = json.locals[local.replace('local.', '')].map((reference: string) => reference.split('.')[1]);
    expect(awaited.sort()).toEqual(Object.keys(grantsIn(json)).sort());
  });

  test('a grant that it shares with a construct that it depends on does not wait for itself', () => {
    const grants = Object.entries(grantsOf((stack) => make(stack, { dependsOn: [make(stack)] }, ['B', 'C'], 'second')));
    const waiting = grants.filter(([, grant]) => String(grant.depends_on).includes('local.all_of_grant'));
    expect(waiting.map(([id]) => id)).toEqual(grants.map(([id]) => id).filter((id) => /\bC\b/.test(id)));
  });

  test('renaming, splitting and reordering change nothing', () => {
    const split = grantsOf((stack) => [make(stack, {}, ['A'], 'one'), make(stack, {}, ['B'], 'two')]);
    expect(split).toEqual(grantsOf(make));
  });

  test('every grant waits for the barrier', () => {
    const blocks = Object.entries<any>(synthSnowflake(make).resource).filter(([type]) => type !== 'terraform_data');
    for (const grant of blocks.flatMap(([, byId]) => Object.values<any>(byId)))
      expect(grant.depends_on).toContain(BARRIER);
  });

  test.each([
    [{ Provider: 1 }, 'Provider is not a known prop; write provider'],
    [{ count: 2 }, 'count cannot work here'],
    [{ forEach: {} }, 'forEach cannot work here'],
    [{ dependsOn: ['x'] }, 'dependsOn[0] is "x"'],
    [{ provider: 'snowflake' }, 'provider is "snowflake"; pass a snowflake provider construct'],
  ])('%j is refused', (props, message) => {
    expect(() => synthSnowflake((stack) => make(stack, props))).toThrow(`stack/grant: ${message}`);
  });

  test('a whole-list token of roles is refused', () => {
    expect(() =>
      synthSnowflake((stack) => make(stack, {}, new TerraformVariable(stack, 'roles', {}).listValue)),
    ).toThrow(`${rolesProp} is a whole-list token; its items must be known at synth`);
  });

  test('text stays text beside a token', () => {
    const grants = grantsOf((stack) =>
      make(stack, {}, [`\${a}%{b}$${new TerraformVariable(stack, 'v', {}).stringValue}`]),
    );
    for (const grant of Object.values(grants)) {
      expect(grant.account_role_name ?? grant.parent_role_name).toContain('${"$"}{a}${"%"}{b}${"$"}${var.v}');
    }
  });

  test('HCL output is refused with the reason', () => {
    const stack = new TerraformStack(Testing.app(), 'stack');
    make(stack);
    expect(() => Testing.synthHcl(stack)).toThrow(/HCL output is on.*synthesize JSON/);
  });
});
