// Which privileges each securable of Unity Catalog takes, and who can hold them.
import { ACCESS_LEVELS } from '../../model/access-levels';
import type { Problem } from '../../model/problem';
import type { Settings } from '../../model/settings';
import { likelyMeant } from '../../model/spelling';
import { isKnown } from '../../model/unknowns';
import { canonicalPrivilege } from './claims';

export type GrantProblemKind =
  /** A group that exists only in a workspace. */
  | 'workspace-group'
  | 'misspelt-privilege'
  /** A privilege that this library does not know, and that may be newer than the library. */
  | 'unknown-privilege'
  /** A real privilege that this kind of securable does not take. */
  | 'wrong-privilege';

export const ALL_PRIVILEGES = 'ALL_PRIVILEGES';

const words = (text: string): string[] => text.split(' ');
const COMMON = [ALL_PRIVILEGES, 'MANAGE', 'READ_METADATA'];
const TABLE = [...COMMON, ...words('APPLY_TAG SELECT MODIFY REFRESH')];
const VOLUME = [...COMMON, ...words('APPLY_TAG READ_VOLUME WRITE_VOLUME')];
const FUNCTION = [...COMMON, ...words('APPLY_TAG EXECUTE CREATE_MODEL_VERSION')];
// A container also takes the privileges of all that can be in it, and passes them down.
const SCHEMA = [
  ...new Set([...TABLE, ...VOLUME, ...FUNCTION]),
  ...words('USE_SCHEMA EXTERNAL_USE_SCHEMA CREATE_FUNCTION CREATE_MATERIALIZED_VIEW CREATE_MODEL CREATE_TABLE'),
  'CREATE_VOLUME',
];
const FILES = [...COMMON, ...words('CREATE_EXTERNAL_TABLE READ_FILES WRITE_FILES')];
const CREDENTIAL = [...FILES, ...words('ACCESS CREATE_CONNECTION CREATE_EXTERNAL_LOCATION')];

/** By the attribute of a grant that names the securable. No list is published for the others. */
const PRIVILEGES: Readonly<Record<string, readonly string[] | undefined>> = {
  metastore: [
    ...words('CREATE_CATALOG CREATE_CLEAN_ROOM CREATE_CONNECTION CREATE_EXTERNAL_LOCATION CREATE_EXTERNAL_METADATA'),
    ...words('CREATE_PROVIDER CREATE_RECIPIENT CREATE_SERVICE_CREDENTIAL CREATE_SHARE CREATE_STORAGE_CREDENTIAL'),
    ...words('MANAGE_ALLOWLIST READ_METADATA SET_SHARE_PERMISSION USE_MARKETPLACE_ASSETS USE_PROVIDER USE_RECIPIENT'),
    'USE_SHARE',
  ],
  catalog: [...SCHEMA, ...words('BROWSE CREATE_CONNECTION CREATE_SCHEMA USE_CATALOG')],
  schema: SCHEMA,
  table: TABLE,
  volume: VOLUME,
  function: FUNCTION,
  model: FUNCTION,
  credential: CREDENTIAL,
  storage_credential: CREDENTIAL,
  external_location: [
    ...FILES,
    ...words('BROWSE CREATE_EXTERNAL_VOLUME CREATE_FOREIGN_SECURABLE CREATE_MANAGED_STORAGE EXTERNAL_USE_LOCATION'),
  ],
  foreign_connection: [...COMMON, ...words('CREATE_FOREIGN_CATALOG CREATE_FOREIGN_SECURABLE USE_CONNECTION')],
  share: ['SELECT'],
};
const KNOWN = [...new Set(Object.values(PRIVILEGES).flatMap((privileges) => privileges!))];

/** The privileges that ALL_PRIVILEGES leaves out. */
export const OUTSIDE_ALL_PRIVILEGES: readonly string[] = words('MANAGE EXTERNAL_USE_SCHEMA EXTERNAL_USE_LOCATION');

const ADDED_BY_LEVEL = [
  words('USE_SCHEMA SELECT READ_VOLUME EXECUTE'),
  words('MODIFY WRITE_VOLUME REFRESH'),
  words('CREATE_TABLE CREATE_MATERIALIZED_VIEW CREATE_VOLUME CREATE_FUNCTION CREATE_MODEL'),
];

/** The privileges of a level of access to a catalog or a schema. */
export const levelPrivileges = (securable: string, level: (typeof ACCESS_LEVELS)[number]): string[] => [
  ...ADDED_BY_LEVEL.slice(0, ACCESS_LEVELS.indexOf(level) + 1).flat(),
  ...(securable === 'catalog' && level === 'create' ? ['CREATE_SCHEMA'] : []),
];

/**
 * What the deployer needs to manage a catalog or a schema that someone else owns, and to create schemas in a catalog.
 */
export const DEPLOYER_PRIVILEGES: Readonly<Record<string, readonly string[]>> = {
  catalog: words('CREATE_SCHEMA MANAGE USE_CATALOG USE_SCHEMA'),
  schema: words('MANAGE USE_SCHEMA'),
};

/** The securables inside a catalog, by attribute, with the number of parts in their names. */
export const NAME_PARTS: Readonly<Record<string, number | undefined>> = {
  catalog: 1,
  schema: 2,
  ...Object.fromEntries(words('table volume function model').map((attribute) => [attribute, 3])),
};

/**
 * What a principal also needs before it can use `privilege` on a securable: USE_CATALOG on the catalog, and USE_SCHEMA
 * on the schema. For a privilege that a catalog passes down, that means USE_SCHEMA on the catalog or on each schema.
 */
export function prerequisitesOf(attribute: string, privilege: string): ('USE_CATALOG' | 'USE_SCHEMA')[] {
  const onCatalog = attribute === 'catalog';
  if (!NAME_PARTS[attribute] || /^(BROWSE|READ_METADATA|USE_CATALOG)$/.test(privilege)) return [];
  if (privilege === ALL_PRIVILEGES && NAME_PARTS[attribute] < 3) return onCatalog ? [] : ['USE_CATALOG'];
  const staysOutsideSchemas = onCatalog && /^(APPLY_TAG|CREATE_CONNECTION|CREATE_SCHEMA|MANAGE)$/.test(privilege);
  return privilege === 'USE_SCHEMA' || staysOutsideSchemas ? ['USE_CATALOG'] : ['USE_CATALOG', 'USE_SCHEMA'];
}

/** Whether a `databricks_group` may be a group of the account even though a workspace's provider makes it. */
export const mayMakeAccountGroup = (group: Settings): boolean => !group.isOff('force') || !group.isUnset('api');

// https://github.com/databricks/terraform-provider-databricks/issues/2237
export function principalProblems(attribute: string, principal: unknown): Problem<GrantProblemKind>[] {
  if (principal !== 'users' && principal !== 'admins') return [];
  const consequence = 'that group exists only in the workspace, and Unity Catalog knows only those of the account';
  const fix = principal === 'users' ? 'name "account users", or a group of the account' : 'name a group of the account';
  return [{ kind: 'workspace-group', attribute, value: principal, consequence, fix }];
}

function privilegeProblems(securable: string, value: string): Problem<GrantProblemKind>[] {
  const [allowed, privilege] = [PRIVILEGES[securable], canonicalPrivilege(value)];
  if (!allowed || allowed.includes(privilege)) return [];
  const problem = { attribute: 'privileges', value, fix: `use one of ${[...allowed].sort().join(', ')}` };
  if (KNOWN.includes(privilege)) {
    const consequence = `a ${securable.replaceAll('_', ' ')} does not take that privilege`;
    return [{ ...problem, kind: 'wrong-privilege', consequence }];
  }
  const meant = likelyMeant(privilege, KNOWN);
  if (!meant) return [{ ...problem, kind: 'unknown-privilege', consequence: 'that is not a known privilege' }];
  return [{ ...problem, kind: 'misspelt-privilege', consequence: 'there is no such privilege', fix: `write ${meant}` }];
}

/** What is wrong with one principal's grant. `securable` is the attribute that names it, such as `schema`. */
export const grantProblems = (
  securable: string,
  principal: unknown,
  privileges: readonly unknown[],
): Problem<GrantProblemKind>[] => [
  // A share is granted to recipients, which may have any name.
  ...(securable === 'share' ? [] : principalProblems('principal', principal)),
  ...privileges.filter(isKnown).flatMap((privilege) => privilegeProblems(securable, privilege)),
];
