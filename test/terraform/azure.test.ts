// One file of five scenarios that run side by side, because each is mostly the provider's own waiting.
import { join } from 'node:path';
import { Fn, TerraformResource, TerraformVariable, Token, type TerraformStack } from 'cdktf';
import type { ResilientSqlDatabaseProps } from 'cdktf-safe-defaults/azure';
import { failureOf, idOf, raw, resilient, withAzure } from './azure-support';
import { SERVER_ID } from './harness/fake-arm';
import { LONG_TERM, SHORT_TERM } from './harness/fake-arm-databases';

jest.setTimeout(14 * 60_000);

type Props = Partial<ResilientSqlDatabaseProps>;

const COLLATION = 'Latin1_General_100_CI_AS';
const POOL = { skuName: 'ElasticPool', elasticPoolId: `${SERVER_ID}/elasticPools/pool` };
const OFF = { deletionProtection: false };
const db = (name: string) => `azurerm_mssql_database.${name}`;
const count = (text: string, part: string) => text.split(part).length - 1;
const variable = (stack: TerraformStack, name: string, type: string, value: unknown) => {
  const declared = new TerraformVariable(stack, name, { type });
  declared.addOverride('default', value);
  return declared;
};

test.concurrent('A#25621: with longer timeouts alone a re-created database is orphaned, and importId recovers it', () =>
  withAzure(async (azure) => {
    const { databases, terraform } = azure;
    const names = ['replaced', 'changed', 'destroyed'];
    const timeouts = { create: '3h', update: '3h', read: '30m', delete: '3h' };
    const declare = (collation?: string) =>
      azure.declare((stack) => {
        for (const name of names) raw(stack, name, { timeouts, ...(name === 'changed' && { collation }) });
      });
    await declare();
    await azure.apply();

    await azure.apply('-destroy', `-target=${db('destroyed')}`);
    databases.stopClock();
    await declare(COLLATION);
    const notFound = await failureOf(azure.apply(`-replace=${db('replaced')}`));
    expect(count(notFound, 'unexpected status 404')).toBe(3);
    for (const name of names) expect(databases.eventsOf(name)).toEqual(['create', 'delete', 'create', 'stale-404']);
    expect(terraform.state().resources).toEqual([]);

    databases.catchUp();
    expect(count(await failureOf(azure.apply()), 'already exists')).toBe(3);

    const orphans = databases.incarnations();
    await azure.declare((stack) => names.forEach((name) => resilient(stack, name, { importId: idOf(name) })));
    expect(await azure.apply()).toContain('3 imported');
    expect(databases.incarnations()).toEqual(orphans);
    expect(databases.find('replaced')?.policies[SHORT_TERM].retentionDays).toBe(35);
    await azure.declare((stack) => names.forEach((name) => resilient(stack, name)));
    expect(await azure.plan()).toEqual({});
  }),
);

test.concurrent('A#25621: under the same fault a bare -replace is refused, and every other replacement succeeds', () =>
  withAzure(async (azure) => {
    const { databases } = azure;
    const declare = (edited: boolean) =>
      azure.declare((stack) => {
        const trigger = new TerraformResource(stack, 'trigger', { terraformResourceType: 'terraform_data' });
        trigger.addOverride('triggers_replace', edited);
        const cases: Record<string, [before: Props, after: Props]> = {
          generation: [{}, { generation: 1 }],
          handle: [{}, {}],
          collation: [{}, { collation: COLLATION }],
          hyperscale: [{ skuName: 'HS_Gen5_2' }, POOL],
          triggered: [
            { lifecycle: { replaceTriggeredBy: [trigger] } },
            { lifecycle: { replaceTriggeredBy: [trigger] } },
          ],
          protected: [{ deletionProtection: true }, { generation: 1 }],
          // The cooldown's triggers change, or are unknown at plan, and the database stays.
          kept_collation: [{ collation: COLLATION }, {}],
          kept_upgrade: [{}, { skuName: 'HS_Gen5_2' }],
          kept_unknown: [{}, { skuName: Fn.substr(`S0${trigger.getStringAttribute('id')}`, 0, 2) }],
          kept_duration: [{ cooldownSeconds: 1 }, {}],
        };
        for (const [name, props] of Object.entries(cases)) resilient(stack, name, { ...OFF, ...props[Number(edited)] });
        const skuName = variable(stack, 'sku', 'string', edited ? 'GP_Gen5_2' : 'HS_Gen5_2').stringValue;
        resilient(stack, 'hyperscale_token', { ...OFF, skuName });
      });
    await declare(false);
    await azure.apply();

    const refusal = await failureOf(azure.apply(`-replace=${db('handle')}`));
    expect(refusal).toContain('stack/handle: this plan creates the database again without the cooldown');
    expect(databases.eventsOf('handle')).toEqual(['create']);

    const advised = /-replace=\S+(?=\. )/.exec(refusal)![0];
    await declare(true);
    await azure.apply(advised);
    const names = Object.keys(databases.incarnations());
    const lives = (name: string) => databases.eventsOf(name).filter((event) => event !== 'update');
    const expected = (name: string) => (name.startsWith('kept_') ? ['create'] : ['create', 'delete', 'create']);
    expect(names).toHaveLength(11);
    expect(names.map((name) => [name, lives(name)])).toEqual(names.map((name) => [name, expected(name)]));
    expect(await azure.plan()).toEqual({});

    await azure.apply('-destroy');
    expect(databases.incarnations()).toEqual({});
    databases.stopClock();
    await azure.apply();
    for (const name of names) expect(lives(name)).toEqual([...expected(name), 'delete', 'create']);
  }),
);

test.concurrent('deletion protection survives a rename and a removal, and can always be switched off', () =>
  withAzure(async (azure) => {
    const { databases, terraform } = azure;
    // It equals its props. Terraform 1.7 then imports it without an update, which leaves no timeout in state.
    const seeded = databases.write(idOf('imported'), {
      sku: { name: 'Basic' },
      tags: { 'deletion-protection': 'true' },
      properties: { maxSizeBytes: 2 ** 31, requestedBackupStorageRedundancy: 'Geo' },
    });
    const all = (stack: TerraformStack): Record<string, Props> => ({
      orders: {},
      hyperscale: { skuName: 'HS_Gen5_2', timeouts: { delete: '30m' } },
      imported: { skuName: 'Basic', importId: seeded.id },
      token_tags: { tags: Token.asStringMap(variable(stack, 'tags', 'map(string)', { team: 'data' }).value) },
      ignores_tags: { lifecycle: { ignoreChanges: ['tags'] } },
      ignores_all: { lifecycle: { ignoreChanges: 'all' } },
      ignores_guard: { lifecycle: { ignoreChanges: ['tags["deletion-protection"]', 'timeouts'] } },
    });
    const declare = (edits: Record<string, Props> = {}, common: Props = {}, ordersId = 'orders') =>
      azure.declare((stack) => {
        for (const [name, props] of Object.entries(all(stack))) {
          resilient(stack, name === 'orders' ? ordersId : name, {
            name,
            cooldownSeconds: 1,
            ...props,
            ...common,
            ...edits[name],
          });
        }
      });
    await declare();
    await azure.apply();
    const original = databases.incarnations();

    await declare({}, {}, 'sales');
    expect(await failureOf(azure.apply())).toMatch(/to_rename_set_movedFrom\w*\["azurerm_mssql_database\.orders"\]/);

    // A#33042, and a tag that has been ignored since it armed the delete timeout.
    await declare({ hyperscale: POOL, orders: { ...OFF, lifecycle: { ignoreChanges: ['tags'] } } });
    const refusal = await failureOf(azure.apply());
    expect(refusal).toMatch(/azurerm_mssql_database\.hyperscale has (lifecycle\.)?prevent_destroy set/);
    expect(refusal).toContain('Apply once without ignoring tags');

    // With no construct left there is no guard in the configuration either.
    await azure.declare(() => {});
    expect(count(await failureOf(azure.apply()), 'invalid duration')).toBe(7);
    expect(databases.incarnations()).toEqual(original);
    // The next plan can still refuse a bare -replace.
    expect(terraform.state().resources.filter(({ name }) => /_(born|check)$/.test(name))).toHaveLength(14);

    await declare({ orders: { movedFrom: 'orders' } }, OFF, 'sales');
    expect(await azure.apply()).toMatch(/Apply complete!.* 0 destroyed/);
    expect(databases.incarnations()).toEqual(original);
    expect(databases.find('token_tags')?.tags).toEqual({ team: 'data', 'deletion-protection': 'false' });

    // One is protected again, and the others are deleted on purpose.
    await azure.declare((stack) => resilient(stack, 'sales', { name: 'orders', cooldownSeconds: 1 }));
    await azure.apply();
    expect(databases.incarnations()).toEqual({ orders: original.orders });

    // The delete timeout holds by itself.
    await terraform.run('state', 'rm', 'time_sleep.sales_deletion_protection');
    await azure.declare(() => {});
    expect(await failureOf(azure.apply())).toMatch(/deleting Database[^]*context deadline exceeded/);
    expect(databases.incarnations()).toEqual({ orders: original.orders });
  }),
);

test.concurrent('every SKU family settles; a swap, A#16600 and A#26906 destroy nothing', () =>
  withAzure(async (azure) => {
    const { databases } = azure;
    databases.write(idOf('source'), {});
    const copy = { createMode: 'Copy', creationSourceDatabaseId: idOf('source') };
    const longTerm = { longTermRetentionPolicy: { weeklyRetention: 'P4W', yearlyRetention: 'P5Y', weekOfYear: 26 } };
    const swapped = { ...longTerm, shortTermRetentionPolicy: { retentionDays: 21 }, collation: COLLATION };
    const families: Record<string, Props> = {
      basic: { skuName: 'Basic' },
      standard: { skuName: 'S3', longTermRetentionPolicy: { weeklyRetention: 'P0W', weekOfYear: 0 } },
      premium: { skuName: 'P1', zoneRedundant: true, readScale: true },
      vcore: { skuName: 'GP_Gen5_2', licenseType: 'BasePrice' },
      critical: { skuName: 'BC_Gen5_4' },
      serverless: { skuName: 'GP_S_Gen5_8' },
      pausing: { skuName: 'GP_S_Gen5_2', autoPauseDelayInMinutes: 30 },
      hyperscale: { skuName: 'HS_Gen5_2', shortTermRetentionPolicy: { retentionDays: 14 } },
      hyperscale_serverless: { skuName: 'HS_S_Gen5_2' },
      pool: POOL,
      warehouse: { skuName: 'DW100c', geoBackupEnabled: false },
      unset: { skuName: undefined },
      secondary: { ...copy, createMode: 'Secondary' },
      no_cooldown: { cooldownSeconds: 0 },
    };
    const declare = (build: (stack: TerraformStack) => unknown) =>
      azure.declare((stack) => {
        for (const [name, props] of Object.entries(families)) resilient(stack, name, props);
        resilient(stack, 'text${a}%{b}"', { name: 'text', ...OFF });
        resilient(stack, 'tokens', {
          name: variable(stack, 'name', 'string', 'tokens').stringValue,
          skuName: '${"x" == "y" ? "HS_Gen5_2" : "DW100c"}',
          collation: Token.asString(Fn.one([])),
          ledgerEnabled: variable(stack, 'ledger', 'bool', false).booleanValue,
          generation: variable(stack, 'generation', 'string', '3').numberValue,
          cooldownSeconds: variable(stack, 'seconds', 'number', 2).numberValue,
        });
        build(stack);
      });

    await declare((stack) => {
      raw(stack, 'swapped', swapped);
      raw(stack, 'raw_copy', copy);
      raw(stack, 'raw_long_term', longTerm);
      raw(stack, 'raw_guarded', { lifecycle: { preventDestroy: true } });
      resilient(stack, 'copy', { ...copy, ...OFF });
      resilient(stack, 'long_term', { ...longTerm, skuName: 'GP_S_Gen5_2' });
    });
    await azure.apply();
    const original = databases.incarnations();
    expect(databases.find('serverless')?.settings.minCapacity).toBe(1);
    expect(databases.find('long_term')?.settings.autoPauseDelay).toBe(-1);
    expect(databases.find('hyperscale')?.policies[SHORT_TERM]).toEqual({ retentionDays: 14 });

    // The constructs plan nothing. The raw copy is replaced, the renamed one deleted, and removing a policy is no change.
    await declare((stack) => {
      raw(stack, 'swapped', swapped);
      raw(stack, 'raw_copy');
      raw(stack, 'raw_long_term');
      raw(stack, 'raw_renamed', { name: 'raw_guarded', lifecycle: { preventDestroy: true } });
      resilient(stack, 'copy', OFF);
      resilient(stack, 'long_term', { ...longTerm, skuName: 'GP_S_Gen5_2' });
    });
    expect(await azure.plan()).toEqual({
      [db('raw_copy')]: 'must be replaced',
      [db('raw_guarded')]: 'will be destroyed',
      [db('raw_renamed')]: 'will be created',
    });

    const copiedElsewhere = databases.write(idOf('imported_copy'), {}).databaseId;
    await declare((stack) => {
      resilient(stack, 'swapped', swapped);
      resilient(stack, 'raw_copy', OFF);
      resilient(stack, 'raw_long_term', { longTermRetentionPolicy: { weeklyRetention: 'P4W' } });
      resilient(stack, 'raw_renamed', { name: 'raw_guarded', movedFrom: 'raw_guarded' });
      resilient(stack, 'copy', OFF);
      resilient(stack, 'long_term', { skuName: 'GP_S_Gen5_2' });
      resilient(stack, 'imported_copy', { ...copy, ...OFF, importId: idOf('imported_copy') });
    });
    expect(await azure.apply()).toMatch(/Apply complete!.* 0 destroyed/);
    expect(databases.incarnations()).toEqual({ ...original, imported_copy: copiedElsewhere });
    const off = { weeklyRetention: 'PT0S', monthlyRetention: 'PT0S', yearlyRetention: 'PT0S', weekOfYear: 1 };
    expect(databases.find('long_term')?.policies[LONG_TERM]).toEqual(off);
    expect(databases.find('raw_long_term')?.policies[LONG_TERM]).toEqual({ ...off, weeklyRetention: 'P4W' });
    expect(databases.find('swapped')?.policies).toMatchObject({
      [SHORT_TERM]: { retentionDays: 21 },
      [LONG_TERM]: longTerm.longTermRetentionPolicy,
    });
    expect(await azure.plan()).toEqual({});
  }),
);

test.concurrent('the example validates, applies and plans nothing afterwards', () =>
  withAzure(async (azure) => {
    const { terraform, databases } = azure;
    const outdir = join(terraform.dir, 'cdktf.out');
    process.env.CDKTF_OUTDIR = outdir;
    try {
      jest.requireActual('../../examples/azure-sql-database');
    } finally {
      delete process.env.CDKTF_OUTDIR;
    }
    await terraform.load(join(outdir, 'stacks', 'azure-sql-database', 'cdk.tf.json'));
    expect(await terraform.validate()).toEqual({ valid: true, errors: [], warnings: [] });
    await azure.apply();
    expect(Object.keys(databases.incarnations()).sort()).toEqual(['orders', 'orders-staging']);
    expect(terraform.outputs().orders_database_id).toBe(databases.find('orders')?.id);
    expect(await azure.plan()).toEqual({});
  }),
);
