import { ITerraformDependable, TerraformStack, Token, Tokenization } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { likelyMeant } from '../model/spelling';
import { fail, refuse } from './errors';

/** Every key of `T`, so that a list of allowed props cannot fall behind its interface. */
export type KeysOf<T> = Readonly<Record<keyof T, true>>;

/** Whether `value` is an object literal, as opposed to a token, a list or a construct. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Tokenization.isResolvable(value)) return false;
  // Not a comparison with Object.prototype, which differs between jest's realms.
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Whether synth can check `value`: it is set, and is neither a token nor text with a Terraform expression in it. */
export function isKnown<T>(value: T): value is NonNullable<T> {
  if (value === undefined || value === null) return false;
  return typeof value === 'string' ? !/[$%]\{/.test(value) : typeof value === 'boolean' || !Token.isUnresolved(value);
}

function adviceFor(key: string, known: readonly string[]): string {
  const meant = likelyMeant(key, known);
  if (meant) return `write ${meant}`;
  // A binding has dozens of props, so suggest only those with the same first letters.
  const alike = known.filter((name) => name.toLowerCase().startsWith(key.toLowerCase().slice(0, 5)));
  const offered = known.length > 12 && alike.length > 0 ? alike : known;
  return offered.length > 0 ? `use one of ${offered.join(', ')}` : 'check its spelling';
}

/** Throws for a prop that does not exist. It leaves the value out, which may be a misplaced secret. */
export function refuseUnknownProp(scope: IConstruct, where: string, key: string, known: readonly string[]): never {
  if (!where && (key === 'count' || key === 'forEach')) {
    const fix = 'create one construct for each in a loop';
    fail(scope, 'unsupported', `${key} cannot work here, because each instance needs addresses of its own; ${fix}`);
  }
  const fix = adviceFor(key, known);
  return fail(scope, 'unknown-prop', `${where && `${where}.`}${key} is not a known prop; ${fix}`);
}

/** Requires an object with no keys but those of `allowed`. `where` is empty for the props themselves. */
export function checkProps(scope: IConstruct, where: string, value: unknown, allowed: object): void {
  if (typeof value !== 'object' || value === null || Array.isArray(value) || Tokenization.isResolvable(value)) {
    refuse(scope, where || 'props', value, `pass an object with ${Object.keys(allowed).join(', ')}`);
  }
  for (const [key, given] of Object.entries(value)) {
    if (given !== undefined && !Object.hasOwn(allowed, key)) refuseUnknownProp(scope, where, key, Object.keys(allowed));
  }
}

/** Requires a list whose items are known at synth, because each becomes an address. An unset one is empty. */
export function listOf<T>(scope: IConstruct, prop: string, value: readonly T[] | undefined): readonly T[] {
  if (value === undefined || value === null) return [];
  if (Token.isUnresolved(value) && typeof value !== 'string') {
    refuse(scope, prop, value, 'its items must be known at synth, so list them one by one');
  }
  if (!Array.isArray(value)) refuse(scope, prop, value, 'pass a list, even for one item');
  return value;
}

/** Requires a list of things that Terraform can wait for. */
export function dependenciesOf(
  scope: IConstruct,
  prop: string,
  value: readonly ITerraformDependable[] | undefined,
): readonly ITerraformDependable[] {
  const targets = listOf(scope, prop, value);
  targets.forEach((target, index) => {
    if (!('fqn' in Object(target))) {
      refuse(scope, `${prop}[${index}]`, target, 'pass a resource, a module or a construct of this library');
    }
    // https://github.com/hashicorp/terraform-cdk/issues/3023
    if (Construct.isConstruct(target) && TerraformStack.of(target) !== TerraformStack.of(scope)) {
      const fix =
        "Terraform can wait only within a stack; leave it out, and pass its stack to this stack's addDependency";
      refuse(scope, `${prop}[${index}]`, target, fix);
    }
  });
  return targets;
}

/** Requires a real boolean, for a switch that decides at synth what is emitted. */
export function flag(scope: IConstruct, prop: string, value: unknown, fallback: boolean): boolean {
  if (value === undefined || value === null) return fallback;
  if (typeof value !== 'boolean') refuse(scope, prop, value, 'it decides what is synthesized, so pass true or false');
  return value;
}

/** Requires text that is not empty. A token passes. */
export function text(scope: IConstruct, prop: string, value: unknown): string {
  if (typeof value !== 'string' || value.trim() === '') refuse(scope, prop, value, 'pass a non-empty string');
  return value;
}

/** Requires a whole number of at least `least`. A token passes. */
export function wholeNumber(scope: IConstruct, prop: string, value: unknown, least: number): number {
  if (typeof value !== 'number' || !(Token.isUnresolved(value) || (Number.isSafeInteger(value) && value >= least))) {
    refuse(scope, prop, value, `pass a whole number of ${least} or more`);
  }
  return value;
}
