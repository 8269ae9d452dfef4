// The values of a plan or a state, and their masks: objects of the same shape, with `true` for unknown or sensitive.
import { isIndex, stepsOf } from '../model/attribute-path';
import { isObject, isUnsafeKey, itemsOf, MOST_DEPTH, objectOf, textOf, Values } from '../model/json-values';

const isMarked = (mask: unknown, depth = 0): boolean =>
  mask === true ||
  (typeof mask === 'object' &&
    mask !== null &&
    depth < MOST_DEPTH &&
    Object.values(mask).some((inner) => isMarked(inner, depth + 1)));

/** Whether a mask marks `path`, a part of it, or a block around it. Without an index, any block of a list counts. */
export function marks(mask: unknown, path: string): boolean {
  let masks = [mask];
  for (const step of stepsOf(path)) {
    if (masks.includes(true)) return true;
    masks = isIndex(step) ? masks.map((at) => itemsOf(at)[Number(step)]) : masks.flat().map((at) => objectOf(at)[step]);
  }
  return masks.some((at) => isMarked(at));
}

/** Gives what stands in for the unknown value at a path. */
export type FillUnknown = (path: string) => unknown;

function copy(value: unknown, unknown: unknown, fill: FillUnknown, path: string, depth: number): unknown {
  if (unknown === true) return fill(path);
  if (typeof value !== 'object' || value === null) return value === '' ? undefined : (value ?? undefined);
  if (depth > MOST_DEPTH) return undefined;
  if (Array.isArray(value)) {
    const masks = itemsOf(unknown);
    const items = value.map((item, at) =>
      item === '' ? item : copy(item, masks[at], fill, masks[at] ? `${path}[${at}]` : '', depth + 1),
    );
    return items.length > 0 ? items.filter((item) => item !== undefined) : undefined;
  }
  const masks = objectOf(unknown);
  const values: Record<string, unknown> = {};
  // An unknown attribute is only in the mask.
  for (const key in unknown ? { ...value, ...masks } : value) {
    if (isUnsafeKey(key)) continue;
    const inner = copy(
      (value as Values)[key],
      masks[key],
      fill,
      masks[key] ? (path ? `${path}.${key}` : key) : '',
      depth + 1,
    );
    if (inner !== undefined) values[key] = inner;
  }
  return values;
}

/** A copy without null, "" and [], which are how providers store what is not set. */
export const storedValues = (values: unknown, unknown?: unknown, fill: FillUnknown = () => undefined): Values =>
  objectOf(copy(objectOf(values), isObject(unknown) ? unknown : undefined, fill, '', 0));

/** The texts in `value` that `mask` marks. */
export function* markedTexts(value: unknown, mask: unknown, depth = 0): Iterable<string> {
  if (typeof value === 'string' && mask === true) yield value;
  if (typeof value !== 'object' || value === null || depth > MOST_DEPTH) return;
  for (const key in mask === true ? value : (mask as object)) {
    const inner = mask === true || (mask as Values)[key];
    if (inner) yield* markedTexts((value as Values)[key], inner, depth + 1);
  }
}

/**
 * The sensitive texts of one object. Providers mark some attributes whatever they hold, such as a login name, and one
 * that only repeats the object's unmarked name is no secret.
 */
export function sensitiveTextsOf(values: unknown, mask: unknown): string[] {
  if (!isMarked(mask)) return [];
  const name = marks(mask, 'name') ? '' : textOf(objectOf(values).name).toUpperCase();
  return [...markedTexts(values, mask)].filter((text) => text.toUpperCase() !== name);
}
