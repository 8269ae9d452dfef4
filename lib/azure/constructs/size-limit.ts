// Each update resends the stored size, which Azure refuses with a tier that is too small for it. So the apply that
// moves a database down to such a tier sends that tier's size, and no other apply sends any.
import { TerraformResource } from 'cdktf';
import { addressOf, deferred } from '../../core/references';
import { Settings } from '../../model/settings';
import { skuOf } from '../facts/database-settings';
import { SMALL_TIERS_GB, sizesInGb } from '../facts/sku';
import { isPrimary } from './database-defaults';
import { begins } from './milestones';

const stateOf = (limit: number): string => `at_most_${limit}_gb`;

/** The SKU's largest size in GB. It is 0 if the props do not decide the SKU, which may then be the smallest already. */
function limitOf(db: Settings): number {
  const sku = db.ignores('sku_name') ? undefined : skuOf(db);
  return sku ? (sizesInGb(sku)?.at(-1) ?? Infinity) : 0;
}

/** The small tiers' size limits that the SKU is within, as states for `recording`. */
export function sizeStates(db: Settings): string[] {
  const own = limitOf(db);
  return SMALL_TIERS_GB.filter((limit) => own <= limit).map(stateOf);
}

/** The expression for `max_size_gb`, on a small tier. */
export function sizeAfterMove(db: Settings, recorder: TerraformResource): string | undefined {
  const limit = limitOf(db);
  if (!SMALL_TIERS_GB.includes(limit) || !isPrimary(db)) return undefined;
  return deferred(() => `\${${begins(addressOf(recorder), stateOf(limit))} ? ${limit} : null}`);
}
