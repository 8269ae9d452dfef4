// A Databricks provider configuration reaches either the account console or a workspace.
import type { Provider } from '../../model/provider';

/** From this version, a provider for the account console reaches the workspace that its `workspace_id` names. */
export const WORKSPACE_ID_SINCE = '1.113.0';

/** The resource types that only a workspace's provider can manage. */
export const WORKSPACE_ONLY = [
  'databricks_catalog',
  'databricks_cluster',
  'databricks_directory',
  'databricks_entitlements',
  'databricks_grant',
  'databricks_grants',
  'databricks_instance_profile',
  'databricks_job',
  'databricks_permissions',
  'databricks_pipeline',
  'databricks_schema',
  'databricks_sql_endpoint',
  'databricks_sql_table',
  'databricks_volume',
];

/** Whether its host is the account console; undefined where the host is not known. */
export function hasAccountHost({ settings }: Provider): boolean | undefined {
  const host = settings?.text('host');
  return host ? /^(https:\/\/)?accounts(-dod)?\./.test(host) : undefined;
}

/** Whether it certainly reaches the account console, and names no workspace. */
export const reachesNoWorkspace = (provider: Provider): boolean =>
  hasAccountHost(provider) === true &&
  (provider.settings!.isUnset('workspace_id') || provider.pinsBelow(WORKSPACE_ID_SINCE));
