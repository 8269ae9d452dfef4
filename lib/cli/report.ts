import { Option } from 'commander';
import { printable } from '../model/quoting';

export type Format = 'text' | 'json';

/** `--format`, which takes text, json and `others`; the action reads it as `options.format`. */
export const formatOption = (...others: string[]): Option =>
  new Option('--format <format>', 'how to print the result').choices(['text', 'json', ...others]).default('text');

/** Prints each line, with its control characters escaped. */
export function printLines(lines: readonly string[], stream: NodeJS.WritableStream = process.stdout): void {
  stream.write(lines.map((line) => `${printable(line)}\n`).join(''));
}

export const printLine = (line: string, stream?: NodeJS.WritableStream): void => printLines([line], stream);

/** `printLines` escapes as JSON does, so the output still parses to `value`. */
export const printJson = (value: unknown): void => printLines(JSON.stringify(value, null, 2).split('\n'));
