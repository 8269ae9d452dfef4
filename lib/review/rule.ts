// Helpers for writing rules.
import { touches } from '../model/change';
import { Input } from '../model/input';
import { Problem } from '../model/problem';
import { Resource } from '../model/resource';
import { Level, Rule, Violation } from '../model/rule';

export type { Level, Rule, Violation };

export const error = (check: Rule['check']): Rule => ({ level: 'error', check });
export const warning = (check: Rule['check']): Rule => ({ level: 'warning', check });

/** A rule about the changes of a plan. */
export const planRule = (level: Level, check: Rule['check']): Rule & { needs: 'plan' } => ({
  level,
  needs: 'plan',
  check,
});

/** A rule that reads `lifecycle`, and so says nothing about the resources of a plan. */
export const needingConfiguration = (rule: Rule): Rule => ({ ...rule, needs: 'configuration' });

/** Caches `derive` for each input, so that several rules share the result. */
export function shared<T>(derive: (input: Input) => T): (input: Input) => T {
  const results = new WeakMap<Input, T>();
  return (input) => {
    if (!results.has(input)) results.set(input, derive(input));
    return results.get(input)!;
  };
}

/** Each duplicate, paired with the first item that has its key. An undefined key matches nothing. */
export function* repeats<T>(items: Iterable<T>, keyOf: (item: T) => string | undefined): Iterable<[T, T]> {
  const firsts = new Map<string | undefined, T>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined && firsts.has(key)) yield [item, firsts.get(key)!];
    else firsts.set(key, item);
  }
}

/** Whether a plan creates, changes or imports it. */
export const isTouched = ({ change }: Resource): boolean =>
  change !== undefined && (touches(change) || change.importing);

/** Whether the input shows all of the code: no module is unread, and no plan is partial or failed. */
export const seesAllCode = (input: Input): boolean =>
  input.ofType('module').length === 0 && !input.files.some(({ partial, errored }) => partial || errored);

/** `items` with those that `isFirst` accepts in front, and otherwise in their order. */
export const withFirst = <T>(items: readonly T[], isFirst: (item: T) => boolean): T[] => [
  ...items.filter(isFirst),
  ...items.filter((item) => !isFirst(item)),
];

/** How a message names another resource: by path, or by address for an instance of `count` or `for_each`. */
export const nameOf = (resource: Resource): string =>
  resource.address === resource.declaration.address ? resource.path : resource.address;

/** Whether it is the main resource of one of this library's constructs. A plan does not say. */
export const isFromConstruct = ({ metadata }: Resource): boolean => metadata.construct !== undefined;

export const sentence = (clause: string): string => `${clause[0].toUpperCase()}${clause.slice(1)}.`;

export const violationOf = (resource: Resource, { attribute, consequence, fix }: Problem): Violation => ({
  resource,
  message: `${attribute}: ${consequence}.`,
  fix: sentence(fix),
});

/** Picks the violations of one rule from the problems of all resources of a type. */
export type ProblemFilter<P> = (wanted: (problem: P, resource: Resource) => boolean) => (input: Input) => Violation[];

/** Turns a check that constructs also make into rules. It runs once, and each rule picks its own problems. */
export function problemsOfType<P extends Problem>(
  type: string,
  find: (resource: Resource) => readonly P[],
): ProblemFilter<P> {
  const found = shared((input) =>
    input.ofType(type).flatMap((resource) =>
      find(resource)
        .filter(({ attribute }) => !resource.mayBeFilledIn(attribute))
        .map((problem) => ({ resource, problem })),
    ),
  );
  return (wanted) => (input) =>
    found(input)
      .filter(({ resource, problem }) => wanted(problem, resource))
      .map(({ resource, problem }) => violationOf(resource, problem));
}
