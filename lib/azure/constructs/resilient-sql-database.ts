import type { MssqlDatabase, MssqlDatabaseConfig } from '@cdktf/provider-azurerm/lib/mssql-database';
import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { adopt, AdoptionProps, ProtectionProps } from '../../core/adoption';
import { openFormat1Protection } from '../../core/format-1';
import { mergeLifecycle } from '../../core/lifecycle';
import { leaveUndeclared, mainResource, SingleConfig, withoutUnset } from '../../core/main-resource';
import { flag } from '../../core/props';
import { bareReference, dependency } from '../../core/references';
import { SafeConstruct } from '../../core/safe-construct';
import { readProps } from '../../inputs/props';
import { AZURE_TYPES } from '../facts/types';
import { checkDatabase, checkDatabaseTypes, sourceIsAnother } from './check-database-props';
import { checkImportId } from './check-props';
import { settledPolicy, undeclaredOf } from './database-defaults';
import { canBeDeleted } from './format-1';
import { waitForDeletedDatabases } from './rename-order';
import { cooldownOf, generationOf, ORIGIN_ATTRIBUTES } from './replacement';
import { sizeAfterMove, sizeStates } from './size-limit';
import { existenceOf, refuseSkippedCooldown } from './skipped-cooldown';
import { extendedTimeouts } from './timeouts';

export interface ResilientSqlDatabaseProps extends SingleConfig<MssqlDatabaseConfig>, AdoptionProps, ProtectionProps {
  /**
   * Change this number to replace the database with an empty one of the same name, after `cooldownSeconds`. Deletion
   * protection must be off.
   * @default 0
   */
  readonly generation?: number;
  /**
   * How long Terraform waits after deleting the database, before it creates one again. A new value takes effect only
   * after it has been applied. With 0 there is no wait, and only deletion protection refuses `-replace`.
   * @default 300
   */
  readonly cooldownSeconds?: number;
}

const OWN_PROPS = ['deletionProtection', 'generation', 'cooldownSeconds', 'movedFrom', 'importId', 'handOver'];
const newDatabase = mainResource(
  (): typeof MssqlDatabase => require('@cdktf/provider-azurerm/lib/mssql-database').MssqlDatabase,
  OWN_PROPS,
);

/**
 * An Azure SQL database that is protected from deletion, has valid settings, and can be replaced under its name.
 * A setting that the props leave out is never changed once the database exists.
 */
export class ResilientSqlDatabase extends SafeConstruct {
  /** The database, at the address that a raw `MssqlDatabase` with this construct's ID has. */
  public readonly resource: MssqlDatabase;
  /** Replacing this `terraform_data` replaces the database, after the cooldown. */
  public readonly generation: TerraformResource;
  /** The `time_sleep` between delete and create. Absent with `cooldownSeconds: 0`. */
  public readonly cooldown?: TerraformResource;
  private readonly last: TerraformResource;

  constructor(scope: Construct, id: string, props: ResilientSqlDatabaseProps) {
    super(scope, id, props, 'azurerm');
    const {
      deletionProtection,
      generation = 0,
      cooldownSeconds = 300,
      movedFrom,
      importId,
      handOver,
      ...given
    } = withoutUnset(props);
    const isProtected = flag(this, 'deletionProtection', deletionProtection, true);
    checkDatabaseTypes(this, given);
    const config = { ...given, longTermRetentionPolicy: settledPolicy(given.longTermRetentionPolicy) };
    const db = readProps(config);
    const { kept, defaults } = undeclaredOf(db);

    this.generation = generationOf(this, generation, sizeStates(db));
    const lifecycle = mergeLifecycle(this, config.lifecycle, {
      ignoreChanges: ORIGIN_ATTRIBUTES,
      replaceTriggeredBy: [bareReference(this.generation, 'id')],
      precondition: sourceIsAnother(this, config),
      postcondition: isProtected ? undefined : [canBeDeleted(this)],
    });
    this.resource = newDatabase(this, { ...config, lifecycle, timeouts: extendedTimeouts(this, config.timeouts) });
    leaveUndeclared(this.resource, {
      // Ignoring tags always would keep the tag of state format 1, and its delete timeout, for ever.
      kept: importId === undefined ? kept : [...kept, 'tags'],
      defaults: { ...defaults, max_size_gb: sizeAfterMove(db, this.generation) },
    });
    checkDatabase(this, config, db, defaults, importId !== undefined);
    checkImportId(this, importId, 'databases', db);

    this.cooldown = cooldownOf(this, db, config.lifecycle, this.generation, cooldownSeconds);
    const needsWatching = isProtected || this.cooldown !== undefined;
    this.last = needsWatching ? existenceOf(this, this.resource, this.generation, isProtected) : this.resource;
    if (this.cooldown) {
      this.resource.dependsOn = [...(this.resource.dependsOn ?? []), dependency(this.cooldown)];
      const parts = { database: this.resource, generation: this.generation, cooldown: this.cooldown };
      if (!isProtected && !handOver) {
        this.last = refuseSkippedCooldown(this, parts, this.last);
        waitForDeletedDatabases(this.cooldown);
      }
    }
    adopt(this, this.resource, { movedFrom, importId, handOver, deletionProtection: isProtected }, AZURE_TYPES);
    openFormat1Protection(this);
  }

  /** The database's Azure resource ID. */
  public get id(): string {
    return this.resource.id;
  }

  /** The database's name, as a reference that waits for the database. */
  public get name(): string {
    return this.resource.name;
  }

  protected get lastResources(): readonly TerraformResource[] {
    return [this.last];
  }
}
