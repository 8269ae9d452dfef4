import { Construct } from 'constructs';
import { refuse } from '../../core/errors';
import { KeysOf } from '../../core/props';
import { namedTarget } from './grant-target';
import { NameOrResource, objectName } from './object-name';
import { PRIVILEGE_PROPS, PrivilegeConstruct, PrivilegeProps } from './privilege-construct';
import { privilegeSet } from './privilege-set';
import { WAREHOUSE_PRIVILEGES } from '../facts/privileges';

/** APPLYBUDGET, MODIFY, MONITOR, OPERATE or USAGE, in any letter case; or a token. */
export type WarehousePrivilege = (typeof WAREHOUSE_PRIVILEGES)[number] | (string & {});

export interface WarehouseGrantProps extends PrivilegeProps {
  /** The warehouse that the privileges are granted on. */
  readonly warehouse: NameOrResource;
  /**
   * The privileges on the warehouse.
   * @default ['USAGE'] - the roles can run queries, but not suspend or resize the warehouse
   */
  readonly privileges?: readonly WarehousePrivilege[];
}

const PROPS: KeysOf<WarehouseGrantProps> = { warehouse: true, privileges: true, ...PRIVILEGE_PROPS };

/**
 * Privileges on one warehouse, as one `snowflake_grant_privileges_to_account_role` for each role. It leaves other
 * roles' grants alone, so several stacks can grant on the same warehouse.
 */
export class WarehouseGrant extends PrivilegeConstruct {
  constructor(scope: Construct, id: string, props: WarehouseGrantProps) {
    super(scope, id, props, PROPS);
    const privileges = privilegeSet(this, 'privileges', props.privileges ?? ['USAGE']);
    const unknown = privileges.known.find((name) => !(WAREHOUSE_PRIVILEGES as readonly string[]).includes(name));
    if (unknown) {
      const fix = `use ${WAREHOUSE_PRIVILEGES.join(', ')}, or a PrivilegeGrant for a newer one`;
      refuse(this, 'an item of privileges', unknown, fix);
    }
    const warehouse = objectName(this, 'warehouse', props.warehouse, 'WAREHOUSE');
    this.grant(namedTarget('object', 'WAREHOUSE', warehouse), privileges);
  }
}
