// Every row of "Replacing a database" in docs/azure.md, under the fault that orphans a raw database.
import { Fn, TerraformResource } from 'cdktf';
import {
  COLLATION,
  count,
  db,
  failureOf,
  idOf,
  importing,
  OFF,
  POOL,
  prevented,
  raw,
  brisk,
  resilient,
  variable,
  withAzure,
  type Props,
} from '../azure-support';

const SKIPS = (name: string) => `stack/${name}: this plan creates the database again without the cooldown`;

test.concurrent('A#25621: under the same fault a bare -replace is refused, and every other replacement succeeds', () =>
  withAzure(async (azure) => {
    const { databases } = azure;
    const declare = (edited: boolean, importIdOf?: (name: string, sku?: string) => string) =>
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
        for (const [name, sides] of Object.entries(cases)) {
          const props = sides[Number(edited)];
          brisk(stack, name, { ...OFF, ...props, importId: importIdOf?.(name, props.skuName) });
        }
        const renamed = { ...OFF, name: 'renamed', importId: importIdOf?.('renamed') };
        brisk(stack, edited ? 'new_id' : 'old_id', renamed);
        const skuName = variable(stack, 'sku', 'string', edited ? 'GP_Gen5_2' : 'HS_Gen5_2').stringValue;
        brisk(stack, 'hyperscale_token', {
          ...OFF,
          skuName,
          importId: importIdOf?.('hyperscale_token', 'HS_Gen5_2'),
        });
      });
    await declare(false, (name, sku) =>
      azure.seed(name, sku, name === 'kept_collation' ? { collation: COLLATION } : {}),
    );
    await azure.apply();

    const refusal = await azure.refusal(`-replace=${db('handle')}`);
    expect(refusal).toContain('stack/handle: this plan creates the database again without the cooldown');

    const targeted = await azure.refusal(`-replace=${db('handle')}`, '-target=terraform_data.handle_replaced');
    expect(targeted).toContain(SKIPS('handle'));

    const advised = /-replace=\S+(?=\. )/.exec(refusal)![0];
    await declare(true);
    await azure.apply(advised);
    const names = Object.keys(databases.incarnations());
    const expected = (name: string) => (name.startsWith('kept_') ? ['create'] : ['create', 'delete', 'create']);
    expect(names).toHaveLength(12);
    expect(names.map((name) => [name, azure.lifeOf(name)])).toEqual(names.map((name) => [name, expected(name)]));
    expect(await azure.plan()).toEqual({});

    await azure.apply('-destroy');
    expect(databases.incarnations()).toEqual({});
    databases.stopClock();
    await azure.apply();
    for (const name of names) expect(azure.lifeOf(name)).toEqual([...expected(name), 'delete', 'create']);
  }),
);

test.concurrent('a takeover, a switch of protection and a failed apply cannot skip the cooldown', () =>
  withAzure(async (azure) => {
    const { databases } = azure;
    const NO_WAIT = 'dropped_without_cooldown';
    const seeded = ['swapped', 'changed', 'switched', 'half_deleted', 'dropped', 'dropped_protected', NO_WAIT];
    const ids = Object.fromEntries(seeded.map((name) => [db(name), azure.seed(name)]));
    const replace = (...names: string[]) => names.map((name) => `-replace=${db(name)}`);
    const declare = (edits: Record<string, Props>, swaps = true) =>
      azure.declare((stack) => {
        if (!swaps) importing(stack, ids);
        for (const name of seeded) {
          if (!swaps && ['swapped', 'changed'].includes(name)) raw(stack, name);
          else if (name === NO_WAIT)
            brisk(stack, name, { deletionProtection: true, cooldownSeconds: 0, ...edits[name] });
          else brisk(stack, name, { deletionProtection: /switched|protected/.test(name), ...edits[name] });
        }
        for (const name of ['tainted', 'never_made']) if (edits[name]) brisk(stack, name, edits[name]);
      });
    await declare({}, false);
    await azure.apply();
    expect(await azure.refusal(...replace('switched'))).toMatch(prevented(db('switched')));

    // The helpers that refuse are all new in this plan.
    await declare({ changed: { collation: COLLATION }, switched: OFF });
    const first = await azure.refusal(...replace('swapped', 'switched'));
    for (const name of ['swapped', 'changed', 'switched']) expect(first).toContain(SKIPS(name));

    databases.failNext('delete', 'half_deleted');
    databases.failNext('policy', 'tainted');
    databases.failNext('write', 'never_made');
    await declare({ tainted: {}, never_made: {} });
    const failed = await failureOf(azure.apply('-replace=terraform_data.half_deleted_generation'));
    expect(count(failed, 'unexpected status 400')).toBe(3);

    for (const name of ['dropped', 'dropped_protected', NO_WAIT]) databases.delete(name);
    databases.stopClock();
    await declare({ tainted: OFF, never_made: OFF });
    const second = await azure.refusal(...replace('half_deleted'));
    for (const name of ['tainted', 'half_deleted', 'dropped']) expect(second).toContain(SKIPS(name));
    for (const name of ['dropped_protected', NO_WAIT]) {
      expect(second).toMatch(prevented(`terraform_data.${name}_exists__if_dropped_restore_it`));
    }
    // Nothing was deleted under that name, so its first create is simply tried again.
    expect(second).not.toContain('stack/never_made');

    const raised = { generation: 1 };
    await declare({
      tainted: { ...OFF, ...raised },
      never_made: OFF,
      dropped: raised,
      dropped_protected: raised,
      [NO_WAIT]: raised,
    });
    const { pending } = await azure.terraform.plan('-replace=terraform_data.half_deleted_generation');
    for (const name of ['tainted', 'half_deleted', 'dropped', 'dropped_protected']) {
      expect([name, pending[`time_sleep.${name}_cooldown`]]).toEqual([name, 'replace']);
    }
    expect(pending[db('never_made')]).toBe('create');
  }),
);

test.concurrent('A#25621: with longer timeouts alone a re-created database is orphaned, and importId recovers it', () =>
  withAzure(async (azure) => {
    const { databases, terraform } = azure;
    const names = ['replaced', 'changed', 'destroyed'];
    const timeouts = { create: '3h', update: '3h', read: '30m', delete: '3h' };
    const declare = (collation?: string) =>
      azure.declare((stack) => {
        if (!collation) importing(stack, Object.fromEntries(names.map((name) => [db(name), azure.seed(name)])));
        for (const name of names) raw(stack, name, { timeouts, ...(name === 'changed' && { collation }) });
      });
    await declare();
    await azure.apply();

    await azure.apply('-destroy', `-target=${db('destroyed')}`);
    databases.stopClock();
    await declare(COLLATION);
    const notFound = await failureOf(azure.apply(`-replace=${db('replaced')}`));
    expect(count(notFound, 'unexpected status 404')).toBe(3);
    for (const name of names) expect(azure.lifeOf(name)).toEqual(['create', 'delete', 'create', 'stale-404']);
    expect(terraform.state().resources).toEqual([]);

    databases.catchUp();
    expect(count(await failureOf(azure.apply()), 'already exists')).toBe(3);

    const orphans = databases.incarnations();
    await azure.declare((stack) => names.forEach((name) => resilient(stack, name, { importId: idOf(name) })));
    expect(await azure.apply()).toContain('3 imported');
    expect(databases.incarnations()).toEqual(orphans);
    await azure.declare((stack) => names.forEach((name) => resilient(stack, name)));
    expect(await azure.plan()).toEqual({});
  }),
);
