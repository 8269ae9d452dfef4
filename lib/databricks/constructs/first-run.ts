import type { JobConfig } from '@cdktf/provider-databricks/lib/job';
import type { Pipeline, PipelineConfig } from '@cdktf/provider-databricks/lib/pipeline';
import { ITerraformDependable, Op, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { Attributes } from '../../core/lean-resource';
import { literal } from '../../core/literal';
import { checkProps, dependenciesOf, flag, isKnown, KeysOf, text, wholeNumber } from '../../core/props';
import { meetsProviderBug } from '../../core/provider-version';
import { addressOf, bareReference, deferred } from '../../core/references';
import { JOB_DOES_NOT_WAIT } from '../facts/bugs';
import { LATEST_UPDATES } from '../facts/pipeline';

export interface FirstRunSettings {
  /**
   * How long the apply waits for the run. Databricks cancels the run five minutes later.
   * @default 60
   */
  readonly timeoutMinutes?: number;
  /**
   * What the run needs but the pipeline must not wait for, such as a grant that refers to the pipeline.
   * @default - only the construct's `dependsOn`
   */
  readonly dependsOn?: readonly ITerraformDependable[];
  /**
   * Creates the job without starting it when the pipeline has run already.
   * @default true
   */
  readonly skipIfAlreadyRun?: boolean;
  /**
   * The job's name in Databricks. Like all of these settings, it counts only when the job is created.
   * @default - "First run of <the pipeline's name>"
   */
  readonly jobName?: string;
}

export interface FirstRun {
  readonly job: TerraformResource;
  readonly trigger: TerraformResource;
}

const SETTINGS: KeysOf<FirstRunSettings> = {
  timeoutMinutes: true,
  dependsOn: true,
  skipIfAlreadyRun: true,
  jobName: true,
};
const DEFAULT_TIMEOUT_MINUTES = 60;
// The provider takes a run that Databricks timed out for a success, so its own wait has to end first.
const GRACE_SECONDS = 300;
// Databricks forgets old updates, so after this long an empty history no longer shows that the pipeline never ran.
const RETRY_DAYS = 30;
const HAD_RUN = 'had run before';

type CheckedSettings = Required<Omit<FirstRunSettings, 'jobName'>> & Pick<FirstRunSettings, 'jobName'>;

/** The `firstRun` prop with its defaults; undefined where it is off. */
export function firstRunSettings(scope: Construct, firstRun: unknown): CheckedSettings | undefined {
  const isSettings = typeof firstRun === 'object' && isKnown(firstRun);
  if (!isSettings && !flag(scope, 'firstRun', firstRun, true)) return undefined;
  const settings: FirstRunSettings = isSettings ? firstRun : {};
  checkProps(scope, 'firstRun', settings, SETTINGS);
  const { timeoutMinutes, skipIfAlreadyRun, jobName } = settings;
  return {
    dependsOn: dependenciesOf(scope, 'firstRun.dependsOn', settings.dependsOn),
    timeoutMinutes: wholeNumber(scope, 'firstRun.timeoutMinutes', timeoutMinutes ?? DEFAULT_TIMEOUT_MINUTES, 1),
    skipIfAlreadyRun: flag(scope, 'firstRun.skipIfAlreadyRun', skipIfAlreadyRun, true),
    jobName: (jobName ?? '') === '' ? undefined : literal(text(scope, 'firstRun.jobName', jobName)),
  };
}

const hasCompleted = (pipeline: string): string =>
  `try(contains(${pipeline}.latest_updates[*].state, "COMPLETED"), false)`;

/**
 * A list of the maximum length counts as a run, because a completed update may have dropped off it. The pipeline is
 * named only once, because Terraform decodes the whole resource for each mention.
 */
const hasRun = (pipeline: string): string =>
  `try(anytrue([for at, update in ${pipeline}.latest_updates : update.state == "COMPLETED" || at >= ${LATEST_UPDATES - 1}]), false)`;

/** Holds the pipeline's ID, and in `output` either HAD_RUN or the time at which the construct first saw it. */
function addTrigger(scope: Construct, pipeline: Pipeline): TerraformResource {
  return new Companion(scope, 'first_run_for', {
    type: 'terraform_data',
    attributes: {
      // replace_triggered_by misses a pipeline that is created anew because it was deleted outside Terraform.
      triggers_replace: pipeline.id,
      input: deferred(() => `\${${hasRun(addressOf(pipeline))} ? "${HAD_RUN}" : timestamp()}`),
    },
    lifecycle: { ignoreChanges: ['input'] },
  });
}

/**
 * The provider treats a cancelled or skipped run as a success, and only the next refresh of the pipeline shows that
 * nothing completed. Until a run completes, this resource's input is unknown at plan, because of `timestamp()`, and its
 * planned update replaces the job. The stored value never changes, so the plan after a good run is empty.
 */
function addRetry(
  scope: Construct,
  pipeline: Pipeline,
  trigger: TerraformResource,
  mayBeContinuous: boolean,
): TerraformResource {
  const input = deferred(() => {
    const address = addressOf(pipeline);
    const conditions = [
      `!${hasRun(address)}`,
      `try(timecmp(plantimestamp(), timeadd(${addressOf(trigger)}.output, "${RETRY_DAYS * 24}h")) < 0, false)`,
      ...(mayBeContinuous ? [`${address}.continuous != true`] : []),
    ];
    return `\${${conditions.join(' && ')} ? substr(timestamp(), 0, 0) : ""}`;
  });
  return new Companion(scope, 'first_run_retry', { type: 'terraform_data', attributes: { input } });
}

/** Whether the job starts a run. What synth cannot know, Terraform reads from the pipeline when it creates the job. */
function startsRun(
  pipeline: Pipeline,
  trigger: TerraformResource,
  mayBeContinuous: boolean,
  skip: boolean,
): true | string {
  if (!mayBeContinuous && !skip) return true;
  return deferred(() => {
    const address = addressOf(pipeline);
    const conditions = [
      ...(skip ? [`(${hasCompleted(address)} ? false : ${addressOf(trigger)}.output != "${HAD_RUN}")`] : []),
      ...(mayBeContinuous ? [`${address}.continuous != true`] : []),
    ];
    return `\${${conditions.join(' && ')}}`;
  });
}

/**
 * Adds a job whose creation runs the pipeline and waits for the run to end. The pipeline's owner cannot change before
 * that: https://github.com/databricks/terraform-provider-databricks/issues/3084
 */
export function addFirstRun(
  scope: Construct,
  pipeline: Pipeline,
  { name, continuous, provider, dependsOn }: PipelineConfig,
  settings: CheckedSettings,
): FirstRun {
  meetsProviderBug(scope, JOB_DOES_NOT_WAIT);
  const mayBeContinuous = continuous !== undefined && !isKnown(continuous);
  const trigger = addTrigger(scope, pipeline);
  const retry = addRetry(scope, pipeline, trigger, mayBeContinuous);
  const minutes = settings.timeoutMinutes;
  const attributes = {
    name: settings.jobName ?? `First run of ${name ?? literal(scope.node.path)}`,
    description:
      'Ran the pipeline once, so that Terraform could set its owner. If deleted, Terraform creates it again.',
    max_concurrent_runs: 1,
    // The provider switches queueing off, and a workspace at its limit of runs then skips this one.
    queue: { enabled: true },
    // Only with a task block does the provider wait for the end of the run.
    task: [{ task_key: 'first_run', pipeline_task: { pipeline_id: pipeline.id } }],
    timeouts: { create: `${minutes}m` },
    timeout_seconds: isKnown(minutes) ? minutes * 60 + GRACE_SECONDS : Op.add(Op.mul(minutes, 60), GRACE_SECONDS),
  } satisfies Attributes<JobConfig>;
  const job = new Companion(scope, 'first_run', {
    type: 'databricks_job',
    providerName: 'databricks',
    attributes: {
      ...attributes,
      always_running: startsRun(pipeline, trigger, mayBeContinuous, settings.skipIfAlreadyRun),
    },
    provider,
    dependsOn: [...(dependsOn ?? []), ...settings.dependsOn],
    lifecycle: {
      // Any update of the job would run the pipeline again.
      ignoreChanges: 'all',
      replaceTriggeredBy: [bareReference(pipeline, 'id'), bareReference(trigger), bareReference(retry)],
    },
  });
  return { job, trigger };
}
