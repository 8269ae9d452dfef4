import type { MssqlDatabase } from '@cdktf/provider-azurerm/lib/mssql-database';
import type {
  MssqlFailoverGroup,
  MssqlFailoverGroupConfig,
  MssqlFailoverGroupReadWriteEndpointFailoverPolicy,
} from '@cdktf/provider-azurerm/lib/mssql-failover-group';
import { Fn, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { adopt, AdoptionProps, ProtectionProps } from '../../core/adoption';
import { fail, refuse, refuseProblems } from '../../core/errors';
import { mergeLifecycle } from '../../core/lifecycle';
import { leaveUndeclared, mainResource, SingleConfig, withoutUnset } from '../../core/main-resource';
import { checkProps, flag, isKnown, isPlainObject, listOf, text } from '../../core/props';
import { dependency } from '../../core/references';
import { SafeConstruct } from '../../core/safe-construct';
import { readProps } from '../../inputs/props';
import { addressPart } from '../../model/address-part';
import { FAILOVER_POLICY, groupProblems } from '../facts/group-problems';
import { DATABASE } from '../facts/resource-types';
import { AZURE_TYPES } from '../facts/types';
import { checkGroupAtSynth, regionsDiffer, waitForPartnerPools } from './check-failover-group';
import { checkBlock, checkImportId } from './check-props';
import { membershipOf } from './membership';
import { cooldownSecondsOf } from './replacement';
import { ResilientSqlDatabase } from './resilient-sql-database';
import { FIXED_PROPS, nameOf, secondaryOf, SecondaryProps } from './secondary';
import { extendedTimeouts } from './timeouts';

/** A `ResilientSqlServer`, the binding's server or its data source, or `{ id }`. */
export interface SqlServerReference {
  /** The server's Azure resource ID. */
  readonly id: string;
  /**
   * The server's region, which is used to check that the two servers are in different regions.
   * @default - only Azure can refuse a partner in the same region
   */
  readonly location?: string;
  /**
   * The server's host name. `readWriteHost` and `readOnlyHost` use its domain.
   * @default - the listeners are in Azure's public cloud
   */
  readonly fullyQualifiedDomainName?: string;
}

/** A database of a group, with props for its secondary. */
export interface FailoverMember {
  /** The primary database. */
  readonly database: ResilientSqlDatabase | MssqlDatabase;
  /**
   * Props for the secondary, such as `importId`, `movedFrom`, `deletionProtection` or a key in the partner's region.
   * @default - the secondary is like its primary
   */
  readonly secondary?: SecondaryProps;
}

type Replaced = 'serverId' | 'partnerServer' | 'databases' | 'readWriteEndpointFailoverPolicy';

export interface SqlFailoverGroupProps
  extends Omit<SingleConfig<MssqlFailoverGroupConfig>, Replaced>, AdoptionProps, ProtectionProps {
  /** The server that the databases are declared on. It stays the same after a failover. */
  readonly server: SqlServerReference;
  /** The server in another region that gets the secondaries. */
  readonly partner: SqlServerReference;
  /** The primary databases. Pass `{ database, secondary }` to set props on a database's secondary. */
  readonly databases: readonly (ResilientSqlDatabase | MssqlDatabase | FailoverMember)[];
  /**
   * Whether Microsoft may fail the group over, which can lose data.
   * @default - a new group fails over only when you tell it to
   */
  readonly readWriteEndpointFailoverPolicy?: MssqlFailoverGroupReadWriteEndpointFailoverPolicy;
  /**
   * Imports every secondary instead of creating it. Use it for an existing group whose secondaries Azure created.
   * @default false
   */
  readonly importSecondaries?: boolean;
}

const OWN_PROPS = ['server', 'partner', 'importSecondaries', 'deletionProtection', 'movedFrom', 'importId', 'handOver'];
const newGroup = mainResource(
  (): typeof MssqlFailoverGroup => require('@cdktf/provider-azurerm/lib/mssql-failover-group').MssqlFailoverGroup,
  OWN_PROPS,
);
const UNDECLARED = { kept: ['tags', FAILOVER_POLICY], defaults: { [FAILOVER_POLICY]: { mode: 'Manual' } } };

/** The region as the server's props give it, which unlike its attribute may be known at synth. */
function declaredRegion(server: SqlServerReference): string | undefined {
  const { resource = server } = server as { resource?: object };
  return (resource as { locationInput?: string }).locationInput ?? server.location;
}

/** A failover group whose secondaries are in the state, protected, and kept like their primaries. */
export class SqlFailoverGroup extends SafeConstruct {
  /** The group, at the address that a raw `MssqlFailoverGroup` with this construct's ID has. */
  public readonly resource: MssqlFailoverGroup;
  /** The secondaries, in the order of `databases`. */
  public readonly secondaries: readonly ResilientSqlDatabase[];
  private readonly server: SqlServerReference;
  private readonly membership: TerraformResource;

  constructor(scope: Construct, id: string, props: SqlFailoverGroupProps) {
    super(scope, id, props, 'azurerm');
    const {
      server,
      partner,
      databases,
      importSecondaries,
      deletionProtection,
      movedFrom,
      importId,
      handOver,
      ...config
    } = withoutUnset(props);
    const isProtected = flag(this, 'deletionProtection', deletionProtection, true);
    const importsSecondaries = flag(this, 'importSecondaries', importSecondaries, false);
    this.checkTypes(props);
    this.server = server;
    const members = listOf(this, 'databases', databases).map((member, at) => this.memberOf(member, `databases[${at}]`));
    const precondition = regionsDiffer(this, declaredRegion(server), declaredRegion(partner));

    const settings = {
      ...config,
      serverId: server.id,
      partnerServer: [{ id: partner.id }],
      databases: members.map(({ primary }) => primary.id),
      timeouts: extendedTimeouts(this, config.timeouts),
      lifecycle: mergeLifecycle(this, config.lifecycle, { precondition }),
    };
    this.resource = newGroup(this, settings as MssqlFailoverGroupConfig);
    leaveUndeclared(this.resource, UNDECLARED);
    const group = readProps(settings);
    refuseProblems(this, groupProblems(group));
    checkImportId(this, importId, 'failoverGroups', group);

    this.secondaries = members.map(({ database, primary, own }) => {
      const shared = {
        serverId: partner.id,
        provider: config.provider,
        dependsOn: config.dependsOn,
        lifecycle: { precondition },
        cooldownSeconds: cooldownSecondsOf(database),
        deletionProtection: isProtected,
        importId: importsSecondaries ? `${partner.id}/databases/${nameOf(primary)}` : undefined,
        handOver,
      };
      return secondaryOf(this, this.secondaryIdOf(database, primary), primary, shared, own);
    });
    this.resource.dependsOn = [...(this.resource.dependsOn ?? []), ...this.secondaries.map(dependency)];
    this.membership = membershipOf(this, this.resource, this.secondaries);

    const pairs = members.map((member, at) => ({ ...member, secondary: this.secondaries[at].resource }));
    waitForPartnerPools(this, pairs, partner.id);
    checkGroupAtSynth(this, this.resource, pairs);
    adopt(this, this.resource, { movedFrom, importId, handOver, deletionProtection: isProtected }, AZURE_TYPES);
  }

  /** The group's Azure resource ID. */
  public get id(): string {
    return this.resource.id;
  }

  /** The host name that always leads to the server that takes writes. */
  public get readWriteHost(): string {
    return `${this.resource.name}.${this.domain}`;
  }

  /** The host name that leads to the other server, for reading. */
  public get readOnlyHost(): string {
    return `${this.resource.name}.secondary.${this.domain}`;
  }

  protected get lastResources(): readonly TerraformResource[] {
    return [this.membership];
  }

  private get domain(): string {
    const host = this.server.fullyQualifiedDomainName;
    return host === undefined ? 'database.windows.net' : Fn.replace(host, '/^[^.]*[.]/', '');
  }

  private checkTypes(props: SqlFailoverGroupProps): void {
    for (const [theirs, ours] of [
      ['serverId', 'server'],
      ['partnerServer', 'partner'],
    ]) {
      if (theirs in props) fail(this, 'unknown-prop', `${theirs} is not a known prop; write ${ours}`);
      const server = props[ours as 'server' | 'partner'];
      if (typeof server?.id !== 'string') refuse(this, ours, server, 'pass a server, or { id } with its resource ID');
    }
    text(this, 'name', props.name);
    if (!props.databases) refuse(this, 'databases', props.databases, 'list the primaries, or pass [] for none');
    checkBlock(this, 'readWriteEndpointFailoverPolicy', props.readWriteEndpointFailoverPolicy ?? undefined);
  }

  private memberOf(
    given: unknown,
    where: string,
  ): { database: Construct; primary: MssqlDatabase; own: SecondaryProps } {
    const hasProps = isPlainObject(given) && 'database' in given;
    if (hasProps) checkProps(this, where, given, { database: true, secondary: true });
    const { database, secondary } = (hasProps ? given : { database: given }) as unknown as FailoverMember;
    const primary = database instanceof ResilientSqlDatabase ? database.resource : database;
    if (!TerraformResource.isTerraformResource(primary) || primary.terraformResourceType !== DATABASE) {
      refuse(this, where, given, 'pass a ResilientSqlDatabase or an MssqlDatabase, whose settings the secondary gets');
    }
    const own = secondary ?? {};
    if (!isPlainObject(own)) refuse(this, `${where}.secondary`, own, 'pass an object');
    const fixed = FIXED_PROPS.find((prop) => prop in own);
    if (fixed) fail(this, 'unknown-prop', `${where}.secondary.${fixed} is set by the group; leave it out`);
    return { database, primary, own };
  }

  /** A database's name is unique on its server, and stays when its construct is renamed. */
  private secondaryIdOf(database: Construct, primary: MssqlDatabase): string {
    const name = nameOf(primary);
    const id = `secondary_${addressPart(isKnown(name) ? name : database.node.path)}`;
    if (this.node.tryFindChild(id))
      refuse(this, 'an item of databases', database, 'that database is listed twice; list it once');
    return id;
  }
}
