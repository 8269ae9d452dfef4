import { AccountRole } from '@cdktf/provider-snowflake/lib/account-role';
import { Aspects, TerraformLocal, TerraformResource } from 'cdktf';
import { WarehouseGrant } from 'cdktf-safe-defaults/snowflake';
import { access, synthSnowflake } from './support';

const lifecycle = { createBeforeDestroy: true };
const role = (stack: any, id: string, props: object = {}) =>
  new AccountRole(stack, id, { name: id.toUpperCase(), ...props });

test.each<[string, (stack: any, grant: any) => unknown]>([
  ['directly', (stack, grant) => role(stack, 'last', { lifecycle, dependsOn: [grant] })],
  [
    'through a resource and a local',
    (stack, grant) => {
      const local = new TerraformLocal(stack, 'between', role(stack, 'middle', { dependsOn: [grant] }).name);
      role(stack, 'last', { lifecycle, comment: local.asString });
    },
  ],
  [
    'by an override',
    (stack, grant) => role(stack, 'last', { dependsOn: [grant] }).addOverride('lifecycle.create_before_destroy', true),
  ],
])('a createBeforeDestroy resource that waits for a DataAccess %s is refused', (_, build) => {
  expect(() => synthSnowflake((stack) => build(stack, access(stack, 'read')))).toThrow(
    /^stack\/last: it has createBeforeDestroy, which .* its dependency snowflake_grant_privileges_to_account_role.A-/,
  );
});

test('so is an Aspect that sets it on the grants', () => {
  const visit = (node: any) => TerraformResource.isTerraformResource(node) && (node.lifecycle = lifecycle);
  expect(() => synthSnowflake((stack) => [access(stack, 'read'), Aspects.of(stack).add({ visit })])).toThrow(
    'it has createBeforeDestroy.',
  );
});

test('one above the grants, or below grants that cannot move, passes', () => {
  const { resource } = synthSnowflake((stack) => {
    access(stack, 'read', { roles: [role(stack, 'a', { lifecycle })] });
    role(stack, 'other', { dependsOn: [access(stack, 'other-read', { database: 'E' })] }).addOverride(
      'lifecycle.prevent_destroy',
      true,
    );
    role(stack, 'last', { lifecycle, dependsOn: [new WarehouseGrant(stack, 'use', { warehouse: 'W', roles: ['B'] })] });
  });
  expect(resource.snowflake_account_role.last.lifecycle).toEqual({ create_before_destroy: true });
});
