// Values and schemas as the messages of provider.proto.
import { decode, encode, ExtData } from '@msgpack/msgpack';
import type { Field, Schema } from './schema';
import { isObject, mapValues, UNKNOWN, type Values } from './values';

export interface WireValue {
  readonly msgpack: Uint8Array;
}

const NESTING = { single: 1, list: 2, set: 3, map: 4 };

function mapLeaves(value: unknown, fn: (leaf: unknown) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, fn));
  return isObject(value) && !(value instanceof ExtData) ? mapValues(value, (item) => mapLeaves(item, fn)) : fn(value);
}

/** Every msgpack extension is an unknown. A number too big for a double becomes a string, which core accepts back. */
export function fromWire({ msgpack }: WireValue): Values | null {
  return mapLeaves(decode(msgpack, { useBigInt64: true }), (leaf) => {
    if (typeof leaf === 'bigint') return Number.isSafeInteger(Number(leaf)) ? Number(leaf) : String(leaf);
    return leaf instanceof ExtData ? UNKNOWN : leaf;
  }) as Values | null;
}

export function toWire(values: Values | null): WireValue {
  return { msgpack: encode(mapLeaves(values, (leaf) => (leaf === UNKNOWN ? new ExtData(0, Uint8Array.of(0)) : leaf))) };
}

function toAttribute({ type, nested, ...flags }: Field): object {
  return nested
    ? { ...flags, nested: { nesting: NESTING[nested.nesting], attributes: nested.fields.map(toAttribute) } }
    : { ...flags, type: Buffer.from(JSON.stringify(type)) };
}

export function toBlock(schema: Schema): object {
  return {
    attributes: schema.filter((field) => !field.nested?.block).map(toAttribute),
    children: schema.flatMap(({ name, required, nested }) => {
      if (!nested?.block) return [];
      const min = required ? 1 : 0;
      const max = nested.nesting === 'single' ? min : nested.maxItems;
      return [{ name, block: toBlock(nested.fields), nesting: NESTING[nested.nesting], min, max }];
    }),
  };
}
