// Whether a resource acts on the account or on a workspace, and on which.
import { Resource } from '../../model/resource';
import { hasAccountHost, reachesNoWorkspace } from '../facts/provider-level';

/** Equal for resources in one workspace. One provider serves several through `provider_config`. */
export function workspaceOf(resource: Resource): string | undefined {
  const path = 'provider_config.workspace_id';
  // Newer providers fill in their own workspace here, which is not a choice made by the code.
  const chosen = resource.mayBeFilledIn(path) && !hasAccountHost(resource.provider) ? undefined : resource.value(path);
  const isOwn = chosen === undefined || chosen === resource.provider.settings?.value('workspace_id');
  return resource.account === undefined || isOwn ? resource.account : `${resource.account} ${JSON.stringify(chosen)}`;
}

/** Whether it certainly acts on the account, and so on no workspace. */
export const isInAccount = (resource: Resource): boolean =>
  resource.isUnset('provider_config') && reachesNoWorkspace(resource.provider);
