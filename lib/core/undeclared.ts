// What the caller did not declare is never changed on something that exists. Providers have fixed defaults and remove
// what is left out, so each such setting goes into `ignore_changes`, which does not apply to a create.
import { stepInto, stepsOf } from '../model/attribute-path';
import { objectOf, Values } from '../model/json-values';

/** Paths have Terraform's names: an attribute, or a block and one of its fields joined by a dot. */
export interface Undeclared {
  /** Ignored unless they are declared. */
  readonly kept: readonly string[];
  /** Sent unless they are declared. One that is also in `kept` counts only at creation. */
  readonly defaults?: Values;
  /** Groups of mutually exclusive settings. If one is on, the others count as declared off, and are not ignored. */
  readonly rivals?: readonly (readonly string[])[];
}

/** Adds the defaults to a resource's `attributes`, and gives the entries for its `ignore_changes`. */
export function settleUndeclared(
  { kept, defaults = {}, rivals = [] }: Undeclared,
  attributes: Record<string, unknown>,
  overrides: Values,
): string[] {
  const valuesOf = (name: string): unknown[] => [attributes[name], overrides[name], objectOf(overrides.dynamic)[name]];
  const isOn = (name: string): boolean => valuesOf(name).flat().some(Boolean);
  const isOpen = (path: string): boolean => {
    const [name, field] = stepsOf(path);
    const values = valuesOf(name);
    // A field counts only where its block is there.
    if (field) return values[0] !== undefined && values.every((block) => stepInto(block, field) === undefined);
    return values.every((value) => value === undefined) && !rivals.some((all) => all.includes(name) && all.some(isOn));
  };
  const ignored = kept.filter(isOpen).map((path) => path.replace('.', '[0].'));
  for (const path in defaults) {
    if (defaults[path] === undefined || !isOpen(path)) continue;
    const [name, field] = stepsOf(path);
    attributes[name] = field ? { ...objectOf(attributes[name]), [field]: defaults[path] } : defaults[path];
  }
  return ignored;
}
