// Which provider configurations reach one account. Teams often make an alias for each role that they deploy with.
import type { ProviderFacts } from './provider-facts';
import type { Resource } from './resource';
import type { Settings } from './settings';

/** Whether two resources act on one account. */
export type Sameness = 'same' | 'different' | 'unknown';

/** The account of a provider that takes it from the environment. */
export const defaultAccount = (provider: string): string => `${provider} default`;

/** Accounts and hosts ignore letter case, and a host may be written as a URL. */
const canonical = (value: unknown): string =>
  typeof value === 'string' ? value.toLowerCase().replace(/^https:\/\/|\/$/g, '') : JSON.stringify(value);

/**
 * Equal for provider configurations that reach one account. It may hold sensitive values, so it is never printed.
 * An alias that shows neither an account nor a role is kept apart, as its credentials may belong to any account.
 */
export function accountOf(facts: ProviderFacts, alias: string | undefined, settings: Settings | undefined): string {
  const given = (names: readonly string[]): string[] => names.filter((name) => settings?.isUnset(name) === false);
  const naming = [facts.accountSettings, facts.profileSettings].map(given).find((names) => names.length > 0);
  if (naming) return `${facts.name} ${JSON.stringify(naming.map((name) => [name, canonical(settings!.value(name))]))}`;
  const onlySwitchesRole = alias === undefined || given(facts.roleSettings).length > 0;
  return onlySwitchesRole ? defaultAccount(facts.name) : `${facts.name} alias ${alias}`;
}

/** Gives `unknown` for a removed resource if there are several accounts: a plan does not name its provider block. */
export function compareAccounts(first: Resource, second: Resource): Sameness {
  if (first.file === second.file && first.address === second.address) return 'same';
  if (first.account === undefined || second.account === undefined) return 'unknown';
  return first.account === second.account ? 'same' : 'different';
}
