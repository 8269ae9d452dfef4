import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, AppConfig, TerraformStack } from 'cdktf';

/** Runs a real `app.synth()`, validations included, and returns each stack's JSON by its ID. */
export function synthApp(build: (app: App) => unknown, config: AppConfig = {}): Record<string, any> {
  const outdir = mkdtempSync(join(tmpdir(), 'synth-'));
  try {
    const app = new App({ ...config, outdir });
    build(app);
    app.synth();
    const stacks = Object.values(app.manifest.stacks);
    return Object.fromEntries(
      stacks.map(({ name, synthesizedStackPath }) => [
        name,
        JSON.parse(readFileSync(join(outdir, synthesizedStackPath), 'utf8')),
      ]),
    );
  } finally {
    rmSync(outdir, { recursive: true, force: true });
  }
}

/** The JSON of one plain stack, whose ID is `stack`. */
export const synth = (build: (stack: TerraformStack) => unknown): any =>
  synthApp((app) => build(new TerraformStack(app, 'stack'))).stack;

/** The sorted addresses of a stack's resources. */
export const resourceAddresses = (json: any): string[] =>
  Object.entries<object>(json.resource ?? {})
    .flatMap(([type, blocks]) => Object.keys(blocks).map((name) => `${type}.${name}`))
    .sort();
