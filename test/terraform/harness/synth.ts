// From a cdktf stack to files that Terraform can read.
import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, TerraformStack } from 'cdktf';

export type StackBuilder = (stack: TerraformStack) => unknown;

const throwawayApps = new WeakSet<App>();

/** A stack in a fresh App, filled by `build`, which also declares the providers. */
export function stackOf(build: StackBuilder, id = 'stack'): TerraformStack {
  const app = new App({ outdir: join(tmpdir(), `cdktf-out-${randomUUID()}`), stackTraces: false });
  throwawayApps.add(app);
  // The App creates its folder at once, and this stack may never be synthesized.
  rmSync(app.outdir, { recursive: true });
  const stack = new TerraformStack(app, id);
  build(stack);
  return stack;
}

/** Synthesizes as a user's app does, with Aspects and validations, and lends `use` the path of cdk.tf.json. */
export function withSynthesized<T>(stack: TerraformStack, use: (file: string) => T): T {
  const app = App.of(stack);
  try {
    mkdirSync(join(app.outdir, 'stacks'), { recursive: true });
    app.synth();
    return use(join(app.outdir, app.manifest.forStack(stack).synthesizedStackPath));
  } finally {
    if (throwawayApps.has(app)) rmSync(app.outdir, { recursive: true, force: true });
  }
}
