import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { adopt, AdoptionProps, ProtectionProps } from '../../core/adoption';
import { refuse, refuseProblems } from '../../core/errors';
import { leaveUndeclared, withoutOwn, withoutUnset } from '../../core/main-resource';
import { checkProps, flag, KeysOf, listOf } from '../../core/props';
import { CommonProps, SafeConstruct } from '../../core/safe-construct';
import { ACCESS_LEVELS } from '../../model/access-levels';
import { levelPrivileges, principalProblems } from '../facts/privileges';
import { DATABRICKS_TYPES } from '../facts/types';
import { CatalogGrant, catalogGrantees } from './catalog-grant';
import { DatabricksPrincipal } from './grantee';
import { OwnerTransfers } from './owner-transfer';
import { securableOf } from './securable';

/** Who may do what with everything in a catalog or a schema, now and later. Each level includes those before it. */
export interface DataAccessLevels {
  /**
   * The principals that can query tables, read volumes and call functions.
   * @default - nobody
   */
  readonly read?: readonly DatabricksPrincipal[];
  /**
   * The principals that can also change rows and files, and refresh materialized views.
   * @default - nobody
   */
  readonly write?: readonly DatabricksPrincipal[];
  /**
   * The principals that can also create tables, volumes, functions and models, and in a catalog, schemas.
   * @default - nobody
   */
  readonly create?: readonly DatabricksPrincipal[];
}

export interface GovernanceProps extends AdoptionProps, ProtectionProps {
  /**
   * Who may read, write and create.
   * @default - only the owner
   */
  readonly access?: DataAccessLevels;
  /**
   * Set this if whoever runs Terraform is a metastore admin or a member of `owner`, so that the owner can be set at
   * creation. Otherwise a second apply sets the owner, after granting MANAGE to whoever runs Terraform.
   * @default false
   */
  readonly deployerKeepsControl?: boolean;
  /**
   * Addresses of raw grant resources that `access` replaces. They leave the state without a revoke.
   * @default - none
   */
  readonly takeOver?: readonly string[];
  /**
   * Imports the grants of `access`, so that the plan shows each privilege that a principal has now and would lose. It
   * fails where a principal has nothing yet.
   * @default false
   */
  readonly importExisting?: boolean;
}

export const GOVERNANCE_PROPS: KeysOf<GovernanceProps> = {
  access: true,
  deployerKeepsControl: true,
  takeOver: true,
  importExisting: true,
  deletionProtection: true,
  movedFrom: true,
  importId: true,
  handOver: true,
};
const LEVELS: KeysOf<DataAccessLevels> = { read: true, write: true, create: true };

type Props = GovernanceProps &
  CommonProps & { readonly id?: string; readonly owner?: string; readonly addUse?: boolean };

/** The props that go to the binding. `OwnerTransfers` sets the owner separately, at synth. */
export const bindingProps = <Config extends Props>(props: Config): Config =>
  withoutOwn(props, { ...GOVERNANCE_PROPS, owner: true });

/** What a governed catalog and a governed schema share. */
export abstract class Governed extends SafeConstruct {
  public abstract readonly resource: TerraformResource;
  private grants: readonly CatalogGrant[] = [];

  protected constructor(scope: Construct, id: string, props: Props) {
    super(scope, id, props, 'databricks');
    if (props.id) refuse(this, 'id', props.id, 'the full name is the ID; pass importId to import an existing object');
    refuseProblems(this, principalProblems('owner', props.owner));
  }

  protected get lastResources(): readonly TerraformResource[] {
    return [...new Set([this.resource, ...this.grants.flatMap((grant) => grant.resources)])];
  }

  /** Call it once `resource` exists. Each of `settings` that the caller does not declare keeps its value. */
  protected govern(props: Props, settings: readonly string[]): void {
    const { resource } = this;
    const { securable } = securableOf(this, resource);
    const { movedFrom, importId, handOver, provider, takeOver, addUse } = props;
    const importExisting = flag(this, 'importExisting', props.importExisting, false);
    const access = props.access ?? {};
    checkProps(this, 'access', access, LEVELS);
    const levels = ACCESS_LEVELS.filter((level) => catalogGrantees(this, `access.${level}`, access[level]).length > 0);
    if (levels.length === 0 && listOf(this, 'takeOver', takeOver).length > 0) {
      refuse(this, 'takeOver', takeOver, 'nothing would replace those grants; list their principals in access');
    }
    this.grants = levels.map((level) => {
      const privileges = levelPrivileges(securable.attribute, level);
      const grant = {
        to: access[level]!,
        privileges,
        on: resource,
        provider,
        takeOver,
        addUse,
        importExisting,
        forget: handOver,
      };
      return new CatalogGrant(this, level, grant);
    });

    const deployerKeepsControl = flag(this, 'deployerKeepsControl', props.deployerKeepsControl, false);
    OwnerTransfers.of(this).transfers.push({
      resource,
      securable,
      owner: props.owner || undefined,
      deployerKeepsControl,
    });
    leaveUndeclared(resource, { kept: settings });
    const deletionProtection = flag(this, 'deletionProtection', props.deletionProtection, true);
    adopt(this, resource, withoutUnset({ movedFrom, importId, handOver, deletionProtection }), DATABRICKS_TYPES);
  }
}
