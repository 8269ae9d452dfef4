import { Platform } from '../../model/platform';
import { Rule } from '../../model/rule';
import { PLAN_RULES } from '../plan';
import { PROVIDER_VERSION_RULES } from './provider-versions';
import { triggerSyntax } from './trigger-syntax';

/** The rules that hold for any provider. */
const GENERAL_RULES = {
  ...PLAN_RULES,
  ...PROVIDER_VERSION_RULES,
  'terraform-trigger-syntax': triggerSyntax,
};

type IdsIn<Rules, Excluded> = Rules extends unknown
  ? { [Id in keyof Rules & string]: Rules[Id] extends Excluded ? never : Id }[keyof Rules & string]
  : never;

/** The IDs of the rules that judge what is declared, and that waivers can name. */
export type RuleIdOf<Platforms extends readonly Platform[]> = IdsIn<
  Platforms[number]['rules'] | typeof GENERAL_RULES,
  { needs: 'plan' }
>;

/** The rule IDs, and the IDs of the findings about waivers. */
export type FindingIdOf<Platforms extends readonly Platform[]> =
  RuleIdOf<Platforms> | 'waiver-invalid' | 'waiver-unused';

export const rulesOf = (platforms: readonly Platform[]): Map<string, Rule> =>
  new Map([...platforms.map(({ rules }) => rules), GENERAL_RULES].flatMap((rules) => Object.entries(rules)));

/** The IDs that waivers can name. */
export const ruleIdsOf = (platforms: readonly Platform[]): string[] =>
  [...rulesOf(platforms)].flatMap(([id, { needs }]) => (needs === 'plan' ? [] : id));
