import { inspect } from 'node:util';
import { Token } from 'cdktf';
import { Construct, IConstruct } from 'constructs';

/** A value as an error message shows it: on one line, and never a whole construct tree. */
export function describeValue(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Construct.isConstruct(value)) return `the construct ${value.node.path}`;
  if (value !== null && Token.isUnresolved(value)) return Array.isArray(value) ? 'a whole-list token' : 'a token';
  if (typeof value === 'string') return JSON.stringify(value.length > 300 ? `${value.slice(0, 300)}...` : value);
  return inspect(value, { depth: 1, breakLength: Infinity, maxArrayLength: 10, maxStringLength: 100 });
}

/** Throws `<path>: <prop> is <value>; <fix>`. */
export function refuse(scope: IConstruct, prop: string, value: unknown, fix: string): never {
  throw new Error(`${scope.node.path}: ${prop} is ${describeValue(value)}; ${fix}`);
}
