// What a privilege is granted on.
import type { Values } from '../stand-in/values';
import { describe, parseDescription, parseName, pluralOf, quoted, singularOf, type ObjectName } from './names';

export interface Target {
  /** One object, or with `bulk`, the database or schema to look in. */
  readonly object: ObjectName;
  readonly bulk?: { readonly kind: 'all' | 'future'; readonly type: string };
}

export const describeTarget = ({ object, bulk }: Target): string =>
  bulk ? `${bulk.kind.toUpperCase()} ${pluralOf(bulk.type)} IN ${describe(object)}` : describe(object);

/** The reverse of `describeTarget`. */
export function parseTarget(text: string): Target {
  const [, kind, plural, container] = text.match(/^(ALL|FUTURE) ([A-Z ]+?) IN (.+)$/s) ?? [];
  if (!kind) return { object: parseDescription(text) };
  return {
    object: parseDescription(container),
    bulk: { kind: kind === 'ALL' ? 'all' : 'future', type: singularOf(plural) },
  };
}

/** The target of a block that has either `object_type` and `object_name`, or an `all` or `future` block. */
export function targetOfBlock(block: Values): Target {
  const kind = (['all', 'future'] as const).find((name) => block[name]?.length);
  if (!kind) return { object: parseName(block.object_type.toUpperCase(), block.object_name) };
  const [{ object_type_plural, in_database, in_schema }] = block[kind];
  if (Boolean(in_database) === Boolean(in_schema)) throw new Error('exactly one of in_database, in_schema must be set');
  const object = in_database ? parseName('DATABASE', in_database) : parseName('SCHEMA', in_schema);
  return { object, bulk: { kind, type: singularOf(object_type_plural) } };
}

/** That block's part of an ID: `OnObject|TABLE|name` or `OnFuture|TABLES|InSchema|name`. Types keep their case. */
export function idPartsOfBlock(block: Values): string[] {
  const { object, bulk } = targetOfBlock(block);
  if (!bulk) return ['OnObject', block.object_type, quoted(object)];
  const scope = object.type === 'DATABASE' ? 'InDatabase' : 'InSchema';
  return [bulk.kind === 'all' ? 'OnAll' : 'OnFuture', block[bulk.kind][0].object_type_plural, scope, quoted(object)];
}

/** The reverse of `idPartsOfBlock`, with names written by `spell`. Undefined for parts of another shape. */
export function blockOfIdParts(parts: readonly string[], spell: (name: ObjectName) => string): Values | undefined {
  const [kind, type, ...rest] = parts;
  if (kind === 'OnObject' && rest.length === 1) {
    return { object_type: type, object_name: spell(parseName(type.toUpperCase(), rest[0])) };
  }
  const block = { OnAll: 'all', OnFuture: 'future' }[kind];
  const container = { InDatabase: 'DATABASE', InSchema: 'SCHEMA' }[rest[0]];
  if (!block || !container || rest.length !== 2) return undefined;
  return {
    [block]: [{ object_type_plural: type, [`in_${container.toLowerCase()}`]: spell(parseName(container, rest[1])) }],
  };
}
