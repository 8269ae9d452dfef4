import { textOf, Values } from './json-values';

/** How the attributes of a resource name its container, such as a table's schema. */
export interface Container {
  /** The resource types that can manage the container. */
  readonly types: readonly string[];
  /** The attributes that hold the container's `identity`, in the same order. The last one may refer to it instead. */
  readonly by: readonly string[];
  /** Where one attribute holds an ID, the groups of this pattern are the container's `identity`. */
  readonly id?: RegExp;
}

/** What is true of every resource of one type. */
export interface TypeTraits {
  /** The attributes that say which object it is, from the outermost container to its own name. */
  readonly identity: readonly string[];
  /** The platform's own word for such an object, as a grant names it: `TABLE` or `external_location`. */
  readonly kind?: string;
  /** What is lost when such a resource is deleted. Unset for a type that holds no data. */
  readonly loses?: string;
  /** For a type of which only some hold data. */
  readonly holdsDataIf?: (values: Values) => boolean;
  /** The containers of such a resource. Deleting a container deletes the resource too. */
  readonly within?: readonly Container[];
}

/** Traits by resource type. Protection, the rules and the plan review all read it. */
export type Catalogue = ReadonlyMap<string, TypeTraits>;

export const catalogueOf = (types: Readonly<Record<string, TypeTraits>>): Catalogue => new Map(Object.entries(types));

/** A `holdsDataIf` that is true unless `attribute` matches `kinds`. An unknown value counts as holding data. */
export const unlessKindIs =
  (attribute: string, kinds: RegExp) =>
  (values: Values): boolean =>
    !kinds.test(textOf(values[attribute]));

/** What deleting a resource with these values loses; undefined if it holds no data. */
export function lossOf(catalogue: Catalogue, type: string, values: Values): string | undefined {
  const traits = catalogue.get(type);
  return (traits?.holdsDataIf?.(values) ?? true) ? traits?.loses : undefined;
}

/** Losses that several platforms share. */
export const LOSSES = {
  database: 'the database and all its data',
  schema: 'the schema and everything in it',
  table: 'the table and its rows',
  workspace: 'the workspace, with its notebooks and the data in its root storage',
} as const;
