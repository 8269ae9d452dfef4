// SDKv2's rules between arguments. As there, a value that is still unknown breaks none of them.
import { UNKNOWN, type Values } from './values';

function given(config: Values, names: readonly string[]): string[] {
  const isSet = (value: unknown) => value !== null && !(Array.isArray(value) && value.length === 0);
  return names.filter((name) => config[name] !== UNKNOWN && isSet(config[name]));
}

export function atMostOneOf(config: Values, ...names: string[]): void {
  const [first, second] = given(config, names);
  if (second) throw new Error(`"${first}": conflicts with ${second}`);
}

export function exactlyOneOf(config: Values, ...names: string[]): void {
  const { length } = given(config, names);
  if (length > 1 || (length === 0 && !names.some((name) => config[name] === UNKNOWN))) {
    throw new Error(`exactly one of ${names.join(', ')} must be specified`);
  }
}

/** The items of a block or a list that are known so far. */
export const knownItems = (list: unknown): any[] =>
  Array.isArray(list) ? list.filter((item) => item !== UNKNOWN) : [];
