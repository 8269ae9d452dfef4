// The geo-replica of one database of a failover group. Azure would make it by itself, outside the state, and would
// never scale or delete it: https://github.com/hashicorp/terraform-provider-azurerm/issues/16336
import type { MssqlDatabase } from '@cdktf/provider-azurerm/lib/mssql-database';
import { Fn, Precondition, TerraformResourceLifecycle, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { fail } from '../../core/errors';
import { mergeLifecycle } from '../../core/lifecycle';
import { withoutUnset } from '../../core/main-resource';
import { isKnown } from '../../core/props';
import { bareReference } from '../../core/references';
import { readProps } from '../../inputs/props';
import { stepsOf } from '../../model/attribute-path';
import { propName } from '../../model/prop-name';
import { canPause, keepsLongTermBackups, KEY, KEY_ROTATION, LONG_TERM } from '../facts/database-settings';
import { PERIOD_OFF, PERIODS } from '../facts/retention-period';
import { parseSku } from '../facts/sku';
import { requirement } from './conditions';
import { ResilientSqlDatabase, ResilientSqlDatabaseProps } from './resilient-sql-database';

/** What the group decides for each secondary. */
export const FIXED_PROPS = ['name', 'serverId', 'createMode', 'creationSourceDatabaseId', 'handOver'] as const;

/**
 * Props of a secondary, which override what it gets from its primary and from the group. The group itself sets `name`,
 * `serverId`, `createMode`, `creationSourceDatabaseId` and `handOver`.
 */
export type SecondaryProps = Omit<Partial<ResilientSqlDatabaseProps>, (typeof FIXED_PROPS)[number]>;

/** Settings copied from the primary: those needed to read its data, and those that keep cost and backups alike. */
const COPIED = [
  'enclave_type',
  'identity',
  'ledger_enabled',
  'license_type',
  'storage_account_type',
  'tags',
  KEY,
  KEY_ROTATION,
  LONG_TERM,
];
const POLICY_FIELDS = [...PERIODS, 'week_of_year'];

const POLICY_COMES_SECOND =
  'cannot be created with long-term retention, as Azure creates a serverless secondary with pausing on. First list ' +
  'it as { database, secondary: { longTermRetentionPolicy: {} } } and apply; then remove that and set ' +
  'importSecondaries: true, or secondary.importId, which says that the secondary exists';

const IN_POOL = 'ElasticPool';

const ignores = ({ lifecycle }: MssqlDatabase, path: string): boolean => readProps({ lifecycle }).ignores(path);

export const nameOf = (primary: MssqlDatabase): string =>
  ignores(primary, 'name') ? primary.name : primary.nameInput!;

/** The name of the primary's pool. The partner must have one of that name. */
export function poolNameOf({ elasticPoolIdInput: id }: MssqlDatabase): string | undefined {
  if (id === undefined) return undefined;
  const name = id.slice(id.lastIndexOf('/') + 1);
  return isKnown(name) ? name : Fn.basename(id);
}

const isPoolless = (skuName?: string): boolean => isKnown(skuName) && skuName !== IN_POOL;

/** The name of the partner's pool that a secondary goes into, unless its own props put it elsewhere. */
export const inheritedPoolOf = (primary: MssqlDatabase, own: SecondaryProps): string | undefined =>
  own.elasticPoolId || isPoolless(own.skuName) ? undefined : poolNameOf(primary);

function computeOf(primary: MssqlDatabase, partnerId: string, own: SecondaryProps): SecondaryProps {
  const pool = inheritedPoolOf(primary, own);
  if (pool) return { skuName: IN_POOL, elasticPoolId: `${partnerId}/elasticPools/${pool}` };
  if (own.elasticPoolId) return { skuName: IN_POOL };
  if (primary.skuNameInput === undefined || ignores(primary, 'sku_name')) return { skuName: primary.skuName };
  return { skuName: primary.skuNameInput, minCapacity: primary.minCapacityInput };
}

/** Unsets what the primary has, and a SKU of the secondary's own cannot take. */
function ruledOutBy({ skuName }: SecondaryProps): SecondaryProps {
  const sku = isKnown(skuName) ? parseSku(skuName) : undefined;
  if (canPause(sku)) return { licenseType: undefined };
  return sku && !sku.serverless ? { minCapacity: undefined } : {};
}

const likenessOf = (primary: MssqlDatabase): SecondaryProps =>
  Object.fromEntries(COPIED.map(propName).map((prop) => [prop, primary[`${prop}Input` as keyof MssqlDatabase]]));

/** The copied settings that the primary's `ignoreChanges` lists, which the secondary must ignore too. */
function ignoredLike({ lifecycle }: MssqlDatabase, own: SecondaryProps): string[] {
  const copied = [...COPIED, 'min_capacity'].filter((name) => !(propName(name) in own));
  const ignored = lifecycle?.ignoreChanges ?? [];
  return ignored === 'all' ? copied : ignored.filter((entry) => copied.includes(stepsOf(entry)[0]));
}

/** Gives a new secondary the long-term retention that its primary has in Azure and does not declare. */
function copyUndeclaredRetention(primary: MssqlDatabase, { resource }: ResilientSqlDatabase): void {
  const declared = primary.longTermRetentionPolicyInput as Record<string, unknown> | undefined;
  const open = POLICY_FIELDS.filter((field) => declared?.[propName(field)] === undefined);
  const ignoreChanges = declared ? open.map((field) => `${LONG_TERM}[0].${field}`) : [LONG_TERM];
  resource.lifecycle = mergeLifecycle(resource, resource.lifecycle, { ignoreChanges });
  if (declared) {
    for (const field of open) {
      resource.addOverride(`${LONG_TERM}.${field}`, primary.getStringAttribute(`${LONG_TERM}[0].${field}`));
    }
    return;
  }
  const isOn = PERIODS.map((period) => `policy.${period} != "${PERIOD_OFF}"`).join(' || ');
  resource.addOverride(`dynamic.${LONG_TERM}`, {
    for_each: `\${[for policy in ${primary.getStringAttribute(LONG_TERM)} : policy if ${isOn}]}`,
    content: Object.fromEntries(open.map((field) => [field, `\${${LONG_TERM}.value.${field}}`])),
  });
}

/** Checks at plan that the primary does not pause, because synth may not know its SKU or its delay. */
const staysAwake = (scope: Construct, primary: MssqlDatabase): Precondition =>
  requirement(
    scope,
    `\${${primary.getStringAttribute('auto_pause_delay_in_minutes')} <= 0}`,
    'a database of the group pauses when it is idle, which it must not; set its autoPauseDelayInMinutes to -1.',
  );

/** `shared` comes from the group, and `own` from the caller. */
export function secondaryOf(
  scope: Construct,
  id: string,
  primary: MssqlDatabase,
  shared: Partial<ResilientSqlDatabaseProps> & { serverId: string },
  own: SecondaryProps,
): ResilientSqlDatabase {
  const lifecycle: TerraformResourceLifecycle = {
    ignoreChanges: ignoredLike(primary, own),
    precondition: [...(shared.lifecycle?.precondition ?? []), staysAwake(scope, primary)],
    // A replaced primary would leave the secondary with old data. With protection on, this refuses that replacement.
    replaceTriggeredBy: primary.cdktfStack === TerraformStack.of(scope) ? [bareReference(primary, 'id')] : undefined,
  };
  const props = {
    ...computeOf(primary, shared.serverId, own),
    ...likenessOf(primary),
    ...ruledOutBy(own),
    ...shared,
    ...withoutUnset(own),
    name: nameOf(primary),
    createMode: 'Secondary',
    creationSourceDatabaseId: primary.id,
    lifecycle: mergeLifecycle(scope, own.lifecycle, lifecycle),
  };
  // https://github.com/hashicorp/terraform-provider-azurerm/issues/29681
  const takesPolicy = !canPause(parseSku(props.skuName ?? ''));
  if (!takesPolicy && props.importId === undefined && keepsLongTermBackups(readProps(props))) {
    fail(scope, 'invalid-prop', `the secondary of ${primary.node.path} ${POLICY_COMES_SECOND}`);
  }
  const secondary = new ResilientSqlDatabase(scope, id, props);
  if (takesPolicy && !own.longTermRetentionPolicy) copyUndeclaredRetention(primary, secondary);
  // A secondary must leave the group before it is deleted, and only createBeforeDestroy makes Terraform update the
  // group first. It spreads to all of the secondary's dependencies, so it is set only while protection is off.
  if (props.deletionProtection === false) {
    secondary.resource.lifecycle = { ...secondary.resource.lifecycle, createBeforeDestroy: true };
  }
  return secondary;
}
