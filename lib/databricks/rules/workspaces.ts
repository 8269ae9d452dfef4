// Whether a resource acts on the account or on a workspace, and on which.
import { Resource } from '../../model/resource';

/** Equal for resources in one workspace. One provider serves several through `provider_config`. */
export function workspaceOf(resource: Resource): string | undefined {
  const path = 'provider_config.workspace_id';
  // Newer providers fill in their own workspace here, which is not a choice made by the code.
  const chosen = resource.mayBeFilledIn(path) && !hasAccountHost(resource) ? undefined : resource.value(path);
  const isOwn = chosen === undefined || chosen === resource.provider.settings?.value('workspace_id');
  return resource.account === undefined || isOwn ? resource.account : `${resource.account} ${JSON.stringify(chosen)}`;
}

/** Whether its provider's host is the account console; undefined where the host is not known. */
export function hasAccountHost({ provider }: Resource): boolean | undefined {
  const host = provider.settings?.text('host');
  return host ? /^(https:\/\/)?accounts(-dod)?\./.test(host) : undefined;
}

/** From this version, a provider for the account console reaches the workspace that its `workspace_id` names. */
export const WORKSPACE_ID_SINCE = '1.113.0';

/** Whether it certainly acts on the account, and so on no workspace. */
export function isInAccount(resource: Resource): boolean {
  const { provider } = resource;
  if (!hasAccountHost(resource) || !resource.isUnset('provider_config')) return false;
  return provider.settings!.isUnset('workspace_id') || provider.pinsBelow(WORKSPACE_ID_SINCE);
}
