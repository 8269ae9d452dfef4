import { Construct } from 'constructs';
import { refuse } from '../../core/errors';
import { GRANT_PROPS, GrantProps } from '../../core/ledger/ledger-construct';
import { KeysOf, listOf } from '../../core/props';
import { GrantConstruct } from './grant-construct';
import { NameOrResource, objectName } from './object-name';
import { isDatabaseRole, requireOwnDatabase, Role, roleName, roleNames } from './role-name';

export interface RoleGrantProps extends GrantProps {
  /** The account role or database role to grant. */
  readonly role: Role;
  /**
   * The roles that inherit those privileges.
   * @default - none
   */
  readonly toRoles?: readonly Role[];
  /**
   * The users who may use the role.
   * @default - none
   */
  readonly toUsers?: readonly NameOrResource[];
  /**
   * The shares that get a database role. Each also gets USAGE on the database, which must come first.
   * @default - none
   */
  readonly toShares?: readonly NameOrResource[];
}

const PROPS: KeysOf<RoleGrantProps> = { role: true, toRoles: true, toUsers: true, toShares: true, ...GRANT_PROPS };

/** Grants one role to roles, users and shares. Each membership is one resource, so a hierarchy can span stacks. */
export class RoleGrant extends GrantConstruct {
  constructor(scope: Construct, id: string, props: RoleGrantProps) {
    super(scope, id, props, PROPS);
    const { requester } = this;
    const role = roleName(this, 'role', props.role);
    // https://github.com/snowflakedb/terraform-provider-snowflake/issues/3001
    if (role.path.join('.') === 'PUBLIC') {
      refuse(this, 'role', 'PUBLIC', 'everyone holds it already, and the provider fails on it; remove this grant');
    }
    const [members, users] = [roleNames(this, 'toRoles', props.toRoles), listOf(this, 'toUsers', props.toUsers)];
    const shares = listOf(this, 'toShares', props.toShares);
    if (members.length + users.length + shares.length === 0)
      refuse(this, 'toRoles', props.toRoles, 'name a role there, or a user in toUsers');
    members.forEach((member, index) => {
      requireOwnDatabase(this, `toRoles[${index}]`, member, isDatabaseRole(role) ? role.path[0] : undefined);
      this.book.memberships.add({ requester, role, memberKind: 'role', member });
    });
    users.forEach((user, index) => {
      const prop = `toUsers[${index}]`;
      if (isDatabaseRole(role)) {
        refuse(this, prop, user, 'the provider grants a database role only to roles; go through an account role');
      }
      this.book.memberships.add({ requester, role, memberKind: 'user', member: objectName(this, prop, user, 'USER') });
    });
    shares.forEach((share, index) => {
      const prop = `toShares[${index}]`;
      if (!isDatabaseRole(role)) refuse(this, prop, share, 'a share takes no account role; give it a database role');
      const member = objectName(this, prop, share, 'SHARE');
      this.book.shares.addRole(requester, member, role);
      this.book.memberships.add({ requester, role, memberKind: 'share', member });
    });
  }
}
