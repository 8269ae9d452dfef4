// Resources that manage the same access, and so overwrite each other.
import { claimKey, Target, targetKey } from '../../model/claim';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { error, isTouched, nameOf, repeats, Violation, withFirst } from '../../review/rule';
import { aclObjectOf, claimsOf, principal, securableOf } from '../facts/claims';
import { workspaceOf } from './workspaces';

function keyOf(resource: Resource, subject: Target | string | undefined): string | undefined {
  const workspace = workspaceOf(resource);
  if (!resource.certain || workspace === undefined || subject === undefined) return undefined;
  return `${workspace}\n${typeof subject === 'string' ? subject : targetKey(subject)}`;
}

const securableKey = (grant: Resource): string | undefined => keyOf(grant, securableOf(grant));

function granteeKey(grant: Resource): string | undefined {
  const [securable, [name]] = [securableKey(grant), grant.texts('principal')];
  return securable && name && `${securable}\n${principal(name)}`;
}

/** Resources that a plan leaves alone come first, so that a finding goes on the new or changed one. */
const oldestFirst = (input: Input, type: string): Resource[] => withFirst(input.ofType(type), (one) => !isTouched(one));

export const erases = (resource: Resource, other: Resource, what: string, fix: string): Violation => ({
  resource,
  other,
  message: `It and ${nameOf(other)} both manage ${what}, so each apply of one erases the other's.`,
  fix,
});

/** Each of these sets all that one principal has on one object. */
const ONE_ENTRY_EACH = [
  'databricks_secret_acl',
  'databricks_permission_assignment',
  'databricks_mws_permission_assignment',
];

const SAFE_REMOVAL =
  'Destroying the duplicate would revoke the access, so remove it from the state with a removed block.';

// https://github.com/databricks/terraform-provider-databricks/issues/2216
export const grantsOverlap = error(function* (input) {
  const [authoritative, single] = [oldestFirst(input, 'databricks_grants'), oldestFirst(input, 'databricks_grant')];
  // Each `databricks_grants` comes first, so that every other grant on its securable is paired with it.
  for (const [resource, other] of repeats([...authoritative, ...single], securableKey)) {
    if (other.type !== 'databricks_grants') continue;
    const fix = `Keep one databricks_grants for it, or use only databricks_grant, one for each principal. ${SAFE_REMOVAL}`;
    yield erases(resource, other, 'the grants on one securable', fix);
  }
  for (const [resource, other] of repeats(single, granteeKey)) {
    yield erases(
      resource,
      other,
      "one principal's grants on one securable",
      `List all of the privileges in one. ${SAFE_REMOVAL}`,
    );
  }
});

// https://github.com/databricks/terraform-provider-databricks/issues/757
export const permissionsOverlap = error(function* (input) {
  for (const [resource, other] of repeats(oldestFirst(input, 'databricks_permissions'), (one) =>
    keyOf(one, aclObjectOf(one)),
  )) {
    const fix = `List every entry in one of them; for an OwnedPipeline, in its access. ${SAFE_REMOVAL}`;
    yield erases(resource, other, 'the permissions of one object', fix);
  }
  const ruleSets = oldestFirst(input, 'databricks_access_control_rule_set');
  for (const [resource, other] of repeats(ruleSets, (one) => keyOf(one, one.texts('name')[0]))) {
    yield erases(resource, other, 'the rules of one rule set', `List every rule in one of them. ${SAFE_REMOVAL}`);
  }
  for (const type of ONE_ENTRY_EACH) {
    const entryOf = (one: Resource): string | undefined => keyOf(one, claimsOf(one).map((claim) => claimKey(claim))[0]);
    for (const [resource, other] of repeats(oldestFirst(input, type), entryOf)) {
      yield erases(resource, other, "one principal's permissions on one object", `Keep one. ${SAFE_REMOVAL}`);
    }
  }
});
