// What a database gets, and what it keeps, where its props say nothing.
import type { MssqlDatabaseConfig } from '@cdktf/provider-azurerm/lib/mssql-database';
import { isPlainObject } from '../../core/props';
import { Undeclared } from '../../core/undeclared';
import { Settings } from '../../model/settings';
import {
  AUTO_PAUSE,
  canPause,
  isSecondary,
  keepsLongTermBackups,
  KEY,
  KEY_ROTATION,
  LONG_TERM_PERIODS,
  NEVER,
  SHORT_TERM,
  skuOf,
} from '../facts/database-settings';
import { daysIn, PERIOD_OFF } from '../facts/retention-period';
import { capacityFloor, longestRetention, Sku, takesRetention } from '../facts/sku';

type LongTermPolicy = MssqlDatabaseConfig['longTermRetentionPolicy'];

const INTERVAL_IN_HOURS = 12;

const THREAT_SETTINGS = [
  'disabled_alerts',
  'email_account_admins',
  'email_addresses',
  'retention_days',
  'state',
  'storage_account_access_key',
  'storage_endpoint',
];

/** The provider resets or removes these when they are left out. Every other setting it leaves alone by itself. */
const RESET_BY_PROVIDER = [
  'geo_backup_enabled',
  'identity',
  'storage_account_type',
  'transparent_data_encryption_enabled',
  KEY,
  KEY_ROTATION,
  // From provider 5.0.
  ...LONG_TERM_PERIODS,
  ...THREAT_SETTINGS.map((field) => `threat_detection_policy.${field}`),
];

/**
 * Whether it is certainly no secondary, which takes its size and backups from its primary. A token could make it one.
 */
export const isPrimary = (db: Settings): boolean => !isSecondary(db) && !db.isUnknown('create_mode');

function shortTermRetention(db: Settings, sku?: Sku): object | undefined {
  // Without a tier there is no safe number: a pool may be Basic, and a token may be a DW SKU, which crashes.
  if (!sku || sku.tier === 'ElasticPool' || !takesRetention(sku) || !isPrimary(db)) return undefined;
  const interval = sku.tier === 'Hyperscale' ? undefined : INTERVAL_IN_HOURS;
  return { retention_days: longestRetention(sku), backup_interval_in_hours: interval };
}

/**
 * The policy as Azure returns it, so that the next plan is empty. A policy that sets nothing becomes undefined.
 * https://github.com/hashicorp/terraform-provider-azurerm/issues/26906
 */
export function settledPolicy(given: LongTermPolicy): LongTermPolicy {
  if (!isPlainObject(given as unknown)) return given;
  const period = (value?: string): string | undefined => (daysIn(value) === 0 ? PERIOD_OFF : value || undefined);
  const policy = {
    ...given,
    weeklyRetention: period(given!.weeklyRetention),
    monthlyRetention: period(given!.monthlyRetention),
    yearlyRetention: period(given!.yearlyRetention),
    weekOfYear: given!.weekOfYear === 0 ? 1 : given!.weekOfYear,
  };
  return Object.values(policy).some((value) => value !== undefined && value !== null) ? policy : undefined;
}

/** The defaults that are valid for the SKU, and the settings that are ignored unless they are declared. */
export function undeclaredOf(db: Settings): Required<Omit<Undeclared, 'rivals'>> {
  const sku = skuOf(db);
  const longTerm = keepsLongTermBackups(db);
  const skuHolds = !db.isUnset('sku_name') && !db.ignores('sku_name');
  const defaults = {
    // https://github.com/hashicorp/terraform-provider-azurerm/issues/32873
    min_capacity: sku?.serverless ? capacityFloor(sku) : undefined,
    [AUTO_PAUSE]: canPause(sku) && (!isPrimary(db) || longTerm !== false) ? NEVER : undefined,
    [SHORT_TERM]: shortTermRetention(db, sku),
  };
  const kept = [...RESET_BY_PROVIDER];
  for (const [name, value] of Object.entries(defaults)) {
    // Azure takes no long-term backups of a database that pauses, so to declare them is to switch pausing off.
    const isImplied = name === AUTO_PAUSE && longTerm && skuHolds;
    if (value !== undefined && !isImplied) kept.push(name);
  }
  // A SKU of the database's own says that it is in no pool.
  if (!skuHolds) kept.push('elastic_pool_id');
  return { kept, defaults };
}
