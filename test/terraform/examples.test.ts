import { join } from 'node:path';
import { EXAMPLES, synthesizeExample } from '../../scripts/examples';
import { withWorkspace } from './harness';

jest.setTimeout(300_000);

// That one runs on the real provider, in azure.test.ts.
const ON_STAND_INS = EXAMPLES.filter((name) => name !== 'azure-sql-database');

test.concurrent.each(ON_STAND_INS)('%s validates, applies once and then plans nothing', (name) =>
  withWorkspace(async (terraform) => {
    await terraform.load((await synthesizeExample(name, join(terraform.dir, 'out'), 'source')).file);
    expect(await terraform.validate()).toMatchObject({ valid: true, errors: [] });
    expect((await terraform.apply()).calls.length).toBeGreaterThan(1);
    expect((await terraform.plan()).pending).toEqual({});
  }),
);
