// cdktf resolves a stack's data three times, and builds a context and runs several regular expressions for every
// key and value. Most values hold no token. This walk copies those, and hands every other value back to cdktf.
import { IResolveContext, TerraformStack } from 'cdktf';
import { CheapToken } from './references';

type Data = Record<string, unknown>;

// A number token inside a string has an exponent; the last two are what a map token holds as its value.
const mayHoldToken = (text: string): boolean =>
  text.includes('TfToken[') || text.includes('e+') || text.endsWith(' Map Token Value');
const mayBeToken = (value: number): boolean => value < -1e8;
const mayBeListToken = (item: unknown): boolean =>
  typeof item === 'string' ? item.includes('#{TfToken[') : typeof item === 'number' && mayBeToken(item);

function walk(value: unknown, context: IResolveContext): unknown {
  switch (typeof value) {
    case 'undefined':
    case 'boolean':
      return value;
    case 'number':
      return mayBeToken(value) ? context.resolve(value) : value;
    case 'string':
      if (!mayHoldToken(value)) return value;
      return CheapToken.decode(value)?.valueIn(context.scope as TerraformStack) ?? context.resolve(value);
  }
  if (Array.isArray(value)) {
    if (value.some(mayBeListToken)) return context.resolve(value);
    const items: unknown[] = [];
    for (const item of value) {
      const resolved = walk(item, context);
      if (resolved !== undefined) items.push(resolved);
    }
    return items;
  }
  const data = value as Data | null;
  if (data?.constructor !== Object || typeof data.resolve === 'function') return context.resolve(value);
  return walkEntries(data, context);
}

function walkEntries(data: Data, context: IResolveContext): unknown {
  const result: Data = {};
  for (const key in data) {
    if (mayHoldToken(key)) return context.resolve({ ...data });
    const resolved = walk(data[key], context);
    if (resolved !== undefined) result[key] = resolved;
  }
  return result;
}

/** cdktf resolves what `resolve` returns once more, but takes a post-processor's result as it is. */
function settle(data: Data, context: IResolveContext): undefined {
  const resolved = walkEntries(data, context);
  context.registerPostProcessor({ postProcess: () => resolved });
  return undefined;
}

function resolveFragment(this: Data, context: IResolveContext): undefined {
  return settle(this, context);
}

function resolveDocument(this: Data, context: IResolveContext): undefined {
  const { resolve, ...document } = this;
  return settle(document, context);
}

/** Makes what an element hands to its stack an `IResolvable`. To any other reader it stays plain data. */
export function selfResolving<T extends object>(fragment: T): T {
  return Object.defineProperty(fragment, 'resolve', { value: resolveFragment });
}

/** Makes the stack's merged document an `IResolvable` too. Overrides are merged last, so all of them still apply. */
export function resolveDocumentCheaply(stack: TerraformStack): void {
  stack.addOverride('resolve', resolveDocument);
}
