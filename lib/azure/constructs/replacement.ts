// For a while after a delete, Azure answers 404 for a new database of the same name. The provider takes that as
// fatal and leaves the database out of state: https://github.com/hashicorp/terraform-provider-azurerm/issues/25621
import { Fn, TerraformLocal, TerraformResource, TerraformResourceLifecycle, Token } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { refuse } from '../../core/errors';
import { mergeLifecycle } from '../../core/lifecycle';
import { isKnown, wholeNumber } from '../../core/props';
import { Settings } from '../../model/settings';
import { REPLACING_ATTRIBUTES } from '../facts/database-problems';
import { HYPERSCALE_PREFIX } from '../facts/sku';
import { recording } from './milestones';

/**
 * These say where a new database gets its data, and mean nothing afterwards. Unless they are ignored, removing them,
 * or importing a copy, replaces the database: https://github.com/hashicorp/terraform-provider-azurerm/issues/16600
 */
export const ORIGIN_ATTRIBUTES = [
  'create_mode',
  'creation_source_database_id',
  'recover_database_id',
  'recovery_point_id',
  'restore_dropped_database_id',
  'restore_long_term_retention_backup_id',
  'restore_point_in_time',
];

const SECONDS_IN_A_DAY = 86_400;

const cooldowns = new WeakMap<Construct, number>();

/** The `cooldownSeconds` of a database's construct; undefined for a raw database. */
export const cooldownSecondsOf = (scope: Construct): number | undefined => cooldowns.get(scope);

/** The `terraform_data` whose replacement replaces the database. It also records `states`: see `recording`. */
export function generationOf(scope: Construct, given: number, states: readonly string[]): TerraformResource {
  const generation = wholeNumber(scope, 'generation', given, 0);
  const { input, ignoreChanges } = recording(states);
  // To terraform_data, a variable's "1" and the number 1 differ.
  const attributes = { input, triggers_replace: isKnown(generation) ? generation : Fn.tonumber(generation) };
  return new Companion(scope, 'generation', { type: 'terraform_data', attributes, lifecycle: { ignoreChanges } });
}

function isHyperscale(scope: Construct, skuName = ''): unknown {
  if (isKnown(skuName)) return skuName.startsWith(HYPERSCALE_PREFIX);
  // Through a local, because cdktf cannot make every string a function's argument. `can` allows for null.
  return Fn.can(Fn.regex(`^${HYPERSCALE_PREFIX}`, new TerraformLocal(scope, 'sku', skuName).asString));
}

/** Each input whose change replaces the database. One that is ignored does not, and may change on every plan. */
function replacingInputs(scope: Construct, db: Settings): Record<string, unknown> {
  const inputs: Record<string, unknown> = {};
  for (const attribute of REPLACING_ATTRIBUTES) {
    if (!ORIGIN_ATTRIBUTES.includes(attribute) && !db.ignores(attribute)) inputs[attribute] = db.written(attribute);
  }
  if (!db.ignores('sku_name')) inputs.hyperscale = isHyperscale(scope, db.written('sku_name') as string | undefined);
  return inputs;
}

/**
 * The database depends on this, so Terraform destroys it after the old database and creates it before the new one.
 * It must never be in the database's `replace_triggered_by`: its triggers can change while the database stays.
 */
export function cooldownOf(
  scope: Construct,
  db: Settings,
  lifecycle: TerraformResourceLifecycle | undefined,
  generation: TerraformResource,
  seconds: number,
): TerraformResource | undefined {
  cooldowns.set(scope, wholeNumber(scope, 'cooldownSeconds', seconds, 0));
  if (seconds === 0) return undefined;
  if (!Token.isUnresolved(seconds) && seconds > SECONDS_IN_A_DAY) {
    refuse(scope, 'cooldownSeconds', seconds, `that is over a day; give seconds, up to ${SECONDS_IN_A_DAY}`);
  }
  if (lifecycle?.createBeforeDestroy) {
    const fix =
      'the new database would find its name taken; leave it out, or set cooldownSeconds: 0 and change the name';
    refuse(scope, 'lifecycle.createBeforeDestroy', lifecycle.createBeforeDestroy, fix);
  }
  return new Companion(scope, 'cooldown', {
    type: 'time_sleep',
    attributes: {
      destroy_duration: `${seconds}s`,
      triggers: { generation: generation.getStringAttribute('id'), ...replacingInputs(scope, db) },
    },
    lifecycle: mergeLifecycle(scope, { replaceTriggeredBy: lifecycle?.replaceTriggeredBy }, {}),
  });
}
