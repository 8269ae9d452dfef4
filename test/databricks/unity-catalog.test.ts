import { Catalog } from '@cdktf/provider-databricks/lib/catalog';
import { Grant } from '@cdktf/provider-databricks/lib/grant';
import { Grants } from '@cdktf/provider-databricks/lib/grants';
import { Group } from '@cdktf/provider-databricks/lib/group';
import { DatabricksProvider } from '@cdktf/provider-databricks/lib/provider';
import { Schema } from '@cdktf/provider-databricks/lib/schema';
import { Volume } from '@cdktf/provider-databricks/lib/volume';
import { TerraformStack, Testing } from 'cdktf';
import { GovernedCatalog, GovernedSchema } from 'cdktf-safe-defaults/databricks';
import { findings } from 'cdktf-safe-defaults/testing';
import { resourceAddresses, synthApp } from '../support/synth';
import { grantIn, ORDERS, Props, rawResource, synthWithProvider, variable, withProvider } from './fixtures';

type Build = (stack: TerraformStack) => unknown;

const grantsOf = (build: Build): any[] => Object.values(synthWithProvider(build).resource.databricks_grant);
const summary = (build: Build) =>
  grantsOf(build)
    .map(
      ({ principal, privileges, catalog, schema, table, volume }) =>
        `${principal} ${catalog ?? schema ?? table ?? volume} ${privileges}`,
    )
    .sort();
const withProps = (props: Props) => (stack: TerraformStack) =>
  grantIn(stack, typeof props === 'function' ? props(stack) : props);
const catalogIn = (stack: TerraformStack, props: object = {}) =>
  new GovernedCatalog(stack, 'main', { name: 'main', ...props });
const schemaIn = (stack: TerraformStack, props: object = {}) =>
  new GovernedSchema(stack, 'sales', { catalogName: 'main', name: 'sales', ...props });

describe('CatalogGrant', () => {
  test('adds the USE privileges, but with addUse: false none on another securable', () => {
    expect(summary(grantIn)).toEqual([
      'analysts main USE_CATALOG',
      'analysts main.sales USE_SCHEMA',
      `analysts ${ORDERS} SELECT`,
    ]);
    expect(summary(withProps({ addUse: false, on: { schema: 'main.sales' } }))).toEqual([
      'analysts main.sales SELECT,USE_SCHEMA',
    ]);
  });

  test('a resource, its attributes and its name as text are one securable, which its grants wait for', () => {
    const grants = grantsOf((stack) => {
      const main = new Catalog(stack, 'main', { name: variable(stack, 'catalog').stringValue });
      const sales = new Schema(stack, 'sales', { catalogName: main.id, name: 'Sales' });
      const files = new Volume(stack, 'files', {
        catalogName: sales.catalogName,
        schemaName: sales.name,
        name: 'files',
        volumeType: 'MANAGED',
      });
      const ways = [
        files,
        { volume: files.id },
        { volume: `${sales.id}.FILES` },
        { volume: `${main.name}.sales.files` },
      ];
      ways.forEach((on, at) => grantIn(stack, { on, privileges: ['READ_VOLUME'] }, `way${at}`));
    });
    expect(grants).toHaveLength(3);
    expect(grants.find(({ volume }) => volume)).toMatchObject({
      volume: '${var.catalog}.sales.files',
      depends_on: expect.arrayContaining(['databricks_volume.files']),
      lifecycle: { replace_triggered_by: ['databricks_volume.files.id'] },
    });
  });

  test("a group of the account's provider is waited for, however it is named", () => {
    const grants = grantsOf((stack) => {
      const provider = new DatabricksProvider(stack, 'account', { alias: 'account' });
      const group = new Group(stack, 'team', { displayName: 'analysts', provider });
      grantIn(stack, { to: [group, { group: group.displayName }, { group: 'analysts' }], addUse: false });
    });
    expect(grants).toMatchObject([
      { principal: 'analysts', depends_on: expect.arrayContaining(['databricks_group.team']) },
    ]);
  });

  test("a workspace's provider may take over a group of the account, by force or by an import", () => {
    const grants = grantsOf((stack) => {
      const imported = new Group(stack, 'imported', { displayName: 'imported' });
      imported.importFrom('12');
      grantIn(stack, {
        to: [imported, new Group(stack, 'forced', { displayName: 'forced', force: true })],
        addUse: false,
      });
    });
    expect(grants.map(({ principal }) => principal).sort()).toEqual(['forced', 'imported']);
  });

  test('text stays text, and the provider reaches every grant', () => {
    const grants = grantsOf((stack) => {
      grantIn(stack, {
        to: [{ group: '${a}' }],
        on: { table: 'main.%{b}.c' },
        provider: new DatabricksProvider(stack, 'west', { alias: 'west' }),
      });
    });
    expect(grants.map(({ provider, principal }) => [provider, principal])).toEqual(
      Array(3).fill(['databricks.west', '${"$"}{a}']),
    );
    expect(grants.find(({ table }) => table).table).toBe('main.${"%"}{b}.c');
  });

  test('dependsOn follows a grant whose address a later ALL_PRIVILEGES changes', () => {
    const { resource } = synthWithProvider((stack) => {
      const first = grantIn(stack, { addUse: false });
      new Catalog(stack, 'after', { name: 'after', dependsOn: [first] });
      grantIn(stack, { addUse: false, privileges: ['ALL_PRIVILEGES', 'MANAGE'] }, 'all');
    });
    const [[name, { privileges }]] = Object.entries<any>(resource.databricks_grant);
    expect([resource.databricks_catalog.after.depends_on, privileges]).toEqual([
      [`databricks_grant.${name}`],
      ['ALL_PRIVILEGES', 'MANAGE'],
    ]);
  });

  test("a stack that grants in another's catalog is deployed after it, and may not share a grant with it", () => {
    const build = (addUse: boolean) => {
      let second!: TerraformStack;
      synthApp((app) => {
        let main!: GovernedCatalog;
        withProvider((stack) => (main = catalogIn(stack, { access: { read: [{ group: 'analysts' }] } })))(
          new TerraformStack(app, 'first'),
        );
        withProvider((stack) => grantIn(stack, { on: { table: `${main.name}.sales.orders` }, addUse }))(
          (second = new TerraformStack(app, 'second')),
        );
      });
      return second;
    };
    expect(build(false).dependencies.map(({ node }) => node.id)).toEqual(['first']);
    expect(() => build(true)).toThrow(
      /second\/read: first\/main\/read also makes the grant to analysts on catalog main.*addUse: false/,
    );
  });

  test.each<[Props, RegExp]>([
    [{ privileges: ['SELCT'] }, /stack\/read: privileges is "SELCT"; .*write SELECT/],
    [{ privileges: ['READ_VOLUME'] }, /a table does not take that privilege/],
    [{ privileges: [] }, /privileges is \[\]; list at least one/],
    [(stack) => ({ privileges: [variable(stack, 'v').stringValue] }), /privileges\[0\] is a token/],
    [{ to: [] }, /to is \[\]; name at least one/],
    [{ to: ['analysts'] }, /to\[0\] is "analysts"; pass \{ group \}/],
    [{ to: [{ group: 'users' }] }, /to\[0\] is "users"; .*"account users"/],
    [{ to: [{ servicePrincipal: 'etl' }] }, /to\[0\].servicePrincipal is "etl"; .*application ID/],
    [
      (stack) => ({ to: [new Group(stack, 'team', { displayName: 'team' })] }),
      /stack\/team makes a group of the workspace/,
    ],
    [{ on: { table: 'orders' } }, /on.table is "orders"; write it as catalog.schema.name/],
    [(stack) => ({ on: { table: variable(stack, 'v').stringValue } }), /with a token for each part/],
    [{ on: { table: 'main.`a b`.c' } }, /leave out the backticks/],
    [{ on: { view: ORDERS } }, /on.view is not a known prop/],
    [{ on: { catalog: 'a', schema: 'a.b' } }, /set exactly one of/],
    [
      (stack) => ({ on: rawResource(stack, 'other_thing', 'x') }),
      /on is the construct stack\/x; pass one named resource/,
    ],
    [{ takeOver: ['databricks_schema.old'] }, /takeOver\[0\]/],
    [
      (stack) => (new Grants(stack, 'raw', { catalog: 'MAIN', grant: [] }), {}),
      /on catalog main and stack\/raw would undo each other/,
    ],
    [
      (stack) => (new Grant(stack, 'raw', { table: ORDERS, principal: 'analysts', privileges: ['MODIFY'] }), {}),
      /stack\/raw would undo/,
    ],
    [
      (stack) => (grantIn(stack, { privileges: ['MODIFY'] }, 'kept'), { forget: true }),
      /stack\/read: forget cannot work.*SELECT/,
    ],
  ])('refusal %#', (props, message) => {
    expect(() => synthWithProvider(withProps(props))).toThrow(message);
  });

  test("another principal's raw grant is no conflict", () => {
    const build = (stack: TerraformStack) => [
      grantIn(stack),
      new Grant(stack, 'raw', { table: ORDERS, principal: 'finance', privileges: ['MODIFY'] }),
    ];
    expect(summary(build)).toContain(`finance ${ORDERS} MODIFY`);
  });
});

describe.each([
  ['GovernedCatalog', catalogIn, 'databricks_catalog', 'main'],
  ['GovernedSchema', schemaIn, 'databricks_schema', 'sales'],
] as const)('%s', (_, make, type, id) => {
  test("passes the binding's props and lifecycle on, takes null for unset, and is protected", () => {
    const props = {
      comment: 'Ours',
      lifecycle: { ignoreChanges: ['properties'] },
      owner: null,
      access: null,
      importId: null,
      movedFrom: null,
    };
    expect(synthWithProvider((stack) => make(stack, Object.freeze(props))).resource[type][id]).toMatchObject({
      comment: 'Ours',
      lifecycle: { prevent_destroy: true, ignore_changes: expect.arrayContaining(['properties', 'storage_root']) },
    });
  });

  test('with deployerKeepsControl, the owner is set at once, with no lookup', () => {
    const { resource, data } = synthWithProvider((stack) =>
      make(stack, { owner: 'platform', deployerKeepsControl: true }),
    );
    expect([resource[type][id].owner, resource.databricks_grant, data]).toEqual(['platform', undefined, undefined]);
  });

  test('an owner that is set on the resource stays', () => {
    const { resource } = synthWithProvider((stack) => (make(stack).resource.owner = 'by-setter'));
    expect(resource[type][id].owner).toBe('by-setter');
  });

  test('the transfer to an owner, beside other access, has no finding', () => {
    const stack = new TerraformStack(Testing.app(), 'stack');
    withProvider(() => make(stack, { owner: 'platform', access: { read: [{ user: 'ana@example.com' }] } }))(stack);
    expect(findings(stack)).toEqual([]);
  });

  test('the provider reaches the lookups and the grants', () => {
    const { resource, data } = synthWithProvider((stack) => {
      make(stack, {
        owner: 'platform',
        access: { read: [{ group: 'a' }] },
        provider: new DatabricksProvider(stack, 'west', { alias: 'west' }),
      });
    });
    const blocks = [resource[type], resource.databricks_grant, ...Object.values(data)].flatMap((named) =>
      Object.values<any>(named),
    );
    expect(blocks.length).toBeGreaterThan(4);
    expect(blocks.filter(({ provider }) => provider !== 'databricks.west')).toEqual([]);
  });

  test('dependsOn: [construct] waits for its grants too', () => {
    const { locals } = synthWithProvider((stack) =>
      grantIn(stack, { dependsOn: [make(stack, { access: { read: [{ group: 'a' }] } })] }),
    );
    expect(Object.values(locals).flat()).toEqual(
      expect.arrayContaining([`\${${type}.${id}.id}`, expect.stringContaining('databricks_grant.grant_a_')]),
    );
  });

  test.each<[object, RegExp]>([
    [{ name: undefined }, /name is missing/],
    [{ id: 'x' }, /id is "x"; .*importId/],
    [{ count: 2 }, /count cannot work here/],
    [{ owner: 'admins' }, /owner is "admins"; .*group of the account/],
    [{ access: { own: [] } }, /access.own is not a known prop/],
    [{ access: { write: [{ group: 'users' }] } }, /access.write\[0\] is "users"/],
    [{ takeOver: ['databricks_grants.old'] }, /takeOver is .*nothing would replace those grants/],
  ])('refuses %j', (props, message) => {
    expect(() => synthWithProvider((stack) => make(stack, props))).toThrow(message);
  });
});

test('addresses', () => {
  const json = synthWithProvider((stack) => {
    catalogIn(stack, { owner: 'platform' });
    schemaIn(stack, { access: { read: [{ user: 'Ana@example.com' }] } });
    grantIn(stack, { privileges: ['ALL_PRIVILEGES'], addUse: false });
  });
  expect(resourceAddresses(json)).toMatchInlineSnapshot(`
   [
     "databricks_catalog.main",
     "databricks_grant.deployer_on_catalog_main-0e371a2577",
     "databricks_grant.grant_ana_example_com_on_catalog_main-a00984f38d",
     "databricks_grant.grant_ana_example_com_on_schema_main_sales-3d1656cba7",
     "databricks_grant.grant_analysts_on_table_main_sales_orders-afac2eb821_all",
     "databricks_schema.sales",
     "terraform_data.catalog_grants_revoke_first",
     "terraform_data.catalog_grants_revoke_first_ana_example_com-8e43ca3770",
     "terraform_data.catalog_grants_revoke_first_analysts",
     "terraform_data.main_guard",
     "terraform_data.sales_guard",
   ]
  `);
});
