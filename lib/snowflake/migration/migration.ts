import { bugsOfGrant } from '../facts/provider-bugs';
import { cancelledFutures } from './cancelled-futures';
import { HeldAccess, Inventory, leavesState, Origin, Role, takeInventory } from './inventory';
import { mergeAccess } from './merge';
import { placeAccess, Placed } from './placement';
import { resourceOf, roleResource } from './resources';
import { ReviewItem } from './review-item';
import { StateResource } from './state';

export interface Migration {
  readonly roles: readonly Role[];
  readonly grants: readonly Placed[];
  /** The future grants that cancel or are cancelled. They get `repeatInSchemas: false`, so that access stays as is. */
  readonly unrepeated: ReadonlySet<HeldAccess>;
  readonly review: readonly ReviewItem[];
  /** The instances that leave the state. */
  readonly removed: readonly string[];
  readonly replacedProviders: Inventory['replacedProviders'];
}

export interface Import extends Origin {
  readonly type: string;
  readonly id: string;
}

export function planMigration(resources: readonly StateResource[]): Migration {
  const inventory = takeInventory(resources);
  const imports = mergeAccess(inventory);
  const { involved, blind } = cancelledFutures(imports, inventory);
  return {
    roles: inventory.roles,
    grants: placeAccess(imports, blind, inventory),
    unrepeated: involved,
    review: inventory.review,
    removed: resources.filter(leavesState).flatMap(({ instances }) => instances.map(({ address }) => address)),
    replacedProviders: inventory.replacedProviders,
  };
}

export const importsOf = ({ roles, grants }: Migration): Import[] =>
  [
    ...roles.map((role) => [role, roleResource(role)] as const),
    ...grants.filter(({ imported }) => imported).map(({ access }) => [access, resourceOf(access)] as const),
  ].map(([{ provider, from }, { type, importId }]) => ({ type, id: importId, provider, from }));

/** The provider blocks other than the default one. */
export const providerLabelsOf = ({ roles, grants }: Migration): string[] =>
  [...new Set([...roles, ...grants.map(({ access }) => access)].map(({ provider }) => provider))]
    .filter(Boolean)
    .sort();

/** Whether a grant is affected by a bug in the provider version that the bindings pin. */
export const needsCurrentProvider = ({ grants }: Migration): boolean =>
  grants.some(({ access }) => access.kind === 'privileges' && bugsOfGrant(access).length > 0);
