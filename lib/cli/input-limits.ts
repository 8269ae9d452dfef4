// What the command reads in one run. JSON.parse cannot be stopped, and a few bytes of JSON can take many times as much
// memory, so the text is measured first.
import { getHeapStatistics } from 'node:v8';
import { InputError } from '../model/input-error';

export const MEBIBYTE = 2 ** 20;
export const MAX_INPUT_MEBIBYTES = 256;
export const MAX_NESTING = 256;
/** Objects and lists. */
const MAX_CONTAINERS = 3_000_000;
/** The entries of all objects and lists. */
export const MAX_VALUES = 8_000_000;

/** The most heap that one value takes, once it is parsed and a rule has read it. */
const BYTES_PER_VALUE = 220;

const [QUOTE, BACKSLASH, COMMA, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\,{}[]');

/** The index of the quote that closes the string at `start`. */
function endOfString(text: string, start: number): number {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let escapes = 0;
    while (text.charCodeAt(end - escapes - 1) === BACKSLASH) escapes++;
    if (escapes % 2 === 0) return end;
  }
  return text.length;
}

/** Counts what has been read so far. Files that are checked together share one meter. */
export class InputMeter {
  private bytes = 0;
  private containers = 0;
  private commas = 0;
  private files = 0;
  private textBytes = 0;

  constructor(private readonly heapBytes = getHeapStatistics().heap_size_limit) {}

  public addBytes(count: number, name: string): void {
    if ((this.bytes += count) > MAX_INPUT_MEBIBYTES * MEBIBYTE) this.refuse(name, `${MAX_INPUT_MEBIBYTES} MiB`);
  }

  public addText(text: string, name: string): void {
    let depth = 0;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === QUOTE) {
        at = endOfString(text, at);
      } else if (code === CLOSE_OBJECT || code === CLOSE_LIST) {
        depth--;
      } else if (code === COMMA) {
        if (++this.commas + this.containers > MAX_VALUES)
          this.refuse(name, `${MAX_VALUES.toLocaleString('en')} values`);
      } else if (code === OPEN_OBJECT || code === OPEN_LIST) {
        if (++depth > MAX_NESTING)
          throw new InputError(
            `${name} is over the limit of ${MAX_NESTING} levels of nesting; check that it is the right file`,
          );
        if (++this.containers > MAX_CONTAINERS)
          this.refuse(name, `${MAX_CONTAINERS.toLocaleString('en')} objects and lists`);
      }
    }
    this.files++;
    // The text is in memory twice, whole and parsed. One character beyond Latin-1 doubles the size of a string.
    this.textBytes += text.length * (/[^\0-\xff]/.test(text) ? 4 : 2);
    const needed = this.textBytes + (this.commas + this.containers) * BYTES_PER_VALUE;
    if (needed <= this.heapBytes) return;
    const option = `NODE_OPTIONS=--max-old-space-size=${Math.ceil(needed / MEBIBYTE)}`;
    throw new InputError(`${name} takes the input over the limit of Node's heap; run the command with ${option}`);
  }

  private refuse(name: string, limit: string): never {
    throw new InputError(
      this.files === 0
        ? `${name} is over the limit of ${limit}; check that it is the right file`
        : `${name} and the files before it are over the limit of ${limit}; give fewer files at a time`,
    );
  }
}
