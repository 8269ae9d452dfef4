// What goes wrong with the settings of an azurerm_mssql_database.
import { Settings } from '../../model/settings';
import { ProviderBug } from '../../model/versions';
import { geoBackup, longTermRetention, secondaryRetention, shortTermRetention } from './database-checks/backups';
import { maxSize, pool, provisioned, replicas, serverless } from './database-checks/compute';
import { enclave, encryption } from './database-checks/encryption';
import { Check, EFFECTS, ProblemKind } from './database-checks/kinds';
import { origin, source } from './database-checks/origin';
import { names, ranges } from './database-checks/values';
import { skuOf } from './database-settings';
import { collect, SqlProblem } from './problem';
import { Sku } from './sku';

/** A change to one of these, even of letter case, replaces the database with an empty one. */
export const REPLACING_ATTRIBUTES = [
  'name',
  'server_id',
  'collation',
  'create_mode',
  'creation_source_database_id',
  'ledger_enabled',
  'secondary_type',
] as const;

// https://github.com/hashicorp/terraform-provider-azurerm/issues/31684
export const STAYS_SERVERLESS: ProviderBug = {
  provider: 'azurerm',
  from: '4.55.0',
  fixedIn: '4.59.0',
  fails: false,
  consequence: 'a serverless database cannot be changed to a provisioned SKU, as the plan checks its old min_capacity',
};

const CHECKS: readonly Check[] = [
  names,
  ranges,
  shortTermRetention,
  longTermRetention,
  secondaryRetention,
  geoBackup,
  provisioned,
  serverless,
  maxSize,
  replicas,
  pool,
  origin,
  source,
  encryption,
  enclave,
];

const problemsWith = (db: Settings, sku?: Sku): SqlProblem<ProblemKind>[] =>
  collect(db, EFFECTS, (report) => CHECKS.forEach((check) => check(db, sku, report)));

/** The problems of one database. Unknown values and SKUs that are not recognised are never judged. */
export function databaseProblems(db: Settings): SqlProblem<ProblemKind>[] {
  const problems = problemsWith(db, skuOf(db));
  if (problems.length === 0 || !db.ignores('sku_name')) return problems;
  // With `sku_name` ignored, the real SKU may differ, so the written one is checked only for what a create sends.
  const onAnySku = problemsWith(db).map(({ attribute }) => attribute);
  return problems.filter(
    ({ attribute, effect }) =>
      effect === 'crashes-provider' ||
      effect === 'fails-at-creation' ||
      db.ignores(attribute) ||
      onAnySku.includes(attribute),
  );
}
