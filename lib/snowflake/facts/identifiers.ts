import type { Path } from '../../model/claim';

export type { Path };

/** A path as the provider's importers store it: `"RAW"."SALES"`. */
export const quote = (path: Path): string => `"${path.join('"."')}"`;

/** One name without the quotes that may surround it. */
export const unquote = (name: string): string => (/^".*"$/s.test(name) ? name.slice(1, -1) : name);

/** Why the provider cannot manage a grant that has this bare name in it, with the fix. */
export function nameProblem(name: string): string | undefined {
  if (name === '') return 'give the name';
  if (name.includes('"'))
    return 'the provider refuses a double quote inside a name, so give a single name without quotes';
  if (name.includes('|')) return 'the provider splits its IDs at "|" and would lose the grant, so rename the object';
  if (/\p{Cc}/u.test(name)) return 'remove the line break or control character';
  if (name.length > 255) return 'Snowflake allows 255 characters';
  return undefined;
}

/**
 * Splits an identifier of `length` parts the way the provider does; undefined if it would not accept it.
 * A name of one part may hold dots. In a longer identifier such a part must be quoted.
 */
export function parseIdentifier(identifier: string, length: number): Path | undefined {
  const part = '("[^"]+"|[^".]+)';
  const parts =
    length === 1 ? [identifier] : new RegExp(`^${Array(length).fill(part).join('\\.')}$`).exec(identifier)?.slice(1);
  const path = parts?.map(unquote);
  return path?.every((name) => name !== '' && !name.includes('"')) ? path : undefined;
}
