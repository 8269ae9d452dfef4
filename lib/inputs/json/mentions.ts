import { Values } from '../../model/json-values';

const ADDRESS = /(?<![\w.-])(?:data\.)?[A-Za-z_][\w-]*\.[A-Za-z_][\w-]*/g;

/** Whatever looks like an address in an expression, whether or not such a block exists. */
export const addressesIn = (expression: string): string[] => expression.match(ADDRESS) ?? [];

/** The addresses that the expressions anywhere in `value` mention. */
export function mentionsIn(value: unknown): string[] {
  const found: string[] = [];
  const pending = [value];
  while (pending.length > 0) {
    const next = pending.pop();
    if (typeof next === 'string' && next.includes('${')) {
      for (const address of addressesIn(next.slice(next.indexOf('${')))) found.push(address);
    } else if (typeof next === 'object' && next !== null) {
      for (const key in next) if (key !== '//') pending.push((next as Values)[key]);
    }
  }
  return found;
}
