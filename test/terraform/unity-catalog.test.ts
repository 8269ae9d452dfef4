import { Catalog } from '@cdktf/provider-databricks/lib/catalog';
import { DataDatabricksUser } from '@cdktf/provider-databricks/lib/data-databricks-user';
import { Grant } from '@cdktf/provider-databricks/lib/grant';
import { Grants } from '@cdktf/provider-databricks/lib/grants';
import { Schema } from '@cdktf/provider-databricks/lib/schema';
import { ServicePrincipal } from '@cdktf/provider-databricks/lib/service-principal';
import { TerraformStack } from 'cdktf';
import { CatalogGrant, GovernedCatalog, GovernedSchema } from 'cdktf-safe-defaults/databricks';
import { changeLines } from '../access/support';
import { grantIn, ORDERS, pipelineIn, withProvider } from '../databricks/fixtures';
import { reviewOf } from '../guardrails/plan/support';
import { apply, deploy, expectRefused, expectSettled, hold } from './databricks-support';
import { withWorkspace } from './harness';

jest.setTimeout(300_000);

const analysts = [{ group: 'analysts' }];
const rawGrant = (stack: TerraformStack, id: string, privileges: string[], more: object = { table: ORDERS }) =>
  new Grant(stack, id, { principal: 'analysts', privileges, ...more });

describe('CatalogGrant', () => {
  test.concurrent('two raw grants undo each other and lack the USE privileges; two constructs do neither', () =>
    withWorkspace(async (terraform) => {
      const { catalog } = terraform.world.databricks;
      await deploy(terraform, (stack) => {
        rawGrant(stack, 'write', ['MODIFY'], { table: ORDERS, dependsOn: [rawGrant(stack, 'read', ['SELECT'])] });
      });
      expect(catalog.allGrants()).toEqual([`analysts MODIFY table/${ORDERS}`]);
      expect(catalog.allows('analysts', 'MODIFY', ORDERS)).toBe(false);

      const takeOver = ['databricks_grant.read', 'databricks_grant.write'];
      const write = (stack: TerraformStack, props = {}) =>
        grantIn(stack, { privileges: ['modify'], ...props }, 'write');
      catalog.revoked.length = 0;
      await deploy(terraform, (stack) => write(stack, { takeOver, dependsOn: [grantIn(stack)] }));
      expect(['SELECT', 'MODIFY'].map((one) => catalog.allows('analysts', one, ORDERS))).toEqual([true, true]);
      await expectSettled(terraform);

      await deploy(terraform, write);
      expect(catalog.revoked).toEqual([`analysts SELECT table/${ORDERS}`]);
    }),
  );

  test.concurrent("raw databricks_grants revokes everyone else's; taking it over or forgetting revokes nothing", () =>
    withWorkspace(async (terraform) => {
      const { catalog } = terraform.world.databricks;
      const byHand = () => catalog.seedGrants('table', ORDERS, { principal: 'finance', add: ['SELECT'] });
      byHand();
      const grant = [{ principal: 'analysts', privileges: ['SELECT'] }];
      await deploy(terraform, (stack) => new Grants(stack, 'all', { table: ORDERS, grant }));
      expect(catalog.revoked.splice(0)).toEqual([`finance SELECT table/${ORDERS}`]);

      byHand();
      await deploy(terraform, (stack) => grantIn(stack, { takeOver: ['databricks_grants.all'] }));
      await deploy(terraform, (stack) => grantIn(stack, { forget: true }));
      expect(await terraform.run('state', 'list')).not.toContain('databricks_grant');
      expect(await deploy(terraform, (stack) => grantIn(stack, { importExisting: true }))).toEqual([]);
      expect(await terraform.run('state', 'list')).toContain('databricks_grant');
      expect(catalog.revoked).toEqual([]);
    }),
  );

  test.concurrent('grants come back in the apply that replaces their securable, where raw ones stay lost', () =>
    withWorkspace(async (terraform) => {
      const { catalog } = terraform.world.databricks;
      const app = (storageRoot: string) => (stack: TerraformStack) => {
        grantIn(stack, { on: { schema: 'main.sales' } });
        const sales = new Schema(stack, 'sales', { catalogName: 'main', name: 'sales', storageRoot });
        new Grant(stack, 'raw', { schema: `main.${sales.name}`, principal: 'finance', privileges: ['SELECT'] });
      };
      hold(terraform, 'create schema');
      await deploy(terraform, app('s3://first'));
      await deploy(terraform, app('s3://second'));
      expect(catalog.grantsOn('schema', 'main.sales')).toEqual({ analysts: ['SELECT', 'USE_SCHEMA'] });
    }),
  );

  test.concurrent(
    'narrowing ALL_PRIVILEGES, and renaming the resource of a principal, lose nothing to a slow revoke',
    () =>
      withWorkspace(async (terraform) => {
        const { catalog } = terraform.world.databricks;
        const app = (privileges: string[], id: string) => (stack: TerraformStack) => {
          grantIn(stack, { privileges });
          grantIn(stack, { to: [new ServicePrincipal(stack, id, { displayName: 'etl' })] }, 'for_etl');
          if (id !== 'etl')
            stack.addOverride('moved', [
              { from: 'databricks_service_principal.etl', to: `databricks_service_principal.${id}` },
            ]);
        };
        await deploy(terraform, app(['ALL_PRIVILEGES', 'SELECT'], 'etl'));
        const narrowed = catalog.allGrants().map((line) => line.replace('ALL_PRIVILEGES', 'SELECT'));
        hold(terraform, 'revoke');
        for (const id of ['etl', 'renamed']) {
          await deploy(terraform, app(['SELECT'], id));
          expect(catalog.allGrants()).toEqual(narrowed);
        }
        await expectSettled(terraform);
      }),
  );

  test.concurrent('D#3654: a user is granted to in any letter case, and an old one through its data source', () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      databricks.seedUser('Old.User@example.com');
      await terraform.load(
        withProvider((stack) => {
          const old = new DataDatabricksUser(stack, 'old', { userName: 'old.user@example.com' });
          grantIn(stack, { to: [{ user: 'New.User@example.com' }, old] });
        }),
      );
      expect(reviewOf((await terraform.plan()).json).findings).toEqual([]);
      await apply(terraform);
      expect(Object.keys(databricks.catalog.grantsOn('table', ORDERS)).sort()).toEqual([
        'Old.User@example.com',
        'new.user@example.com',
      ]);
      await expectSettled(terraform);
    }),
  );

  test.concurrent('a raw grant to users, or of a misspelt privilege, fails only at apply', () =>
    withWorkspace(async (terraform) => {
      const raw = deploy(terraform, (stack) => {
        rawGrant(stack, 'local', ['SELECT'], { table: ORDERS, principal: 'users' });
        rawGrant(stack, 'misspelt', ['SELCT']);
      });
      await expect(raw).rejects.toThrow(/^(?=.*Could not find principal)(?=.*SELCT is not applicable)/s);
    }),
  );

  test.concurrent('every kind of securable is granted on, and settles', () =>
    withWorkspace(async (terraform) => {
      const grants: [object, string][] = [
        [{ metastore: 'metastore' }, 'CREATE_CATALOG'],
        [{ catalog: 'Main' }, 'BROWSE'],
        [{ volume: 'main.sales.files' }, 'READ_VOLUME'],
        [{ function: 'main.sales.score' }, 'EXECUTE'],
        [{ model: 'main.sales.score' }, 'APPLY_TAG'],
        [{ credential: 'api' }, 'ACCESS'],
        [{ storageCredential: 'lake' }, 'READ_FILES'],
        [{ externalLocation: 'landing' }, 'WRITE_FILES'],
        [{ foreignConnection: 'erp' }, 'USE_CONNECTION'],
        [{ share: 'partners' }, 'SELECT'],
        [{ pipeline: 'a1' }, 'MANAGE'],
        [{ recipient: 'acme' }, 'MANAGE'],
      ];
      await deploy(terraform, (stack) =>
        grants.forEach(([on, privilege], at) => grantIn(stack, { on, privileges: [privilege] }, `grant${at}`)),
      );
      const { catalog } = terraform.world.databricks;
      expect(catalog.grantsOn('function', 'main.sales.score')).toEqual({ analysts: ['APPLY_TAG', 'EXECUTE'] });
      expect(catalog.allGrants()).toHaveLength(grants.length + ['USE_CATALOG', 'USE_SCHEMA'].length);
      await expectSettled(terraform);
    }),
  );
});

describe('GovernedCatalog and GovernedSchema', () => {
  test.concurrent('a swap changes nothing, each level does its work, and a rename of either construct is refused', () =>
    withWorkspace(async (terraform) => {
      const { catalog } = terraform.world.databricks;
      await deploy(terraform, (stack) => {
        new Schema(stack, 'sales', { catalogName: new Catalog(stack, 'main', { name: 'main' }).name, name: 'sales' });
      });
      const app =
        (ids: string[], withAccess: boolean, moved: object = {}) =>
        (stack: TerraformStack) => {
          const main = new GovernedCatalog(stack, ids[0], {
            name: 'main',
            access: withAccess ? { read: analysts } : {},
            ...moved,
          });
          const access = withAccess ? { write: analysts, create: [{ group: 'loaders' }] } : {};
          new GovernedSchema(stack, ids[1], { catalogName: main.name, name: 'sales', access });
        };
      expect(await deploy(terraform, app(['main', 'sales'], false))).toEqual([]);
      await deploy(terraform, app(['main', 'sales'], true));
      const can = (who: string, what: string, where: string) => catalog.allows(who, what, where);
      expect([
        can('analysts', 'SELECT', 'main.hr.staff'),
        can('analysts', 'MODIFY', ORDERS),
        can('loaders', 'CREATE_TABLE', 'main.sales'),
      ]).toEqual([true, true, true]);
      expect([
        can('analysts', 'MODIFY', 'main.hr.staff'),
        can('analysts', 'CREATE_TABLE', 'main.sales'),
        can('loaders', 'SELECT', 'main.hr.staff'),
      ]).toEqual([false, false, false]);
      await expectSettled(terraform);

      await expectRefused(terraform, app(['other', 'sales'], true), 'main_is_protected');
      await expectRefused(terraform, app(['main', 'other'], true), 'sales_is_protected');
      expect(await deploy(terraform, app(['other', 'sales'], true, { movedFrom: 'main' }))).toEqual([]);
    }),
  );

  test.concurrent('D#5890: a raw catalog reports a rename that never happens; the construct refuses it at plan', () =>
    withWorkspace(async (terraform) => {
      const governed = (name: string) => (stack: TerraformStack) =>
        new GovernedCatalog(stack, 'main', { name, deletionProtection: false });
      for (const name of ['main', 'renamed']) await deploy(terraform, (stack) => new Catalog(stack, 'main', { name }));
      expect(terraform.world.databricks.catalog.list('catalog')).toEqual(['main']);
      await expectRefused(terraform, governed('renamed'), 'The catalog has another name');
      expect(await deploy(terraform, governed('MAIN'))).toEqual([]);
    }),
  );

  test.concurrent('D#2109: a raw owner locks the deployer out', () =>
    withWorkspace(async (terraform) => {
      terraform.world.databricks.catalog.deployerIsMetastoreAdmin = false;
      const raw = deploy(terraform, (stack) => new Catalog(stack, 'main', { name: 'main', owner: 'platform' }));
      await expect(raw).rejects.toThrow('does not have any privilege');
      await expect(terraform.apply('-destroy')).rejects.toThrow('does not have any privilege');
    }),
  );

  test.concurrent('D#2109: the deployer can still plan, grant, add and destroy after the owner is set', () =>
    withWorkspace(async (terraform) => {
      const { catalog, deployer } = terraform.world.databricks;
      catalog.deployerIsMetastoreAdmin = false;
      const app =
        (owner: string | undefined, access: object, deletionProtection = true) =>
        (stack: TerraformStack) => {
          const common = { access, deletionProtection };
          // By its name as text, and before the catalog is declared.
          new GovernedSchema(stack, 'sales', { catalogName: 'main', name: 'sales', owner: 'sales-team', ...common });
          new GovernedCatalog(stack, 'main', { name: 'main', owner, ...common });
          new GovernedSchema(stack, 'guest', { catalogName: 'shared', name: 'guest', owner, ...common });
        };
      const owners = () =>
        [catalog.all('catalog').main, ...['main.sales', 'shared.guest'].map((id) => catalog.all('schema')[id])].map(
          ({ owner }) => owner,
        );
      hold(terraform, 'create catalog');
      await deploy(terraform, app('platform', {}));
      expect(owners()).toEqual([deployer, 'sales-team', deployer]);
      expect(reviewOf((await terraform.plan()).json).findings).toEqual([]);
      hold(terraform, 'grant');
      await apply(terraform);
      expect(owners()).toEqual(['platform', 'sales-team', 'platform']);
      await expectSettled(terraform);

      await expectRefused(
        terraform,
        app('platform', { read: [{ user: deployer }] }),
        'Whoever applies is also given access',
      );
      await deploy(terraform, app(undefined, { read: analysts }));
      await deploy(terraform, app('another', { write: analysts }, false));
      expect([owners()[0], catalog.allows('analysts', 'MODIFY', ORDERS)]).toEqual(['another', true]);
      await deploy(terraform, () => undefined);
      expect([catalog.all('catalog'), catalog.all('schema')]).toEqual([{}, {}]);
    }),
  );

  test.concurrent('a catalog is handed to another state with its settings, owner and grants untouched', () =>
    withWorkspace(async (from) => {
      const { world } = from;
      const app = (props: object) => (stack: TerraformStack) =>
        new GovernedCatalog(stack, 'main', { name: 'main', owner: 'platform', access: { read: analysts }, ...props });
      const settings = { comment: 'Ours', storageRoot: 's3://lake' };
      await deploy(from, app(settings));
      await apply(from);
      expect(await deploy(from, app({ ...settings, handOver: true }))).toEqual([]);
      expect(await deploy(from, () => undefined)).toEqual([]);
      await withWorkspace(
        async (to) => {
          expect(await deploy(to, app({ importId: 'main' }))).toEqual([]);
          await expectSettled(to);
          await to.load(withProvider(app({})));
          await expectSettled(to);
        },
        { world },
      );
    }),
  );

  test.concurrent("an import warns of a principal's privileges from before, and importExisting shows them", () =>
    withWorkspace(async (terraform) => {
      const { databricks } = terraform.world;
      await withWorkspace(
        (other) => deploy(other, (stack) => new Schema(stack, 'sales', { catalogName: 'main', name: 'sales' })),
        { world: terraform.world },
      );
      databricks.catalog.seedGrants('schema', 'main.sales', { principal: 'analysts', add: ['MODIFY'] });
      const reviewed = async (importExisting: boolean) => {
        const access = { read: analysts };
        const props = { catalogName: 'main', name: 'sales', importId: 'main.sales', access, addUse: false };
        await terraform.load(withProvider((stack) => new GovernedSchema(stack, 'sales', { ...props, importExisting })));
        const { json } = await terraform.plan();
        return [
          reviewOf(json).findings.map(({ rule }) => rule),
          changeLines(json).filter((line) => /loses/.test(line)),
        ];
      };
      expect(await reviewed(false)).toEqual([expect.arrayContaining(['overwrites-unseen-access']), []]);
      expect(await reviewed(true)).toEqual([
        expect.not.arrayContaining(['overwrites-unseen-access']),
        ['analysts loses MODIFY on schema main.sales'],
      ]);
    }),
  );

  test.concurrent('a runAs pipeline waits for the access that a schema gives its principal', () =>
    withWorkspace(async (terraform) => {
      terraform.world.databricks.catalog.checksRunAs = true;
      hold(terraform, 'grant');
      await deploy(terraform, (stack) => {
        const etl = new ServicePrincipal(stack, 'etl', { displayName: 'etl' });
        const sales = new GovernedSchema(stack, 'sales', {
          catalogName: 'main',
          name: 'sales',
          access: { create: [etl] },
        });
        const orders = pipelineIn(stack, { schema: sales.name, runAs: { servicePrincipalName: etl.applicationId } });
        new CatalogGrant(stack, 'read', {
          to: [etl, ...analysts],
          privileges: ['SELECT'],
          on: { table: ORDERS },
          dependsOn: [orders],
        });
      });
      expect(terraform.world.databricks.tables()).toEqual([ORDERS]);
      await expectSettled(terraform);
    }),
  );
});
