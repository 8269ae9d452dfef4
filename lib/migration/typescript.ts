// Prints data as TypeScript, laid out as Prettier would at 120 columns.
import { stringLiteral } from './quoting';

const WIDTH = 120;

/** Code that is printed as it is. */
export class Code {
  constructor(public readonly text: string) {}
}

const entriesOf = (object: object): [string, unknown][] =>
  Object.entries(object).filter(([, value]) => value !== undefined);

const isShorthand = (key: string, value: unknown): boolean => value instanceof Code && value.text === key;

function inline(value: unknown): string {
  if (value instanceof Code) return value.text;
  if (typeof value === 'string') return stringLiteral(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`;
  if (typeof value !== 'object') return String(value);
  return `{ ${entriesOf(value!)
    .map(([key, item]) => (isShorthand(key, item) ? key : `${key}: ${inline(item)}`))
    .join(', ')} }`;
}

/** `value` between `before` and `after`, on one line if that fits. */
export function layOut(indent: string, before: string, value: unknown, after: string): string {
  const line = indent + before + inline(value) + after;
  if (line.length <= WIDTH || typeof value !== 'object' || value instanceof Code) return line;
  const inner = `${indent}  `;
  const [open, close, items] = Array.isArray(value)
    ? ['[', ']', value.map((item) => layOut(inner, '', item, ','))]
    : [
        '{',
        '}',
        entriesOf(value!).map(([key, item]) => layOut(inner, isShorthand(key, item) ? '' : `${key}: `, item, ',')),
      ];
  return `${indent}${before}${open}\n${items.join('\n')}\n${indent}${close}${after}`;
}
