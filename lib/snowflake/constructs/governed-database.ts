import type { Database, DatabaseConfig } from '@cdktf/provider-snowflake/lib/database';
import { Construct } from 'constructs';
import { mergeLifecycle } from '../../core/lifecycle';
import { mainResource, SingleConfig } from '../../core/main-resource';
import { text } from '../../core/props';
import { DATABASE_SETTINGS } from '../facts/container-settings';
import { databaseRoleName } from './access-role';
import { bindingProps, GOVERNANCE_PROPS, GovernanceProps, Governed } from './governed';
import { PrivilegeGrant } from './privilege-grant';

export interface GovernedDatabaseProps extends SingleConfig<DatabaseConfig>, GovernanceProps {}

const newDatabase = mainResource(
  (): typeof Database => require('@cdktf/provider-snowflake/lib/database').Database,
  Object.keys(GOVERNANCE_PROPS),
);

/** A protected database, with its owner and its access. A setting that the props leave out is never changed. */
export class GovernedDatabase extends Governed {
  /** The `snowflake_database`, at the address that a raw one with this construct's ID has. */
  public readonly resource: Database;

  constructor(scope: Construct, id: string, props: GovernedDatabaseProps) {
    super(scope, id, props);
    const name = text(this, 'name', props.name);
    this.resource = newDatabase(this, {
      ...bindingProps(props),
      lifecycle: mergeLifecycle(this, props.lifecycle ?? undefined, {}),
    });
    const on = { database: this.resource };
    this.govern(props, {
      on,
      database: { input: name, reference: this.name },
      settings: DATABASE_SETTINGS,
      isManagedAccess: false,
      roleName: databaseRoleName,
    });
    if (!this.roles.create) return;
    const { provider, handOver: forget } = props;
    const grant = { roles: [this.roles.create], privileges: ['CREATE SCHEMA'], on, provider, forget };
    this.grants.push(new PrivilegeGrant(this, 'create-schemas', grant));
  }

  /** The database's name. A reference to it waits only for the database; `dependsOn` also waits for its grants. */
  public get name(): string {
    return this.resource.name;
  }

  /** The name in double quotes. */
  public get fullyQualifiedName(): string {
    return this.resource.fullyQualifiedName;
  }
}
