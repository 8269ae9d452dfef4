// What the provider rejects in an azurerm_mssql_elasticpool. Its limits have lagged behind Azure's, so a SKU or a
// capacity beyond those here is taken for a newer one:
// https://github.com/hashicorp/terraform-provider-azurerm/issues/17176
import { Settings } from '../../model/settings';
import { collect, LEAVE_OUT, ProblemEffect, Report, SqlProblem } from './problem';
import { parseSku, Tier } from './sku';

const EFFECTS = {
  'sku-mismatch': 'invalid',
  'capacity-unsupported': 'invalid',
  'size-missing': 'fails-at-creation',
  'size-unsupported': 'invalid',
  'database-limits': 'invalid',
} as const satisfies Record<string, ProblemEffect>;

type Kind = keyof typeof EFFECTS;

/** The capacities of a SKU, in rising order, each with its largest size in GB. */
type Limits = ReadonlyMap<number, number>;

const upTo = (...steps: [gb: number, capacities: number[]][]): Limits =>
  new Map(steps.flatMap(([gb, capacities]) => capacities.map((capacity) => [capacity, gb] as const)));

const LIMITS = new Map<string, Limits>([
  // 100 MB for each DTU.
  ['BasicPool', new Map([50, 100, 200, 300, 400, 800, 1200, 1600].map((dtus) => [dtus, (dtus * 100) / 1024]))],
  [
    'StandardPool',
    upTo(
      [500, [50]],
      [750, [100]],
      [1024, [200]],
      [1280, [300]],
      [1536, [400]],
      [2048, [800]],
      [2560, [1200]],
      [3072, [1600]],
      [3584, [2000]],
      [4096, [2500, 3000]],
    ),
  ],
  [
    'PremiumPool',
    upTo(
      [1024, [125, 250, 500, 1000]],
      [1536, [1500]],
      [2048, [2000]],
      [2560, [2500]],
      [3072, [3000]],
      [3584, [3500]],
      [4096, [4000]],
    ),
  ],
  [
    'GP_Gen5',
    upTo(
      [512, [2]],
      [756, [4]],
      [1536, [6]],
      [2048, [8, 10, 12, 14, 16]],
      [3072, [18, 20, 24]],
      [4096, [32, 40, 80, 128]],
    ),
  ],
  [
    'BC_Gen5',
    upTo([1024, [4]], [1536, [6]], [2048, [8, 10]], [3072, [12, 14, 16, 18, 20]], [4096, [24, 32, 40, 80, 128]]),
  ],
]);

const DTU_POOL_GB = [
  ...[50, 100, 150, 200, 250, 300, 400, 500, 750, 800, 1200, 1600, 2000, 2500, 3000],
  ...Array.from({ length: 13 }, (_, step) => 1024 + 256 * step),
].sort((one, other) => one - other);

const SMALLEST_VCORE_GB = 5;

interface PoolSku {
  readonly name: string;
  readonly tier: Tier;
  /** On a vCore SKU. */
  readonly hardware?: string;
}

function skuOf(pool: Settings): PoolSku | undefined {
  const name = pool.text('sku.name') ?? '';
  const tier = /^(Basic|Standard|Premium)Pool$/.exec(name)?.[1] as Tier | undefined;
  // A database's SKU is a pool's with the vCores added.
  const parsed = tier ? { tier } : parseSku(`${name}_0`);
  return parsed && { ...parsed, name };
}

function checkSku(pool: Settings, { name, tier, hardware }: PoolSku, report: Report<Kind>): void {
  if ((pool.text('sku.tier') ?? tier) !== tier) {
    report('sku-mismatch', 'sku.tier', `${name} is of another tier`, `use "${tier}"`);
  }
  if (!pool.isUnknown('sku.family') && (pool.text('sku.family') || undefined) !== hardware) {
    report('sku-mismatch', 'sku.family', `it must go with ${name}`, hardware ? `use "${hardware}"` : LEAVE_OUT);
  }
  const [capacity, offered] = [pool.number('sku.capacity'), [...(LIMITS.get(name)?.keys() ?? [])]];
  if (capacity !== undefined && capacity < Math.max(...offered) && !offered.includes(capacity)) {
    report('capacity-unsupported', 'sku.capacity', `${name} does not offer that`, `use one of ${offered.join(', ')}`);
  }
}

// https://github.com/hashicorp/terraform-provider-azurerm/issues/14224
function checkSize(pool: Settings, { name, tier, hardware }: PoolSku, report: Report<Kind>): void {
  const capacity = pool.number('sku.capacity');
  const largest = LIMITS.get(name)?.get(capacity ?? NaN);
  const isMissing = pool.isUnset('max_size_gb') && pool.isUnset('max_size_bytes');
  const size = isMissing ? 0 : pool.number('max_size_gb');
  if (size === undefined || largest === undefined) return;
  const unsupported = (fix: string): void => {
    if (isMissing) report('size-missing', 'max_size_gb', 'a new pool needs a size', fix);
    else report('size-unsupported', 'max_size_gb', `${name} does not offer that at capacity ${capacity}`, fix);
  };
  if (hardware) {
    if (Number.isInteger(size) && size >= SMALLEST_VCORE_GB && size <= largest) return;
    return unsupported(`use a whole number from ${SMALLEST_VCORE_GB} to ${largest}`);
  }
  const sizes = tier === 'Basic' ? [largest] : DTU_POOL_GB.filter((gb) => gb <= largest);
  if (!sizes.includes(size)) unsupported(`use ${sizes.length > 1 ? 'one of ' : ''}${sizes.join(', ')}`);
}

function checkDatabaseLimits(pool: Settings, { hardware }: PoolSku, report: Report<Kind>): void {
  const paths = ['per_database_settings.min_capacity', 'per_database_settings.max_capacity'];
  const [least = NaN, most = NaN] = paths.map((path) => pool.number(path));
  const capacity = pool.number('sku.capacity') ?? NaN;
  if (most > capacity) report('database-limits', paths[1], 'that is more than the pool has', `use ${capacity} or less`);
  if (least > most) report('database-limits', paths[0], 'that is above max_capacity', `use ${most} or less`);
  for (const path of hardware ? [] : paths) {
    if ((pool.number(path) ?? 0) % 1 !== 0) report('database-limits', path, 'DTUs are whole', 'use a whole number');
  }
}

export const poolProblems = (pool: Settings): SqlProblem<Kind>[] =>
  collect(pool, EFFECTS, (report) => {
    const sku = skuOf(pool);
    if (!sku) return;
    checkSku(pool, sku, report);
    checkSize(pool, sku, report);
    checkDatabaseLimits(pool, sku, report);
  });
