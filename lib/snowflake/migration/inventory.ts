// Sorts the resources of a state into what is to migrate, and what stays.
import { itemsOf, textOf } from '../../model/json-values';
import { currentClaim } from '../facts/claims';
import { helperOf } from '../facts/helpers';
import { unquote } from '../facts/identifiers';
import { isLegacyGrant, LegacyClaim, looksLikeToken, readLegacyGrant, unusableName } from '../facts/legacy-grants';
import { reviewOfOldObject } from './old-objects';
import { CURRENT_SOURCE } from './provider-address';
import { ReviewItem } from './review-item';
import { StateInstance, StateResource } from './state';

export const ACCOUNT_ROLE = 'snowflake_account_role';
const LEGACY_ROLE = 'snowflake_role';

/** What was in some release and is not in 2.11, besides grants and roles. */
const OTHER_REMOVED_TYPES = new Set(
  [
    'database_old',
    'function',
    'oauth_integration',
    'procedure',
    'saml_integration',
    'session_parameter',
    'stream',
    'tag_masking_policy_association',
    'unsafe_execute',
  ].map((kind) => `snowflake_${kind}`),
);

export interface Origin {
  /** The label of its provider block. */
  readonly provider: string;
  /** Addresses in the old state. */
  readonly from: readonly string[];
}

/** Access that a state records. `account` is unset, because a state does not say which aliases share an account. */
export interface HeldAccess extends LegacyClaim, Origin {}

export interface CurrentAccess extends HeldAccess {
  /** Whether one of this library's constructs made the resource. */
  readonly inLedger: boolean;
  readonly sensitive: boolean;
}

export interface Role extends Origin {
  readonly name: string;
  /** Unset where it cannot be written into code. */
  readonly comment?: string;
}

export interface Inventory {
  /** The access of the legacy resources, with one privilege in each entry. */
  readonly legacy: HeldAccess[];
  readonly current: CurrentAccess[];
  readonly roles: Role[];
  readonly review: ReviewItem[];
  /** From each former source of the provider to today's. */
  readonly replacedProviders: Map<string, string>;
}

export const leavesState = ({ managed, type }: StateResource): boolean =>
  managed && (type === LEGACY_ROLE || isLegacyGrant(type));

const originOf = ({ provider, address }: StateInstance): Origin => ({ provider: provider.label, from: [address] });

function takeGrant(type: string, instance: StateInstance, { legacy, review }: Inventory): void {
  const { provider, from } = originOf(instance);
  const marked = instance.sensitive.filter((attribute) => attribute !== 'id');
  if (marked.length > 0) return void review.push({ code: 'sensitive', from, detail: marked.join(', ') });
  const { claims, problems } = readLegacyGrant(type, instance.attributes, undefined);
  for (const detail of problems) review.push({ code: 'odd-value', from, detail });
  if (claims.length + problems.length === 0) review.push({ code: 'no-grantees', from });
  if (claims.length > 0 && instance.tainted) review.push({ code: 'tainted', from });
  for (const claim of claims) legacy.push(Object.assign(claim, { provider, from }));
}

const roleKey = ({ provider, attributes }: StateInstance): string =>
  `${provider.label} ${unquote(textOf(attributes.name))}`;

/** `holders` maps each role to the address that manages it. This role is added to it. */
function takeRole(instance: StateInstance, holders: Map<string, string>, { roles, review }: Inventory): void {
  const { attributes, sensitive, address } = instance;
  const note = (code: ReviewItem['code'], detail?: string): void => void review.push({ code, from: [address], detail });
  if (sensitive.includes('name')) return note('sensitive', 'name');
  const name = unquote(textOf(attributes.name));
  const problem = unusableName(name);
  if (problem) return note('odd-value', `name is ${JSON.stringify(name)}: ${problem}`);
  const holder = holders.get(roleKey(instance));
  if (holder) return note('already-managed', `the role is also ${holder}`);
  holders.set(roleKey(instance), address);

  const comment = textOf(attributes.comment);
  const hidden = sensitive.includes('comment') || looksLikeToken(comment);
  if (hidden) note('role-setting', 'its comment cannot go into code, so changes to it are ignored');
  if (itemsOf(attributes.tag).length > 0) note('role-setting', 'manage its tags with snowflake_tag_association');
  if (instance.tainted) note('tainted');
  roles.push({ name, comment: hidden ? undefined : comment, ...originOf(instance) });
}

function takeCurrent(type: string, instance: StateInstance, { current }: Inventory): void {
  const access = currentClaim(type, instance.attributes, undefined);
  if (!access) return;
  const inLedger = instance.dependencies
    .map((block) => block.split('.'))
    .some(([type, name]) => helperOf(type, name ?? '') === 'order');
  current.push({ ...access, ...originOf(instance), inLedger, sensitive: instance.sensitive.length > 0 });
}

function takeProviders(resources: readonly StateResource[], { review, replacedProviders }: Inventory): void {
  const others = new Set<string>();
  for (const resource of resources) {
    for (const { source, updated } of resource.instances.map(({ provider }) => provider)) {
      const isOdd = source.includes('/-/') || (source.endsWith('/snowflake') && !source.endsWith(CURRENT_SOURCE));
      if (updated) replacedProviders.set(source, updated.source);
      else if (isOdd && !leavesState(resource)) others.add(source);
    }
  }
  for (const detail of others) review.push({ code: 'other-provider-address', from: [], detail });
}

export function takeInventory(resources: readonly StateResource[]): Inventory {
  const inventory: Inventory = { legacy: [], current: [], roles: [], review: [], replacedProviders: new Map() };
  const managed = resources.filter((resource) => resource.managed);
  const roleHolders = new Map(
    managed
      .flatMap(({ type, instances }) => (type === ACCOUNT_ROLE ? instances : []))
      .map((role) => [roleKey(role), role.address]),
  );
  for (const resource of managed) {
    const { type, address } = resource;
    if (OTHER_REMOVED_TYPES.has(type)) inventory.review.push({ code: 'blocks-plan', from: [address] });
    for (const instance of resource.instances) {
      if (!leavesState(resource)) {
        if (!instance.deposed) takeCurrent(type, instance, inventory);
        inventory.review.push(...reviewOfOldObject(type, instance));
      } else if (instance.deposed) inventory.review.push({ code: 'deposed', from: [instance.address] });
      else if (type === LEGACY_ROLE) takeRole(instance, roleHolders, inventory);
      else takeGrant(type, instance, inventory);
    }
  }
  takeProviders(resources, inventory);
  return inventory;
}
