import { warning } from '../../review/rule';
import { ACL_IGNORES_CASE_FROM } from '../facts/bugs';
import { acls } from './acl';

const inAcls = acls(
  ({ kind }, acl) =>
    kind === 'upper-case-principal' && acl.provider.pinsBelow(ACL_IGNORES_CASE_FROM) && !acl.ignores('access_control'),
);

// https://github.com/databricks/terraform-provider-databricks/issues/3654
export const principalCase = warning(function* (input) {
  yield* inAcls(input);
  // A plan shows how Databricks spells the names of the users that it has read.
  const users = input.ofType('databricks_user', 'data.databricks_user');
  const stored = new Set(users.map((user) => (user.change?.after ?? user).text('acl_principal_id')));
  for (const resource of input.ofType('databricks_grants', 'databricks_grant')) {
    // A grant that a plan finds in place shows that Databricks spells the name this way, as it does for older users.
    if (resource.change?.actions[0] === 'no-op') continue;
    for (const grant of [resource, ...resource.blocks('grant')]) {
      const principal = grant.text('principal');
      if (!principal?.includes('@') || principal === principal.toLowerCase() || stored.has(`users/${principal}`))
        continue;
      const message = `Databricks returns ${principal} in lower case, so the provider never finds the grant.`;
      yield { resource, message, fix: `Write ${principal.toLowerCase()}.` };
    }
  }
});
