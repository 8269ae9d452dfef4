import { IResolveContext, Lazy, Token } from 'cdktf';
import { IConstruct } from 'constructs';
import { refuse } from '../../core/errors';
import { listOf, text } from '../../core/props';
import { privilegesBeyond } from '../../model/claim';
import { sortedOnce } from '../../model/sorted-once';
import { canonicalKeyword, isKeyword, meansAllPrivileges } from '../facts/privileges';

/** Privileges in upper case. */
export interface PrivilegeSet {
  /** Sorted, and each once. */
  readonly known: readonly string[];
  /** Lists that hold or are a token, in any letter case. */
  readonly computed: readonly string[][];
}

export interface PrivilegeOptions {
  /** False accepts that future grants in a schema cancel those of its database. */
  readonly repeatInSchemas?: boolean;
  /** Set on the USAGE that a construct adds by itself on the parent of the requested target. */
  readonly implied?: boolean;
}

export const NO_PRIVILEGES: PrivilegeSet = { known: [], computed: [] };

export function union(first: PrivilegeSet, second: PrivilegeSet): PrivilegeSet {
  if (first === NO_PRIVILEGES || first === second) return second;
  return {
    known: sortedOnce([...first.known, ...second.known]),
    computed: [...new Set([...first.computed, ...second.computed])],
  };
}

export const without = (privileges: PrivilegeSet, others: readonly string[]): PrivilegeSet =>
  others.length === 0 ? privileges : { ...privileges, known: privilegesBeyond(privileges.known, others) };

export const isEmpty = ({ known, computed }: PrivilegeSet): boolean => known.length + computed.length === 0;

// Not Fn.upper and Fn.concat, which leave what a lazy token gives unquoted.
function expressionFor({ known, computed }: PrivilegeSet, context: IResolveContext): string {
  const lists = computed.map((list) => {
    const resolved = context.resolve(list) as string | string[];
    if (typeof resolved === 'string') return resolved.slice('${'.length, -'}'.length);
    return `[${resolved.map((template) => `"${template}"`).join(', ')}]`;
  });
  return `distinct([for privilege in flatten([${[JSON.stringify(known), ...lists].join(', ')}]) : upper(privilege)])`;
}

/** The value of a resource's `privileges`. */
export function privilegeList(privileges: PrivilegeSet): readonly string[] {
  if (privileges.computed.length === 0) return privileges.known;
  return Token.asList(Lazy.anyValue({ produce: (context) => `\${${expressionFor(privileges, context)}}` }));
}

/** The privileges as a statement lists them. */
export function privilegeText(privileges: PrivilegeSet): string {
  if (privileges.computed.length === 0) return privileges.known.join(', ');
  return Lazy.stringValue({ produce: (context) => `\${join(", ", ${expressionFor(privileges, context)})}` });
}

/** A privilege or an object type in upper case. The provider puts both into SQL as they are. */
export function keyword(scope: IConstruct, prop: string, value: unknown): string {
  const given = text(scope, prop, value);
  if (Token.isUnresolved(given)) refuse(scope, prop, given, 'it decides an address, so pass plain text');
  const canonical = canonicalKeyword(given);
  if (!isKeyword(canonical)) refuse(scope, prop, given, "pass one of Snowflake's keywords, in letters and spaces");
  return canonical;
}

export function privilegeSet(scope: IConstruct, prop: string, privileges: readonly string[]): PrivilegeSet {
  if (Array.isArray(privileges) && Token.isUnresolved(privileges)) {
    return { known: [], computed: [privileges] };
  }
  const known: string[] = [];
  const computed: string[][] = [];
  listOf(scope, prop, privileges).forEach((given, index) => {
    if (typeof given === 'string' && Token.isUnresolved(given)) return void computed.push([given]);
    const where = `${prop}[${index}]`;
    const privilege = keyword(scope, where, given);
    // https://github.com/snowflakedb/terraform-provider-snowflake/issues/2467
    if (meansAllPrivileges(privilege)) refuse(scope, where, given, 'the provider never reads ALL back; list each one');
    if (privilege === 'OWNERSHIP') refuse(scope, where, given, 'transfer it with the Ownership construct');
    known.push(privilege);
  });
  if (known.length + computed.length === 0) refuse(scope, prop, privileges, 'name at least one privilege');
  return { known: sortedOnce(known), computed };
}
