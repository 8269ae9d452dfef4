import type { Provider } from './provider';
import type { Resource } from './resource';

/** What the readers need to know about a platform's provider. */
export interface ProviderFacts {
  /** The first word of its resource types, such as `snowflake`. */
  readonly name: string;
  /** The settings of a provider block that say which account it reaches. */
  readonly accountSettings: readonly string[];
  /** The settings that choose an account indirectly. They count only where none of `accountSettings` is given. */
  readonly profileSettings: readonly string[];
  /** The settings for which an alias is commonly made inside one account. */
  readonly roleSettings: readonly string[];
  /** The computed attributes by which one of its resources names another. */
  readonly identifiers: readonly string[];
  /** False if a resource of this type cannot have that configuration. Where this is left out, any can have any. */
  canManage?(provider: Provider, type: string): boolean;
  /**
   * The value of a reference to `attribute` of `source`, if the settings of `source` decide it, so that a reference and
   * a literal name compare equal. A plan may not say which attribute is meant, nor whether the reference is only part
   * of a template, so `usedAs` names the attribute that contains the reference. Null means that the reference cannot be
   * the whole value of `usedAs`.
   */
  referenceValue?(source: Resource, attribute: string | undefined, usedAs?: string): unknown;
}

/** The facts of each provider, by its name. */
export type FactsByProvider = ReadonlyMap<string, ProviderFacts>;

export const providerNameOf = (type: string): string => /^(?:data\.)?([^_]*)/.exec(type)![1];
