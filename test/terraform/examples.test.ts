import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { NEWER_SETTINGS } from '../../lib/snowflake/facts/container-settings';
import { EXAMPLES, synthesizeExample } from '../../scripts/examples';
import { reviewOf } from '../guardrails/plan/support';
import { realRelease, withStacks } from './harness';
import { providerBlocks } from './harness/configuration';
import { PLATFORM_NAMES } from './harness/platforms';

jest.setTimeout(300_000);

const outdirs = mkdtempSync(join(tmpdir(), 'examples-'));
afterAll(() => rmSync(outdirs, { recursive: true }));

/** Takes back what `useCurrentProviders` did, or no example would ever meet the pinned real providers. */
function pinAgain(file: string): void {
  const config = JSON.parse(readFileSync(file, 'utf8'));
  for (const platform of PLATFORM_NAMES.filter((one) => realRelease(one) === 'pinned')) {
    delete config.terraform.required_providers[platform]?.version;
    for (const block of providerBlocks(config, platform)) delete block.experimental_features_enabled;
  }
  if (realRelease('snowflake') === 'pinned') {
    const newer = Object.values(NEWER_SETTINGS).flat();
    const { snowflake_database: databases = {}, snowflake_schema: schemas = {} } = config.resource;
    for (const { lifecycle = {} } of [databases, schemas].flatMap(Object.values)) {
      lifecycle.ignore_changes &&= lifecycle.ignore_changes.filter((name: string) => !newer.includes(name));
    }
  }
  writeFileSync(file, JSON.stringify(config));
}

// Azure's examples run with its own tests, against the fake Resource Manager.
test.concurrent.each(EXAMPLES.filter((name) => !name.startsWith('azure-')))(
  '%s validates, applies once and then plans nothing, and check-plan finds nothing',
  (name) =>
    withStacks(async (stacks) => {
      const { files } = await synthesizeExample(name, join(outdirs, name), 'source');
      Object.values(files).forEach(pinAgain);
      await stacks.load(join(outdirs, name));
      const workspaces = Object.keys(files).map((id) => stacks.stack(id));
      for (const terraform of workspaces) {
        expect(await terraform.validate()).toMatchObject({ errors: [] });
        expect(reviewOf((await terraform.plan()).json).findings).toEqual([]);
        await terraform.run('apply', 'tfplan');
      }
      expect(stacks.world.calls.length).toBeGreaterThan(1);
      for (const terraform of workspaces) {
        const { pending, json } = await terraform.plan();
        expect(pending).toEqual({});
        expect(reviewOf(json).findings).toEqual([]);
      }
    }),
);
