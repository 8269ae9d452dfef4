import { asNumber, ChangeFacts, lowered, Measure } from '../../model/change-facts';
import { daysIn, PERIODS } from './retention-period';
import { parseSku } from './sku';

/** Azure reports a size of -1 or 0 where it has no limit, as on Hyperscale. */
const size: Measure = (resource, attribute) => {
  const amount = resource.number(attribute);
  return amount !== undefined && amount > 0 ? amount : undefined;
};

const period: Measure = (resource, attribute) => daysIn(resource.text(attribute));

const isOn: Measure = (resource, attribute) => {
  const flag = resource.flag(attribute);
  return flag === undefined ? undefined : Number(flag);
};

/** By how far apart the copies are kept. Databases and managed instances spell the same choices differently. */
const REDUNDANCIES = [/^(Local|LRS)$/i, /^(Zone|ZRS)$/i, /^(Geo|GRS)$/i, /^(GeoZone|GZRS)$/i];

const redundancy: Measure = (resource, attribute) => {
  const rank = REDUNDANCIES.findIndex((names) => names.test(resource.text(attribute) ?? ''));
  return rank < 0 ? undefined : rank;
};

/**
 * The provider never sends this setting for a database that is not a data warehouse, and always reads it back as on.
 */
const geoBackup: Measure = (resource, attribute) =>
  parseSku(resource.text('sku_name') ?? '')?.tier === 'Warehouse' ? isOn(resource, attribute) : undefined;

const frequency: Measure = (resource, attribute) => {
  const hours = size(resource, attribute);
  return hours && 1 / hours;
};

const BACKUPS: Readonly<Record<string, Measure>> = {
  'short_term_retention_policy.retention_days': asNumber,
  'short_term_retention_policy.backup_interval_in_hours': frequency,
  short_term_retention_days: asNumber,
  ...Object.fromEntries(PERIODS.map((name) => [`long_term_retention_policy.${name}`, period])),
  storage_account_type: redundancy,
  geo_backup_enabled: geoBackup,
  geo_backup_policy_enabled: isOn,
};

const SIZES = { max_size_gb: size, max_size_bytes: size, storage_size_in_gb: size };

const SQL = /^azurerm_(mssql|sql)_(database|elasticpool|managed_database|managed_instance)$|^azurerm_synapse_sql_pool$/;

export const AZURE_CHANGES: ChangeFacts = {
  comparable: (name) => name.toLowerCase(),
  weakenings: (before, after) =>
    SQL.test(after.type)
      ? [...lowered('backups', BACKUPS, before, after), ...lowered('size', SIZES, before, after)]
      : [],
};
