import { error } from '../../review/rule';
import { hasAccountHost, WORKSPACE_ID_SINCE, WORKSPACE_ONLY } from '../facts/provider-level';
import { isInAccount } from './workspaces';

// https://github.com/databricks/terraform-provider-databricks/issues/3495
export const providerLevel = error(function* (input) {
  for (const resource of input.ofType(...WORKSPACE_ONLY).filter(isInAccount)) {
    yield {
      resource,
      message: `It exists only in a workspace, but the host of provider ${resource.provider.key} is the account console.`,
      fix:
        `Give it a provider whose host is the workspace's, or set workspace_id on a provider of ${WORKSPACE_ID_SINCE} ` +
        'or later. In cdktf, useCurrentProviders(stack) raises the version.',
    };
  }
  for (const resource of input.ofType('databricks_access_control_rule_set')) {
    const { provider } = resource;
    if (hasAccountHost(provider) !== false || !provider.pinsBelow(WORKSPACE_ID_SINCE)) continue;
    if (provider.settings!.isUnset('account_id')) continue;
    yield {
      resource,
      message: `Provider ${provider.key} has account_id and a workspace's host, so it calls the account API there.`,
      fix: 'Remove account_id from that provider, or use one whose host is the account console.',
    };
  }
});
