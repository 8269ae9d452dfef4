import { Construct } from 'constructs';
import { refuse } from '../../core/errors';
import { GRANT_PROPS, GrantProps } from '../../core/ledger/ledger-construct';
import { flag, KeysOf } from '../../core/props';
import { isInDatabase } from '../facts/grant-problems';
import { GrantConstruct } from './grant-construct';
import type { NamedTarget } from './grant-target';
import { ObjectName } from './object-name';
import { PrivilegeOptions, PrivilegeSet } from './privilege-set';
import { requireOwnDatabase, Role, roleNames } from './role-name';

export interface PrivilegeProps extends GrantProps {
  /** The roles that receive the privileges. */
  readonly roles: readonly Role[];
  /**
   * Lets the roles grant the same privileges to others.
   * @default false
   */
  readonly withGrantOption?: boolean;
}

export const PRIVILEGE_PROPS: KeysOf<PrivilegeProps> = { roles: true, withGrantOption: true, ...GRANT_PROPS };

/** A construct that grants privileges to a list of roles. */
export abstract class PrivilegeConstruct extends GrantConstruct {
  private readonly grantees: readonly ObjectName[];
  protected readonly withGrantOption: boolean;

  protected constructor(
    scope: Construct,
    id: string,
    props: Partial<PrivilegeProps>,
    allowed: object,
    hasOtherGrantees = false,
  ) {
    super(scope, id, props, allowed);
    this.grantees = roleNames(this, 'roles', props.roles);
    if (this.grantees.length === 0 && !hasOtherGrantees)
      refuse(this, 'roles', props.roles, 'name at least one role, or remove the construct');
    this.withGrantOption = flag(this, 'withGrantOption', props.withGrantOption, false);
  }

  protected grant({ target, name }: NamedTarget, privileges: PrivilegeSet, options?: PrivilegeOptions): void {
    const { requester, withGrantOption } = this;
    const database = isInDatabase(target) ? target.path[0] : undefined;
    this.grantees.forEach((grantee, index) => {
      requireOwnDatabase(this, `roles[${index}]`, grantee, database);
      this.book.privileges.add({ requester, grantee, target, name, privileges, withGrantOption, ...options });
    });
  }
}
