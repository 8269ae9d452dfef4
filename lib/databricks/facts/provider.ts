import { ProviderFacts } from '../../model/provider-facts';
import { reachesNoWorkspace, WORKSPACE_ONLY } from './provider-level';
import { DATABRICKS_TYPES } from './types';

/** The attribute by which grants and ACLs name each kind of principal. */
const PRINCIPAL_NAMES: ReadonlyMap<string, string> = new Map([
  ['databricks_group', 'display_name'],
  ['databricks_service_principal', 'application_id'],
  ['databricks_user', 'user_name'],
]);

/** The attributes that take the full name of something inside a catalog, with its number of parts. */
const NAME_LENGTHS: ReadonlyMap<string | undefined, number> = new Map([
  ['schema', 2],
  ...['table', 'volume', 'function', 'model'].map((attribute) => [attribute, 3] as const),
]);

export const DATABRICKS_PROVIDER: ProviderFacts = {
  name: 'databricks',
  accountSettings: ['host', 'account_id', 'workspace_id', 'azure_workspace_resource_id'],
  profileSettings: ['profile', 'config_file'],
  roleSettings: [],
  identifiers: ['id', 'application_id', 'acl_principal_id', 'full_name'],
  canManage: (provider, type) => !WORKSPACE_ONLY.includes(type) || !reachesNoWorkspace(provider),

  referenceValue(source, attribute = 'id', usedAs) {
    const { identity = [], kind } = DATABRICKS_TYPES.get(source.type) ?? {};
    if (PRINCIPAL_NAMES.get(source.type.replace('data.', '')) === attribute) return source.text(attribute);
    if (kind === undefined) return undefined;
    if (identity.includes(attribute)) return source.value(attribute);
    if (attribute !== 'id' && attribute !== 'full_name') return undefined;
    // A name that is too short for its place is the start of a template.
    if (identity.length < (NAME_LENGTHS.get(usedAs) ?? 0)) return null;
    const parts = identity.map((part) => source.value(part));
    return parts.every((part) => typeof part === 'string') ? parts.join('.') : undefined;
  },
};
