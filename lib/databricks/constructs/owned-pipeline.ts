import type { Pipeline, PipelineConfig } from '@cdktf/provider-databricks/lib/pipeline';
import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { adopt, AdoptionProps, ProtectionProps } from '../../core/adoption';
import { refuse, refuseProblems } from '../../core/errors';
import { openFormat1Protection } from '../../core/format-1';
import { mergeLifecycle } from '../../core/lifecycle';
import { leaveUndeclared, mainResource, SingleConfig, withoutUnset } from '../../core/main-resource';
import { flag, isKnown } from '../../core/props';
import { meetsProviderBug } from '../../core/provider-version';
import { SafeConstruct } from '../../core/safe-construct';
import { readProps } from '../../inputs/props';
import type { Settings } from '../../model/settings';
import { DESTROY_RESETS_OWNER, NEW_CATALOG_REPLACES_PIPELINE } from '../facts/bugs';
import {
  needsFirstRun,
  PIPELINE_SETTINGS,
  pipelineProblems,
  RIVAL_SETTINGS,
  usesUnityCatalog,
} from '../facts/pipeline';
import { DATABRICKS_TYPES } from '../facts/types';
import { addFirstRun, FirstRunSettings, firstRunSettings } from './first-run';
import { PipelineAccess, PipelineOwner, PipelinePermissions } from './pipeline-acl';
import { waitForGrants } from './run-as-grants';

export interface OwnedPipelineProps extends SingleConfig<PipelineConfig>, AdoptionProps, ProtectionProps {
  /** Who owns the pipeline once it has run. Databricks allows no group here. */
  readonly owner: PipelineOwner;
  /**
   * Everyone else who has direct access; any other entry is removed. Whoever applies keeps access only as an admin
   * or when listed at `CAN_MANAGE`, and may not be listed lower.
   * @default - only the owner and the workspace admins
   */
  readonly access?: readonly PipelineAccess[];
  /**
   * The one run that Databricks needs before a Unity Catalog pipeline can change owner. It is a real run, which
   * costs money and writes tables. Pass false for no run.
   * @default - one run, unless the pipeline has run, is continuous or is outside Unity Catalog
   */
  readonly firstRun?: boolean | FirstRunSettings;
}

const OWN_PROPS = ['owner', 'access', 'firstRun', 'deletionProtection', 'movedFrom', 'importId', 'handOver'];

const newPipeline = mainResource<PipelineConfig, Pipeline>(
  (): typeof Pipeline => require('@cdktf/provider-databricks/lib/pipeline').Pipeline,
  OWN_PROPS,
);

/** Refuses what cannot work, and returns the attributes whose changes have to be ignored. */
function checkSettings(scope: Construct, pipeline: Settings): string[] {
  if (pipeline.value('id') !== undefined) {
    refuse(scope, 'id', pipeline.written('id'), 'Databricks assigns it; pass importId to import an existing pipeline');
  }
  const problems = pipelineProblems(pipeline);
  refuseProblems(
    scope,
    problems.filter(({ kind }) => kind !== 'never-settles'),
  );
  return problems.map(({ attribute }) => attribute);
}

/** A pipeline that is created, run once and handed to its owner, in one apply. */
export class OwnedPipeline extends SafeConstruct {
  /** The `databricks_pipeline`, at the address that a raw one with this construct's ID has. */
  public readonly resource: Pipeline;
  /** The `databricks_job` that runs the pipeline once, unless none is needed. */
  public readonly firstRunJob?: TerraformResource;
  /** The `terraform_data` whose change replaces the job when the pipeline's ID changes. */
  public readonly firstRunTrigger?: TerraformResource;
  /** The `databricks_permissions`. A second one for this pipeline would overwrite it. */
  public readonly permissions: TerraformResource;

  constructor(scope: Construct, id: string, props: OwnedPipelineProps) {
    super(scope, id, props, 'databricks');
    const { owner, access, firstRun, deletionProtection, movedFrom, importId, handOver, ...config } =
      withoutUnset(props);
    const { channel, provider, dependsOn = [] } = config;
    const protect = flag(this, 'deletionProtection', deletionProtection, true);
    const pipeline = readProps(config);
    const ignoreChanges = checkSettings(this, pipeline);
    this.resource = newPipeline(this, {
      ...config,
      // The provider accepts any letter case here, but does not ignore it when it compares.
      channel: typeof channel === 'string' && isKnown(channel) ? channel.toUpperCase() : channel,
      lifecycle: mergeLifecycle(this, config.lifecycle, { ignoreChanges }),
    });
    if (importId !== undefined) leaveUndeclared(this.resource, { kept: PIPELINE_SETTINGS, rivals: RIVAL_SETTINGS });
    if (config.runAs) waitForGrants(this.resource, config.runAs);

    const settings = firstRunSettings(this, firstRun);
    const run = settings && needsFirstRun(pipeline) ? addFirstRun(this, this.resource, config, settings) : undefined;
    this.firstRunJob = run?.job;
    this.firstRunTrigger = run?.trigger;
    this.permissions = new PipelinePermissions(this, {
      pipelineId: this.id,
      owner,
      access,
      provider,
      dependsOn: run ? [run.job] : [...dependsOn, ...(settings?.dependsOn ?? [])],
    });

    meetsProviderBug(this, DESTROY_RESETS_OWNER);
    if (!protect && usesUnityCatalog(pipeline.values)) meetsProviderBug(this, NEW_CATALOG_REPLACES_PIPELINE);
    openFormat1Protection(this);
    adopt(this, this.resource, { movedFrom, importId, handOver, deletionProtection: protect }, DATABRICKS_TYPES);
  }

  /** The pipeline's ID. A reference to it waits only for the pipeline; `dependsOn` also waits for the owner. */
  public get id(): string {
    return this.resource.id;
  }

  /** The pipeline's page in the workspace. */
  public get url(): string {
    return this.resource.url;
  }

  protected get lastResources(): readonly TerraformResource[] {
    return [this.permissions];
  }
}
