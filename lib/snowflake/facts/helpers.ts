// The helper resources that grant constructs add. A plan or a state identifies them only by their addresses.
import { SHARED_ORDER_ID } from './grant-model';

export const EXECUTE = 'snowflake_execute';

/** The word that identifies each kind of helper in a logical ID. */
export const HELPER_WORDS = {
  /** A `terraform_data` that puts one grantee's REVOKEs before its GRANTs. Each grant depends on one directly. */
  order: 'revoke_before_grant',
  /** A `terraform_data` that depends on a role's grants, and is replaced when one of them changes or is lost. */
  trigger: 'regrant_trigger',
  /** A `snowflake_execute` that sends the role's GRANTs again when its trigger is replaced. */
  regrant: 'regrant',
  /** A `snowflake_execute` that, when it is destroyed, revokes one privilege of a role's on-all grants. */
  sweep: 'sweep',
} as const;

export type Helper = keyof typeof HELPER_WORDS;

const ending = (word: string): RegExp => new RegExp(`-${word}(-via_[\\w-]+)?$`);
const PATTERNS: readonly (readonly [Helper, string, RegExp])[] = [
  ['order', 'terraform_data', new RegExp(`^${SHARED_ORDER_ID}$|-${HELPER_WORDS.order}$`)],
  ['trigger', 'terraform_data', ending(HELPER_WORDS.trigger)],
  ['sweep', EXECUTE, new RegExp(`-${HELPER_WORDS.sweep}-(?!via_)`)],
  ['regrant', EXECUTE, ending(HELPER_WORDS.regrant)],
];

/** Which kind of helper a resource is, if any. `name` has no instance key. */
export const helperOf = (type: string, name: string): Helper | undefined =>
  PATTERNS.find(([, helperType, pattern]) => helperType === type && pattern.test(name))?.[0];
