// Follows a reference in a plan to the instance that it means, through `for_each`, variables and outputs.
import { descend, MOST_DEPTH, Values } from '../../model/json-values';
import { Resource } from '../../model/resource';
import { Reference } from '../../model/unknowns';
import { referencesOf } from './expressions';
import { Modules } from './modules';

/** The block instance that an expression is in. */
export interface Place {
  /** The module instance; empty for the root. */
  readonly module: string;
  /** The resource or module call that holds it. */
  readonly body: Values;
  /** The key of that block's instance as an address writes it, such as `["a"]`; empty if it has none. */
  readonly key: string;
}

const KEY = String.raw`\[(?:\d+|"(?:[^"\\]|\\.)*")\]`;
const STEP = new RegExp(`${KEY}|[^.[]+`, 'g');
const LAST_CALL = new RegExp(`(?:^|\\.)module\\.[^.[]+(${KEY})?$`);
const OWN_KEY = ['each.key', 'count.index'];

const isKey = (step: string | undefined): boolean => step?.startsWith('[') === true;
const inside = (module: string, address: string): string => (module ? `${module}.${address}` : address);

export class References {
  constructor(
    private readonly modules: Modules,
    private readonly resourceAt: (address: string) => Resource | undefined,
  ) {}

  /** The attribute that an expression with one reference reads. `then` are further steps into its value. */
  public follow(expression: unknown, place: Place, then: readonly string[] = [], depth = 0): Reference | undefined {
    const all = referencesOf(expression);
    const named = all.filter((reference) => !OWN_KEY.includes(reference));
    if (named.length !== 1 || depth > MOST_DEPTH) return undefined;
    const steps = named[0].match(STEP) ?? [];
    if (named.length === all.length) return this.walk([...steps, ...then], place, depth);
    // Of `type.name[each.key].id`, a plan lists only `type.name` and `each.key`. With more, the key is in a template.
    const isBlock = steps.length === (steps[0] === 'data' ? 3 : 2) && steps[0] !== 'var' && steps[0] !== 'each';
    return isBlock ? this.walk([...steps, place.key, ...then], place, depth) : undefined;
  }

  /** Each reference in an expression that can be followed by itself. */
  public followEach(expression: unknown, place: Place): Reference[] {
    return referencesOf(expression).flatMap((reference) => this.follow({ references: [reference] }, place) ?? []);
  }

  private walk(steps: readonly string[], place: Place, depth: number): Reference | undefined {
    const [first, second, ...rest] = steps;
    if (first === 'each' && second === 'value') {
      return this.follow(place.body.for_each_expression, place, [place.key, ...rest], depth + 1);
    }
    if (first === 'var') {
      const [call, body] = [LAST_CALL.exec(place.module), this.modules.module(place.module)?.call];
      if (!call || !body) return undefined;
      const caller = { module: place.module.slice(0, call.index), body, key: call[1] ?? '' };
      return this.follow(descend(body.expressions, [second]), caller, rest, depth + 1);
    }
    const length = first === 'data' ? 3 : 2;
    const block = inside(place.module, steps.slice(0, length).join('.'));
    const key = isKey(steps[length]) ? steps[length] : '';
    const [attribute, ...beyond] = steps.slice(length + Number(key !== ''));
    if (first === 'module') {
      const output = descend(this.modules.module(block)?.body, ['outputs', attribute, 'expression']);
      return this.follow(output, { module: block + key, body: {}, key: '' }, beyond, depth + 1);
    }
    const resource = this.resourceAt(block + key);
    return resource && beyond.length === 0 ? { resource, attribute } : undefined;
  }
}
