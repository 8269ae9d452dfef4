// How Snowflake passes access on: https://docs.snowflake.com/en/user-guide/security-access-control-overview
import { AccessFacts, Grantee, NamedClaim, Need, Right } from '../../model/access-facts';
import { ALL, Claim, granteeKey, OWNERSHIP, Path, pathKey, Target } from '../../model/claim';
import { Input } from '../../model/input';
import { joined } from '../../model/json-values';
import { Resource } from '../../model/resource';
import { claimsOf, expressionBehind, givesAccess } from './claims';
import { membershipClaim } from './grant-claims';
import { cancelledTarget, enclosingTargets, objectTypeOf, pluralOf } from './grant-model';
import { canonicalPrivilege } from './grant-reader';
import { CONTAINERS, namesOf } from './names';
import { IMPORTED_PRIVILEGES } from './privileges';
import { ambiguousTypesIn, followingRename, renamed, renamesIn } from './renames';
import { isForOtherTypes } from './type-privileges';
import { SNOWFLAKE_TYPES } from './types';

/** The system roles that each system role is granted. */
const SYSTEM_ROLES = new Map([
  ['ACCOUNTADMIN', ['SECURITYADMIN', 'SYSADMIN']],
  ['SECURITYADMIN', ['USERADMIN']],
]);
const ADMINISTRATORS = /^(ACCOUNT|SECURITY|SYS|USER|ORG|GLOBALORG)ADMIN$/;

const ROLES = /^(DATABASE |APPLICATION )?ROLE$/;

const isRole = ({ granteeKind, grantee }: Grantee, names: RegExp): boolean =>
  granteeKind === 'role' && grantee.length === 1 && names.test(grantee[0]);

const ACCOUNT_OBJECT_TYPES = new Set(
  [...SNOWFLAKE_TYPES.values()].flatMap(({ kind, identity }) => (identity.length === 1 ? kind : [])),
);
const isOfAccount = (target: Target): boolean =>
  target.kind === 'object' ? target.path.length === 1 : ACCOUNT_OBJECT_TYPES.has(objectTypeOf(target));

const isContainer = ({ type }: Target): boolean => /^(DATABASE|SCHEMA)S?$/.test(type);

/** Turns the placeholder parts of a name that is one expression back into that expression, which reads better. */
function whole(path: Path): Path {
  const expression = path.length > 1 ? expressionBehind(path[0]) : undefined;
  return expression === undefined ? path : [expression];
}

function named(claim: Claim): NamedClaim {
  const { kind, grantee, target } = claim;
  const path = whole(target.path);
  if (kind !== 'membership' && path === target.path && grantee.length === 1) return claim;
  const joins = kind === 'membership' && ROLES.test(target.type) ? { granteeKind: 'role', grantee: path } : undefined;
  return { ...claim, grantee: whole(grantee), target: { ...target, path }, joins };
}

/** The built-in memberships below each system role that a claim names. Unnamed system roles would only add noise. */
function systemMemberships(claims: readonly NamedClaim[]): NamedClaim[] {
  const seniors = new Map<string, [account: string | undefined, role: string]>();
  const note = (account: string | undefined, name: Grantee | undefined): void => {
    if (name && isRole(name, ADMINISTRATORS)) seniors.set(`${account} ${granteeKey(name)}`, [account, name.grantee[0]]);
  };
  for (const claim of claims) {
    note(claim.account, claim);
    note(claim.account, claim.joins);
  }
  const memberships: NamedClaim[] = [];
  // A Map's iterator also visits what is added on the way.
  for (const [account, senior] of seniors.values()) {
    for (const junior of SYSTEM_ROLES.get(senior) ?? []) {
      const claim = named(membershipClaim({ role: [junior], memberKind: 'role', member: [senior] }, account));
      note(account, claim.joins);
      memberships.push({ ...claim, builtIn: true });
    }
  }
  return memberships;
}

function namedClaims(sides: readonly (readonly Resource[])[], input: Input): NamedClaim[][] {
  const renames = renamesIn(input);
  const ambiguous = renames.size > 0 ? ambiguousTypesIn(input) : new Set<string>();
  const read = (resource: Resource): readonly Claim[] => {
    const before = renames.size > 0 ? resource.change?.before : undefined;
    if (!before) return claimsOf(resource);
    return claimsOf(resource).map((claim) =>
      resource === before ? renamed(claim, renames) : followingRename(claim, claimsOf(before)[0], renames, ambiguous),
    );
  };
  const claims = sides.map((side) => joined(side.map(read)).map(named));
  const builtIn = systemMemberships(joined(claims));
  return claims.map((side) => side.concat(builtIn));
}

/** The grants on many objects that reach `target`, from the account inwards. */
function bulkTargetsAround(target: Target): Target[] {
  const { kind, type, path } = target;
  if (kind === 'account') return [];
  const around = enclosingTargets(kind === 'future' ? { ...target, kind: 'all' } : target);
  const plural = around[0]?.type ?? (kind === 'object' ? pluralOf(type) : type);
  const all: Target[] = path.length === 0 ? around : [{ kind: 'all', type: plural, path: [] }, ...around];
  return kind === 'future' ? all.map((each) => ({ ...each, kind })) : all;
}

function widerThan({ privilege, target }: Right): Right[] {
  if (ROLES.test(target.type)) return [];
  // Even the owner of a database has SELECT only on the tables on which it is granted.
  if (isForOtherTypes(privilege, objectTypeOf(target))) {
    return privilege === 'SELECT' ? [{ privilege: IMPORTED_PRIVILEGES, target }] : [];
  }
  const privileges = privilege === OWNERSHIP ? [OWNERSHIP] : [...new Set([privilege, ALL, OWNERSHIP])];
  return [target, ...bulkTargetsAround(target)]
    .flatMap((on) => privileges.map((each) => ({ privilege: each, target: on })))
    .slice(1);
}

/** A door is the key of a database or schema that USAGE lets a role into. */
const door = (...path: string[]): string => pathKey(path);
/** Wildcards in a door: every name, and at least one. No real name is empty or holds a quote. */
const [EVERY, SOME] = ['', '"'];

function doorsOpenedBy({ kind, grantee, privileges, target }: Claim): string[] {
  const [database = EVERY, schema = EVERY] = target.path;
  // A database role has USAGE on its database.
  const doors = grantee.length === 2 ? [door(grantee[0])] : [];
  if (kind === 'membership') return target.type === 'DATABASE ROLE' ? [...doors, door(database)] : doors;
  if (!privileges.some((privilege) => ['USAGE', ALL, OWNERSHIP].includes(privilege))) return doors;
  if (/^DATABASES?$/.test(target.type)) doors.push(door(database));
  if (/^SCHEMAS?$/.test(target.type)) doors.push(door(database, schema), door(database, SOME));
  return doors;
}

const usage = (target: Target, ...doors: string[]): Need => ({ doors, right: { privilege: 'USAGE', target } });

function needsOf({ target }: Right, path: Path): Need[] {
  const [database, schema] = path;
  if (database === undefined || isOfAccount(target) || ROLES.test(target.type)) return [];
  const onDatabase = usage({ kind: 'object', type: 'DATABASE', path: [database] }, door(database), door(EVERY));
  if (isContainer(target)) return [onDatabase];
  const onSchema: Target =
    schema === undefined
      ? { kind: 'all', type: 'SCHEMAS', path: [database] }
      : { kind: 'object', type: 'SCHEMA', path: [database, schema] };
  return [onDatabase, usage(onSchema, door(database, schema ?? SOME), door(database, EVERY), door(EVERY, EVERY))];
}

export const SNOWFLAKE_ACCESS: AccessFacts = {
  namedClaims,
  declaredPrincipals: ({ resources }) =>
    resources.flatMap((resource) => namesOf(resource)?.grantees.map((name) => [resource.account, name] as const) ?? []),
  givesAccess,
  canonical: canonicalPrivilege,
  widerThan,
  reaches({ privilege, target }, { path, types }) {
    if (target.kind === 'object') return privilege === IMPORTED_PRIVILEGES;
    const isOfType = types.some((type) => bulkTargetsAround({ kind: 'object', type, path })[0].type === target.type);
    if (isOfAccount(target)) return isOfType;
    if (path.length === 3) return target.type !== 'SCHEMAS' && (isOfType || types.length === 0);
    return types.length === 0 || types.some((type) => CONTAINERS.includes(type));
  },
  containers: CONTAINERS,
  doorsOpenedBy,
  needsOf,
  cancelledBy({ target }, path) {
    const inSchema = { ...target, path: path.slice(0, 2) };
    return target.path.length === 1 && cancelledTarget(inSchema) ? inSchema : undefined;
  },
  isEveryone: (name) => isRole(name, /^PUBLIC$/),
  isAdministrator: (name) => isRole(name, ADMINISTRATORS),
};
