// What the provider does to access when it creates, updates or destroys a resource.
import { GrantFacts, SideEffect } from '../../model/access-facts';
import { Change } from '../../model/change';
import { ALL } from '../../model/claim';
import { BY_ID, ROLE, writesOf } from './claims';
import { namesOf } from './names';

/**
 * An update writes the group back without its roles:
 * https://github.com/databricks/terraform-provider-databricks/issues/4516
 */
function sideEffectsOf({ type, actions, before }: Change): SideEffect[] {
  const id = type === 'databricks_group' && actions[0] === 'update' ? before?.text('id') : undefined;
  if (id === undefined) return [];
  const revoke = {
    account: before!.account,
    kind: 'membership',
    granteeKind: BY_ID,
    grantee: [id],
    privileges: [ALL],
    withGrantOption: false,
    target: { kind: 'object', type: ROLE, path: [] },
    enclosing: [],
  } as const;
  const fix =
    'Any update of a group wipes its roles. Name the group in the replace_triggered_by of each role, as ' +
    'InstanceProfile does, or allow this and apply twice.';
  return [{ revoke, onEveryObject: true, fix }];
}

export const DATABRICKS_GRANTS: GrantFacts = {
  claimsOf: writesOf,
  namesOf,
  outlivesDestroy: (resource) => resource.type === 'databricks_permissions' && !resource.isUnset('pipeline_id'),
  sideEffectsOf,
};
