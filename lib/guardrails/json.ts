// Reads Terraform's JSON syntax without trusting its shape.
import { isObject } from '../migration/json-values';

export { isObject };
export type Values = Record<string, unknown>;

/** The blocks in `value`. Terraform takes one block with or without a list around it. */
export function recordsIn(value: unknown): Values[] {
  if (Array.isArray(value)) return value.filter(isObject);
  return isObject(value) ? [value] : [];
}

/** The first block in `value`, or an empty one. */
export const recordIn = (value: unknown): Values => recordsIn(value)[0] ?? {};

/** The labels in `value` with what each holds, without comments. */
export const entriesIn = (value: unknown): [string, unknown][] =>
  recordsIn(value)
    .flatMap((record) => Object.entries(record))
    .filter(([label]) => label !== '//');

export const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

/** Terraform reads the text "true" as a boolean. */
export const isTrue = (value: unknown): boolean => value === true || value === 'true';

/** Whether a switch is certain to be off. An expression is not. */
export const isOff = (value: unknown): boolean => value === undefined || value === false || value === 'false';

/** Whether `value` is text with no expression left in it. */
export const isKnown = (value: unknown): value is string => typeof value === 'string' && !/[$%]\{/.test(value);
