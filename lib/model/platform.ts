import { AccessFacts, GrantFacts } from './access-facts';
import { Catalogue } from './catalogue';
import { ChangeFacts } from './change-facts';
import { Input } from './input';
import { ProviderFacts } from './provider-facts';
import { Resource } from './resource';
import { Rules } from './rule';
import { ProviderBug } from './versions';

/** The newest release of a provider that the library is tested on. */
export interface CurrentProvider {
  /** The provider's local name, which its resource types start with. */
  readonly name: string;
  readonly version: string;
  /** The entries to add to lists in the provider's block, which switch on fixes that our constructs gain from. */
  readonly fixes?: Readonly<Record<string, readonly string[]>>;
}

/** What the shared code knows of a platform. */
export interface Platform {
  readonly current: CurrentProvider;
  readonly provider: ProviderFacts;
  readonly types: Catalogue;
  readonly changes: ChangeFacts;
  /** `grants` and `access` are unset for a platform whose grants are not read. */
  readonly grants?: GrantFacts;
  readonly access?: AccessFacts;
  readonly rules: Rules;
  /** Each resource that uses something in which a version of the provider has a bug, whatever version is pinned. */
  bugsMetIn(input: Input): Iterable<readonly [Resource, ProviderBug]>;
}
