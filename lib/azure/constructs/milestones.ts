// An expression cannot read the state, but it can tell whether something happens in the current plan. A
// `terraform_data` stores the plan's time in a field and ignores later changes, so the field equals the plan's time
// only when it is new.
import { Values } from '../../model/json-values';

export const NOW = 'plantimestamp()';

interface Recording {
  readonly input: Values;
  readonly ignoreChanges: string[];
}

/** The settings with which a `terraform_data` records when it was created, and when each of `states` first appeared. */
export function recording(states: readonly string[]): Recording {
  const fields = ['since', ...states];
  return {
    input: Object.fromEntries(fields.map((field) => [field, `\${${NOW}}`])),
    ignoreChanges: fields.map((field) => `input.${field}`),
  };
}

/** The condition that this plan creates or replaces the `terraform_data` at the address `recorder`. */
export const isNew = (recorder: string): string => `${recorder}.input.since == ${NOW}`;

/** The condition that `state` did not hold when `recorder` was last applied, and does now. */
export const begins = (recorder: string, state: string): string =>
  `${recorder}.input.${state} == ${NOW} && !(${isNew(recorder)})`;
