// The 27 grant types that provider 0.93.0 removed. Their IDs are never read: the formats collide, and go stale.
import { Claim, OWNERSHIP } from '../../model/claim';
import { itemsOf, objectsOf, textOf, Values } from '../../model/json-values';
import { canonicalArgumentType, isArgumentType } from './argument-types';
import { grantClaim, membershipClaim, ownershipClaim } from './grant-claims';
import { ACCOUNT, Grant, pluralOf, takesArguments, Target } from './grant-model';
import { canonicalPrivilege, readGrant } from './grant-reader';
import { nameProblem } from './identifiers';
import { isKeyword } from './privileges';

export interface LegacyClaim extends Claim {
  /** For ownership: what became of the other grants on the object. */
  readonly outbound?: string;
}

export interface LegacyGrant {
  readonly claims: LegacyClaim[];
  /** Why something that the resource names is missing from `claims`. */
  readonly problems: string[];
}

type Reader = (values: Values, account: string | undefined, problems: string[]) => LegacyClaim[];

class OddValue extends Error {}

function odd(attribute: string, value: unknown, why: string): never {
  const shown =
    typeof value === 'string' ? JSON.stringify(value.slice(0, 300)) : value == null ? 'missing' : 'malformed';
  throw new OddValue(`${attribute} is ${shown}: ${why}`);
}

/** cdktf would take such text for one of its tokens, and fail to resolve it. */
export const looksLikeToken = (text: string): boolean => /[$#&]\{TfToken\[/.test(text);

/** Why no grant can be written with this name in it. */
export const unusableName = (value: unknown): string | undefined =>
  looksLikeToken(textOf(value)) ? 'cdktf reads that as a token, so rename the object' : nameProblem(textOf(value));

function checkedName(attribute: string, value: unknown): string {
  const problem = unusableName(value);
  return problem ? odd(attribute, value, problem) : (value as string);
}

const nameIn = (values: Values, attribute: string): string => checkedName(attribute, values[attribute]);

function orProblem<T>(problems: string[], read: () => T[]): T[] {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof OddValue)) throw error;
    problems.push(error.message);
    return [];
  }
}

function listIn(values: Values, attribute: string): readonly unknown[] {
  const list = values[attribute] ?? [];
  return Array.isArray(list) ? list : odd(attribute, list, 'it should be a list');
}

/** Skips an invalid name and records the problem, so that the other names are still imported. */
const namesIn = (values: Values, attribute: string, problems: string[]): string[] =>
  listIn(values, attribute).flatMap((item) =>
    orProblem(problems, () => [checkedName(`an item of ${attribute}`, item)]),
  );

function flagIn(values: Values, attribute: string): boolean {
  const value = values[attribute] ?? false;
  // A state that no provider has read since Terraform 0.11 stores booleans as text.
  if (value === 'true' || value === 'false') return value === 'true';
  return typeof value === 'boolean' ? value : odd(attribute, value, 'it should be true or false');
}

function checkedPrivilege(attribute: string, value: unknown): string {
  // Up to 0.61, Read copied pieces of the ID here: https://github.com/snowflakedb/terraform-provider-snowflake/issues/1677
  const privilege = canonicalPrivilege(textOf(value).replace(/["']/g, ''));
  return isKeyword(privilege) && !/^(TRUE|FALSE)$/.test(privilege)
    ? privilege
    : odd(attribute, value, 'that is not a privilege');
}

function checkedArgumentType(value: unknown): string {
  return isArgumentType(textOf(value))
    ? canonicalArgumentType(value as string)
    : odd('an argument type', value, 'that is not a data type');
}

function argumentTypesIn(values: Values): string[] {
  const listed = listIn(values, 'argument_data_types');
  return (listed.length > 0 ? listed : objectsOf(values.arguments).map(({ type }) => type)).map(checkedArgumentType);
}

function targetInDatabase(values: Values, type: string, nameAttribute: string): Target {
  const database = nameIn(values, 'database_name');
  const [future, all] = [flagIn(values, 'on_future'), flagIn(values, 'on_all')];
  if (future && all) throw new OddValue('on_future and on_all are both true, which no release could apply');
  if (future || all) {
    const inSchema = type !== 'SCHEMA' && (values.schema_name ?? '') !== '';
    const path = inSchema ? [database, nameIn(values, 'schema_name')] : [database];
    return { kind: future ? 'future' : 'all', type: pluralOf(type), path };
  }
  const path = [database, nameIn(values, 'schema_name')];
  if (type !== 'SCHEMA') path.push(nameIn(values, nameAttribute));
  if (takesArguments(type) && path.some((name) => name.includes('('))) {
    odd('the name', path.join('.'), 'the provider takes its "(" for the start of the argument types');
  }
  return { kind: 'object', type, path, argumentTypes: takesArguments(type) ? argumentTypesIn(values) : undefined };
}

const accountObject = (values: Values, type: string, nameAttribute: string): Target => ({
  kind: 'object',
  type,
  path: [nameIn(values, nameAttribute)],
});

/** The legacy resources sent COPY CURRENT GRANTS for one object but not in bulk, and never a grant option. */
const ownership = (
  transfer: Pick<Grant, 'grantee' | 'target'>,
  account: string | undefined,
  outbound = transfer.target.kind === 'object' ? 'COPY' : undefined,
): LegacyClaim => Object.assign(ownershipClaim(transfer, account), { outbound });

const toRole = (grant: Grant, account: string | undefined): LegacyClaim =>
  grant.privileges[0] === OWNERSHIP ? ownership(grant, account) : grantClaim(grant, account);

function privilegeReader(targetOf: (values: Values) => Target): Reader {
  return (values, account, problems) => {
    const target = targetOf(values);
    const privileges = [checkedPrivilege('privilege', values.privilege)];
    const withGrantOption = flagIn(values, 'with_grant_option');
    const to = (name: string): Grant => ({ grantee: [name], target, withGrantOption, privileges });
    return [
      ...namesIn(values, 'roles', problems).map((name) => toRole(to(name), account)),
      ...namesIn(values, 'shares', problems).map((name) => grantClaim(to(name), account, 'share')),
    ];
  };
}

const readRoleGrants: Reader = (values, account, problems) => {
  const role = [nameIn(values, 'role_name')];
  return (['role', 'user'] as const).flatMap((memberKind) =>
    namesIn(values, `${memberKind}s`, problems).map((name) =>
      membershipClaim({ role, memberKind, member: [name] }, account),
    ),
  );
};

function ownershipReader(type: string, nameAttribute: string): Reader {
  return (values, account) => {
    const outbound = (textOf(values.current_grants) || 'COPY').toUpperCase();
    if (outbound !== 'COPY' && outbound !== 'REVOKE')
      odd('current_grants', values.current_grants, 'it should be COPY or REVOKE');
    const grantee = [nameIn(values, 'to_role_name')];
    return [ownership({ grantee, target: accountObject(values, type, nameAttribute) }, account, outbound)];
  };
}

const ACCOUNT_OBJECT =
  /^(USER|RESOURCE MONITOR|WAREHOUSE|DATABASE|INTEGRATION|(FAILOVER|REPLICATION) GROUP|EXTERNAL VOLUME)$/;

function hasFittingType({ kind, type, path }: Target): boolean {
  if (!isKeyword(type)) return false;
  if (kind === 'all' || kind === 'future') return type.endsWith('S') && (type !== 'SCHEMAS' || path.length === 1);
  if (path.length === 1) return ACCOUNT_OBJECT.test(type);
  return path.length < 3 || !(ACCOUNT_OBJECT.test(type) || /(S|SCHEMA|ROLE|POOL|CONNECTION)$/.test(type));
}

const readPrivilegesToRole: Reader = (values, account) => {
  const grant = readGrant({ ...values, account_role_name: values.role_name });
  if (!grant) throw new OddValue('its role or target is not an identifier that the provider accepts');
  const { grantee, target } = grant;
  for (const name of [...grantee, ...target.path]) checkedName('a name', name);
  if (!hasFittingType(target)) odd('the object type', target.type, 'no release could grant on that in this place');
  if (takesArguments(target.type) && !target.argumentTypes)
    odd('the object type', target.type, 'its name has no argument types');
  target.argumentTypes?.forEach(checkedArgumentType);
  const withGrantOption = flagIn(values, 'with_grant_option');
  const privileges = flagIn(values, 'all_privileges') ? grant.privileges : itemsOf(values.privileges);
  if (privileges.length === 0) throw new OddValue('privileges is empty: the last refresh found none of them granted');
  return privileges
    .map((privilege) => checkedPrivilege('an item of privileges', privilege))
    .map((privilege) => toRole({ grantee, target, withGrantOption, privileges: [privilege] }, account));
};

const ACCOUNT_OBJECT_KINDS = ['database', 'failover_group', 'integration', 'resource_monitor', 'user', 'warehouse'];
const KINDS_IN_DATABASE = [
  'external_table',
  'file_format',
  'function',
  'masking_policy',
  'materialized_view',
  'pipe',
  'procedure',
  'row_access_policy',
  'schema',
  'sequence',
  'stage',
  'stream',
  'table',
  'tag',
  'task',
  'view',
];

function kindReader(kind: string, targetOf: typeof accountObject): [string, Reader] {
  const type = kind.toUpperCase().replaceAll('_', ' ');
  const nameAttribute = kind === 'resource_monitor' ? 'monitor_name' : `${kind}_name`;
  return [`snowflake_${kind}_grant`, privilegeReader((values) => targetOf(values, type, nameAttribute))];
}

// Listed by name, because two of today's authentication resources also end in "_grant".
const READERS = new Map<string, Reader>([
  ['snowflake_account_grant', privilegeReader(() => ACCOUNT)],
  ...ACCOUNT_OBJECT_KINDS.map((kind) => kindReader(kind, accountObject)),
  ...KINDS_IN_DATABASE.map((kind) => kindReader(kind, targetInDatabase)),
  ['snowflake_role_grants', readRoleGrants],
  ['snowflake_role_ownership_grant', ownershipReader('ROLE', 'on_role_name')],
  ['snowflake_user_ownership_grant', ownershipReader('USER', 'on_user_name')],
  ['snowflake_grant_privileges_to_role', readPrivilegesToRole],
]);

export const isLegacyGrant = (type: string): boolean => READERS.has(type);

/** What a legacy resource gives, one privilege and grantee at a time. */
export function readLegacyGrant(type: string, values: Values, account: string | undefined): LegacyGrant {
  const problems: string[] = [];
  return { claims: orProblem(problems, () => READERS.get(type)!(values, account, problems)), problems };
}
