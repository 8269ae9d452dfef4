// Edits the text of a state. Parsing and printing it would round big numbers, and reorder keys that are numbers.
import { createScanner, JSONScanner } from 'jsonc-parser';
import { InputError } from '../../model/input-error';
import { Values } from '../../model/json-values';
import { parseProviderAddress } from './provider-address';

interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Walks JSON that is known to be valid. Each method starts at a value's first token and ends at its last. */
class Walker {
  private readonly scanner: JSONScanner;

  constructor(private readonly text: string) {
    this.scanner = createScanner(text, true);
    this.scanner.scan();
  }

  public get start(): number {
    return this.scanner.getTokenOffset();
  }

  public get end(): number {
    return this.scanner.getPosition();
  }

  public get value(): string {
    return this.scanner.getTokenValue();
  }

  public get isObject(): boolean {
    return this.text[this.start] === '{';
  }

  public members(visit: (key: string) => void): void {
    this.entries('{', '}', () => {
      const key = this.value;
      this.scanner.scan();
      this.scanner.scan();
      visit(key);
    });
  }

  public items(visit: () => void): void {
    this.entries('[', ']', visit);
  }

  public skip(): void {
    for (let depth = 0, sign = this.text[this.start]; ; sign = this.next()) {
      if (sign === '{' || sign === '[') depth++;
      if (sign === '}' || sign === ']') depth--;
      if (depth === 0) return;
    }
  }

  /** Moves to the next token, and gives its first character. */
  private next(): string {
    this.scanner.scan();
    return this.text[this.start];
  }

  private entries(open: string, close: string, visit: () => void): void {
    if (this.text[this.start] !== open) return this.skip();
    for (let sign = this.next(); sign !== close; sign = this.next()) if (sign !== ',') visit();
  }
}

/** What happens to one entry of `resources`: it is dropped, or each instance gets these attributes. */
export type Fate = 'drop' | readonly Values[];

function attributeEdits(walker: Walker, repairs: Values, edits: Edit[]): void {
  const missing = new Map(Object.entries(repairs).map(([name, value]) => [name, JSON.stringify(value)]));
  let separator = '';
  walker.members((name) => {
    const { start } = walker;
    walker.skip();
    if (missing.has(name)) edits.push({ start, end: walker.end, text: missing.get(name)! });
    missing.delete(name);
    separator = ',';
  });
  if (missing.size === 0) return;
  const added = [...missing].map(([name, value]) => `${JSON.stringify(name)}:${value}`);
  edits.push({ start: walker.start, end: walker.start, text: separator + added.join() });
}

/** Edits a resource or an instance that stays. `repairs` has one entry for each instance that it covers. */
function keptEdits(walker: Walker, repairs: readonly Values[], edits: Edit[]): void {
  let index = 0;
  walker.members((key) => {
    if (key === 'instances') return walker.items(() => keptEdits(walker, [repairs[index++] ?? {}], edits));
    if (key === 'attributes' && walker.isObject) return attributeEdits(walker, repairs[0] ?? {}, edits);
    const updated = key === 'provider' ? parseProviderAddress(walker.value)?.updated : undefined;
    if (updated) edits.push({ start: walker.start, end: walker.end, text: JSON.stringify(updated.address) });
    walker.skip();
  });
}

function resourceEdits(walker: Walker, fates: readonly Fate[], edits: Edit[]): void {
  const lastKept = fates.findLastIndex((fate) => fate !== 'drop');
  let index = 0;
  let previousEnd = walker.end;
  let pendingStart: number | undefined;
  // A dropped entry takes the comma after it. After the last entry that stays, it takes the comma before it.
  walker.items(() => {
    if (pendingStart !== undefined) edits.push({ start: pendingStart, end: walker.start, text: '' });
    const fate = fates[index] ?? [];
    pendingStart = fate === 'drop' && index < lastKept ? walker.start : undefined;
    if (fate === 'drop') walker.skip();
    else keptEdits(walker, fate, edits);
    if (index++ > lastKept) edits.push({ start: previousEnd, end: walker.end, text: '' });
    previousEnd = walker.end;
  });
}

/**
 * The state with `fates` applied, today's address for the Snowflake provider, and its serial raised by one. `name` is
 * how messages name the file.
 */
export function rewriteState(text: string, name: string, fates: readonly Fate[]): string {
  const walker = new Walker(text);
  const edits: Edit[] = [];
  const seen = new Set<string>();
  const refuse = (why: string): never => {
    throw new InputError(`${name} ${why}, which Terraform never writes; pull the state again`);
  };
  walker.members((key) => {
    if (key !== 'serial' && key !== 'resources') return walker.skip();
    if (seen.has(key)) refuse(`has "${key}" twice`);
    seen.add(key);
    if (key === 'resources') return resourceEdits(walker, fates, edits);
    if (!/^\d+$/.test(walker.value)) refuse('has a serial that is not plain digits');
    edits.push({ start: walker.start, end: walker.end, text: String(BigInt(walker.value) + 1n) });
  });
  const pieces = edits.map((edit, index) => text.slice(edits[index - 1]?.end, edit.start) + edit.text);
  return pieces.join('') + text.slice(edits.at(-1)!.end);
}
