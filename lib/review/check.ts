import { defaultAccount } from '../model/account';
import { Input } from '../model/input';
import { compare } from '../model/json-values';
import { Platform } from '../model/platform';
import { Resource } from '../model/resource';
import { Rule, Rules, Violation } from '../model/rule';
import { Finding } from './finding';
import { isTouched } from './rule';
import { FindingIdOf, ruleIdsOf, rulesOf } from './rules';
import { stackNameOf, Waivers } from './waivers';

export interface CheckResult<Id extends string = string> {
  /** Errors first, then by path. */
  readonly findings: readonly Finding<Id>[];
  readonly waived: readonly (Finding<Id> & { readonly reason: string })[];
  /** How many resources were checked. */
  readonly resources: number;
}

export interface CheckOptions {
  /**
   * With `changes`, the rules about a plan's changes run too, and what the other rules find on resources that the plan
   * leaves alone is only a warning, so that a project can adopt the check before it has mended everything.
   */
  readonly scope?: 'everything' | 'changes';
  /** Rules to run besides those of the platforms. */
  readonly extraRules?: Rules;
  /** Whether the input has every stack of an App, so that a waiver on the App that none of them needs is reported. */
  readonly allStacks?: boolean;
}

const inOrder = (first: Finding, second: Finding): number =>
  compare(first.level, second.level) || compare(first.path, second.path);

const IF_TWO_ACCOUNTS =
  ' If the two are deployed to different accounts, name the account or the host in each provider.';

/** Whether the parties to a conflict are in two files whose providers both take the account from the environment. */
const isAssumedOneAccount = (resource?: Resource, other?: Resource): boolean =>
  other !== undefined && resource?.file !== other.file && other.account === defaultAccount(other.provider.name);

/** What a rule finds. An exception becomes a violation, so that it is seen and the other rules still run. */
function* violationsOf(id: string, rule: Rule, input: Input, platforms: readonly Platform[]): Iterable<Violation> {
  try {
    for (const violation of rule.check(input, platforms)) {
      if (rule.needs !== 'configuration' || violation.resource?.file.kind === 'configuration') yield violation;
    }
  } catch (thrown) {
    yield {
      message: `The rule ${id} failed, so it may have missed something: ${thrown instanceof Error ? thrown.message : 'no message'}`,
      fix: 'Please report this to cdktf-safe-defaults. Until it is fixed, waive or allow the rule.',
    };
  }
}

/** Runs every rule on an input. */
export function check<Platforms extends readonly Platform[]>(
  input: Input,
  platforms: Platforms,
  options?: Pick<CheckOptions, 'allStacks'>,
): CheckResult<FindingIdOf<Platforms>>;
export function check(input: Input, platforms: readonly Platform[], options: CheckOptions): CheckResult;
export function check(
  input: Input,
  platforms: readonly Platform[],
  { scope = 'everything', extraRules = {}, allStacks = false }: CheckOptions = {},
): CheckResult {
  const waivers = new Waivers(input, ruleIdsOf(platforms));
  const findings: Finding[] = [];
  const waived: (Finding & { reason: string })[] = [];
  const hasConfiguration = input.files.some(({ kind }) => kind === 'configuration');
  for (const [id, rule] of [...rulesOf(platforms), ...Object.entries(extraRules)]) {
    if (rule.needs === 'plan' ? scope !== 'changes' : rule.needs && !hasConfiguration) continue;
    if (rule.stoppedByCheckPlan && scope === 'changes') continue;
    for (const violation of violationsOf(id, rule, input, platforms)) {
      const { resource, other, moved, file = resource?.file ?? input.files[0] } = violation;
      const parties = [resource, other].filter((party) => party !== undefined);
      const [path = stackNameOf(file), ...related] = new Set(parties.flatMap((party) => party.paths));
      const isLeftAlone = scope === 'changes' && rule.needs !== 'plan' && resource && !parties.some(isTouched);
      const finding: Finding = {
        rule: id,
        level: isLeftAlone ? 'warning' : (violation.level ?? rule.level),
        file: file.name,
        path,
        ...(resource && { address: resource.address }),
        related,
        ...(other && other.file !== file && { relatedFile: other.file.name }),
        message: input.show(violation.message),
        fix: input.show(violation.fix) + (isAssumedOneAccount(resource, other) ? IF_TWO_ACCOUNTS : ''),
        ...(moved && { moved }),
      };
      const reason = waivers.reasonFor(id, file, parties);
      if (reason === undefined) findings.push(finding);
      else waived.push({ ...finding, reason });
    }
  }
  return {
    findings: findings.concat(waivers.findings(allStacks)).sort(inOrder),
    waived: waived.sort(inOrder),
    resources: input.resources.filter(({ isManaged }) => isManaged).length,
  };
}
