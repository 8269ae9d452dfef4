import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { App, Manifest, TerraformStack } from 'cdktf';
import { describeValue } from '../core/errors';
import { check } from '../guardrails/check';
import {
  documentOf,
  equip,
  fileOf,
  guardrailsError,
  policyOf,
  stacksIn,
  synthesizeUnchecked,
} from '../guardrails/enforcement';
import { fails } from '../guardrails/finding';
import { Values } from '../guardrails/json';
import { limitAspects, markVisited } from './aspects';

const seen = new WeakSet<TerraformStack>();

function validateApp(app: App): void {
  const problems = app.skipValidation ? [] : app.node.validate();
  if (problems.length > 0) throw new Error(`App-level validation failed:\n  ${problems.join('\n  ')}`);
}

/** Takes the steps of `app.synth()` for one stack, in a directory that is gone afterwards, and without Guardrails. */
export function synthesize(stack: TerraformStack): Values {
  if (!TerraformStack.isStack(stack)) throw new Error(`The argument is ${describeValue(stack)}; pass a TerraformStack`);
  if (/^(true|1)$/.test(process.env.SYNTH_HCL_OUTPUT ?? '')) {
    throw new Error(
      `${stack.node.path}: HCL output is on, but the testing functions read JSON; unset SYNTH_HCL_OUTPUT`,
    );
  }
  const app = App.of(stack);
  // An app.synth() before the first call here has run the Aspects already.
  if (!seen.has(stack) && Object.hasOwn(app.manifest.stacks, stack.node.id)) markVisited(stack);
  seen.add(stack);
  limitAspects(stack);

  const stacks = stacksIn(app);
  stacks.forEach(equip);
  // A stack's outputs depend on what the others refer to.
  for (const each of stacks) each.prepareStack();
  const outdir = mkdtempSync(join(tmpdir(), 'cdktf-safe-defaults-'));
  try {
    const session = { outdir, skipValidation: app.skipValidation, manifest: new Manifest('', outdir, false) };
    synthesizeUnchecked(stack, session);
    markVisited(stack);
    validateApp(app);
    return documentOf(stack, fileOf(stack, session));
  } finally {
    rmSync(outdir, { recursive: true, force: true });
  }
}

/** As `synthesize`, and fails on what a `Guardrails` that covers the stack would fail on. */
export function synthesizeGuarded(stack: TerraformStack): Values {
  const document = synthesize(stack);
  const policy = policyOf(stack);
  const findings = policy ? check(document).findings : [];
  if (policy && fails(findings, policy.failOnWarnings)) throw guardrailsError(findings);
  return document;
}
