import type { MssqlServer, MssqlServerConfig } from '@cdktf/provider-azurerm/lib/mssql-server';
import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { adopt, AdoptionProps, ProtectionProps } from '../../core/adoption';
import { fail, refuseProblems } from '../../core/errors';
import { mergeLifecycle } from '../../core/lifecycle';
import { leaveUndeclared, mainResource, SingleConfig, withoutUnset } from '../../core/main-resource';
import { flag, text } from '../../core/props';
import { SafeConstruct } from '../../core/safe-construct';
import { StackIndex } from '../../core/stack-index';
import { readProps } from '../../inputs/props';
import { KEY } from '../facts/database-settings';
import { unlessExisting } from '../facts/problem';
import { ENCRYPTION } from '../facts/resource-types';
import { ENTRA_ONLY, keyProblems, PASSWORD, PASSWORD_VERSION, serverProblems } from '../facts/server-problems';
import { AZURE_TYPES } from '../facts/types';
import { checkAtSynth } from './at-synth';
import { checkBlock, checkImportId } from './check-props';
import { entraOnlyByDefault, outOfState, signInLifecycle } from './sign-in';

export interface ResilientSqlServerProps
  extends Omit<SingleConfig<MssqlServerConfig>, 'version'>, AdoptionProps, ProtectionProps {
  /**
   * The server's version.
   * @default - 12.0 on a new server
   */
  readonly version?: string;
}

const newServer = mainResource(
  (): typeof MssqlServer => require('@cdktf/provider-azurerm/lib/mssql-server').MssqlServer,
  ['deletionProtection', 'movedFrom', 'importId', 'handOver'],
);

/** Ignored unless declared: the provider resets or removes these when they are left out, or we give them a default. */
const KEPT = [
  'azuread_administrator',
  'connection_policy',
  'express_vulnerability_assessment_enabled',
  'identity',
  'minimum_tls_version',
  'outbound_network_restriction_enabled',
  'public_network_access_enabled',
  'tags',
  'version',
  ENTRA_ONLY,
  KEY,
  PASSWORD,
  PASSWORD_VERSION,
];

/**
 * An Azure SQL server that is protected from deletion. By default, a new server has no public network access and allows
 * only Entra sign-in. A setting that the props leave out is never changed once the server exists.
 */
export class ResilientSqlServer extends SafeConstruct {
  /** The server, at the address that a raw `MssqlServer` with this construct's ID has. */
  public readonly resource: MssqlServer;

  constructor(scope: Construct, id: string, props: ResilientSqlServerProps) {
    super(scope, id, props, 'azurerm');
    const { deletionProtection, movedFrom, importId, handOver, ...config } = withoutUnset(props);
    const isProtected = flag(this, 'deletionProtection', deletionProtection, true);
    this.checkTypes(config);
    const server = readProps(config);
    const password = config.administratorLoginPassword;
    const entraOnly = entraOnlyByDefault(server);

    this.resource = newServer(this, {
      ...(config as MssqlServerConfig),
      ...(password !== undefined && outOfState(this, password)),
      lifecycle: mergeLifecycle(this, config.lifecycle, signInLifecycle(this, server)),
    });
    leaveUndeclared(this.resource, {
      kept: KEPT,
      defaults: { version: '12.0', public_network_access_enabled: false, [ENTRA_ONLY]: entraOnly },
    });

    const admin = config.azureadAdministrator;
    const azureadAdministrator = admin && { azureadAuthenticationOnly: entraOnly, ...withoutUnset(admin) };
    const problems = serverProblems(readProps({ ...config, azureadAdministrator }));
    refuseProblems(this, unlessExisting(problems, importId !== undefined));
    checkImportId(this, importId, 'servers', server);
    if (!server.isUnset(KEY)) this.checkKeyAtSynth();
    adopt(this, this.resource, { movedFrom, importId, handOver, deletionProtection: isProtected }, AZURE_TYPES);
  }

  /** The server's Azure resource ID. */
  public get id(): string {
    return this.resource.id;
  }

  /** The server's name, as a reference that waits for the server. */
  public get name(): string {
    return this.resource.name;
  }

  /** The server's region. */
  public get location(): string {
    return this.resource.location;
  }

  /** The server's host name. */
  public get fullyQualifiedDomainName(): string {
    return this.resource.fullyQualifiedDomainName;
  }

  protected get lastResources(): readonly TerraformResource[] {
    return [this.resource];
  }

  private checkTypes(config: ResilientSqlServerProps): void {
    for (const prop of ['name', 'resourceGroupName', 'location'] as const) text(this, prop, config[prop]);
    for (const prop of ['azureadAdministrator', 'identity'] as const) checkBlock(this, prop, config[prop]);
    // These messages leave the value out.
    const { administratorLoginPassword: password, administratorLoginPasswordWo: writeOnly } = config;
    if (password !== undefined && (typeof password !== 'string' || password === '')) {
      fail(this, 'invalid-prop', 'administratorLoginPassword is empty or not a string; pass a non-empty string');
    }
    if (password !== undefined && writeOnly !== undefined) {
      fail(this, 'conflict', 'administratorLoginPassword and administratorLoginPasswordWo are both set; give one');
    }
  }

  private checkKeyAtSynth(): void {
    checkAtSynth(this, ({ read }) => {
      const server = read(this.resource);
      for (const resource of StackIndex.of(this).ofType(ENCRYPTION)) {
        const encryption = read(resource);
        if (encryption.sourceOf('server_id')?.address !== server.address) continue;
        refuseProblems(this, keyProblems(server, encryption));
      }
    });
  }
}
