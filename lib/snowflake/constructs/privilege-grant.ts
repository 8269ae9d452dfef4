import { Construct } from 'constructs';
import { flag, KeysOf, listOf } from '../../core/props';
import { grantTarget, GrantTarget } from './grant-target';
import { NameOrResource, objectName } from './object-name';
import { PRIVILEGE_PROPS, PrivilegeConstruct, PrivilegeProps } from './privilege-construct';
import { privilegeSet } from './privilege-set';
import { Role } from './role-name';

export interface PrivilegeGrantProps extends Omit<PrivilegeProps, 'roles'> {
  /**
   * The roles that receive the privileges.
   * @default - none; then name a share
   */
  readonly roles?: readonly Role[];
  /**
   * The shares that receive the privileges. Each also gets USAGE on the database and the schema, which must come first.
   * @default - none
   */
  readonly shares?: readonly NameOrResource[];
  /**
   * The privileges, in any letter case. ALL and OWNERSHIP are refused, and so is a known privilege that the target's
   * type does not take. A privilege that this library does not know is accepted.
   */
  readonly privileges: readonly string[];
  /** What the privileges are granted on. */
  readonly on: GrantTarget;
  /**
   * @deprecated It has no effect: a grant may lie inside an on-all grant without it.
   * @default false
   */
  readonly allowInsideOnAll?: boolean;
  /**
   * For future objects in a database: copies the grant into each schema where the stack has a future grant on that
   * type, because Snowflake ignores the database-level grant there. On any future grant, false also allows it to
   * cancel, or be cancelled by, a future grant that is raw or in another stack.
   * @default true
   */
  readonly repeatInSchemas?: boolean;
}

const PROPS: KeysOf<PrivilegeGrantProps> = {
  shares: true,
  privileges: true,
  on: true,
  allowInsideOnAll: true,
  repeatInSchemas: true,
  ...PRIVILEGE_PROPS,
};

/** Grants exactly the listed privileges on any target. Roles get no USAGE on the target's database or schema. */
export class PrivilegeGrant extends PrivilegeConstruct {
  constructor(scope: Construct, id: string, props: PrivilegeGrantProps) {
    super(scope, id, props, PROPS, Boolean(props?.shares?.length));
    const [on, privileges] = [grantTarget(this, props.on), privilegeSet(this, 'privileges', props.privileges)];
    this.grant(on, privileges, { repeatInSchemas: flag(this, 'repeatInSchemas', props.repeatInSchemas, true) });
    listOf(this, 'shares', props.shares).forEach((given, index) => {
      const share = objectName(this, `shares[${index}]`, given, 'SHARE');
      this.book.shares.add({ requester: this.requester, share, ...on, privileges }, this.withGrantOption);
    });
  }
}
