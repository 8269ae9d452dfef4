import { entriesOf, isObject, Values } from '../../model/json-values';
import { isKnown } from '../../model/unknowns';
import { Evaluator, Scope } from './evaluator';

const MOST_COUNTED = 1000;
/** The limit on the values in all instances of `count` and `for_each` together. */
const MOST_VALUES = 3_000_000;
/** An instance itself takes about as much memory as this many values. */
const VALUES_PER_INSTANCE = 30;

/** cdktf writes a list to iterate over as `${toset([...])}`. */
function literalSet(expression: string): Values | undefined {
  try {
    const items: unknown = JSON.parse(/^\$\{toset\((\[.*\])\)\}$/s.exec(expression)?.[1] ?? '');
    if (!Array.isArray(items) || !items.every((item) => typeof item === 'string' && !/[$%]\{/.test(item)))
      return undefined;
    return Object.fromEntries(items.map((item) => [item, item]));
  } catch {
    return undefined;
  }
}

function countValues(body: Values): number {
  const values: unknown[] = [{ ...body, for_each: undefined }];
  for (const value of values)
    if (typeof value === 'object' && value !== null) for (const inner of Object.values(value)) values.push(inner);
  return values.length;
}

/** Expands `count` and `for_each`. A few bytes can ask for a great many instances, so the total is limited. */
export class Instances {
  private valuesLeft = MOST_VALUES;

  /** Undefined where the block's `count` or `for_each` is not known, or makes too many. */
  public of(address: string, body: Values, evaluator: Evaluator): Scope[] | undefined {
    const repeats = body.for_each ?? body.count;
    if (repeats === undefined || repeats === null) return [{ id: address }];
    const value = (typeof repeats === 'string' && literalSet(repeats)) || evaluator.evaluate(repeats);
    if (typeof value === 'number' && value >= 0 && value <= MOST_COUNTED && this.canAfford(value, body)) {
      return Array.from({ length: value }, (_, index) => ({ id: `${address}[${index}]`, count: { index } }));
    }
    const keys = isObject(value) && this.valuesLeft > 0 ? Object.keys(value) : undefined;
    if (!keys || !this.canAfford(keys.length, body) || !keys.every((key) => isKnown(key) && !/[$%]\{/.test(key)))
      return undefined;
    return entriesOf(value).map(([key, item]) => ({
      id: `${address}[${JSON.stringify(key)}]`,
      each: { key, value: item },
    }));
  }

  private canAfford(count: number, body: Values): boolean {
    return (this.valuesLeft -= count * (VALUES_PER_INSTANCE + countValues(body))) >= 0;
  }
}
