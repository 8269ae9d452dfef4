import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { JSONVisitor, printParseErrorCode, visit } from 'jsonc-parser';
import { decode, getBOMEncoding } from 'whatwg-encoding';
import { InputError } from '../model/input-error';
import { InputMeter, MEBIBYTE } from './input-limits';

export interface JsonFile {
  /** How messages name the file. */
  readonly name: string;
  readonly text: string;
  readonly value: unknown;
}

async function readBytes(file: string, name: string, meter: InputMeter): Promise<Buffer> {
  const chunks: Buffer[] = [];
  try {
    for await (const chunk of file === '-' ? process.stdin : createReadStream(file, { highWaterMark: 4 * MEBIBYTE })) {
      meter.addBytes((chunk as Buffer).length, name);
      chunks.push(chunk as Buffer);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name} cannot be read (${(error as Error).message}); give the path of a file, or -`);
  }
  return Buffer.concat(chunks);
}

/** Where the syntax first fails. JSON.parse's own message would quote the text, which may hold a secret. */
function refuseSyntax(text: string, name: string, howToMake: string): never {
  if (text.trim() === '') throw new InputError(`${name} is empty; ${howToMake}`);
  const onError: JSONVisitor['onError'] = (code, offset, length, line, column) => {
    const problem = printParseErrorCode(code);
    const endsEarly =
      offset + length >= text.trimEnd().length && text[offset] !== '}' && problem !== 'EndOfFileExpected';
    const cause = /^\s*\{/.test(text) && endsEarly ? 'is cut off' : `is not JSON (${problem})`;
    throw new InputError(`${name} ${cause} at line ${line + 1}, column ${column + 1}; ${howToMake}`);
  };
  visit(text, { onError }, { disallowComments: true });
  throw new InputError(`${name} is not JSON; ${howToMake}`);
}

/** Reads a JSON file, or standard input for `-`. `howToMake` ends each message about a file of the wrong kind. */
export async function readJson(file: string, howToMake: string, meter = new InputMeter()): Promise<JsonFile> {
  const name = file === '-' ? 'standard input' : file;
  const bytes = await readBytes(file, name, meter);
  const text = decode(bytes, 'UTF-8');
  if (text.startsWith('PK\x03\x04')) throw new InputError(`${name} is a binary plan or another archive; ${howToMake}`);
  // Decoding replaces invalid bytes, which would corrupt the state that migrate-grants writes.
  if (!getBOMEncoding(bytes)?.startsWith('UTF-16') && !isUtf8(bytes)) {
    throw new InputError(`${name} is not UTF-8 text; ${howToMake}`);
  }
  meter.addText(text, name);
  try {
    return { name, text, value: JSON.parse(text) };
  } catch {
    return refuseSyntax(text, name, howToMake);
  }
}
