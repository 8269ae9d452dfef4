// The problems of Azure SQL resources. Each also has an `effect`, which says when and how it shows up.
import { Problem } from '../../model/problem';
import { Settings } from '../../model/settings';

/**
 * `invalid` stops at validate or plan. `fails-at-creation` is harmless on something that exists. `no-effect` applies,
 * and does not do what it says.
 */
export type ProblemEffect =
  'invalid' | 'fails-at-creation' | 'fails-at-apply' | 'crashes-provider' | 'perpetual-diff' | 'no-effect' | 'insecure';

export interface SqlProblem<Kind extends string = string> extends Problem<Kind> {
  readonly effect: ProblemEffect;
}

export type Report<Kind> = (kind: Kind, attribute: string, consequence: string, fix: string) => void;

export const LEAVE_OUT = 'leave it out';

/** Runs `check`, and keeps at most one problem for each attribute. A diff that `ignore_changes` hides is dropped. */
export function collect<Kind extends string>(
  settings: Settings,
  effects: Readonly<Record<Kind, ProblemEffect>>,
  check: (report: Report<Kind>) => void,
): SqlProblem<Kind>[] {
  const problems: SqlProblem<Kind>[] = [];
  check((kind, attribute, consequence, fix) => {
    const effect = effects[kind];
    if (effect === 'perpetual-diff' && settings.ignores(attribute)) return;
    if (problems.some((problem) => problem.attribute === attribute)) return;
    problems.push({ kind, effect, attribute, value: settings.written(attribute), consequence, fix });
  });
  return problems;
}

/** Drops the problems that only affect a create, if the object certainly `exists`. */
export const unlessExisting = (problems: SqlProblem[], exists?: boolean): SqlProblem[] =>
  exists ? problems.filter(({ effect }) => effect !== 'fails-at-creation') : problems;
