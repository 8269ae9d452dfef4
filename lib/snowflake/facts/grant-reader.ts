// Reads the provider's grant resources from configuration, state or a plan: the inverse of grant-attributes.ts.
import { ALL, OWNERSHIP, Path } from '../../model/claim';
import { blockOf, textOf, textsOf, Values } from '../../model/json-values';
import { parseArgumentTypes } from './argument-types';
import { ACCOUNT, Grant, Membership, takesArguments, Target } from './grant-model';
import { parseIdentifier } from './identifiers';
import { canonicalKeyword, meansAllPrivileges } from './privileges';
import { SNOWFLAKE_TYPES } from './types';

export const OWNERSHIP_GRANT = 'snowflake_grant_ownership';
export const SHARE_GRANT = 'snowflake_grant_privileges_to_share';

/** The types for which a grant to a share has an attribute `on_<type>`. */
export const SHARED_OBJECT_TYPES = ['DATABASE', 'SCHEMA', 'TABLE', 'VIEW', 'TAG', 'FUNCTION'];
export const SHARED_TABLES = 'on_all_tables_in_schema';

/** Turns an attribute's text into a path of `length` parts; undefined if it is no such identifier. */
export type PathReader = (identifier: string, length: number) => Path | undefined;

export function canonicalPrivilege(privilege: string): string {
  const keyword = canonicalKeyword(privilege);
  return meansAllPrivileges(keyword) ? ALL : keyword;
}

/** Terraform reads the text "true" as a boolean. */
const isTrue = (value: unknown): boolean => value === true || value === 'true';

const pathIn = (value: unknown, length: number, read: PathReader): Path | undefined =>
  typeof value === 'string' && value !== '' ? read(value, length) : undefined;

function targetAt(kind: Target['kind'], type: unknown, path: Path | undefined): Target | undefined {
  return path && typeof type === 'string' && type !== '' ? { kind, type: canonicalKeyword(type), path } : undefined;
}

/** The container that an `all`, `future` or `inherited` block names. */
const containerIn = ({ in_schema, in_database, in_account }: Values, read: PathReader): Path | undefined =>
  pathIn(in_schema, 2, read) ?? pathIn(in_database, 1, read) ?? (isTrue(in_account) ? [] : undefined);

function bulkTarget(on: Values, read: PathReader): Target | undefined {
  const at = (kind: Target['kind']): Target | undefined =>
    targetAt(kind, blockOf(on[kind]).object_type_plural, containerIn(blockOf(on[kind]), read));
  return at('all') ?? at('future') ?? at('inherited');
}

function oneObject(type: unknown, name: unknown, length: number, read: PathReader): Target | undefined {
  const text = textOf(name);
  const open = text.endsWith(')') && takesArguments(canonicalKeyword(textOf(type))) ? text.indexOf('(') : -1;
  if (open < 0) return targetAt('object', type, pathIn(text, length, read));
  const target = targetAt('object', type, pathIn(text.slice(0, open), length, read));
  return target && { ...target, argumentTypes: parseArgumentTypes(text.slice(open + 1, -1)) };
}

function schemaTarget(on: Values, read: PathReader): Target | undefined {
  return (
    oneObject('SCHEMA', on.schema_name, 2, read) ??
    targetAt('all', 'SCHEMAS', pathIn(on.all_schemas_in_database, 1, read)) ??
    targetAt('future', 'SCHEMAS', pathIn(on.future_schemas_in_database, 1, read)) ??
    // For a database role it is the database's name, and for an account role a block.
    targetAt('inherited', 'SCHEMAS', pathIn(on.inherited, 1, read) ?? containerIn(blockOf(on.inherited), read))
  );
}

function readTarget(values: Values, read: PathReader): Target | undefined {
  if (isTrue(values.on_account)) return ACCOUNT;
  const [inAccount, inSchema] = [blockOf(values.on_account_object), blockOf(values.on_schema_object)];
  return (
    oneObject(inAccount.object_type, inAccount.object_name, 1, read) ??
    targetAt('inherited', blockOf(inAccount.inherited).object_type_plural, []) ??
    oneObject('DATABASE', values.on_database, 1, read) ??
    schemaTarget(blockOf(values.on_schema), read) ??
    bulkTarget(inSchema, read) ??
    oneObject(inSchema.object_type, inSchema.object_name, 3, read)
  );
}

const roleIn = (values: Values, read: PathReader): Path | undefined =>
  pathIn(values.account_role_name, 1, read) ?? pathIn(values.database_role_name, 2, read);

/** An expression for `all_privileges` stands for privileges that are not known. */
function privilegesIn({ all_privileges: all, privileges }: Values): string[] {
  if (isTrue(all)) return [ALL];
  return textsOf(textOf(all) === '' || all === 'false' ? privileges : all);
}

/**
 * The grant that a privilege resource's attributes describe; undefined if its grantee or target cannot be read.
 * Privileges keep their spelling, and `all_privileges` reads as `[ALL]`.
 */
export function readGrant(values: Values, read: PathReader = parseIdentifier): Grant | undefined {
  const grantee = roleIn(values, read);
  const target = grantee && readTarget(values, read);
  if (!target) return undefined;
  return { grantee, target, withGrantOption: isTrue(values.with_grant_option), privileges: privilegesIn(values) };
}

const NAME_LENGTHS = new Map([...SNOWFLAKE_TYPES.values()].map(({ kind, identity }) => [kind, identity.length]));

/** What a `snowflake_grant_ownership` transfers, as a grant of OWNERSHIP. */
export function readOwnership(values: Values, read: PathReader = parseIdentifier): Grant | undefined {
  const grantee = roleIn(values, read);
  const on = blockOf(values.on);
  const [type, name] = [canonicalKeyword(textOf(on.object_type)), textOf(on.object_name)];
  // `object_name` has one, two or three parts. For a type that is not listed, the name itself must tell how many.
  const length = NAME_LENGTHS.get(type) ?? (parseIdentifier(name, 3) || name.endsWith(')') ? 3 : 1);
  const target = grantee && (bulkTarget(on, read) ?? oneObject(type, name, length, read));
  return target && { grantee, target, withGrantOption: false, privileges: [OWNERSHIP] };
}

/** What a `snowflake_grant_privileges_to_share` gives. Its grantee is the share. */
export function readShareGrant(values: Values, read: PathReader = parseIdentifier): Grant | undefined {
  const grantee = pathIn(values.to_share, 1, read);
  const type = SHARED_OBJECT_TYPES.find((each) => values[`on_${each.toLowerCase()}`]);
  const target = type
    ? oneObject(type, values[`on_${type.toLowerCase()}`], NAME_LENGTHS.get(type)!, read)
    : targetAt('all', 'TABLES', pathIn(values[SHARED_TABLES], 2, read));
  return grantee && target && { grantee, target, withGrantOption: false, privileges: textsOf(values.privileges) };
}

/** The edge that a membership resource's attributes describe; undefined if either end cannot be read. */
export function readMembership(values: Values, read: PathReader = parseIdentifier): Membership | undefined {
  const role = pathIn(values.role_name, 1, read) ?? pathIn(values.database_role_name, 2, read);
  const to = (memberKind: Membership['memberKind'], name: unknown, length: number): Membership | undefined => {
    const member = pathIn(name, length, read);
    return role && member && { role, memberKind, member };
  };
  return (
    to('role', values.parent_role_name, 1) ??
    to('role', values.parent_database_role_name, 2) ??
    to('user', values.user_name, 1) ??
    to('share', values.share_name, 1)
  );
}
