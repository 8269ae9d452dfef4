import { TerraformStack } from 'cdktf';
import { readInput } from '../inputs/read-input';
import { Finding, PLATFORMS } from '../platforms';
import { check } from '../review/check';
import { findingLines, tally } from '../review/finding';

export type Documents = ReadonlyMap<TerraformStack, unknown>;

/** What the rules find in the stacks together. A finding's `file` is the path of its stack. */
export function findingsIn(documents: Documents, allStacks = false): readonly Finding[] {
  const named = [...documents].map(([{ node }, document]) => ({ name: node.path, document }));
  return check(readInput(named, PLATFORMS), PLATFORMS, { allStacks }).findings;
}

export function guardrailsError(findings: readonly Finding[]): Error {
  const lines = findings.flatMap((finding) => ['', ...findingLines(finding)]);
  const waiving = 'To accept one, call Guardrails.waive(construct, rule, reason).';
  return new Error([`Guardrails found ${tally(findings)}:`, ...lines, '', waiving].join('\n'));
}
