import { Lazy, TerraformResource, TerraformStack, Token } from 'cdktf';
import { IConstruct } from 'constructs';
import { refuse } from '../../core/errors';
import { literal } from '../../core/literal';
import { isKnown } from '../../core/props';
import { deferred, expressionOf, Reference } from '../../core/references';
import { traceToken } from '../../core/token-source';
import { grantedAs } from '../facts/grant-model';
import { nameProblem, Path, quote, unquote } from '../facts/identifiers';
import { SNOWFLAKE_TYPES } from '../facts/types';

/** An object's bare name, in its exact case, or the binding's resource that manages it. */
export type NameOrResource = string | { readonly name: string };

/** An object as a grant refers to it. */
export interface ObjectName {
  /** The parts of its name. A part that only Terraform knows is "|" and its expression; no real name contains "|". */
  readonly path: Path;
  /** The same parts as they are emitted, with tokens. */
  readonly texts: Path;
  /** The tokens for the parts that only Terraform knows. Using them adds no dependency on the object. */
  readonly values?: readonly string[];
  /** The resource that manages it, if it was given. */
  readonly resource?: TerraformResource;
  /** The type that a grant gives for that resource's object. */
  readonly type?: string;
  /** The `fully_qualified_name` of that resource. */
  readonly qualified?: string;
}

export const isExpression = (part: string): boolean => part.startsWith('|');

export const NO_VALUES: readonly string[] = [];

/** A path as a message shows it. */
export const shownPath = (path: Path): string => quote(path).replaceAll('|', '');

/** The quoted name, put together from its parts. */
export const spelledOut = (name: ObjectName): string => literal(quote(name.texts));

/**
 * The quoted name, from the resource if there is one: that value is unknown during a replacement, which replaces the
 * grant too.
 */
export const quotedText = (name: ObjectName): string => name.qualified ?? spelledOut(name);

/** Of two ways to name one object, the one that tells Terraform more about what to wait for. */
export function betterOf(first: ObjectName, second: ObjectName): ObjectName {
  if (first === second || first.resource) return first;
  if (second.resource) return second;
  return { ...first, texts: first.texts.map((text, at) => (text === first.path[at] ? second.texts[at] : text)) };
}

function typeOf({ terraformResourceType: type }: TerraformResource): string {
  return grantedAs(
    SNOWFLAKE_TYPES.get(type)?.kind ?? type.replace('snowflake_', '').toUpperCase().replaceAll('_', ' '),
  );
}

const inputOf = (resource: TerraformResource, attribute: string): unknown =>
  (resource as unknown as Record<string, unknown>)[`${attribute}Input`];

/** Whether a grant can be about `construct`: one Snowflake object, with a name. */
export function isNamedResource(construct: unknown): construct is TerraformResource {
  return (
    TerraformResource.isTerraformResource(construct) &&
    construct.terraformResourceType.startsWith('snowflake_') &&
    typeof inputOf(construct, 'name') === 'string' &&
    construct.forEach === undefined &&
    construct.count === undefined
  );
}

interface Part {
  readonly identity: string;
  readonly text: string;
  readonly value?: string;
}

function partOf(resource: TerraformResource, attribute: string): Part {
  const input = inputOf(resource, attribute) as string;
  const bare = unquote(input);
  // The attribute is read from the resource, so that grants wait for it, unless its value has quotes of its own.
  let text = bare === input ? new Reference(resource, attribute).toString() : bare;
  if (isKnown(bare)) return { identity: bare, text };
  let [identity, value]: string[] = [`|${bare}`, bare];
  if (Token.isUnresolved(bare)) {
    const source = fromToken(resource, attribute, bare);
    identity = source.path.at(-1)!;
    if (source.qualified && attribute !== 'name') text = source.texts.at(-1)!;
    if (!isExpression(identity)) return { identity, text };
    value = source.values!.at(-1)!;
  } else if (bare !== input) {
    // On a binding, "${var.x}" is an expression without being a token.
    text = deferred(() => bare);
  }
  // Another stack gets to see only the resource's attribute.
  const produce = ({ scope }: { scope: IConstruct }): string =>
    TerraformStack.of(scope) === resource.cdktfStack ? value : text;
  return { identity, text, value: Lazy.stringValue({ produce }) };
}

function nameFrom(parts: readonly Part[]): ObjectName {
  const values = parts.flatMap(({ value }) => value ?? []);
  return {
    path: parts.map(({ identity }) => identity),
    texts: parts.map(({ text }) => text),
    values: values.length > 0 ? values : undefined,
  };
}

const namesOfResources = new WeakMap<TerraformResource, ObjectName>();

export function nameOfResource(resource: TerraformResource): ObjectName {
  let name = namesOfResources.get(resource);
  if (!name) {
    const attributes = ['database', 'schema', 'name'].filter((at) => typeof inputOf(resource, at) === 'string');
    name = {
      ...nameFrom(attributes.map((attribute) => partOf(resource, attribute))),
      resource,
      type: typeOf(resource),
      qualified:
        'fullyQualifiedName' in resource ? new Reference(resource, 'fully_qualified_name').toString() : undefined,
    };
    namesOfResources.set(resource, name);
  }
  return name;
}

const NAMING_ATTRIBUTE = /^(name|id|fully_qualified_name|database|schema)$/;

/** `role.name` must mean the same grant as `role`, so a token is traced back to the resource that it reads. */
export function fromToken(scope: IConstruct, prop: string, token: string): ObjectName {
  const { expression, attribute = '', resource } = traceToken(scope, token);
  if (isNamedResource(resource) && NAMING_ATTRIBUTE.test(attribute)) {
    return attribute === 'database' || attribute === 'schema'
      ? nameFrom([partOf(resource, attribute)])
      : nameOfResource(resource);
  }
  // The address takes the expression as this stack reads it, which for another stack's resource is remote state.
  const read = resource ? expressionOf(scope, token, true) : expression;
  if (typeof read !== 'string')
    refuse(scope, prop, token, 'the token does not resolve to a string yet; pass the name or its resource');
  return nameFrom([
    isKnown(read) ? { identity: read, text: token } : { identity: `|${read}`, text: token, value: literal(token) },
  ]);
}

function read(scope: IConstruct, prop: string, value: unknown): ObjectName {
  if (typeof value === 'string') {
    const bare = unquote(value);
    return Token.isUnresolved(bare) ? fromToken(scope, prop, bare) : { path: [bare], texts: [bare] };
  }
  if (isNamedResource(value)) return nameOfResource(value);
  if (TerraformResource.isTerraformResource(value) && (value.forEach || value.count !== undefined)) {
    refuse(scope, prop, value, 'it has count or forEach, and so names no one object; list the names');
  }
  const { name } = (value ?? {}) as { name?: unknown };
  if (typeof name !== 'string') refuse(scope, prop, value, "pass a name, or the binding's resource");
  return read(scope, prop, name);
}

/** Reads a name or resource. A resource must manage one of `types`, if any are given. */
export function objectName(scope: IConstruct, prop: string, value: unknown, ...types: string[]): ObjectName {
  const name = read(scope, prop, value);
  if (name.type && types.length > 0 && !types.includes(name.type)) {
    refuse(scope, prop, value, `that is of type ${name.type}; pass one of type ${types.join(' or ')}`);
  }
  name.path.forEach((part, at) => {
    const problem = isExpression(part) && name.texts[at] !== part ? undefined : nameProblem(part);
    if (problem) refuse(scope, prop, part, problem);
  });
  return name;
}

/** The database or schema around an object: the first `length` parts of its name. */
export function outerName(name: ObjectName, length: number): ObjectName {
  if (length === name.path.length) return name;
  const path = name.path.slice(0, length);
  const values = name.values?.slice(0, path.filter(isExpression).length);
  // A literal part is spelled out, so that a grant on the container does not wait for the object in it.
  const texts = path.map((part, at) =>
    isExpression(part) ? values![path.slice(0, at).filter(isExpression).length] : part,
  );
  return { path, texts, values: values?.length ? values : undefined };
}

/** `child` inside `parent`. A child that is a resource knows its parent, which must be the same. */
export function within(scope: IConstruct, prop: string, parent: ObjectName, child: ObjectName): ObjectName {
  if (child.path.length === 1) {
    const values = (parent.values ?? child.values) && [...(parent.values ?? []), ...(child.values ?? [])];
    return { path: [...parent.path, ...child.path], texts: [...parent.texts, ...child.texts], values };
  }
  const home = child.path.slice(0, -1);
  if (quote(home) !== quote(parent.path)) {
    refuse(scope, prop, child.path.join('.'), `it is not in ${quote(parent.path)}; name its own parent the same way`);
  }
  return child;
}
