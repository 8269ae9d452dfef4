// Waivers as Terraform JSON stores them, under "//".waivers of the document or of a block.
import { Input, InputFile } from '../model/input';
import { blockOf, objectOf, textOf, Values } from '../model/json-values';
import { append } from '../model/multimap';
import { Resource } from '../model/resource';
import { likelyMeant } from '../model/spelling';
import { Finding } from './finding';

export interface Waiver {
  readonly rule: string;
  readonly reason: string;
  /** A construct path, which covers all below it, or a Terraform address. Without one, it covers the whole file. */
  readonly scope?: string;
  /** The path of a scope above the stack. Such a waiver covers the whole file, and other stacks have it too. */
  readonly inheritedFrom?: string;
}

export const WAIVER_INVALID = 'waiver-invalid';
export const WAIVER_UNUSED = 'waiver-unused';

const WAIVER_KEYS = ['rule', 'reason', 'scope', 'inheritedFrom'];

/** What is wrong with a waiver: the key, and the fix. */
export function waiverProblem(waiver: Values, ruleIds: readonly string[]): [key: string, fix: string] | undefined {
  if (!ruleIds.includes(textOf(waiver.rule))) {
    const meant = likelyMeant(textOf(waiver.rule), ruleIds);
    return ['rule', meant ? `write ${meant}` : 'give one rule ID, as findings show it in brackets'];
  }
  if (textOf(waiver.reason).trim() === '') return ['reason', 'say why the finding is acceptable here'];
  // A mistyped scope must not widen the waiver to the whole file.
  const isScope = (scope: unknown): boolean => scope === undefined || textOf(scope) !== '';
  if (!isScope(waiver.scope) || Object.keys(waiver).some((key) => !WAIVER_KEYS.includes(key))) {
    return ['scope', 'give a construct path or an address as "scope", and no keys but rule, reason and scope'];
  }
  return undefined;
}

const unusedWaiver = (rule: string, path: string, file: string): Finding => ({
  rule: WAIVER_UNUSED,
  level: 'warning',
  file,
  path,
  related: [],
  message: `The waiver of ${rule} matches no finding, and would hide the next one.`,
  fix: 'Remove it, or move it to the construct that it was meant for.',
});

/** The scopes that cover `path`: '' for the whole file, each construct above it, and the path itself. */
const scopesOf = (path: string): string[] => [
  '',
  ...Array.from(path.matchAll(/\/|$/g), ({ index }) => path.slice(0, index)),
];

/** The name of the stack that a file holds, or else the file's own. */
export const stackNameOf = ({ name, metadata }: InputFile): string =>
  textOf(blockOf(metadata?.metadata).stackName) || name;

interface Entry {
  readonly waiver: Waiver;
  readonly file: InputFile;
  /** Where a finding about the waiver is reported. */
  readonly path: string;
  needed: boolean;
}

/** The waivers of an input, and which of them were needed. A waiver covers only what its own file holds. */
export class Waivers {
  private readonly entries: Entry[] = [];
  private readonly byScope = new Map<InputFile, Map<string, Entry[]>>();
  private readonly invalid: Finding[] = [];

  constructor(
    input: Input,
    private readonly ruleIds: readonly string[],
  ) {
    for (const file of input.files) this.read(file.metadata?.waivers, file, stackNameOf(file));
    for (const resource of input.resources) {
      const { metadata, declaration } = resource;
      if (metadata.waivers === undefined || resource !== declaration.instances[0]) continue;
      this.read(metadata.waivers, resource.file, resource.paths.at(-1)!, declaration.address);
    }
  }

  /** The reason of a waiver of `rule` on one of `parties`, on a scope above one, or on all of `file`. */
  public reasonFor(rule: string, file: InputFile, parties: readonly Resource[]): string | undefined {
    if (this.entries.length === 0) return undefined;
    const at = (home: InputFile, places: readonly string[]): Entry[] =>
      [...new Set(places.flatMap(scopesOf))].flatMap((scope) => this.byScope.get(home)?.get(`${rule} ${scope}`) ?? []);
    const matches =
      parties.length > 0
        ? parties.flatMap((party) => at(party.file, [...party.paths, party.address, party.declaration.address]))
        : at(file, [stackNameOf(file)]);
    for (const entry of matches) entry.needed = true;
    return matches.at(-1)?.waiver.reason;
  }

  /**
   * The invalid and unused waivers. Call it after every finding has been through `reasonFor`. A waiver above the stacks
   * is reported as unused only with `allStacks`, since a missing stack may need it.
   */
  public findings(allStacks: boolean): Finding[] {
    const keyOf = ({ waiver }: Entry): string => `${waiver.rule} ${waiver.inheritedFrom}`;
    const settled = new Set(this.entries.filter(({ needed }) => needed).map(keyOf));
    const unused = this.entries.filter((entry) => {
      if (!('inheritedFrom' in entry.waiver)) return !entry.needed;
      return allStacks && !settled.has(keyOf(entry)) && settled.add(keyOf(entry));
    });
    return [...this.invalid, ...unused.map(({ waiver, path, file }) => unusedWaiver(waiver.rule, path, file.name))];
  }

  private read(list: unknown, file: InputFile, holderPath: string, holderAddress = ''): void {
    [list ?? []].flat().forEach((written, index) => {
      const problem = waiverProblem(objectOf(written), this.ruleIds);
      if (problem) {
        const message = `Waiver ${index + 1} in "//".waivers has no valid ${problem[0]}, so it waives nothing.`;
        const fix = `In { "rule": ..., "reason": ... }, ${problem[1]}.`;
        this.invalid.push({
          rule: WAIVER_INVALID,
          level: 'error',
          file: file.name,
          path: holderPath,
          related: [],
          message,
          fix,
        });
        return;
      }
      const waiver = written as Waiver;
      const path = 'inheritedFrom' in waiver ? textOf(waiver.inheritedFrom) || 'the app' : (waiver.scope ?? holderPath);
      const entry = { waiver, file, path, needed: false };
      this.entries.push(entry);
      if (!this.byScope.has(file)) this.byScope.set(file, new Map());
      append(this.byScope.get(file)!, `${waiver.rule} ${waiver.scope ?? holderAddress}`, entry);
    });
  }
}
