import type { Change } from './change';
import type { Input } from './input';
import type { Resource } from './resource';

/** An update that keeps the object, but reduces its backups or its size. */
export interface Weakening {
  readonly of: 'backups' | 'size';
  readonly attribute: string;
  /** Whether the new value is one that only the apply will know. */
  readonly inDoubt?: boolean;
}

/** What a platform's provider does to objects, beyond what a plan says. */
export interface ChangeFacts {
  /** A name in the form in which two spellings of it are equal. */
  comparable(name: string): string;
  /** The attributes besides `name` that hold the name of an object of this type. */
  namedBy?(type: string): readonly string[];
  /** How many columns an update drops. */
  droppedColumns?(before: Resource, after: Resource): number;
  /** Whether creating the resource silently overwrites an existing object of the same name. */
  overwritesOnCreate?(resource: Resource): boolean;
  weakenings(before: Resource, after: Resource): Weakening[];
  /** Gives a test for the changes that must accompany a plan of imports, and that give nobody new access. */
  goesWithImports?(input: Input): (change: Change) => boolean;
}

/** Reads an attribute as an amount. Undefined where it is not known, or says nothing. */
export type Measure = (resource: Resource, attribute: string) => number | undefined;

export const asNumber: Measure = (resource, attribute) => resource.number(attribute);

/** Those of the attributes whose amount an update lowers. */
export const lowered = (
  of: Weakening['of'],
  measures: Readonly<Record<string, Measure>>,
  before: Resource,
  after: Resource,
): Weakening[] =>
  Object.entries(measures)
    .filter(
      ([attribute, measure]) => (measure(after, attribute) ?? Infinity) < (measure(before, attribute) ?? -Infinity),
    )
    .map(([attribute]) => ({ of, attribute }));

/** How many columns of `before` are missing from `after`. It is 0 while any name in `after` is unknown. */
export function columnsThatGo(before: Resource, after: Resource): number {
  const kept = new Set(after.blocks('column').map((column) => column.text('name')));
  if (kept.size === 0 || kept.has(undefined) || !after.listsAll('column')) return 0;
  return before.blocks('column').filter((column) => !kept.has(column.text('name'))).length;
}
