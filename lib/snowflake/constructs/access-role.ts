// An access role is a database role that holds one level of access to one database or schema, and nothing else.
import type { DatabaseRoleConfig } from '@cdktf/provider-snowflake/lib/database-role';
import { TerraformProvider } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { Attributes } from '../../core/lean-resource';
import { digest, legible } from '../../model/address-part';
import { AccessLevel } from '../facts/access-levels';
import { DataAccess } from './data-access';
import type { NamedTarget } from './grant-target';
import { PrivilegeOptions, PrivilegeSet } from './privilege-set';

const ACCESS_ROLE = 'snowflake_database_role';

export const databaseRoleName = (level: AccessLevel): string => `DATABASE_${level.toUpperCase()}`;

/** The fixed start and end keep the names of different schemas, and of their database, apart. */
export const schemaRoleName = (schema: string, level: AccessLevel): string => `SCHEMA_${schema}_${level.toUpperCase()}`;

/** A schema's name as part of a role's. Before 2.19.0 the provider splits a database role's name at every dot. */
export const asRolePart = (schema: string): string =>
  schema.includes('.') || schema.length > 240 ? `${legible(schema)}-${digest(schema)}` : schema;

interface AccessRoleConfig {
  /** The database as its own resource was given it. */
  readonly databaseInput: string;
  readonly attributes: Attributes<DatabaseRoleConfig>;
  readonly provider?: TerraformProvider;
}

/** An access role's resource. It has the fields that the grant constructs read from a binding's resource. */
export class AccessRole extends Companion {
  public readonly databaseInput: string;
  public readonly nameInput: string;

  constructor(scope: Construct, level: AccessLevel, { databaseInput, attributes, provider }: AccessRoleConfig) {
    super(scope, `${level}_role`, { type: ACCESS_ROLE, providerName: 'snowflake', attributes, provider });
    this.databaseInput = databaseInput;
    this.nameInput = attributes.name;
  }

  public get name(): string {
    return this.getStringAttribute('name');
  }

  public get fullyQualifiedName(): string {
    return this.getStringAttribute('fully_qualified_name');
  }
}

/** The privileges of an access role. Snowflake itself gives a database role USAGE on its database. */
export class AccessRoleGrants extends DataAccess {
  protected override grant(target: NamedTarget, privileges: PrivilegeSet, options?: PrivilegeOptions): void {
    if (!options?.implied) super.grant(target, privileges, options);
  }
}
