// Grants as the provider's resources spell them. Names are written as its importers store them, so an import plans empty.
import { Grant, Membership, targetName } from './grant-model';
import { quote } from './identifiers';

type Attributes = Record<string, unknown>;

function insideDatabase({ grantee, target: { kind, type, path } }: Grant, name: string): Attributes {
  if (kind === 'object') {
    return path.length === 2
      ? { on_schema: { schema_name: name } }
      : { on_schema_object: { object_type: type, object_name: name } };
  }
  if (type === 'SCHEMAS') {
    if (kind === 'inherited') return { on_schema: { inherited: grantee.length === 2 ? name : { in_database: name } } };
    return { on_schema: kind === 'all' ? { all_schemas_in_database: name } : { future_schemas_in_database: name } };
  }
  const scope = { object_type_plural: type, ...(path.length === 1 ? { in_database: name } : { in_schema: name }) };
  return { on_schema_object: { [kind]: scope } };
}

/** The attributes of a privilege grant. `grantee` and `name` are the quoted names, or references that give them. */
export function grantAttributes(grant: Grant, grantee: string, name: string): Attributes {
  const { target } = grant;
  const shared = { privileges: grant.privileges, with_grant_option: grant.withGrantOption || undefined };
  const isAccountObject = target.kind === 'object' && target.path.length === 1;
  if (grant.grantee.length === 2) {
    const on = isAccountObject ? { on_database: name } : insideDatabase(grant, name);
    return { database_role_name: grantee, ...shared, ...on };
  }
  const on =
    target.kind === 'account'
      ? { on_account: true }
      : isAccountObject
        ? { on_account_object: { object_type: target.type, object_name: name } }
        : insideDatabase(grant, name);
  return { account_role_name: grantee, ...shared, ...on };
}

/** The attributes of a membership. `role` and `member` are bare names, but quoted ones for database roles. */
export function membershipAttributes(edge: Membership, role: string, member: string): Attributes {
  if (edge.memberKind === 'share') return { database_role_name: role, share_name: member };
  if (edge.role.length === 2) {
    const to = edge.member.length === 2 ? { parent_database_role_name: member } : { parent_role_name: member };
    return { database_role_name: role, ...to };
  }
  const to = edge.memberKind === 'user' ? { user_name: member } : { parent_role_name: member };
  return { role_name: role, ...to };
}

function targetInId({ grantee, target }: Grant): string {
  const { kind, type, path } = target;
  if (kind === 'account') return 'OnAccount';
  const name = targetName(target);
  if (kind === 'object') {
    if (path.length === 1) return grantee.length === 2 ? `OnDatabase|${name}` : `OnAccountObject|${type}|${name}`;
    return path.length === 2 ? `OnSchema|OnSchema|${name}` : `OnSchemaObject|OnObject|${type}|${name}`;
  }
  const container = `${path.length === 1 ? 'InDatabase' : 'InSchema'}|${name}`;
  if (kind === 'inherited') {
    return type === 'SCHEMAS' ? `OnSchemaInherited|${container}` : `OnSchemaObjectInherited|${type}|${container}`;
  }
  const bulk = kind === 'all' ? 'OnAll' : 'OnFuture';
  if (type === 'SCHEMAS') return `OnSchema|${bulk}SchemasInDatabase|${name}`;
  return `OnSchemaObject|${bulk}|${type}|${container}`;
}

export function grantImportId(grant: Grant): string {
  const privileges = [...grant.privileges].sort().join(',');
  return `${quote(grant.grantee)}|${grant.withGrantOption}|false|${privileges}|${targetInId(grant)}`;
}

/**
 * The provider's Read compares the ID's text with Snowflake's answer:
 * https://github.com/snowflakedb/terraform-provider-snowflake/issues/2595
 */
export function membershipImportId({ role, memberKind, member }: Membership): string {
  return `${quote(role)}|${member.length === 2 ? 'DATABASE ROLE' : memberKind.toUpperCase()}|${quote(member)}`;
}
