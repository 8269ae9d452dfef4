import { IConstruct } from 'constructs';
import { refuse } from '../../core/errors';
import { checkProps, listOf, text } from '../../core/props';
import { Problem } from '../../model/problem';
import { canonicalArgumentType, isArgumentType } from '../facts/argument-types';
import { ACCOUNT, pluralOf, takesArguments, Target } from '../facts/grant-model';
import { argumentTypeProblem, isAccountObjectType, typeProblem } from '../facts/grant-problems';
import { NameOrResource, objectName, ObjectName, within } from './object-name';
import { keyword } from './privilege-set';

/** A target, with its name as it is emitted. */
export interface NamedTarget {
  readonly target: Target;
  readonly name: ObjectName;
}

/** The account itself, for global privileges such as EXECUTE TASK. */
export interface OnAccount {
  readonly account: true;
}

/** An object outside any database, such as `{ type: 'INTEGRATION', name: 'S3' }`. */
export interface OnAccountObject {
  readonly type: string;
  readonly name: NameOrResource;
}

/** A database, or one of its schemas. */
export interface OnDatabaseOrSchema {
  readonly database: NameOrResource;
  /** @default - the database itself, or for `all` and `future` every schema in it */
  readonly schema?: NameOrResource;
}

/** One object in a schema, such as `{ type: 'VIEW', database: 'MART', schema: 'SALES', name: 'REVENUE' }`. */
export interface OnSchemaObject extends Required<OnDatabaseOrSchema>, OnAccountObject {
  /**
   * Required for a function or procedure: `['VARCHAR', 'NUMBER']`, or `[]`.
   * @default - the object takes no argument list
   */
  readonly argumentTypes?: readonly string[];
}

/** Every object of a type that exists when the grant is applied. */
export interface OnAll extends OnDatabaseOrSchema {
  /** The type in the plural, such as `'TABLES'` or `'SCHEMAS'`. */
  readonly all: string;
}

/** Every object of a type that is created after the grant is applied. */
export interface OnFuture extends OnDatabaseOrSchema {
  /** The type in the plural, such as `'TABLES'` or `'SCHEMAS'`. */
  readonly future: string;
}

/** What privileges are granted on: the account, one object, or all existing or all future objects of a type. */
export type GrantTarget = OnAccount | OnAccountObject | OnDatabaseOrSchema | OnSchemaObject | OnAll | OnFuture;

const CONTAINER = { database: true, schema: true };
const ANY_TARGET = {
  account: true,
  type: true,
  name: true,
  argumentTypes: true,
  all: true,
  future: true,
  ...CONTAINER,
};
// Types that are certainly in a database. An unknown type passes, so that a new one needs no release of this library.
const IN_DATABASE =
  /(^| )(SCHEMA|TABLE|VIEW|STAGE|STREAM|TASK|PIPE|SEQUENCE|FUNCTION|PROCEDURE|FILE FORMAT|TAG|ALERT|SECRET)$/;

export const namedTarget = (kind: Target['kind'], type: string, name: ObjectName): NamedTarget => ({
  target: { kind, type, path: name.path },
  name,
});

/** The database or schema itself. */
export const containerTarget = (name: ObjectName): NamedTarget =>
  namedTarget('object', name.path.length === 1 ? 'DATABASE' : 'SCHEMA', name);

export function schemaName(scope: IConstruct, prop: string, database: ObjectName, schema: unknown): ObjectName {
  return within(scope, prop, database, objectName(scope, prop, schema, 'SCHEMA'));
}

function refuseProblem(scope: IConstruct, prop: string, value: unknown, problem: Problem | undefined): void {
  if (problem) refuse(scope, prop, value, `${problem.consequence}; ${problem.fix}`);
}

/** Requires a type that can be granted on as `kind` in a database. */
export function checkType(scope: IConstruct, prop: string, kind: Target['kind'], type: string): void {
  refuseProblem(scope, prop, type, typeProblem({ kind, type, path: [''] }));
}

export function pluralType(scope: IConstruct, prop: string, value: unknown): string {
  const type = keyword(scope, prop, value);
  if (!type.endsWith('S')) refuse(scope, prop, value, `write the type in the plural: "${pluralOf(type)}"`);
  return type;
}

type AnyTarget = Partial<OnAccount & OnSchemaObject & OnAll & OnFuture>;

function containerOf(scope: IConstruct, on: AnyTarget): ObjectName {
  const database = objectName(scope, 'on.database', on.database, 'DATABASE');
  return on.schema === undefined ? database : schemaName(scope, 'on.schema', database, on.schema);
}

function bulkTarget(scope: IConstruct, kind: 'all' | 'future', on: AnyTarget): NamedTarget {
  checkProps(scope, 'on', on, { [kind]: true, ...CONTAINER });
  const type = pluralType(scope, `on.${kind}`, on[kind]);
  checkType(scope, `on.${kind}`, kind, type);
  if (type === 'SCHEMAS' && on.schema !== undefined)
    refuse(scope, 'on.schema', on.schema, 'a schema holds no schemas; leave it out');
  return namedTarget(kind, type, containerOf(scope, on));
}

function argumentTypesOf(scope: IConstruct, type: string, { argumentTypes }: AnyTarget): string[] | undefined {
  if (takesArguments(type) !== (argumentTypes !== undefined)) {
    const fix = argumentTypes
      ? `the provider takes none for a ${type}; leave it out`
      : `a ${type} is named with its types; list them, or pass []`;
    refuse(scope, 'on.argumentTypes', argumentTypes, fix);
  }
  return (
    argumentTypes &&
    listOf(scope, 'on.argumentTypes', argumentTypes).map((given, index) => {
      const prop = `on.argumentTypes[${index}]`;
      if (!isArgumentType(text(scope, prop, given))) {
        refuse(scope, prop, given, 'pass one data type as plain text, such as "VARCHAR"');
      }
      const canonical = canonicalArgumentType(given);
      refuseProblem(scope, prop, given, argumentTypeProblem(canonical));
      return canonical;
    })
  );
}

function objectTarget(scope: IConstruct, on: AnyTarget): NamedTarget {
  const type = keyword(scope, 'on.type', on.type);
  checkType(scope, 'on.type', 'object', type);
  const isInSchema = on.database !== undefined || on.schema !== undefined;
  if (type === 'SCHEMA') refuse(scope, 'on.type', on.type, 'name a schema as { database, schema }');
  if (IN_DATABASE.test(type.slice(0, -1)))
    refuse(scope, 'on.type', on.type, `write "${type.slice(0, -1)}", or use all or future`);
  if (isInSchema ? isAccountObjectType(type) : IN_DATABASE.test(type)) {
    const fix = isInSchema
      ? 'is in no database; give only type and name'
      : 'is in a schema; give database and schema too';
    refuse(scope, 'on.type', on.type, `a ${type} ${fix}`);
  }
  if (isInSchema && on.schema === undefined) refuse(scope, 'on.schema', undefined, `name the schema of the ${type}`);
  const name = objectName(scope, 'on.name', on.name, type);
  const named = namedTarget('object', type, isInSchema ? within(scope, 'on.name', containerOf(scope, on), name) : name);
  return { ...named, target: { ...named.target, argumentTypes: argumentTypesOf(scope, type, on) } };
}

export function grantTarget(scope: IConstruct, given: GrantTarget): NamedTarget {
  checkProps(scope, 'on', given, ANY_TARGET);
  const on: AnyTarget = given;
  if (on.account !== undefined) {
    checkProps(scope, 'on', on, { account: true });
    if (on.account !== true) refuse(scope, 'on.account', on.account, 'pass true, or name another target');
    return { target: ACCOUNT, name: { path: [], texts: [] } };
  }
  if (on.all !== undefined) return bulkTarget(scope, 'all', on);
  if (on.future !== undefined) return bulkTarget(scope, 'future', on);
  if ((on.type ?? on.name ?? on.argumentTypes) !== undefined) return objectTarget(scope, on);
  return containerTarget(containerOf(scope, on));
}
