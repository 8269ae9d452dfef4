import { stepsOf } from '../../model/attribute-path';
import { descend, entriesOf, isObject, isUnsafeKey, MOST_DEPTH, Values } from '../../model/json-values';
import { Reference, Unknowns } from '../../model/unknowns';

/** The block instance that an expression is in. */
export interface Scope {
  /** Tells apart expressions that read the same and differ by block, such as `each.key`. */
  readonly id: string;
  readonly each?: { readonly key: string; readonly value: unknown };
  readonly count?: { readonly index: number };
}

/** What references such as `['local', 'x']` stand for. */
export interface Names {
  /** The value, already evaluated; undefined if it is not known. */
  valueOf(steps: readonly string[]): unknown;
  referenceOf(steps: readonly string[]): Reference | undefined;
}

const NO_SCOPE: Scope = { id: '' };
// No name is this long, and the limit stops locals that double each other.
const MOST_TEXT = 4096;

const TEMPLATE_PART = /\$\$\{|%%\{|\$\{((?:[^{}"]|"[^"{}\\]*")*)\}|[$%]\{/g;
const WHOLE_EXPRESSION = /^\$\{([^{}]*)\}$/;
const TRAVERSAL = /^[A-Za-z_][\w-]*(?:\.[\w-]+|\[\d+\]|\["[^"\\]*"\])*$/;
const DIFFERS_BY_BLOCK = /\b(?:each|count|self)\.|\.(?:key|value)\b|\buuid\(/;

/** Evaluates Terraform JSON as far as synth can. Any other expression becomes a placeholder: see `Unknowns`. */
export class Evaluator {
  /** Cached results of the strings that mean the same in every block. */
  private readonly results = new Map<string, unknown>();

  constructor(
    private readonly names: Names,
    private readonly unknowns: Unknowns,
    /** Tells apart expressions that read the same in different files. */
    private readonly fileId: number,
    /** Shared by the files of an input, as a reference can lead from one to the next. */
    private readonly nesting: { depth: number },
  ) {}

  /** A copy of `value` with its expressions evaluated, and without comments, nulls and empty lists. */
  public evaluate(value: unknown, scope = NO_SCOPE): unknown {
    if (typeof value === 'string' ? !value.includes('{') : typeof value !== 'object') return value;
    if (value === null) return undefined;
    const earlier = typeof value === 'string' ? this.results.get(value) : undefined;
    if (earlier !== undefined) return earlier;
    // The depth limit also stops circular references.
    if (this.nesting.depth >= MOST_DEPTH) return this.unknowns.unique();
    this.nesting.depth++;
    const result = isObject(value)
      ? this.record(value, scope)
      : Array.isArray(value)
        ? value.map((item) => this.evaluate(item, scope))
        : this.template(value as string, scope);
    this.nesting.depth--;
    if (typeof value === 'string' && !DIFFERS_BY_BLOCK.test(value)) this.results.set(value, result);
    return result;
  }

  /** Clears the cache. Call it when more names can be resolved. */
  public forget(): void {
    this.results.clear();
  }

  private record(record: Values, scope: Scope): Values {
    const result: Record<string, unknown> = {};
    for (const key in record) {
      const isLeftOut = key === '//' || isUnsafeKey(key) || (key === 'dynamic' && typeof record[key] === 'object');
      const value = isLeftOut ? undefined : this.evaluate(record[key], scope);
      if (value !== undefined && !(Array.isArray(value) && value.length === 0)) result[key] = value;
    }
    // A dynamic block adds any number of blocks to those that are written out.
    for (const [name] of record.dynamic === undefined ? [] : entriesOf(record.dynamic)) {
      const more = this.unknowns.unique();
      if (!isUnsafeKey(name)) result[name] = Object.hasOwn(result, name) ? [result[name], more].flat() : more;
    }
    return result;
  }

  private template(text: string, scope: Scope): unknown {
    if (text.length > MOST_TEXT) return this.unknown(text, scope);
    const whole = WHOLE_EXPRESSION.exec(text);
    if (whole) return this.expression(whole[1].trim(), scope);
    let readable = true;
    const result = text.replace(TEMPLATE_PART, (part, expression?: string) => {
      if (expression === undefined) {
        readable &&= part.length === 3;
        return part.slice(1);
      }
      const value = this.expression(expression.trim(), scope);
      return typeof value === 'object' ? this.unknown(expression, scope) : String(value);
    });
    return readable && result.length <= MOST_TEXT ? result : this.unknown(text, scope);
  }

  private expression(expression: string, scope: Scope): unknown {
    if (/^"[^"\\]*"$/.test(expression)) return expression.slice(1, -1);
    if (expression === 'true' || expression === 'false') return expression === 'true';
    if (!TRAVERSAL.test(expression)) return this.unknown(expression, scope);
    const steps = stepsOf(expression);
    const value = steps[0] === 'each' || steps[0] === 'count' ? descend(scope, steps) : this.names.valueOf(steps);
    return value ?? this.unknown(expression, scope, expression, () => this.names.referenceOf(steps));
  }

  private unknown(expression: string, scope: Scope, label?: string, follow?: () => Reference | undefined): string {
    const place = DIFFERS_BY_BLOCK.test(expression) ? scope.id : '';
    return this.unknowns.mark(`${this.fileId} ${place} ${expression}`, label, follow);
  }
}
