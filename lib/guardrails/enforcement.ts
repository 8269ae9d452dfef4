// Runs the rules as part of a synth. They read the file that cdktf wrote, so they see what Terraform will see,
// after Aspects and overrides, and no stack is resolved twice.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { App, IStackSynthesizer, ISynthesisSession, TerraformElement, TerraformStack } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { StackBlocks } from '../core/stack-blocks';
import { check, CheckResult } from './check';
import { fails, Finding, findingLines, tally } from './finding';
import { Values } from './json';
import { WaiverList } from './waiver-list';
import { unusedWaiver } from './waivers';

/** What a `Guardrails` asks of the stacks at and below its scope. */
export interface Policy {
  readonly failOnWarnings: boolean;
}

interface Verdict extends CheckResult {
  readonly failed: boolean;
}

const REFUSAL_ID = 'cdktf-safe-defaults-guardrails';

const policies = new WeakMap<IConstruct, Policy>();
const hookedApps = new WeakSet<App>();
/** The verdicts so far of each `app.synth()` in progress, which reports them together at its end. */
const runs = new WeakMap<IConstruct, Verdict[]>();
const checkedByCaller = new WeakSet<ISynthesisSession>();

export const stacksIn = (scope: IConstruct): TerraformStack[] => scope.node.findAll().filter(TerraformStack.isStack);

/** The strictest policy that covers `scope`; undefined if none does. */
export function policyOf(scope: IConstruct): Policy | undefined {
  const found = scope.node.scopes.flatMap((above) => policies.get(above) ?? []);
  return found.find(({ failOnWarnings }) => failOnWarnings) ?? found[0];
}

export function guardrailsError(findings: readonly Finding[]): Error {
  const lines = findings.flatMap((finding) => ['', ...findingLines(finding)]);
  const waiving = 'To accept one, call Guardrails.waive(construct, rule, reason).';
  return new Error([`Guardrails found ${tally(findings)}:`, ...lines, '', waiving].join('\n'));
}

/** Synthesizes without the rules, for a caller that runs them itself. */
export function synthesizeUnchecked(stack: TerraformStack, session: ISynthesisSession, by = stack.synthesizer): void {
  checkedByCaller.add(session);
  try {
    by.synthesize(session);
  } finally {
    checkedByCaller.delete(session);
  }
}

export const fileOf = (stack: TerraformStack, { outdir, manifest }: ISynthesisSession): string =>
  join(outdir, manifest.forStack(stack).synthesizedStackPath);

/** What was synthesized. A custom synthesizer may have written it elsewhere. */
export const documentOf = (stack: TerraformStack, file: string): Values =>
  existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : stack.toTerraform();

function report(verdicts: readonly Verdict[], more: readonly Finding[] = [], moreFail = false): void {
  const findings = [...verdicts.flatMap((verdict) => verdict.findings), ...more];
  if (moreFail || verdicts.some(({ failed }) => failed)) throw guardrailsError(findings);
  if (findings.length > 0) console.warn(findings.flatMap(findingLines).join('\n'));
}

/** A waiver above the stacks is unused only if none of them needed it. */
function unusedInherited(verdicts: readonly Verdict[]): Finding[] {
  const uses = verdicts
    .flatMap(({ inherited }) => inherited)
    .map(([{ rule, inheritedFrom }, needed]) => ({ key: `${rule} ${inheritedFrom}`, rule, inheritedFrom, needed }));
  const needed = new Set(uses.filter((use) => use.needed).map(({ key }) => key));
  const unused = new Map(uses.filter(({ key }) => !needed.has(key)).map((use) => [use.key, use]));
  return [...unused.values()].map(({ rule, inheritedFrom }) => unusedWaiver(rule, inheritedFrom || 'the app'));
}

class CheckingSynthesizer implements IStackSynthesizer {
  constructor(
    private readonly stack: TerraformStack,
    private readonly inner: IStackSynthesizer,
  ) {}

  public synthesize(session: ISynthesisSession): void {
    const { stack, inner } = this;
    // This also holds where a user's synthesizer wraps one of these, and was wrapped in turn.
    if (checkedByCaller.has(session)) return inner.synthesize(session);
    WaiverList.inherit(stack);
    synthesizeUnchecked(stack, session, inner);
    const file = fileOf(stack, session);
    let verdict: Verdict | undefined;
    try {
      const result = check(documentOf(stack, file));
      const failed = fails(result.findings, policyOf(stack)!.failOnWarnings);
      verdict = { ...result, failed };
    } finally {
      if (verdict?.failed !== false) rmSync(file, { force: true });
    }
    const run = runs.get(stack.node.root);
    if (run) run.push(verdict);
    else report([verdict]);
  }
}

class HclRefusal extends TerraformElement {
  public override toHclTerraform(): never {
    throw new Error(
      `${this.cdktfStack.node.path}: HCL output is on, but Guardrails checks JSON, and cdktf's HCL would drop the ` +
        'deletion guard and the waivers; synthesize JSON, without --hcl or SYNTH_HCL_OUTPUT',
    );
  }
}

/** Gives `stack` what the waivers and the `Guardrails` at or above it call for. Calling it again changes nothing. */
export function equip(stack: TerraformStack): void {
  WaiverList.inherit(stack);
  if (!policyOf(stack)) return;
  // The guard block has to outlive the last protected construct.
  StackBlocks.of(stack);
  if (!stack.node.tryFindChild(REFUSAL_ID)) new HclRefusal(stack, REFUSAL_ID);
  if (!(stack.synthesizer instanceof CheckingSynthesizer)) {
    stack.synthesizer = new CheckingSynthesizer(stack, stack.synthesizer);
  }
}

/**
 * cdktf has no hook around a whole synth: it never runs an App's Aspects, and runs its validations only after
 * every stack is written, or not at all. So `synth` itself is wrapped, which also reaches stacks that come later.
 */
export function hookSynth(scope: IConstruct): void {
  const app = scope.node.root;
  if (!App.isApp(app) || hookedApps.has(app)) return;
  hookedApps.add(app);
  const synth = app.synth.bind(app);
  app.synth = (): void => {
    const stacks = stacksIn(app);
    stacks.forEach(equip);
    const verdicts: Verdict[] = [];
    runs.set(app, verdicts);
    try {
      synth();
    } finally {
      runs.delete(app);
    }
    const unused = verdicts.length === stacks.length ? unusedInherited(verdicts) : [];
    report(verdicts, unused, unused.length > 0 && policyOf(app)?.failOnWarnings);
  };
}

export function enforce(scope: Construct, policy: Policy): void {
  if (!policies.get(scope)?.failOnWarnings) policies.set(scope, policy);
  hookSynth(scope);
  stacksIn(scope).forEach(equip);
}
