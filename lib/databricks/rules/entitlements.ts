import { compareAccounts } from '../../model/account';
import { Resource } from '../../model/resource';
import { warning } from '../../review/rule';
import { erases } from './overlaps';
import { isInAccount } from './workspaces';

const ENTITLEMENTS = [
  'allow_cluster_create',
  'allow_instance_pool_create',
  'databricks_sql_access',
  'workspace_access',
  'workspace_consume',
];
const PRINCIPALS = ['group', 'user', 'service_principal'];

const setsEntitlement = (principal: Resource): boolean =>
  ENTITLEMENTS.some((name) => principal.flag(name) && !principal.ignores(name));

// https://github.com/databricks/terraform-provider-databricks/issues/1755
export const entitlementsConflict = warning(function* (input) {
  for (const resource of input.ofType('databricks_entitlements')) {
    for (const kind of PRINCIPALS) {
      const other = resource.sourceOf(`${kind}_id`);
      if (other?.type !== `databricks_${kind}` || compareAccounts(resource, other) !== 'same') continue;
      if (!resource.certain || !setsEntitlement(other)) continue;
      yield erases(resource, other, "one principal's entitlements", 'Set them in only one of the two.');
    }
  }
  for (const resource of input.ofType(...PRINCIPALS.map((kind) => `databricks_${kind}`))) {
    if (!isInAccount(resource) || !setsEntitlement(resource)) continue;
    yield {
      resource,
      message:
        'Entitlements exist only in a workspace, but its provider is for the account, so every plan shows a change.',
      fix: 'Move them to a databricks_entitlements that uses a workspace provider.',
    };
  }
});
