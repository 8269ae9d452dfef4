import type { Target } from '../../model/claim';
import { plural } from '../../model/plural';
import { Path, quote } from './identifiers';

export const ACCOUNT_ROLE_GRANT = 'snowflake_grant_privileges_to_account_role';
export const DATABASE_ROLE_GRANT = 'snowflake_grant_privileges_to_database_role';
export const ACCOUNT_ROLE_MEMBERSHIP = 'snowflake_grant_account_role';
export const DATABASE_ROLE_MEMBERSHIP = 'snowflake_grant_database_role';

/** The `terraform_data` that every grant of our constructs waits for, directly or not, so that REVOKEs run first. */
export const SHARED_ORDER_ID = 'snowflake_revoke_before_grant';

export type { Target };

export interface Grant {
  /** An account role, or with two parts a database role. */
  readonly grantee: Path;
  readonly target: Target;
  readonly withGrantOption: boolean;
  readonly privileges: readonly string[];
}

/** One edge of the role hierarchy. A path of two parts is a database role. */
export interface Membership {
  readonly role: Path;
  readonly memberKind: 'role' | 'user' | 'share';
  readonly member: Path;
}

export const ACCOUNT: Target = { kind: 'account', type: 'ACCOUNT', path: [] };

/** Whether an object of this type is named with its argument types. */
export const takesArguments = (type: string): boolean => /^(EXTERNAL FUNCTION|FUNCTION|PROCEDURE)$/.test(type);

export const pluralOf = (type: string): string => plural(type.toLowerCase()).toUpperCase();

/** The type of the objects that a target stands for, in the singular. */
export const objectTypeOf = ({ kind, type }: Target): string =>
  kind === 'account' || kind === 'object' ? type : type.replace(/S$/, '').replace(/IE$/, 'Y');

/** The target's path as the provider's importers store it, with any argument types. */
export const targetName = ({ path, argumentTypes }: Target): string =>
  argumentTypes ? `${quote(path)}(${argumentTypes.join(', ')})` : quote(path);

/** The target in the words of a GRANT statement. Equal targets, and no others, give equal text. */
export function describeTarget(target: Target): string {
  const { kind, type, path } = target;
  if (kind === 'account') return type;
  if (kind === 'object') return `${type} ${targetName(target)}`;
  if (path.length === 0) return `${kind.toUpperCase()} ${type} IN ACCOUNT`;
  return `${kind.toUpperCase()} ${type} IN ${path.length === 1 ? 'DATABASE' : 'SCHEMA'} ${quote(path)}`;
}

const GRANTED_AS: Record<string, string> = { 'HYBRID TABLE': 'TABLE', 'EXTERNAL FUNCTION': 'FUNCTION' };

/** The type that a grant must give for an object of `type`. */
export const grantedAs = (type: string): string => GRANTED_AS[type] ?? type;

/** The wider on-all targets that reach `target`: a REVOKE on one of them also takes the privilege from it. */
export function enclosingTargets({ kind, type, path }: Target): Target[] {
  if (kind !== 'object' && kind !== 'all') return [];
  const plural = kind === 'all' ? type : pluralOf(grantedAs(type));
  return path.slice(1).map((_, index) => ({ kind: 'all', type: plural, path: path.slice(0, index + 1) }));
}

/** The database-level future target that `target` cancels inside its schema, for every role. */
export function cancelledTarget({ kind, type, path }: Target): Target | undefined {
  return kind === 'future' && path.length === 2 ? { kind, type, path: [path[0]] } : undefined;
}
