// The access that an input declares, platform by platform.
import { AccessFacts, NamedClaim } from '../../model/access-facts';
import { destroys, remains } from '../../model/change';
import { granteeKey } from '../../model/claim';
import { Input } from '../../model/input';
import { joined } from '../../model/json-values';
import { Platform } from '../../model/platform';
import { Resource } from '../../model/resource';
import { Principals } from './graph';
import { Allowance } from './walk';

export interface PlatformAccess {
  readonly platform: Platform;
  readonly facts: AccessFacts;
  readonly principals: Principals;
  /** The claims of each list of resources, such as before and after a plan. */
  readonly sides: readonly (readonly NamedClaim[])[];
  readonly allowance: Allowance;
}

/** What is there before a plan is applied. */
export const resourcesBefore = (input: Input): Resource[] => input.changes.flatMap(({ before }) => before ?? []);

/** What the input declares. For a plan, that is with the values that the provider fills in. */
export const resourcesAfter = (input: Input): Resource[] =>
  input.resources.map((resource) => resource.change?.after ?? resource);

/** What a plan stops managing, but leaves in place. */
export const resourcesLeftBehind = (input: Input, platforms: readonly Platform[]): Resource[] =>
  input.changes.flatMap((change) => {
    const { before } = change;
    if (!before || remains(change)) return [];
    return !destroys(change) || platforms.some(({ grants }) => grants?.outlivesDestroy?.(before)) ? before : [];
  });

/** A plan gives no account for a removed resource, so this infers it where the grantee is in only one account. */
function withAccounts(sides: NamedClaim[][]): NamedClaim[][] {
  const all = joined(sides);
  if (all.every(({ account }) => account !== undefined)) return sides;
  const accounts = new Map<string, string | undefined>();
  for (const claim of all.filter(({ account }) => account !== undefined)) {
    const key = granteeKey(claim);
    accounts.set(key, !accounts.has(key) || accounts.get(key) === claim.account ? claim.account : undefined);
  }
  return sides.map((claims) =>
    claims.map((claim) =>
      claim.account === undefined ? { ...claim, account: accounts.get(granteeKey(claim)) } : claim,
    ),
  );
}

export function accessByPlatform(
  input: Input,
  platforms: readonly Platform[],
  resources: readonly (readonly Resource[])[],
): PlatformAccess[] {
  return platforms.flatMap((platform) => {
    const facts = platform.access;
    if (!facts) return [];
    const own = resources.map((side) => side.filter(({ provider }) => provider.name === platform.provider.name));
    const sides = withAccounts(facts.namedClaims(own, input));
    const allowance = new Allowance(Math.max(...sides.map(({ length }) => length)));
    return { platform, facts, principals: new Principals(facts), sides, allowance };
  });
}
