// How Databricks passes access on: through groups, and from a catalog or a schema to what is in it.
import { AccessFacts, Grantee, NamedClaim, Need, Right } from '../../model/access-facts';
import { Claim, OWNERSHIP, Path, pathKey, Target } from '../../model/claim';
import { canonicalPrivilege, givesAccess } from './claims';
import { Directory } from './directory';
import { ALL_PRIVILEGES, OUTSIDE_ALL_PRIVILEGES, prerequisitesOf } from './privileges';

const CONTAINERS = ['CATALOG', 'SCHEMA'];

/** The levels of workspace permissions that include each level, besides CAN_MANAGE and IS_OWNER. */
const HIGHER_LEVELS = new Map([
  ['CAN_VIEW', ['CAN_RUN', 'CAN_MANAGE_RUN', 'CAN_QUERY', 'CAN_MONITOR', 'CAN_USE', 'CAN_EDIT']],
  ['CAN_READ', ['CAN_RUN', 'CAN_EDIT']],
  ['CAN_RUN', ['CAN_EDIT']],
  ['CAN_ATTACH_TO', ['CAN_RESTART']],
]);

/** The privileges that pass from a container to one type of object alone. */
const ONLY_FOR = new Map([
  ...['SELECT', 'MODIFY', 'REFRESH'].map((privilege) => [privilege, 'TABLE'] as const),
  ...['READ_VOLUME', 'WRITE_VOLUME'].map((privilege) => [privilege, 'VOLUME'] as const),
  ['EXECUTE', 'FUNCTION'],
]);

const OF_CATALOG_ALONE = /^(USE_CATALOG|CREATE_SCHEMA|OWNERSHIP)$/;
const OF_CONTAINERS = /^(USE|CREATE|EXTERNAL_USE)_/;

const container = (path: Path): Target => ({ kind: 'object', type: CONTAINERS[path.length - 1], path });

function widerThan({ privilege, target }: Right): Right[] {
  const on = (place: Target, privileges: readonly string[]): Right[] =>
    privileges.map((each) => ({ privilege: each, target: place }));
  if (privilege.startsWith('CAN_')) {
    return on(target, [...(HIGHER_LEVELS.get(privilege) ?? []), 'CAN_MANAGE', 'IS_OWNER']).filter(
      (right) => right.privilege !== privilege,
    );
  }
  if (privilege === OWNERSHIP) return [];
  const same = [...new Set([privilege, ...(OUTSIDE_ALL_PRIVILEGES.includes(privilege) ? [] : [ALL_PRIVILEGES])])];
  // An owner has every privilege on the securable itself, but none on what is in it.
  const isForContents = CONTAINERS.includes(target.type) && ONLY_FOR.has(privilege);
  return [
    ...on(target, isForContents ? same.slice(1) : [...same.slice(1), OWNERSHIP]),
    ...target.path.slice(1).flatMap((_, at) => on(container(target.path.slice(0, at + 1)), same)),
  ];
}

/**
 * In a key of `doorsOpenedBy`, these stand for every schema and for at least one. No real name is empty or has a dot.
 */
const [EVERY, SOME] = ['', '.'];

function doorsOpenedBy({ privileges, target: { type, path } }: Claim): string[] {
  if (!CONTAINERS.includes(type)) return [];
  const has = (privilege: string): boolean => privileges.includes(privilege) || privileges.includes(ALL_PRIVILEGES);
  const owns = privileges.includes(OWNERSHIP);
  const [catalog, schema = EVERY] = path;
  const entersSchemas = has('USE_SCHEMA') || (owns && type === 'SCHEMA');
  return [
    ...(type === 'CATALOG' && (owns || has('USE_CATALOG')) ? [catalog] : []),
    ...(entersSchemas ? [pathKey([catalog, schema]), pathKey([catalog, SOME])] : []),
  ];
}

function needsOf({ privilege, target }: Right, [catalog, schema]: Path): Need[] {
  // The owner of a container has all privileges on it.
  const isOwnContainer = privilege === OWNERSHIP && CONTAINERS.includes(target.type);
  return prerequisitesOf(target.type.toLowerCase(), isOwnContainer ? ALL_PRIVILEGES : privilege).map((needed) => {
    const onCatalog = needed === 'USE_CATALOG';
    return {
      doors: onCatalog ? [catalog] : [pathKey([catalog, schema ?? SOME]), pathKey([catalog, EVERY])],
      right: {
        privilege: needed,
        target: container(onCatalog || schema === undefined ? [catalog] : [catalog, schema]),
      },
    };
  });
}

const isGroup = ({ granteeKind, grantee }: Grantee, names: RegExp): boolean =>
  granteeKind === 'group' && names.test(grantee[0]);

export const DATABRICKS_ACCESS: AccessFacts = {
  namedClaims(sides, input): NamedClaim[][] {
    const directory = new Directory(input);
    return sides.map((side) => side.flatMap((resource) => directory.claimsOf(resource)));
  },
  declaredPrincipals: (input) => new Directory(input).principals,
  givesAccess,
  canonical: canonicalPrivilege,
  widerThan,
  reaches({ privilege, target }, { path, types }) {
    if (!CONTAINERS.includes(target.type) || OF_CATALOG_ALONE.test(privilege)) return false;
    if (path.length < 3) return true;
    const only = ONLY_FOR.get(privilege);
    return !OF_CONTAINERS.test(privilege) && (only === undefined || types.length === 0 || types.includes(only));
  },
  containers: CONTAINERS,
  doorsOpenedBy,
  needsOf,
  isEveryone: (name) => isGroup(name, /^(account )?users$/i),
  isAdministrator: (name) => isGroup(name, /^admins$/i),
};
