import type { Schema, SchemaConfig } from '@cdktf/provider-snowflake/lib/schema';
import { Aspects, TerraformResource, Token } from 'cdktf';
import { Construct } from 'constructs';
import { refuse } from '../../core/errors';
import { mergeLifecycle } from '../../core/lifecycle';
import { literal } from '../../core/literal';
import { mainResource, SingleConfig } from '../../core/main-resource';
import { isKnown, text } from '../../core/props';
import { isImported } from '../../core/written';
import { dependency } from '../../core/references';
import { ACCESS_LEVELS } from '../../model/access-levels';
import { SCHEMA_SETTINGS } from '../facts/container-settings';
import { asRolePart, schemaRoleName } from './access-role';
import { bindingProps, GOVERNANCE_PROPS, GovernanceProps, Governed } from './governed';
import { GrantLedger } from './grant-ledger';
import { isExpression, nameOfResource, objectName } from './object-name';
import { Renamed } from './renamed';

export interface GovernedSchemaProps extends SingleConfig<SchemaConfig>, GovernanceProps {
  /**
   * The schema's former name. With it, the schema is renamed together with its access roles, and nothing is revoked.
   * Remove the prop after the apply.
   * @default - the schema keeps its name, or its grants are revoked before the rename and made again after it
   */
  readonly renamedFrom?: string;
}

const OWN_PROPS = [...Object.keys(GOVERNANCE_PROPS), 'renamedFrom'];

const newSchema = mainResource((): typeof Schema => require('@cdktf/provider-snowflake/lib/schema').Schema, OWN_PROPS);

/** A protected schema, with its owner and its access. A setting that the props leave out is never changed. */
export class GovernedSchema extends Governed {
  /** The `snowflake_schema`, at the address that a raw one with this construct's ID has. */
  public readonly resource: Schema;

  constructor(scope: Construct, id: string, props: GovernedSchemaProps) {
    super(scope, id, props);
    const { renamedFrom, ...config } = bindingProps(props);
    const [database, name] = [text(this, 'database', config.database), text(this, 'name', config.name)];
    const managedAccess = this.booleanText('withManagedAccess', config.withManagedAccess);
    this.booleanText('isTransient', config.isTransient);
    this.resource = newSchema(this, {
      ...config,
      lifecycle: mergeLifecycle(this, config.lifecycle ?? undefined, {}),
    });

    const { path } = nameOfResource(this.resource);
    const formerName = this.formerName(renamedFrom ?? undefined);
    // On a binding, "${var.x}" is an expression. The grant constructs would read it as a name.
    const on = {
      database: isKnown(database) || Token.isUnresolved(database) ? database : this.database,
      schema: this.resource,
    };
    this.govern(props, {
      on,
      database: { input: database, reference: this.database },
      settings: SCHEMA_SETTINGS,
      isManagedAccess: managedAccess === 'true',
      formerPath: formerName === undefined ? undefined : [path[0], formerName],
      roleName: (level) => schemaRoleName(isExpression(path[1]) ? name : literal(asRolePart(path[1])), level),
    });
    if (formerName !== undefined) this.declareRename(formerName, on.database, props);
    if (!props.handOver) Aspects.of(this.resource).add({ visit: () => this.followDatabase() });
  }

  /** The schema's bare name. A reference to it waits only for the schema; `dependsOn` also waits for its grants. */
  public get name(): string {
    return this.resource.name;
  }

  /** The name of its database. */
  public get database(): string {
    return this.resource.database;
  }

  /** The database's name and the schema's, each in double quotes. */
  public get fullyQualifiedName(): string {
    return this.resource.fullyQualifiedName;
  }

  private booleanText(prop: string, value: string | undefined): string | undefined {
    if (isKnown(value) && value !== 'true' && value !== 'false') refuse(this, prop, value, "pass 'true' or 'false'");
    return value;
  }

  private formerName(given: string | undefined): string | undefined {
    if (given === undefined) return undefined;
    const [[former], [, present]] = [objectName(this, 'renamedFrom', given).path, nameOfResource(this.resource).path];
    if (!isKnown(given)) refuse(this, 'renamedFrom', given, 'it decides addresses, so pass plain text');
    if (former === present) refuse(this, 'renamedFrom', given, 'that is the name that it has now; pass the old one');
    return former;
  }

  private declareRename(from: string, database: string, { provider, accessRoleNames }: GovernedSchemaProps): void {
    if (this.grants.length === 0) return;
    new Renamed(this, 'renamed', { from, database, schema: this.resource, provider });
    for (const level of ACCESS_LEVELS) {
      const role = this.roles[level];
      if (!role || accessRoleNames?.[level]) continue;
      new Renamed(this, `${level}-renamed`, { from: schemaRoleName(asRolePart(from), level), role, provider });
    }
  }

  /** Runs when the stack is complete, so the database may be declared later, and named in any way. */
  private followDatabase(): void {
    const { resource } = this;
    const [database, name] = nameOfResource(resource).path;
    const managers: readonly TerraformResource[] = GrantLedger.of(this).managedObjects.find('DATABASE', [database]);
    if (managers.length > 0 && !Token.isUnresolved(resource.databaseInput)) {
      resource.dependsOn = [...new Set([...(resource.dependsOn ?? []), ...managers.map(dependency)])];
    }
    // Creating PUBLIC alters the existing PUBLIC schema, and resets every setting that the code leaves out.
    if (
      name.toUpperCase() === 'PUBLIC' &&
      !isImported(resource) &&
      (managers.length === 0 || managers.some(isImported))
    ) {
      const fix = `that schema exists, and a create would reset its settings; set importId to '"<database>"."PUBLIC"'`;
      refuse(this, 'name', name, fix);
    }
  }
}
