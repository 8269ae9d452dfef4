// Terraform JSON, plans and states come from outside, so any value may be missing or of another type.

export type Values = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is Values =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const NOTHING: Values = {};

export const objectOf = (value: unknown): Values => (isObject(value) ? value : NOTHING);

export const itemsOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

/** The nested blocks in `value`. Terraform JSON takes one block with or without a list around it. */
export const objectsOf = (value: unknown): Values[] => (isObject(value) ? [value] : itemsOf(value).filter(isObject));

/** The first block in `value`, or an empty one. */
export const blockOf = (value: unknown): Values => objectOf(Array.isArray(value) ? value.find(isObject) : value);

/** The texts in a list, or the one text that stands in its place. */
export const textsOf = (value: unknown): string[] =>
  typeof value === 'string' ? [value] : itemsOf(value).filter((item) => typeof item === 'string');

/** Terraform's SDK stores an unset text as null or as "". */
export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** The part of `value` that `steps` lead to. */
export const descend = (value: unknown, steps: readonly string[]): unknown =>
  steps.reduce<unknown>(
    (at, step) => (typeof at === 'object' && at && Object.hasOwn(at, step) ? (at as Values)[step] : undefined),
    value,
  );

/** As `lists.flat()`, which takes many times as long on long lists. */
export function joined<T>(lists: Iterable<readonly T[]>): T[] {
  const all: T[] = [];
  for (const list of lists) for (const item of list) all.push(item);
  return all;
}

/** Orders texts in the same way on every machine. */
export const compare = (first: string, second: string): number => Number(first > second) - Number(first < second);

/** The labels in `value` with what each holds, without comments. Sorted, so that no finding depends on order. */
export const entriesOf = (value: unknown): [string, unknown][] =>
  joined(objectsOf(value).map((record) => Object.entries(record)))
    .filter(([label]) => label !== '//')
    .sort(([first], [second]) => compare(first, second));

/** These keys would change an object's prototype, or make it throw when it is turned into text. */
export const isUnsafeKey = (key: string): boolean => key === '__proto__' || key === 'toString';

/** No provider's schema nests this deep. The readers take what lies deeper as unknown. */
export const MOST_DEPTH = 100;
