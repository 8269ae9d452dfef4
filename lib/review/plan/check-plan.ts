import { Input } from '../../model/input';
import { groupBy } from '../../model/multimap';
import { Platform } from '../../model/platform';
import { Level } from '../../model/rule';
import { accessChanges } from '../access/access-changes';
import { AccessReport } from '../access/access-report';
import { check } from '../check';
import { Finding } from '../finding';
import { rulesOf } from '../rules';
import { AllowEntry, AllowList } from './allow-list';
import { IMPORTS_ONLY_RULES } from './imports-only';

export interface CheckPlanOptions {
  /** Addresses whose change is accepted, each with its instance keys. */
  readonly allow?: readonly string[];
  /** The entries of an allow file. */
  readonly allowList?: readonly AllowEntry[];
  readonly importsOnly?: boolean;
}

/** A finding once the allow list has been applied. It has no file or path: a plan has no construct paths. */
export interface PlanFinding extends Pick<Finding, 'rule' | 'address' | 'message' | 'fix' | 'moved'> {
  readonly level: Level | 'allowed';
  /** Why an allow file accepts it. */
  readonly reason?: string;
}

export interface PlanReview {
  readonly resources: number;
  /** Those about the whole plan come first. The findings of one address stay together, and errors lead. */
  readonly findings: readonly PlanFinding[];
  readonly access: AccessReport;
}

/** A plan that failed cannot be applied, so this finding cannot be allowed. */
const NEVER_ALLOWED = 'plan-errored';

export const allowableRules = (platforms: readonly Platform[]): string[] =>
  [...rulesOf(platforms).keys(), ...Object.keys(IMPORTS_ONLY_RULES)].filter((id) => id !== NEVER_ALLOWED);

/** Drops the findings about overlap on a resource that already has the more specific `revokes-declared-access`. */
function withoutEchoes(findings: readonly Finding[]): Finding[] {
  const revokes = findings.filter(({ rule, level }) => rule === 'revokes-declared-access' && level === 'error');
  const revoking = new Set(revokes.map(({ path }) => path));
  const mayEcho = (rule: string): boolean => rule.endsWith('-overlap') || rule === 'overwrites-unseen-access';
  return findings.filter(
    ({ rule, path, related }) => !mayEcho(rule) || ![path, ...related].some((party) => revoking.has(party)),
  );
}

function unusedEntry({ address, place }: AllowEntry): PlanFinding {
  const [message, fix] = place
    ? [`No finding matches ${place}.`, 'Delete the entry, or give the rule and the address as a finding prints them.']
    : [
        '--allow names this address, but it has no finding.',
        'Give the address as a finding prints it, quoted for your shell, or drop the option.',
      ];
  return { rule: 'unused-allow', level: 'warning', address, message, fix };
}

/** What applying a plan would break or lose, and whose access it changes. */
export function checkPlan(input: Input, platforms: readonly Platform[], options: CheckPlanOptions = {}): PlanReview {
  const { allow = [], allowList = [], importsOnly = false } = options;
  const list = new AllowList([...[...new Set(allow)].map((address) => ({ address })), ...allowList]);
  const { findings } = check(input, platforms, { scope: 'changes', extraRules: importsOnly ? IMPORTS_ONLY_RULES : {} });
  const judged = withoutEchoes(findings).map(({ rule, level, address, message, fix, moved }): PlanFinding => {
    const entry = rule === NEVER_ALLOWED ? undefined : list.accept(rule, address);
    // A partial plan cannot show that nothing else changes.
    const own = importsOnly && rule === 'plan-partial' ? 'error' : level;
    return { rule, level: entry ? 'allowed' : own, address, message, fix, moved, reason: entry?.reason };
  });
  const byAddress = groupBy(judged, ({ address }) => address);
  const wholePlan = byAddress.get(undefined) ?? [];
  byAddress.delete(undefined);
  return {
    resources: input.changes.length,
    findings: [...wholePlan, ...[...byAddress.values()].flat(), ...list.unused.map(unusedEntry)],
    access: accessChanges(input, platforms),
  };
}
