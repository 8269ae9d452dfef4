import { createHash } from 'node:crypto';

/** A short fingerprint of `text`, the same on every machine. */
export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 10);

/** What is left of `text` that Terraform allows in a name, and a reader can still recognise. */
export const legible = (text: string): string => text.slice(0, 60).match(/\w+/g)?.join('_') ?? '';

/** Any text as part of a logical ID. Text that had to be changed gets a digest, which keeps it distinct. */
export function addressPart(text: string): string {
  return /^\w{1,60}$/.test(text) ? text : `${legible(text)}-${digest(text)}`;
}
