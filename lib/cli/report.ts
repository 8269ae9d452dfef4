import { Option } from 'commander';

export type Format = 'text' | 'json';

/** `--format text|json`; the action reads it as `options.format`. */
export const formatOption = (): Option =>
  new Option('--format <format>', 'how to print the result').choices(['text', 'json']).default('text');

// Controls, line separators and the marks that reorder text.
const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

/** Names come from the input, and must not start a line of their own or steer the terminal. */
const printable = (line: string): string =>
  line.replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** Prints each line, with its control characters escaped. */
export function printLines(lines: readonly string[], stream: NodeJS.WritableStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export const printLine = (line: string, stream?: NodeJS.WritableStream): void => printLines([line], stream);

/** The escapes are JSON's own, so the output parses to `value`. */
export const printJson = (value: unknown): void => printLines(JSON.stringify(value, null, 2).split('\n'));
