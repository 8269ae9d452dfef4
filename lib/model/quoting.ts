// Names come from the input, so they are escaped for a terminal, a shell, Markdown and TypeScript.

// Controls, line separators and the marks that reorder text.
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** `text` on one line, with nothing that steers a terminal. The escapes are those of JSON and JavaScript. */
export const printable = (text: string): string =>
  text.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** `text` as one argument of a POSIX shell. */
export const shellWord = (text: string): string =>
  /^[\w./][\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const longestBackticks = (text: string): string =>
  text.match(/`+/g)!.reduce((longest, run) => (run.length > longest.length ? run : longest));

export function markdownCode(text: string): string {
  // Two backticks with nothing between them would open a span.
  if (!text.includes('`')) return `\`${printable(text) || ' '}\``;
  const fence = longestBackticks(text) + '`';
  return `${fence} ${printable(text)} ${fence}`;
}

const PLAIN_WORD = /^[\p{L}\p{N}]+(?:['-]\p{L}+)*$/u;
/** A phrase in backticks, or any word, each with the punctuation of a sentence around it. */
const PIECE = /(?<=^|\s)(\(?)(?:`([^`]+)`([),.;:]*)(?=\s|$)|(\S+))/g;

/** A sentence in which each word that Markdown could take for markup, a link or a mention is in a code span. */
export const markdownText = (text: string): string =>
  printable(text).replace(PIECE, (piece, open: string, phrase?: string, close?: string, rest: string = '') => {
    if (phrase !== undefined) return open + markdownCode(phrase) + close;
    let end = rest.length;
    while (end > 0 && ',.;:'.includes(rest[end - 1])) end--;
    if (end > 0 && rest[end - 1] === ')' && !rest.includes('(')) end--;
    return end === 0 || PLAIN_WORD.test(rest.slice(0, end))
      ? piece
      : open + markdownCode(rest.slice(0, end)) + rest.slice(end);
  });

/** The lines of a fenced block that none of `lines` can end. */
export function markdownBlock(language: string, lines: readonly string[]): string[] {
  const fence = '`' + longestBackticks(`\`\` ${lines.join(' ')}`);
  return [fence + language, ...lines.map(printable), fence];
}

const REQUOTED: Record<string, string> = { '\\"': '"', "'": "\\'" };

export function stringLiteral(text: string): string {
  if (/^[\w ]*$/.test(text)) return `'${text}'`;
  const escaped = JSON.stringify(text).slice(1, -1);
  return `'${printable(escaped.replace(/\\.|'/g, (found) => REQUOTED[found] ?? found))}'`;
}

/** The first few of a list that can be long. */
export const firstFew = (items: readonly string[], most = 3): string =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');
