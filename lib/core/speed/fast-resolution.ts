// cdktf resolves a stack's data three times, and builds a context and runs several regular expressions for every
// key and value. Most values hold no token. This walk copies those, and hands every other value back to cdktf.
import { IResolveContext, TerraformStack } from 'cdktf';
import { stepInto } from '../../model/attribute-path';
import { StackIndex } from '../stack-index';
import { CheapToken } from './cheap-token';
import { SHORTCUTS_ARE_TESTED } from './tested-versions';
import { mayBeListToken, mayBeToken, mayHoldToken } from './token-encoding';

type Data = Record<string, unknown>;

const isPlainData = (value: unknown): value is Data =>
  typeof value === 'object' && value?.constructor === Object && typeof (value as Data).resolve !== 'function';

/** With `reuse`, what needs no change is returned as it is, and not copied. */
export function walk(value: unknown, context: IResolveContext, reuse = false): unknown {
  switch (typeof value) {
    case 'undefined':
    case 'boolean':
      return value;
    case 'number':
      return mayBeToken(value) ? context.resolve(value) : value;
    case 'string':
      if (!mayHoldToken(value)) return value;
      return CheapToken.resolveIn(value, context.scope as TerraformStack) ?? context.resolve(value);
  }
  if (Array.isArray(value)) {
    if (value.some(mayBeListToken)) return context.resolve(value);
    const items: unknown[] = [];
    for (const item of value) {
      const resolved = walk(item, context, reuse);
      if (resolved !== undefined) items.push(resolved);
    }
    return reuse && value.every((item, index) => item !== undefined && item === items[index]) ? value : items;
  }
  return isPlainData(value) ? walkEntries(value, context, reuse) : context.resolve(value);
}

export function walkEntries(data: Data, context: IResolveContext, reuse = false): unknown {
  const result: Data = {};
  let unchanged = reuse;
  for (const key in data) {
    if (mayHoldToken(key)) return context.resolve({ ...data });
    const resolved = walk(data[key], context, reuse);
    unchanged &&= resolved !== undefined && resolved === data[key];
    if (resolved !== undefined) result[key] = resolved;
  }
  return unchanged ? data : result;
}

/** cdktf's first pass drops its result. It only has to meet each token that may refer to another stack. */
export function prepare(value: unknown, context: IResolveContext): undefined {
  if (Array.isArray(value) && !value.some(mayBeListToken)) {
    for (const item of value) prepare(item, context);
  } else if (isPlainData(value)) {
    for (const key in value) {
      if (mayHoldToken(key)) return void context.resolve(value);
      prepare(value[key], context);
    }
  } else {
    walk(value, context);
  }
  return undefined;
}

/** cdktf resolves what `resolve` returns once more, but takes a post-processor's result as it is. */
export function settle(resolved: unknown, context: IResolveContext): undefined {
  context.registerPostProcessor({ postProcess: () => resolved });
  return undefined;
}

function resolveFragment(this: Data, context: IResolveContext): undefined {
  return context.preparing ? prepare({ ...this }, context) : settle(walkEntries(this, context), context);
}

/**
 * cdktf lists the keys of a stack's overrides in a comment, before it resolves anything. A lazy value can add an
 * override, so the list is complete only if a first pass has run. An override can also remove the comment.
 */
function mayOverride(document: Data, key: string, { scope }: IResolveContext): boolean {
  const keys = ['//', 'metadata', 'overrides', 'stack'].reduce<unknown>(stepInto, document);
  return !StackIndex.of(scope).wasPrepared || !Array.isArray(keys) || keys.includes(key);
}

function resolveDocument(this: Data, context: IResolveContext): undefined {
  const { resolve, resource, ...others } = this;
  // The merged document is a copy already, and a second one would raise the peak memory.
  const document = walkEntries(others, context, true) as Data;
  // Each element has resolved its own resources, so only an override of the stack can have brought new tokens.
  if (resource) document.resource = mayOverride(this, 'resource', context) ? walk(resource, context, true) : resource;
  return settle(document, context);
}

/** Makes what an element hands to its stack an `IResolvable`. To any other reader it stays plain data. */
export function selfResolving<T extends object>(fragment: T): T {
  return SHORTCUTS_ARE_TESTED ? Object.defineProperty(fragment, 'resolve', { value: resolveFragment }) : fragment;
}

/**
 * Makes the stack's merged document an `IResolvable` too, which saves about a sixth of a synth of many grants or
 * databases. Overrides are merged last, so all of them still apply.
 */
export function resolveDocumentCheaply(stack: TerraformStack): void {
  if (SHORTCUTS_ARE_TESTED) stack.addOverride('resolve', resolveDocument);
}
