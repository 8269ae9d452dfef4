import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { adopt, AdoptionProps, ProtectionProps } from '../../core/adoption';
import { fail, refuse } from '../../core/errors';
import { literal } from '../../core/literal';
import { leaveUndeclared, withoutOwn, withoutUnset } from '../../core/main-resource';
import { checkProps, flag, KeysOf, listOf, text } from '../../core/props';
import { CommonProps, SafeConstruct } from '../../core/safe-construct';
import { StackBlocks } from '../../core/stack-blocks';
import { ACCESS_LEVELS } from '../../model/access-levels';
import { AccessLevel, ObjectTypeAccess } from '../facts/access-levels';
import { quote } from '../facts/identifiers';
import { SNOWFLAKE_TYPES } from '../facts/types';
import { AccessRole, AccessRoleGrants } from './access-role';
import { importPath } from './grant-entry';
import { GrantLedger } from './grant-ledger';
import { NewerSettings } from './newer-settings';
import { NameOrResource, nameOfResource, objectName, shownPath } from './object-name';
import { Ownership } from './ownership';
import { Container, OwnershipBook } from './ownership-book';
import { PrivilegeEntry } from './privilege-entry';
import { RoleGrant } from './role-grant';
import { isDatabaseRole, Role, roleNames } from './role-name';

/**
 * Who may use the objects in a database or a schema, both existing and future. Each level includes those before it.
 * Each level that is set gets an access role, a database role with its privileges, even if its list is empty.
 */
export interface DataAccessLevels {
  /**
   * The account roles that select from tables and views.
   * @default - the level has no access role
   */
  readonly read?: readonly NameOrResource[];
  /**
   * The account roles that can also change rows.
   * @default - the level has no access role
   */
  readonly write?: readonly NameOrResource[];
  /**
   * The account roles that can also create tables and views, and in a database, schemas.
   * @default - the level has no access role
   */
  readonly create?: readonly NameOrResource[];
}

export interface GovernanceProps extends AdoptionProps, ProtectionProps {
  /**
   * Who may read, write and create. Each level gets a database role, its access role, granted to the listed roles.
   * @default - only the owner
   */
  readonly access?: DataAccessLevels;
  /**
   * The bare names of the access roles.
   * @default - such as DATABASE_READ, or for the schema SALES, SCHEMA_SALES_READ
   */
  readonly accessRoleNames?: Partial<Record<AccessLevel, string>>;
  /**
   * The levels whose access roles exist already and are to be imported, as after `handOver` in another stack.
   * @default - every access role is created
   */
  readonly importAccessRoles?: readonly AccessLevel[];
  /**
   * The types that `access` covers, as in `DataAccess`.
   * @default DEFAULT_OBJECT_TYPES - tables and views of every kind
   */
  readonly objectTypes?: readonly (string | ObjectTypeAccess)[];
  /**
   * The role that owns the database or schema itself. If the prop is removed, the owner stays.
   * @default - the owner is left as it is; a new one belongs to the role that applies
   */
  readonly owner?: Role;
  /**
   * Set this if the role that runs Terraform already has the `owner` role. Otherwise it is granted `owner` before the
   * transfer, so that it keeps control.
   * @default false
   */
  readonly deployerKeepsControl?: boolean;
  /**
   * Addresses of raw `snowflake_grant_ownership` resources that `owner` replaces. They leave the state without a
   * transfer.
   * @default - none
   */
  readonly takeOver?: readonly string[];
}

export const GOVERNANCE_PROPS: KeysOf<GovernanceProps> = {
  access: true,
  accessRoleNames: true,
  importAccessRoles: true,
  objectTypes: true,
  owner: true,
  deployerKeepsControl: true,
  takeOver: true,
  deletionProtection: true,
  movedFrom: true,
  importId: true,
  handOver: true,
};
const LEVELS: KeysOf<DataAccessLevels> = { read: true, write: true, create: true };

type Props = GovernanceProps & CommonProps & { readonly id?: string };

/** The props that go to the binding. */
export const bindingProps = <Config extends object>(props: Config): Config => withoutOwn(props, GOVERNANCE_PROPS);

/** What differs between a database and a schema. */
export interface GovernedScope extends Pick<Container, 'isManagedAccess' | 'formerPath'> {
  /** How the grant constructs name it. */
  readonly on: { readonly database: NameOrResource; readonly schema?: NameOrResource };
  /** Its database, as the binding was given it and as a reference to the resource. */
  readonly database: { readonly input: string; readonly reference: string };
  readonly settings: readonly string[];
  roleName(level: AccessLevel): string;
}

/** Needs no check against removal: the construct is still there when `owner` goes, and emits a `removed` block. */
class ContainerOwnership extends Ownership {
  protected override get isGuarded(): boolean {
    return false;
  }
}

/** What a governed database and a governed schema share. */
export abstract class Governed extends SafeConstruct {
  public abstract readonly resource: TerraformResource;
  protected readonly roles: Partial<Record<AccessLevel, AccessRole>> = {};
  protected readonly grants: { readonly resources: readonly TerraformResource[] }[] = [];

  protected constructor(scope: Construct, id: string, props: Props) {
    super(scope, id, props, 'snowflake');
    if (props.id) refuse(this, 'id', props.id, 'the name is the ID; pass importId to import an existing object');
  }

  /** The access role of each level in `access`. Pass one to a grant construct wherever it takes a role. */
  public get accessRoles(): Readonly<Partial<Record<AccessLevel, TerraformResource & { readonly name: string }>>> {
    return this.roles;
  }

  // Leaves out the schema-level copies of future grants: each waits for its schema, which may wait for this construct.
  protected get lastResources(): readonly TerraformResource[] {
    const depth = nameOfResource(this.resource).path.length;
    const isOwn = (one: TerraformResource): boolean =>
      !(one instanceof PrivilegeEntry) || one.target.path.length === depth;
    return [this.resource, ...this.grants.flatMap(({ resources }) => resources).filter(isOwn)];
  }

  /** Call it once `resource` is there. */
  protected govern(given: Props, scope: GovernedScope): void {
    const props = withoutUnset(given);
    const { resource } = this;
    const { movedFrom, importId, handOver, provider, dependsOn, owner, deployerKeepsControl, takeOver } = props;
    const forget = flag(this, 'handOver', handOver, false);
    objectName(this, 'name', resource);
    const { isManagedAccess, formerPath } = scope;
    const book = GrantLedger.of(this).bookFor(provider);
    OwnershipBook.of(book).addContainer({ resource, isManagedAccess, formerPath, forget });
    if (owner !== undefined) {
      const transfer = { owner, on: scope.on, provider, dependsOn, deployerKeepsControl, takeOver, forget };
      this.grants.push(new ContainerOwnership(this, 'owner', transfer));
    } else if (listOf(this, 'takeOver', takeOver).length > 0) {
      refuse(this, 'takeOver', takeOver, 'nothing would replace those resources; set owner too');
    }
    for (const level of this.levelsOf(props)) this.addLevel(level, props, scope);
    if (!forget) {
      leaveUndeclared(resource, { kept: scope.settings });
      new NewerSettings(this, resource);
      this.node.addValidation({ validate: () => this.checkRoleNames() });
    }
    const deletionProtection = flag(this, 'deletionProtection', props.deletionProtection, true);
    adopt(this, resource, { movedFrom, importId, handOver, deletionProtection }, SNOWFLAKE_TYPES);
  }

  private levelsOf({ access = {}, accessRoleNames = {}, importAccessRoles, handOver }: Props): AccessLevel[] {
    checkProps(this, 'access', access, LEVELS);
    checkProps(this, 'accessRoleNames', accessRoleNames, LEVELS);
    const levels = ACCESS_LEVELS.filter((level) => access[level] !== undefined && access[level] !== null);
    listOf(this, 'importAccessRoles', importAccessRoles).forEach((level, index) => {
      const prop = `importAccessRoles[${index}]`;
      if (!levels.includes(level)) refuse(this, prop, level, 'name a level that access has');
      if (handOver)
        refuse(this, prop, level, 'it cannot be combined with handOver; first apply the import, then remove it');
    });
    return levels;
  }

  private addLevel(level: AccessLevel, props: Props, { on, database, roleName }: GovernedScope): void {
    const { provider, objectTypes, handOver: forget } = props;
    const members = props.access![level]!;
    roleNames(this, `access.${level}`, members).forEach((member, index) => {
      if (!isDatabaseRole(member)) return;
      const fix = 'name an account role, as the provider cannot read a database role that holds another before 2.20.0';
      refuse(this, `access.${level}[${index}]`, member.path.join('.'), fix);
    });
    const [prop, chosen] = [`accessRoleNames.${level}`, props.accessRoleNames?.[level] ?? undefined];
    const name =
      chosen === undefined ? roleName(level) : literal(objectName(this, prop, text(this, prop, chosen)).texts[0]);
    const attributes = { database: database.reference, name };
    const role = new AccessRole(this, level, { databaseInput: database.input, attributes, provider });
    this.roles[level] = role;
    if (props.importAccessRoles?.includes(level)) {
      StackBlocks.of(this).importInto(role, () => literal(quote(importPath(nameOfResource(role)))));
    }
    const schemas = on.schema === undefined ? undefined : [on.schema];
    const access = { roles: [role], database: on.database, schemas, level, objectTypes, provider, forget };
    this.grants.push(new AccessRoleGrants(this, level, access));
    if (members.length > 0) {
      this.grants.push(new RoleGrant(this, `${level}-members`, { role, toRoles: members, provider, forget }));
    }
  }

  private checkRoleNames(): string[] {
    const ledger = GrantLedger.of(this);
    for (const [level, role] of Object.entries(this.roles)) {
      const { path } = nameOfResource(role);
      const rival = ledger.managedObjects
        .find('DATABASE ROLE', path)
        .find((other) => other !== role && ledger.bookFor(other.provider) === ledger.bookFor(role.provider));
      if (!rival) continue;
      const fix = `set accessRoleNames.${level} to another name`;
      fail(this, 'conflict', `its access role ${shownPath(path)} has the name of ${rival.node.path}; ${fix}`);
    }
    return [];
  }
}
