import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { error, nameOf, sentence, Violation } from '../../review/rule';
import { principal, securableOf } from '../facts/claims';
import { grantProblems, mayMakeAccountGroup } from '../facts/privileges';
import { hasAccountHost } from '../facts/provider-level';
import { CATALOG_GRANTS, catalogClaimsIn } from './catalog-access';

/** With `force`, or by an import, a workspace's provider can also take over a group of the account. */
const mayBeOfAccount = (group: Resource): boolean =>
  hasAccountHost(group.provider) === true ||
  group.imported ||
  mayMakeAccountGroup(group) ||
  group.provider.settings?.isUnset('workspace_id') === false;

// https://github.com/databricks/terraform-provider-databricks/issues/2237
function* grantsToLocalGroups(input: Input): Iterable<Violation> {
  const groups = new Map<string, Resource>();
  const ofAccount = new Set<string>();
  for (const group of input.ofType('databricks_group')) {
    const name = principal(group.texts('display_name')[0] ?? '');
    if (mayBeOfAccount(group)) ofAccount.add(name);
    // Only a workspace provider can make grants, so a group from the same provider as a grant is local.
    else if (group.account !== undefined) groups.set(`${group.account}\n${name}`, group);
  }
  for (const { resource, account, grantee } of catalogClaimsIn(input)) {
    const other = groups.get(`${account}\n${grantee[0]}`);
    if (!other || ofAccount.has(grantee[0]) || resource.change?.actions[0] === 'no-op') continue;
    yield {
      resource,
      other,
      level: hasAccountHost(other.provider) === false ? undefined : 'warning',
      message: `${nameOf(other)} is made by a workspace's provider, and Unity Catalog does not know the groups of a workspace, so the apply fails.`,
      fix: 'Create the group with a provider whose host is the account console.',
    };
  }
}

export const invalidGrant = error(function* (input) {
  for (const resource of input.ofType(...CATALOG_GRANTS)) {
    const securable = securableOf(resource)
      ?.type.toLowerCase()
      .replaceAll(' ', '_')
      .replace(/^connection$/, 'foreign_connection');
    // A grant that the plan leaves unchanged has already been accepted by Databricks.
    if (!securable || resource.change?.actions[0] === 'no-op') continue;
    for (const grant of [resource, ...resource.blocks('grant')]) {
      for (const { kind, value, consequence, fix } of grantProblems(
        securable,
        grant.value('principal'),
        grant.texts('privileges'),
      )) {
        const level = kind === 'unknown-privilege' ? 'warning' : undefined;
        yield { resource, level, message: `It names "${value}", but ${consequence}.`, fix: sentence(fix) };
      }
    }
  }
  yield* grantsToLocalGroups(input);
});
