// Runs the rules as part of a synth. They read the files that cdktf wrote, so they see what Terraform will see,
// after Aspects and overrides, and no stack is resolved twice.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { App, IStackSynthesizer, ISynthesisSession, TerraformElement, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { refuseHcl } from '../core/errors';
import { stacksIn } from '../core/every-stack';
import { append } from '../model/multimap';
import { fails, findingLines } from '../review/finding';
import { findingsIn, guardrailsError } from './judge';
import { judgedWith, policyOf } from './policy';
import { SharedMark } from './shared-mark';
import { WaiverList } from './waiver-list';

/** The stacks that one synth checks. The rules run once the last of them has been written. */
interface Run {
  readonly expected: number;
  readonly coversApp: boolean;
  readonly written: TerraformStack[];
  busy: boolean;
}

const ID = 'cdktf-safe-defaults-guardrails';

const runs = new SharedMark<ISynthesisSession, Run>('run');
const checking = new SharedMark<IStackSynthesizer, true>('checking');

function runOf(session: ISynthesisSession, root: IConstruct): Run {
  if (!runs.get(session)) {
    // Testing.fullSynth takes one stack, with a manifest of its own.
    const stacks = App.isApp(root) && session.manifest === root.manifest ? stacksIn(root) : [];
    const guarded = stacks.filter(policyOf);
    const coversApp = guarded.length === stacks.length && new Set(guarded.map(judgedWith)).size === 1;
    runs.set(session, { expected: guarded.length, coversApp, written: [], busy: false });
  }
  return runs.get(session)!;
}

const fileOf = ({ outdir, manifest }: ISynthesisSession, stack: TerraformStack): string =>
  join(outdir, (manifest.stacks[stack.node.id] ?? manifest.forStack(stack)).synthesizedStackPath);

/** Runs the rules and adds each stack that passes to `passed`. Then it throws, or prints the warnings. */
function judge(session: ISynthesisSession, { written, coversApp }: Run, passed: Set<TerraformStack>): void {
  // A custom synthesizer may have written the file elsewhere.
  const documentOf = (stack: TerraformStack): unknown =>
    existsSync(fileOf(session, stack)) ? JSON.parse(readFileSync(fileOf(session, stack), 'utf8')) : stack.toTerraform();
  const groups = new Map<unknown, TerraformStack[]>();
  for (const stack of written) append(groups, judgedWith(stack), stack);
  const findings = [...groups.values()].flatMap((stacks) =>
    findingsIn(new Map(stacks.map((stack) => [stack, documentOf(stack)])), coversApp),
  );

  const byStack = new Map<string | undefined, typeof findings>();
  for (const finding of findings)
    for (const path of [finding.file, finding.relatedFile]) append(byStack, path, finding);
  for (const stack of written) {
    if (!fails(byStack.get(stack.node.path) ?? [], policyOf(stack)!.failOnWarnings)) passed.add(stack);
  }
  if (passed.size < written.length) throw guardrailsError(findings);
  // Not an annotation, because only the cdktf command prints those.
  if (findings.length > 0) console.warn(findings.flatMap(findingLines).join('\n'));
}

class CheckingSynthesizer implements IStackSynthesizer {
  constructor(
    private readonly stack: TerraformStack,
    private readonly inner: IStackSynthesizer,
  ) {
    checking.set(this, true);
  }

  public synthesize(session: ISynthesisSession): void {
    const run = runOf(session, this.stack.node.root);
    // A user's synthesizer may sit between two CheckingSynthesizers. Only the outer one checks.
    if (run.busy) return this.inner.synthesize(session);
    WaiverList.inherit(this.stack);
    const passed = new Set<TerraformStack>();
    run.busy = true;
    try {
      this.inner.synthesize(session);
      if (run.written.push(this.stack) < run.expected) return;
      runs.set(session, undefined);
      judge(session, run, passed);
    } catch (error) {
      // A stack that has not passed must not be deployable.
      for (const stack of run.written) if (!passed.has(stack)) rmSync(fileOf(session, stack), { force: true });
      throw error;
    } finally {
      run.busy = false;
    }
  }
}

/** Refuses HCL output, because Guardrails checks JSON, and HCL would drop the waivers. */
class NoHcl extends TerraformElement {
  public override toHclTerraform(): never {
    return refuseHcl(this.cdktfStack);
  }
}

/** Sets `stack` up to write inherited waivers and, under a `Guardrails`, to be checked. It is idempotent. */
export function equip(stack: TerraformStack): void {
  WaiverList.inherit(stack);
  if (!policyOf(stack)) return;
  if (!stack.node.tryFindChild(ID)) new NoHcl(stack, ID);
  if (!checking.get(stack.synthesizer)) stack.synthesizer = new CheckingSynthesizer(stack, stack.synthesizer);
}
