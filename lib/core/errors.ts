import { inspect } from 'node:util';
import { Token } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { Problem } from '../model/problem';
import { STRING_TOKEN } from './speed/token-encoding';

/**
 * Why a construct refused:
 *
 * - `invalid-prop`: a value cannot work.
 * - `unknown-prop`: the construct has no prop of that name.
 * - `conflict`: two declarations cannot both hold.
 * - `provider-version`: the stack's version of the provider cannot do it.
 * - `unsupported`: the library cannot be used in that way, as with HCL output.
 */
export type ErrorCode = 'invalid-prop' | 'unknown-prop' | 'conflict' | 'provider-version' | 'unsupported';

/** What this library throws for bad input. The message starts with the path, and ends with the fix. */
export class ConstructError extends Error {
  public override readonly name = 'ConstructError';

  /**
   * @param path The path of the construct to change.
   * @param code Why it refused.
   */
  constructor(
    public readonly path: string,
    public readonly code: ErrorCode,
    message: string,
  ) {
    super(`${path}: ${message}`);
  }
}

/** A value as an error message shows it: on one line, and never a whole construct tree. */
export function describeValue(value: unknown): string {
  if (value === undefined) return 'missing';
  if (Construct.isConstruct(value)) return `the construct ${value.node.path}`;
  if (value !== null && Token.isUnresolved(value)) return Array.isArray(value) ? 'a whole-list token' : 'a token';
  if (typeof value === 'string') return JSON.stringify(value.length > 300 ? `${value.slice(0, 300)}...` : value);
  const shown = inspect(value, { depth: 1, breakLength: Infinity, maxArrayLength: 10, maxStringLength: 100 });
  return shown.replace(new RegExp(STRING_TOKEN, 'g'), '<a token>');
}

/** Throws `<path>: <message>`. */
export function fail(scope: IConstruct, code: ErrorCode, message: string): never {
  throw new ConstructError(scope.node.path, code, message);
}

const refusal = (prop: string, value: unknown, fix: string): string => `${prop} is ${describeValue(value)}; ${fix}`;

/** Throws `<path>: <prop> is <value>; <fix>`. */
export function refuse(scope: IConstruct, prop: string, value: unknown, fix: string): never {
  return fail(scope, 'invalid-prop', refusal(prop, value, fix));
}

/** The binding's spelling of the Terraform names in `text`. What is in quotes is a value, and stays. */
const asProps = (text: string): string =>
  text.replace(/"[^"]*"|(?<=[a-z])_([a-z])/g, (quoted, letter?: string) => letter?.toUpperCase() ?? quoted);

/** Throws if there are any problems, with a line for each, in the words of the construct's props. */
export function refuseProblems(scope: IConstruct, problems: readonly Problem[]): void {
  const lines = problems.map(({ attribute, value, consequence, fix }) =>
    refusal(asProps(attribute), value, asProps(`${consequence}; ${fix}`)),
  );
  if (lines.length > 0) fail(scope, 'invalid-prop', lines.join(`\n${scope.node.path}: `));
}

/** The construct whose path an error of `call` starts with. An App has no path, so the call stands in for it. */
export function placeOf(scope: unknown, call: string): IConstruct {
  if (!Construct.isConstruct(scope)) {
    const fix = 'pass an App, a stack or another construct';
    throw new ConstructError(call, 'invalid-prop', refusal('the scope', scope, fix));
  }
  return scope.node.path === '' ? new Construct(undefined as never, call) : scope;
}

// https://github.com/open-constructs/cdk-terrain/issues/313
export function refuseHcl(scope: IConstruct): never {
  const reason = "cdktf's HCL drops or corrupts removed blocks, conditions, replace_triggered_by and backslashes";
  return fail(
    scope,
    'unsupported',
    `HCL output is on, but ${reason}; synthesize JSON, without --hcl or SYNTH_HCL_OUTPUT`,
  );
}
