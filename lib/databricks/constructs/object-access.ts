import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { fail, refuse, refuseProblems } from '../../core/errors';
import { GRANT_PROPS, GrantProps, LedgerConstruct, LedgerKind } from '../../core/ledger/ledger-construct';
import { checkProps, isPlainObject, KeysOf, listOf } from '../../core/props';
import { dependency } from '../../core/references';
import { readProps } from '../../inputs/props';
import { aclProblems, OWNER } from '../facts/acl';
import { ACL_ATTRIBUTES, AccessList } from './access-list';
import { AclLedger } from './acl-ledger';
import { AclTarget, targetOf, WorkspaceObject } from './acl-object';
import {
  ByGroup,
  ByServicePrincipal,
  ByUser,
  DatabricksPrincipal,
  Grantee,
  granteeOf,
  PRINCIPAL_PROPS,
  PrincipalResource,
} from './grantee';
import { inputOf } from './names';
import { PipelinePermissions } from './pipeline-acl';
import { aclSpelling } from './stored-user-name';

/** A permission level. Each kind of object accepts only some of these. */
export type AccessLevel =
  | 'CAN_ATTACH_TO'
  | 'CAN_EDIT'
  | 'CAN_MANAGE'
  | 'CAN_MANAGE_RUN'
  | 'CAN_MONITOR'
  | 'CAN_READ'
  | 'CAN_RESTART'
  | 'CAN_RUN'
  | 'CAN_USE'
  | 'CAN_VIEW';

/** One principal, with its permission level. */
export type AccessEntry = (ByGroup | ByUser | ByServicePrincipal | { readonly principal: DatabricksPrincipal }) & {
  readonly level: AccessLevel;
};

export interface ObjectAccessProps extends Omit<GrantProps, 'importExisting'> {
  /** The object whose permissions are set. */
  readonly on: WorkspaceObject;
  /**
   * The owner of a job, a warehouse or a pipeline. At least one construct for such an object must name its owner.
   * @default - another construct names it, or the object has none
   */
  readonly owner?: ByUser | ByServicePrincipal | PrincipalResource;
  /**
   * Who else has access. Together, the constructs for an object declare its whole direct ACL.
   * @default - none
   */
  readonly access?: readonly AccessEntry[];
}

const { importExisting: _, ...SHARED_PROPS } = GRANT_PROPS;
const PROPS: KeysOf<ObjectAccessProps> = { on: true, owner: true, access: true, ...SHARED_PROPS };
const ENTRY_PROPS = { ...PRINCIPAL_PROPS, principal: true, level: true };
const KIND: LedgerKind<AclLedger> = {
  providerName: 'databricks',
  rawTypes: ['databricks_permissions'],
  ledgerOf: AclLedger.of,
};

interface Wish extends Grantee {
  readonly place: string;
  readonly level: string;
}

function wishesOf(scope: Construct, { object }: AclTarget, { owner, access }: ObjectAccessProps): Wish[] {
  if (owner && !object.hasOwner) refuse(scope, 'owner', owner, `a ${object.noun} has none; leave it out`);
  const wishes = owner ? [{ ...granteeOf(scope, 'owner', owner), place: 'owner', level: OWNER }] : [];
  listOf(scope, 'access', access).forEach((entry, at) => {
    const place = `access[${at}]`;
    if (!isPlainObject(entry))
      refuse(scope, place, entry, 'pass { group, level }, or { principal, level } for a resource');
    checkProps(scope, place, entry, ENTRY_PROPS);
    const { level, principal, ...named } = entry as { level: string; principal?: unknown };
    if (!object.levels.includes(level))
      refuse(scope, `${place}.level`, level, `use one of ${object.levels.join(', ')}`);
    if (principal && Object.values(named).some(Boolean)) refuse(scope, place, entry, 'name the principal in one way');
    wishes.push({ ...granteeOf(scope, place, principal ?? named), place, level });
  });
  if (wishes.length === 0) refuse(scope, 'access', access, 'list at least one entry, or name the owner');
  return wishes;
}

/** Checks each entry alone, because `AccessList` merges the entries of one principal and checks the owner itself. */
function check(scope: Construct, { attribute, value, source }: AclTarget, wishes: readonly Wish[]): void {
  const name = (attribute === 'directory_path' && source && inputOf(source, 'path')) || value;
  for (const { kind, name: principal, level, place } of wishes) {
    const access_control = [{ [ACL_ATTRIBUTES[kind]]: principal, permission_level: level }];
    const problems = aclProblems(readProps({ [attribute]: name, access_control }))
      .filter((problem) => problem.kind !== 'no-owner' && problem.kind !== 'upper-case-principal')
      .map((problem) => ({ ...problem, attribute: problem.entry === undefined ? 'on' : place }));
    refuseProblems(scope, problems);
  }
}

/**
 * Permissions on a job, a cluster, a warehouse, a pipeline, a directory or tokens. Several constructs may name the same
 * object, and their entries are merged.
 */
export class ObjectAccess extends LedgerConstruct<AclLedger> {
  private readonly ofPipeline?: PipelinePermissions;

  constructor(scope: Construct, id: string, props: ObjectAccessProps) {
    super(scope, id, props, PROPS, KIND);
    const target = targetOf(this, props.on);
    const wishes = wishesOf(this, target, props);
    check(this, target, wishes);
    this.ofPipeline = PipelinePermissions.of(target.source);
    const { list, lookups } = this.ofPipeline ? this.joinPipeline(this.ofPipeline) : this.enterLedger(target);
    if (this.requester.forget) return;
    for (const { kind, name, level } of wishes) {
      list.requests.push({
        scope: this,
        kind,
        name,
        level,
        spelling: aclSpelling(lookups, kind, name, props),
      });
    }
  }

  /** The object's `databricks_permissions`, which the other constructs for that object share. */
  public override get resources(): readonly TerraformResource[] {
    return this.ofPipeline ? [this.ofPipeline] : super.resources;
  }

  private enterLedger(target: AclTarget): { list: AccessList; lookups: Construct } {
    const entry = this.ledger.entryFor(target, this.requester.provider);
    entry.add(this.requester);
    return { list: entry.list, lookups: this.ledger.lookupsOf(entry) };
  }

  private joinPipeline(permissions: PipelinePermissions): { list: AccessList; lookups: Construct } {
    const pipeline = permissions.node.scope as Construct;
    if (permissions.cdktfStack !== this.ledger.cdktfStack) {
      fail(
        this,
        'conflict',
        `${pipeline.node.path} holds this pipeline's ACL in another stack; declare the access there`,
      );
    }
    if (this.requester.forget)
      refuse(this, 'forget', true, `${pipeline.node.path} holds this ACL; pass handOver there`);
    const awaited = this.requester.dependsOn.filter((target) => target !== (pipeline as object));
    permissions.dependsOn = [...(permissions.dependsOn ?? []), ...awaited.map(dependency)];
    permissions.list.mayOverlap = true;
    return { list: permissions.list, lookups: pipeline };
  }
}
