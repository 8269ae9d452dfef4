// The findings that a team has accepted: those of --allow, and those of the file that --allow-file names.
import { InputError } from '../../model/input-error';
import { isObject } from '../../model/json-values';
import { append } from '../../model/multimap';
import { likelyMeant } from '../../model/spelling';

export interface AllowEntry {
  readonly rule?: string;
  readonly address?: string;
  /** An address in which `*` stands for any text. */
  readonly pattern?: string;
  readonly reason?: string;
  /** How messages name an entry of a file. Unset for --allow. */
  readonly place?: string;
}

export const HOW_TO_WRITE_AN_ALLOW_FILE =
  'write a JSON list such as [{ "rule": "data-loss", "address": "snowflake_table.old", "reason": "Empty since May" }]';

const KEYS = ['rule', 'address', 'pattern', 'reason'];
/** A limit on time, because every finding is matched against every pattern. */
const MOST_PATTERNS = 1000;

function entryProblem(entry: unknown, rules: readonly string[]): string | undefined {
  if (!isObject(entry)) return `is not an object; ${HOW_TO_WRITE_AN_ALLOW_FILE}`;
  const orMeant = (word: string, known: readonly string[], otherwise: string): string => {
    const meant = likelyMeant(word, known);
    return meant ? `write "${meant}"` : otherwise;
  };
  for (const [key, value] of Object.entries(entry)) {
    if (!KEYS.includes(key))
      return `has the key ${JSON.stringify(key)}; ${orMeant(key, KEYS, `the keys are ${KEYS.join(', ')}`)}`;
    if (typeof value !== 'string' || value.trim() === '') return `has no text for "${key}"; fill it in`;
  }
  const { rule, address, pattern, reason } = entry as AllowEntry;
  if (reason === undefined) return 'has no "reason"; say why the finding is accepted';
  if (address !== undefined && pattern !== undefined) return 'has both "address" and "pattern"; keep one';
  if (rule === undefined && (address ?? pattern ?? '').replaceAll('*', '').trim() === '') {
    return 'would accept every finding; give a "rule", or an "address" or a "pattern" that names something';
  }
  if (address?.replace(/"(?:[^"\\]|\\.)*"/g, '').includes('*')) return 'has * in its "address"; give that as "pattern"';
  if (rule === undefined || rules.includes(rule.trim())) return undefined;
  return `names ${JSON.stringify(rule)}, which is not a rule that can be allowed; ${orMeant(rule, rules, 'copy the ID from between the brackets of a finding')}`;
}

/** The entries of an allow file. `rules` are the IDs that they may name. */
export function readAllowList(document: unknown, name: string, rules: readonly string[]): AllowEntry[] {
  if (!Array.isArray(document)) throw new InputError(`${name} is not a list; ${HOW_TO_WRITE_AN_ALLOW_FILE}`);
  const entries = document.map((entry: AllowEntry, at): AllowEntry => {
    const place = `entry ${at + 1} of ${name}`;
    const problem = entryProblem(entry, rules);
    if (problem) throw new InputError(`${place} ${problem}`);
    return { ...Object.fromEntries(Object.entries(entry).map(([key, text]) => [key, text.trim()])), place };
  });
  if (entries.filter(({ address }) => address === undefined).length > MOST_PATTERNS) {
    throw new InputError(
      `${name} is over the limit of ${MOST_PATTERNS} entries without an "address"; merge their patterns`,
    );
  }
  return entries;
}

/** `pieces` are the texts between a pattern's stars. The earliest match of each is enough, so it never backtracks. */
function matches(pieces: readonly string[], address: string): boolean {
  if (pieces.length === 1) return address === pieces[0];
  if (!address.startsWith(pieces[0])) return false;
  let from = pieces[0].length;
  for (const piece of pieces.slice(1, -1)) {
    const at = address.indexOf(piece, from);
    if (at < 0) return false;
    from = at + piece.length;
  }
  return address.slice(from).endsWith(pieces.at(-1)!);
}

export class AllowList {
  private readonly byAddress = new Map<string | undefined, AllowEntry[]>();
  private readonly others: (readonly [AllowEntry, pieces: readonly string[] | undefined])[] = [];
  private readonly used = new Set<AllowEntry>();

  constructor(private readonly entries: readonly AllowEntry[]) {
    for (const entry of entries) {
      if (entry.address === undefined) this.others.push([entry, entry.pattern?.split('*')]);
      else append(this.byAddress, entry.address, entry);
    }
  }

  public get unused(): AllowEntry[] {
    return this.entries.filter((entry) => !this.used.has(entry));
  }

  /** The entry that accepts a finding, by preference one with a reason. All that would accept it count as used. */
  public accept(rule: string, address: string | undefined): AllowEntry | undefined {
    const isForRule = (entry: AllowEntry): boolean => (entry.rule ?? rule) === rule;
    const found = (this.byAddress.get(address) ?? []).filter(isForRule);
    for (const [entry, pieces] of this.others) {
      if (isForRule(entry) && (!pieces || (address !== undefined && matches(pieces, address)))) found.push(entry);
    }
    for (const entry of found) this.used.add(entry);
    return found.find(({ reason }) => reason !== undefined) ?? found[0];
  }
}
