import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { refuse } from '../../core/errors';
import { GRANT_PROPS, GrantProps, LedgerConstruct, LedgerKind } from '../../core/ledger/ledger-construct';
import { checkProps, flag, isPlainObject, KeysOf } from '../../core/props';
import { meetsProviderBug } from '../../core/provider-version';
import { isInDatabase } from '../facts/grant-problems';
import { OWNERSHIP_GRANT } from '../facts/grant-reader';
import { isAdminRole } from '../facts/ownership';
import { bugsOfTarget } from '../facts/provider-bugs';
import { GrantLedger } from './grant-ledger';
import { grantTarget, GrantTarget, namedTarget, OnAccount, NamedTarget } from './grant-target';
import { OwnershipBook } from './ownership-book';
import { OwnershipEntry } from './ownership-entry';
import { isDatabaseRole, requireOwnDatabase, Role, roleName, roleType } from './role-name';

/** An account role or a database role, as the thing that is owned. */
export interface OnRole {
  readonly role: Role;
}

export interface OwnershipProps extends GrantProps {
  /** The role that becomes the owner. */
  readonly owner: Role;
  /** What to own: one object, all existing or future objects of a type, as in `PrivilegeGrant`; or a role. */
  readonly on: Exclude<GrantTarget, OnAccount> | OnRole;
  /**
   * Set this if the role that runs Terraform already has the `owner` role. Otherwise it is granted `owner` before the
   * transfer, so that it keeps control.
   * @default false
   */
  readonly deployerKeepsControl?: boolean;
  /**
   * For future objects in a database: copies the ownership into each schema where Snowflake would ignore it, unless
   * that schema has a future owner of its own.
   * @default true
   */
  readonly repeatInSchemas?: boolean;
}

const PROPS: KeysOf<OwnershipProps> = {
  owner: true,
  on: true,
  deployerKeepsControl: true,
  repeatInSchemas: true,
  ...GRANT_PROPS,
};

const KIND: LedgerKind<GrantLedger> = {
  providerName: 'snowflake',
  rawTypes: [OWNERSHIP_GRANT],
  ledgerOf: (scope) => GrantLedger.of(scope),
};

/**
 * Makes a role the owner of objects. Their other grants are kept, and the role that runs Terraform keeps control.
 * Unless it is on future objects, apply `forget: true` before you remove this construct. The owner then stays.
 */
export class Ownership extends LedgerConstruct<GrantLedger> {
  private readonly entry: OwnershipEntry;

  constructor(scope: Construct, id: string, props: OwnershipProps) {
    super(scope, id, props, PROPS, KIND);
    const owner = roleName(this, 'owner', props.owner);
    const { target, name } = this.targetOf(props.on);
    const deployerKeepsControl = flag(this, 'deployerKeepsControl', props.deployerKeepsControl, false);
    if (isDatabaseRole(owner) && target.kind === 'object' && target.path.length === 1) {
      refuse(this, 'owner', owner.path.join('.'), `a database role cannot own a ${target.type}; use an account role`);
    }
    requireOwnDatabase(this, 'owner', owner, isInDatabase(target) ? target.path[0] : undefined);
    if (isAdminRole(owner.path) && !deployerKeepsControl) {
      const fix =
        'the role that applies must hold the owner, and is never given an administrator role as a side effect; ' +
        'set deployerKeepsControl: true if it holds that role, or choose another owner';
      refuse(this, 'owner', owner.path[0], fix);
    }
    for (const bug of bugsOfTarget(target)) meetsProviderBug(this, bug);
    this.entry = OwnershipBook.of(this.ledger.bookFor(props.provider)).add({
      requester: this.requester,
      owner,
      target,
      name,
      deployerKeepsControl,
      repeatInSchemas: flag(this, 'repeatInSchemas', props.repeatInSchemas, true),
      isGuarded: this.isGuarded,
    });
  }

  /** Whether Terraform refuses a plan in which the construct was removed without `forget`. */
  protected get isGuarded(): boolean {
    return true;
  }

  // Leaves out the schema-level copies, so that a schema can wait for its database's future ownership.
  protected override get lastResources(): readonly TerraformResource[] {
    return this.entry.isHeld ? [this.entry] : [];
  }

  private targetOf(on: OwnershipProps['on']): NamedTarget {
    const given: Record<string, unknown> = isPlainObject(on) ? on : {};
    if (given.account !== undefined)
      refuse(this, 'on.account', given.account, 'nobody owns the account; name an object');
    if (/^(DATABASE )?ROLE$/i.test(String(given.type))) refuse(this, 'on.type', given.type, 'name a role as { role }');
    if (given.role === undefined) return grantTarget(this, on as GrantTarget);
    checkProps(this, 'on', on, { role: true });
    const role = roleName(this, 'on.role', given.role);
    return namedTarget('object', roleType(role), role);
  }
}
