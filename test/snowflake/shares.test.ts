import { View } from '@cdktf/provider-snowflake/lib/view';
import { GovernedDatabase, PrivilegeGrant, RoleGrant } from 'cdktf-safe-defaults/snowflake';
import { grantsOf, synthSnowflake } from './support';

const TABLE = { type: 'TABLE', database: 'D', schema: 'S', name: 'T' };
const share = (stack: any, on: any, props: object = {}, id = 'share') =>
  new PrivilegeGrant(stack, id, { shares: ['P'], privileges: ['SELECT'], on, ...props });

test('addresses are pinned, and each grant waits for its parents', () => {
  const grants = grantsOf((stack) => [
    share(stack, TABLE),
    share(stack, { database: 'E' }, { privileges: ['REFERENCE_USAGE'] }, 'reference'),
    new RoleGrant(stack, 'role', { role: { database: 'D', name: 'R' }, toShares: ['P'] }),
  ]);
  const [own, other, schema] = ['database-D', 'database-E', 'schema-D-S'].map(
    (id) => `snowflake_grant_privileges_to_share.P-share-${id}`,
  );
  expect(Object.fromEntries(Object.entries(grants).map(([id, { depends_on }]) => [id, depends_on]))).toEqual({
    'P-share-database-D': undefined,
    'P-share-database-E': [own],
    'P-share-schema-D-S': [own, other],
    'P-share-table-D-S-T': [own, other, schema],
    'D-R-to_share-P': [own, other],
  });
});

test.each<[string, (stack: any) => unknown, RegExp]>([
  ['no grantee', (stack) => share(stack, TABLE, { shares: [] }), /roles is missing; name at least one/],
  ['a write', (stack) => share(stack, TABLE, { privileges: ['INSERT'] }), /shares is "P"; a share cannot hold INSERT/],
  ['the grant option', (stack) => share(stack, TABLE, { withGrantOption: true }), /no grant option/],
  ['future tables', (stack) => share(stack, { future: 'TABLES', database: 'D' }), /takes no grant on FUTURE TABLES/],
  [
    'two databases',
    (stack) => [share(stack, TABLE), share(stack, { ...TABLE, database: 'E' }, {}, 'e')],
    /has one database/,
  ],
  [
    'a table among all tables',
    (stack) => [share(stack, TABLE), share(stack, { all: 'TABLES', database: 'D', schema: 'S' }, {}, 'all')],
    /lies inside SELECT ON ALL TABLES/,
  ],
  [
    'a view that is not secure',
    (stack) =>
      share(stack, {
        ...TABLE,
        type: 'VIEW',
        name: new View(stack, 'v', { database: 'D', schema: 'S', name: 'V', statement: 'SELECT 1' }),
      }),
    /is not a secure view.*set isSecure: 'true'/,
  ],
  ['an account role', (stack) => new RoleGrant(stack, 'role', { role: 'R', toShares: ['P'] }), /takes no account role/],
  [
    'an access role',
    (stack) => {
      const { accessRoles } = new GovernedDatabase(stack, 'd', { name: 'D', access: { read: [] } });
      new RoleGrant(stack, 'role', { role: accessRoles.read!, toShares: ['P'] });
    },
    /role: Snowflake shares no role that has a future grant/,
  ],
])('%s is refused', (_, build, message) => {
  expect(() => synthSnowflake(build)).toThrow(message);
});
