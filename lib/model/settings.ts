import { covers, stepInto, stepsOf } from './attribute-path';
import { isObject, itemsOf, textsOf, Values } from './json-values';
import type { Resource } from './resource';
import { isKnown, isMark, Reference, Unknowns } from './unknowns';

/** What a reader knows about a resource's attributes. Paths start at the resource. */
export interface Reading {
  readonly unknowns: Unknowns;
  /** Called once, when the first value is needed. */
  values(): Values;
  /** The entries of `ignore_changes`. */
  ignored?(): readonly string[];
  /** For a reader that knows more references than the marks carry. `complete` says that the value is nothing else. */
  references?(path: string): { readonly found: readonly Reference[]; readonly complete: boolean };
  isSensitive?(path: string): boolean;
  isInferred?(path: string): boolean;
  mayBeFilledIn?(path: string): boolean;
  written?(path: string): unknown;
}

const hasUnknown = (value: unknown): boolean =>
  typeof value === 'object' && value !== null
    ? Object.values(value).some(hasUnknown)
    : typeof value === 'string' && !isKnown(value);

/**
 * The attributes of a resource or of one of its nested blocks, under Terraform's names, whether they were read from a
 * construct's props, Terraform JSON, a plan or a state. A path is a name, `block.name` or `block[1].name`.
 */
export class Settings {
  constructor(
    private readonly reading: Reading,
    private readonly prefix = '',
    private read?: Values,
  ) {}

  /** Nulls and empty lists are left out. An unknown value is a placeholder such as `${#7}`: see `Unknowns`. */
  public get values(): Values {
    return (this.read ??= this.reading.values());
  }

  /** What lies inside an unknown block is unknown too. */
  public value(path: string): unknown {
    let value: unknown = this.values;
    for (const step of stepsOf(path)) {
      const block: unknown = Array.isArray(value) && !value.some(isObject) ? value[0] : value;
      if (typeof block === 'string' && !isKnown(block)) return this.reading.unknowns.mark(`${block} ${path}`);
      value = stepInto(value, step);
    }
    return value;
  }

  /** Whether it certainly has no value. */
  public isUnset(path: string): boolean {
    const value = this.value(path);
    return value === undefined || value === '';
  }

  /** Whether it certainly has a value. An unknown value may be null, unless it is another resource's ID. */
  public isSet(path: string): boolean {
    return isMark(this.value(path)) ? this.sourceOf(path) !== undefined : !this.isUnset(path);
  }

  /** Whether it, or any part of it, is not known. */
  public isUnknown(path: string): boolean {
    return hasUnknown(this.value(path));
  }

  /** The text, if all of it is known. */
  public text(path: string): string | undefined {
    const value = this.value(path);
    return isKnown(value) ? value : undefined;
  }

  /** The strings in a list, unknown ones included. A list that is unknown as a whole gives one unknown string. */
  public texts(path: string): string[] {
    return textsOf(this.value(path));
  }

  /** The number, if it is known. Terraform also reads "7" as one. */
  public number(path: string): number | undefined {
    const value = this.value(path);
    if (typeof value === 'string' && /^-?\d+(\.\d+)?$/.test(value)) return Number(value);
    return typeof value === 'number' ? value : undefined;
  }

  /** The boolean, if it is known. Terraform also reads "true" as one. */
  public flag(path: string): boolean | undefined {
    const value = this.value(path);
    if (value === true || value === 'true') return true;
    return value === false || value === 'false' ? false : undefined;
  }

  /** Whether a switch is certainly false or left out. */
  public isOff(path: string): boolean {
    return this.isUnset(path) || this.flag(path) === false;
  }

  /** The nested blocks of one name that can be read. */
  public blocks(path: string): Settings[] {
    const value = this.value(path);
    if (isObject(value)) return [new Settings(this.reading, `${this.prefix}${path}.`, value)];
    return itemsOf(value).flatMap((item, at) =>
      isObject(item) ? new Settings(this.reading, `${this.prefix}${path}[${at}].`, item) : [],
    );
  }

  public block(path: string): Settings | undefined {
    return this.blocks(path)[0];
  }

  /** Whether `blocks` returns every block at `path`, because none is dynamic or an expression. */
  public listsAll(path: string): boolean {
    const value = this.value(path);
    return value === undefined || [value].flat().every(isObject);
  }

  /** The resource that the value refers to, if the value is exactly that resource's `attribute`. */
  public sourceOf(path: string, attribute = 'id'): Resource | undefined {
    const { found = [], complete = false } = this.reading.references?.(this.prefix + path) ?? {};
    const reference = complete && found.length === 1 ? found[0] : this.reading.unknowns.referenceOf(this.value(path));
    return (reference?.attribute ?? attribute) === attribute ? reference?.resource : undefined;
  }

  /** The resources that the value, or the items of a list, refer to. */
  public sourcesOf(path: string): Resource[] {
    const marked = this.texts(path).flatMap((item) => this.reading.unknowns.referenceOf(item) ?? []);
    const references = [...marked, ...(this.reading.references?.(this.prefix + path).found ?? [])];
    return [...new Set(references.map(({ resource }) => resource))];
  }

  /** Whether `ignore_changes` hides a diff in all of it. A plan and a state do not say. */
  public ignores(path: string): boolean {
    return this.reading.ignored?.().some((entry) => entry === 'all' || covers(entry, this.prefix + path)) ?? false;
  }

  /** Whether a plan or a state marks it, or any part of it, as sensitive. */
  public isSensitive(path: string): boolean {
    return this.reading.isSensitive?.(this.prefix + path) ?? false;
  }

  /**
   * Whether a plan shows any part of the value as known after apply. A value read here was derived from a reference.
   */
  public isInferred(path: string): boolean {
    return this.reading.isInferred?.(this.prefix + path) ?? false;
  }

  /** Whether the value may be the service's answer rather than the code's, which a plan does not always tell apart. */
  public mayBeFilledIn(path: string): boolean {
    return this.reading.mayBeFilledIn?.(this.prefix + path) ?? false;
  }

  /** The value as the code gives it: a prop with its tokens, or in a plan the constant, or else a placeholder. */
  public written(path: string): unknown {
    return this.reading.written ? this.reading.written(this.prefix + path) : this.value(path);
  }
}
