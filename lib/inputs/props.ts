// Reads a construct's props, whose tokens are not resolved yet. This is the one reader that loads cdktf.
import { TerraformDataSource, TerraformResource, Token, Tokenization } from 'cdktf';
import { stepInto, stepsOf } from '../model/attribute-path';
import { Declaration } from '../model/declaration';
import { blockOf, isUnsafeKey, MOST_DEPTH, textsOf, Values } from '../model/json-values';
import { propName } from '../model/prop-name';
import { Provider } from '../model/provider';
import { providerNameOf } from '../model/provider-facts';
import { Resource } from '../model/resource';
import { Reading, Settings } from '../model/settings';
import { Reference, Unknowns } from '../model/unknowns';

type Element = TerraformResource | TerraformDataSource;

/** Gives the resource whose ID a token stands for. The stack must be complete, so it is of use only at synth. */
export type FollowToken = (token: string) => Resource | undefined;

/** Shared by all props, so that one token is one mark wherever it is used. */
const TOKENS = new Unknowns();
/** `Token.isUnresolved` misses a number token that was put into a text. */
const LARGE_NUMBER = /-\d\.\d+e\+\d+/g;
/** Every token in a text, and every expression, has one of these. */
const MAY_BE_UNKNOWN = /\{|e\+/;
const EXPRESSION = /(?<![$%])[$%]\{/;

const attributeNames = new Map<string, string>();

function attributeName(prop: string): string {
  let name = attributeNames.get(prop);
  if (name === undefined)
    attributeNames.set(prop, (name = prop.replace(/(?<=[a-z\d])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)));
  return name;
}

function isLiteral(value: object): boolean {
  // Not a comparison with Object.prototype, which differs between jest's realms.
  const prototype: unknown = Object.getPrototypeOf(value);
  return (prototype === null || Object.getPrototypeOf(prototype) === null) && !Tokenization.isResolvable(value);
}

/** The text with a mark for each token. Text with an expression of its own is unknown from there on. */
function readText(text: string): string {
  if (!MAY_BE_UNKNOWN.test(text)) return text;
  if (text.match(LARGE_NUMBER)?.some((number) => Token.isUnresolved(Number(number)))) return TOKENS.mark(text);
  let rest = text;
  let known = '';
  if (Token.isUnresolved(text)) {
    for (const token of Tokenization.reverseString(text).tokens) {
      const encoded = Token.asString(token);
      const at = rest.indexOf(encoded);
      if (at < 0 || EXPRESSION.test(rest.slice(0, at))) break;
      known += rest.slice(0, at) + TOKENS.mark(encoded);
      rest = rest.slice(at + encoded.length);
    }
    if (rest !== '' && Token.isUnresolved(rest)) return TOKENS.mark(text);
  }
  const start = rest.search(EXPRESSION);
  return start < 0 ? known + rest : known + rest.slice(0, start) + TOKENS.mark(rest.slice(start));
}

/** A map token is an object whose only key is a token. cdktf's own test takes long over each other object. */
function isToken(value: object): boolean {
  if (!Array.isArray(value) && isLiteral(value) && !Object.keys(value).some((key) => key.includes('{'))) return false;
  return Token.isUnresolved(value);
}

function read(value: unknown, depth: number): unknown {
  if (typeof value === 'string') return readText(value);
  if (typeof value === 'number') return value < 0 && Token.isUnresolved(value) ? TOKENS.mark(String(value)) : value;
  if (typeof value !== 'object' || value === null) return value ?? undefined;
  if (depth > MOST_DEPTH || isToken(value)) return TOKENS.mark('a token');
  if (Array.isArray(value)) {
    const items = value.map((item) => read(item, depth + 1)).filter((item) => item !== undefined);
    return items.length > 0 ? items : undefined;
  }
  return isLiteral(value) ? readEntries(value, depth) : TOKENS.mark('an object');
}

function readEntries(value: object, depth: number): Values {
  const values: Record<string, unknown> = {};
  for (const key in value) {
    const inner = isUnsafeKey(key) ? undefined : read((value as Values)[key], depth + 1);
    if (inner !== undefined) values[attributeName(key)] = inner;
  }
  return values;
}

function readingOf(props: object, follow?: FollowToken): Reading {
  const written = (path: string): unknown =>
    stepsOf(path).reduce<unknown>((at, step) => stepInto(at, propName(step)) ?? stepInto(at, step), props);
  const referenceOf = (token: string): Reference[] => {
    const resource = Token.isUnresolved(token) ? follow?.(token) : undefined;
    return resource ? [{ resource, attribute: 'id' }] : [];
  };
  return {
    unknowns: TOKENS,
    values: () => readEntries(props, 0),
    ignored: () => textsOf(written('lifecycle.ignore_changes')),
    references: (path) => {
      const value = written(path);
      return { found: follow ? textsOf(value).flatMap(referenceOf) : [], complete: typeof value === 'string' };
    },
    written,
  };
}

/** A binding's props, or a body under Terraform's names. Nothing is read until a value is asked for. */
export const readProps = (props: object, follow?: FollowToken): Settings => new Settings(readingOf(props, follow));

/** A resource or data source as it stands. This settles its logical ID, so call it only at synth. */
export function readElement(element: Element, follow?: FollowToken): Resource {
  const isData = TerraformDataSource.isTerraformDataSource(element);
  const { terraformResourceType, friendlyUniqueId, provider: { alias } = {} } = element;
  const body = blockOf(element.toTerraform()[isData ? 'data' : 'resource'][terraformResourceType][friendlyUniqueId]);
  const type = `${isData ? 'data.' : ''}${terraformResourceType}`;
  const address = `${type}.${friendlyUniqueId}`;
  const name = providerNameOf(type);
  const parts = {
    address,
    declaration: new Declaration(address, type),
    file: { name: element.cdktfStack.node.path, kind: 'props' as const },
    provider: new Provider({ key: alias ? `${name}.${alias}` : name, name, alias, account: () => undefined }),
    metadata: blockOf(body['//']),
  };
  return new Resource(parts, readingOf(body, follow));
}
