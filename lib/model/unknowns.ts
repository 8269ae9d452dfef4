import type { Resource } from './resource';

/** One attribute of a resource, which an expression refers to. */
export interface Reference {
  readonly resource: Resource;
  /** Unset where a plan does not say which. It is then an attribute that identifies the resource. */
  readonly attribute?: string;
}

const MARK = /\$\{#(\d+)\}/g;
const WHOLE_MARK = /^\$\{#(\d+)\}$/;

/** Whether `value` is text with no unknown part. */
export const isKnown = (value: unknown): value is string => typeof value === 'string' && !value.includes('${#');

/** Whether `value` is unknown as a whole, so that it may be of any type, or null. */
export const isMark = (value: unknown): value is string => typeof value === 'string' && WHOLE_MARK.test(value);

/**
 * Replaces each value that only Terraform will know with a "mark", a placeholder such as `${#7}`. Equal expressions get
 * equal marks. A mark has no dot, quote or letter, so the names around it can still be split and compared.
 */
export class Unknowns {
  private readonly marks = new Map<string, string>();
  private readonly labels: string[] = [];
  private readonly references = new Map<unknown, () => Reference | undefined>();

  /** The mark for `key`. `label` is how messages print it, and `follow` gives what it refers to. */
  public mark(key: string, label?: string, follow?: () => Reference | undefined): string {
    let mark = this.marks.get(key);
    if (mark === undefined) {
      this.marks.set(key, (mark = this.unique(label)));
      if (follow) this.references.set(mark, follow);
    }
    return mark;
  }

  /** A mark that equals no other. */
  public unique(label = '...'): string {
    return `\${#${this.labels.push(label) - 1}}`;
  }

  /** What `value` refers to, if it is the mark of a reference. */
  public referenceOf(value: unknown): Reference | undefined {
    return this.references.get(value)?.();
  }

  /** `text` for a reader. A reference is named; any other expression may hold a secret, and is left out. */
  public show(text: string): string {
    return text.replace(MARK, (_, index: string) => `\${${this.labels[Number(index)] ?? '...'}}`);
  }
}
