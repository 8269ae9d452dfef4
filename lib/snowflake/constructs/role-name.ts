import { IConstruct } from 'constructs';
import { refuse } from '../../core/errors';
import { checkProps, isPlainObject, listOf } from '../../core/props';
import { quote } from '../facts/identifiers';
import { isExpression, NameOrResource, objectName, ObjectName, within } from './object-name';

/** A database role that is managed elsewhere. */
export interface DatabaseRoleName {
  readonly database: NameOrResource;
  readonly name: string;
}

/** An account role by name, a database role by database and name, or the binding's resource for either. */
export type Role = NameOrResource | DatabaseRoleName;

export const isDatabaseRole = (role: ObjectName): boolean => role.path.length === 2;

export const roleType = (role: ObjectName): string => (isDatabaseRole(role) ? 'DATABASE ROLE' : 'ROLE');

export function roleName(scope: IConstruct, prop: string, role: unknown): ObjectName {
  if (!isPlainObject(role)) return objectName(scope, prop, role, 'ROLE', 'DATABASE ROLE');
  checkProps(scope, prop, role, { database: true, name: true });
  const name = objectName(scope, `${prop}.name`, role.name, 'ROLE', 'DATABASE ROLE');
  if (role.database === undefined) return name;
  return within(scope, `${prop}.name`, objectName(scope, `${prop}.database`, role.database, 'DATABASE'), name);
}

export function roleNames(scope: IConstruct, prop: string, roles: readonly Role[] | undefined): ObjectName[] {
  return listOf(scope, prop, roles).map((role, index) => roleName(scope, `${prop}[${index}]`, role));
}

/** Throws if a database role is used outside its database. `database` is undefined for a target in no database. */
export function requireOwnDatabase(scope: IConstruct, prop: string, role: ObjectName, database?: string): void {
  const [home] = role.path;
  if (!isDatabaseRole(role) || home === database) return;
  if (database !== undefined && (isExpression(home) || isExpression(database))) return;
  refuse(scope, prop, role.path.join('.'), `a database role works only inside ${quote([home])}; use an account role`);
}
