// What the provider's resources claim: Unity Catalog grants, workspace permissions, memberships and roles.
import { ALL, Claim, Path, Target } from '../../model/claim';
import type { Resource } from '../../model/resource';
import type { Settings } from '../../model/settings';

/** A grantee by the name that grants and ACLs use: a group's name, a user's address or an application ID. */
export const BY_NAME = 'principal';
/** A grantee by the number that memberships and roles use. */
export const BY_ID = 'principal id';

/** The target of a membership, whose path is the group's ID. */
export const GROUP = 'GROUP';
/** The target of a role, whose path is an ARN or the name of a role such as `account_admin`. */
export const ROLE = 'ROLE';

const typeOf = (attribute: string): string => attribute.toUpperCase().replaceAll('_', ' ');

/** The attributes that name a securable, with its type. The provider sends a model as a function. */
const SECURABLES: ReadonlyMap<string, string> = new Map([
  ...[
    ...['catalog', 'credential', 'external_location', 'function', 'mcp_service', 'metastore', 'model_provider_service'],
    ...['model_service', 'pipeline', 'recipient', 'schema', 'share', 'storage_credential', 'table', 'volume'],
  ].map((attribute) => [attribute, typeOf(attribute)] as const),
  ['foreign_connection', 'CONNECTION'],
  ['model', 'FUNCTION'],
]);

const IN_CATALOG = /^(SCHEMA|TABLE|VOLUME|FUNCTION|MCP SERVICE|MODEL (PROVIDER )?SERVICE)$/;

const object = (type: string, ...path: string[]): Target => ({ kind: 'object', type, path });

/** The workspace object, group or role that an attribute names. */
export const objectNamed = (attribute: string, name: string): Target => object(typeOf(attribute), name);

/** The securable that an attribute of a grant names. Unity Catalog ignores letter case. */
export function securable(attribute: string, name: string): Target {
  const [type, lower] = [SECURABLES.get(attribute)!, name.toLowerCase()];
  return IN_CATALOG.test(type) ? object(type, ...lower.split('.', 3)) : object(type, lower);
}

/** Names that are compared in lower case, as the service does. */
export const principal = (name: string): string => name.toLowerCase();

/** A privilege as the provider sends it. */
export const canonicalPrivilege = (privilege: string): string => privilege.toUpperCase().replaceAll(' ', '_');

/** An ID may be a number in one resource and text in another. */
export function textAt(settings: Settings, attribute: string): string | undefined {
  const value = settings.values[attribute];
  return typeof value === 'number' || (typeof value === 'string' && value !== '') ? String(value) : undefined;
}

/** The securable of a `databricks_grant` or `databricks_grants`; undefined unless it names exactly one. */
export function securableOf(grant: Settings): Target | undefined {
  const named = Object.keys(grant.values).filter((attribute) => SECURABLES.has(attribute) && textAt(grant, attribute));
  return named.length === 1 ? securable(named[0], textAt(grant, named[0])!) : undefined;
}

/** The object of a `databricks_permissions`, whose type is the attribute that names it: `JOB ID` or `NOTEBOOK PATH`. */
export function aclObjectOf(permissions: Settings): Target | undefined {
  const named = Object.keys(permissions.values).filter(
    (attribute) => /^authorization$|._(id|path|name)$/.test(attribute) && textAt(permissions, attribute),
  );
  return named.length === 1 ? objectNamed(named[0], textAt(permissions, named[0])!) : undefined;
}

export interface WrittenClaim extends Claim {
  /** The grantee in the resource's own letter case. */
  readonly writtenAs: string;
}

/** What a resource gives to one principal. */
type Entry = readonly [grantee: string | undefined, privileges: readonly string[]];

function claims(
  { account }: Resource,
  target: Target | undefined,
  entries: readonly Entry[],
  { kind = 'privileges', granteeKind = BY_NAME, overwrites }: Partial<Claim>,
): WrittenClaim[] {
  if (!target) return [];
  const claim = (grantee: Path, privileges: readonly string[], writtenAs = ''): WrittenClaim => ({
    account,
    kind,
    granteeKind,
    grantee,
    privileges,
    withGrantOption: false,
    target,
    enclosing: [],
    overwrites,
    writtenAs,
  });
  const listed = entries.flatMap(([name, privileges]) => (name ? claim([principal(name)], privileges, name) : []));
  return listed.length === 0 && overwrites === 'target' ? [claim([''], [ALL])] : listed;
}

const grantEntry = (grant: Settings): Entry => [
  textAt(grant, 'principal'),
  grant.texts('privileges').map(canonicalPrivilege),
];

const aclEntry = (entry: Settings): Entry => [
  textAt(entry, 'group_name') ?? textAt(entry, 'user_name') ?? textAt(entry, 'service_principal_name'),
  entry.texts('permission_level'),
];

const ruleEntries = (rule: Settings): Entry[] =>
  rule.texts('principals').map((name) => [name.replace(/^(groups|users|servicePrincipals)\//, ''), rule.texts('role')]);

function objectAt(resource: Resource, type: string, attribute: string): Target | undefined {
  const name = textAt(resource, attribute);
  return name === undefined ? undefined : object(type, name);
}

type Reader = (resource: Resource) => WrittenClaim[];

const joining =
  (member: string, type: string, attribute: string): Reader =>
  (it) =>
    claims(it, objectAt(it, type, attribute), [[textAt(it, member), ['MEMBER']]], {
      kind: 'membership',
      granteeKind: BY_ID,
    });

const READERS = new Map<string, Reader>(
  Object.entries({
    databricks_grant: (it) => claims(it, securableOf(it), [grantEntry(it)], { overwrites: 'grantee' }),
    databricks_grants: (it) =>
      claims(it, securableOf(it), it.blocks('grant').map(grantEntry), { overwrites: 'target' }),
    databricks_permissions: (it) =>
      claims(it, aclObjectOf(it), it.blocks('access_control').map(aclEntry), { overwrites: 'target' }),
    databricks_access_control_rule_set: (it) =>
      claims(it, objectAt(it, 'RULE SET', 'name'), it.blocks('grant_rules').flatMap(ruleEntries), {
        overwrites: 'target',
      }),
    databricks_secret_acl: (it) =>
      claims(it, objectAt(it, 'SECRET SCOPE', 'scope'), [[textAt(it, 'principal'), it.texts('permission')]], {
        overwrites: 'grantee',
      }),
    databricks_mws_permission_assignment: (it) =>
      claims(it, objectAt(it, 'WORKSPACE', 'workspace_id'), [[textAt(it, 'principal_id'), it.texts('permissions')]], {
        granteeKind: BY_ID,
        overwrites: 'grantee',
      }),
    databricks_permission_assignment: (it) => {
      const id = textAt(it, 'principal_id');
      const [grantee, granteeKind] = id === undefined ? [aclEntry(it)[0], BY_NAME] : [id, BY_ID];
      return claims(it, object('WORKSPACE'), [[grantee, it.texts('permissions')]], {
        granteeKind,
        overwrites: 'grantee',
      });
    },
    databricks_group_member: joining('member_id', GROUP, 'group_id'),
    databricks_group_role: joining('group_id', ROLE, 'role'),
    databricks_group_instance_profile: joining('group_id', ROLE, 'instance_profile_id'),
    databricks_user_role: joining('user_id', ROLE, 'role'),
    databricks_user_instance_profile: joining('user_id', ROLE, 'instance_profile_id'),
    databricks_service_principal_role: joining('service_principal_id', ROLE, 'role'),
  } satisfies Record<string, Reader>),
);

/**
 * Like `claimsOf`, but a resource that overwrites its target and has no readable principal gives one nameless claim.
 */
export const writesOf = (resource: Resource): WrittenClaim[] => READERS.get(resource.type)?.(resource) ?? [];

/** One claim for each principal that a resource lists. None where its target cannot be read. */
export const claimsOf = (resource: Resource): WrittenClaim[] =>
  writesOf(resource).filter(({ writtenAs }) => writtenAs !== '');

export const givesAccess = (type: string): boolean => READERS.has(type);
