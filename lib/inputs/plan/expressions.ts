// A plan's `configuration` gives each expression as a constant or as a list of its references, never as source text.
import { isIndex, stepsOf } from '../../model/attribute-path';
import { isObject, itemsOf, MOST_DEPTH, objectOf, objectsOf, textsOf, Values } from '../../model/json-values';
import { append } from '../../model/multimap';

/** Whether it stands for one attribute, rather than for nested blocks. Terraform prints `{}` for `f("text")`. */
const isAttribute = (expression: unknown): expression is Values =>
  isObject(expression) &&
  ('constant_value' in expression || Array.isArray(expression.references) || Object.keys(expression).length === 0);

/** The references of one attribute, without the prefixes that Terraform lists after each: `a.b` after `a.b.id`. */
export function referencesOf(expression: unknown): string[] {
  const all = textsOf(objectOf(expression).references);
  const isShorter = (reference: string, at: number): boolean =>
    at > 0 && all[at - 1].startsWith(reference) && /^[.[]/.test(all[at - 1].slice(reference.length));
  return [...new Set(all.filter((reference, at) => !isShorter(reference, at)))];
}

/** The references anywhere in an attribute, or in blocks. */
export function referencesIn(expression: unknown, depth = 0): string[] {
  if (isAttribute(expression)) return referencesOf(expression);
  if (typeof expression !== 'object' || expression === null || depth > MOST_DEPTH) return [];
  return Object.values(expression).flatMap((inner) => referencesIn(inner, depth + 1));
}

/**
 * The expression that gave the value at `path`. `isWider` says that it gave a list or object around that value. A plan
 * reorders the blocks of a set, so among several blocks it is found only if the others are constant there.
 */
export function expressionAt(expressions: unknown, path: string): { expression: Values; isWider: boolean } | undefined {
  let candidates: unknown[] = [expressions];
  let isWider = false;
  for (const step of stepsOf(path)) {
    isWider ||= candidates[0] !== expressions && candidates.every(isAttribute);
    if (isWider || isIndex(step)) continue;
    candidates = candidates.flatMap(objectsOf).flatMap((block) => (Object.hasOwn(block, step) ? [block[step]] : []));
    if (candidates.length > 1) candidates = candidates.filter((one) => !('constant_value' in objectOf(one)));
    if (candidates.length === 0) return undefined;
  }
  return candidates.length === 1 && isAttribute(candidates[0]) ? { expression: candidates[0], isWider } : undefined;
}

/**
 * `values` without the attributes that the code does not set, which the provider filled in. `written` has the
 * expressions of each block that the values may come from. A plan has none for dynamic blocks, so those stay whole.
 */
export function declaredPart(values: readonly Values[], written: readonly Values[]): Values[] {
  const byName = new Map<string, unknown[]>();
  for (const block of written) {
    for (const name in block) if (objectOf(block[name]).constant_value !== null) append(byName, name, block[name]);
  }
  return values.map((block) => {
    const declared: Record<string, unknown> = {};
    for (const [name, value] of Object.entries(block)) {
      const expressions = byName.get(name);
      const isBlocks = Array.isArray(value) && value.every(isObject);
      // With several outer blocks, nothing tells which of them the inner ones were written in.
      const inner = isBlocks && expressions?.length === 1 ? itemsOf(expressions[0]).filter(isObject) : [];
      if (isBlocks)
        declared[name] = values.length === 1 && inner.length >= value.length ? declaredPart(value, inner) : value;
      else if (expressions) declared[name] = value;
    }
    return declared;
  });
}
