import { Values } from '../../model/json-values';
import type { Problem } from '../../model/problem';
import type { Settings } from '../../model/settings';
import { isApplicationId } from './acl';

export type PipelineProblemKind =
  /** Two attributes that exclude each other. */
  | 'conflict'
  /** A setting that serverless compute does not allow, or lacks. */
  | 'serverless'
  | 'invalid-value'
  | 'missing'
  /** An attribute that the schema accepts, but that is only an output. */
  | 'read-only'
  /** A perpetual diff that `ignore_changes` on `attribute` cures. Not reported once it is ignored. */
  | 'never-settles';

type PipelineProblem = Problem<PipelineProblemKind>;
type Report = (kind: PipelineProblemKind, attribute: string, consequence: string, fix: string) => void;

const CHOICES = Object.entries({ channel: ['CURRENT', 'PREVIEW'], edition: ['CORE', 'PRO', 'ADVANCED'] });
const READ_ONLY = [
  'cause',
  'cluster_id',
  'creator_user_name',
  'health',
  'last_modified',
  'latest_updates',
  'run_as_user_name',
  'state',
  'url',
];
const MOST_TAGS = 25;
const MOST_CLUSTER_ITEMS = 10;

/** How many updates Databricks lists in `latest_updates`. */
export const LATEST_UPDATES = 5;

/** What an update of a pipeline sends, and so removes or resets where the configuration leaves it out. */
export const PIPELINE_SETTINGS = [
  ...['budget_policy_id', 'catalog', 'channel', 'cluster', 'configuration', 'continuous', 'deployment', 'development'],
  ...[
    'edition',
    'environment',
    'event_log',
    'filters',
    'gateway_definition',
    'ingestion_definition',
    'library',
    'name',
  ],
  ...['notification', 'photon', 'restart_window', 'root_path', 'schema', 'serverless', 'storage', 'tags', 'target'],
  ...['trigger', 'usage_policy_id'],
];

/** Pairs of settings of which a pipeline has at most one, so that declaring one switches the other off. */
export const RIVAL_SETTINGS = [
  ['catalog', 'storage'],
  ['schema', 'target'],
  ['cluster', 'serverless'],
] as const;

/** Whether it moves data from a connection. Such a pipeline is in Unity Catalog whether or not it names a catalog. */
const ingests = (pipeline: Settings): boolean =>
  !pipeline.isUnset('gateway_definition') || !pipeline.isUnset('ingestion_definition');

/** Whether it is in Unity Catalog, so that deleting it drops its tables. An expression counts as a catalog. */
export const usesUnityCatalog = ({ catalog, gateway_definition, ingestion_definition }: Values): boolean =>
  [catalog, gateway_definition, ingestion_definition].flat().some(Boolean);

/** Whether it is certain to start by itself and never end. A gateway always does. */
const isContinuous = (pipeline: Settings): boolean =>
  pipeline.flag('continuous') === true || !pipeline.isUnset('gateway_definition');

/**
 * Whether Databricks refuses to change its owner until something has run it.
 * https://github.com/databricks/terraform-provider-databricks/issues/3084
 */
export const needsFirstRun = (pipeline: Settings): boolean =>
  usesUnityCatalog(pipeline.values) && !isContinuous(pipeline);

function checkPair(pipeline: Settings, where: string, first: string, second: string, report: Report): void {
  if (pipeline.isSet(where + first) && pipeline.isSet(where + second)) {
    report('conflict', where + second, `it cannot be set together with ${first}`, 'keep one');
  }
}

function checkRunAs(pipeline: Settings, report: Report): void {
  const runAs = pipeline.block('run_as');
  if (!runAs) return;
  checkPair(pipeline, 'run_as.', 'user_name', 'service_principal_name', report);
  if (runAs.isUnset('user_name') && runAs.isUnset('service_principal_name')) {
    report('missing', 'run_as', 'it names nobody', 'set user_name or service_principal_name');
  }
  const application = runAs.text('service_principal_name');
  if (application && !isApplicationId(application)) {
    const consequence = 'Databricks wants the application ID here';
    report('invalid-value', 'run_as.service_principal_name', consequence, 'pass that UUID');
  }
}

function checkServerless(pipeline: Settings, report: Report): void {
  if (pipeline.flag('serverless') !== true) return;
  if (!usesUnityCatalog(pipeline.values)) {
    report('serverless', 'catalog', 'a serverless pipeline needs Unity Catalog', 'name a catalog');
  }
  if (/^(core|pro)$/i.test(pipeline.text('edition') ?? '')) {
    report('serverless', 'edition', 'a serverless pipeline is always ADVANCED', 'leave edition out');
  }
  if (pipeline.block('cluster')) {
    report(
      'serverless',
      'cluster',
      'a serverless pipeline takes no cluster settings',
      'leave out cluster or serverless',
    );
  }
}

// https://github.com/databricks/terraform-provider-databricks/pull/5783
function checkIngestionCompute(pipeline: Settings, report: Report): void {
  if (!pipeline.block('ingestion_definition') || !pipeline.isOff('serverless')) return;
  const reason = 'the provider never sends serverless = false, so Databricks makes an ingestion pipeline serverless';
  if (pipeline.block('cluster')) {
    report('serverless', 'cluster', `${reason} and refuses its cluster`, 'leave cluster out');
  } else if (!pipeline.isUnset('serverless') && !pipeline.mayBeFilledIn('serverless')) {
    report('serverless', 'serverless', reason, 'leave serverless out, or set it to true');
  }
}

function checkSources(pipeline: Settings, report: Report): void {
  const libraries = pipeline.blocks('library');
  const glob = libraries.findIndex((library) => library.isSet('glob'));
  if (glob >= 0 && libraries.some((library) => library.isSet('notebook') || library.isSet('file'))) {
    const consequence = 'a glob cannot be mixed with notebook or file libraries';
    report('conflict', `library[${glob}].glob`, consequence, 'make each a glob');
  }
  if (pipeline.block('ingestion_definition')) {
    checkPair(pipeline, 'ingestion_definition.', 'connection_name', 'ingestion_gateway_id', report);
    if (pipeline.isUnset('ingestion_definition.objects')) {
      const consequence = 'the provider requires something to ingest';
      report('missing', 'ingestion_definition.objects', consequence, 'list a table, schema or report');
    }
    if (libraries.length > 0) {
      report('conflict', 'library', 'an ingestion pipeline runs no code of its own', 'leave library out');
    }
  }
  if (pipeline.flag('continuous') === false && pipeline.block('gateway_definition')) {
    const consequence = 'Databricks makes a gateway continuous, so every plan shows a change';
    report('conflict', 'continuous', consequence, 'leave continuous out');
  }
}

function checkValues(pipeline: Settings, report: Report): void {
  for (const [name, choices] of CHOICES) {
    const value = pipeline.text(name);
    if (value !== undefined && !choices.includes(value.toUpperCase())) {
      report('invalid-value', name, `there is no such ${name}`, `use one of ${choices.join(', ')}`);
    }
  }
  for (const name of READ_ONLY) {
    if (pipeline.isUnset(name) || pipeline.mayBeFilledIn(name)) continue;
    const consequence = 'the provider reads it back from Databricks, so every plan shows a change';
    report('read-only', name, consequence, name === 'run_as_user_name' ? 'set run_as instead' : 'leave it out');
  }
  pipeline.blocks('notification').forEach((notification, index) => {
    for (const name of ['alerts', 'email_recipients'].filter((one) => notification.isUnset(one))) {
      const consequence = 'a notification needs both alerts and recipients';
      report('missing', `notification[${index}].${name}`, consequence, 'list at least one');
    }
  });
}

function checkLimits(pipeline: Settings, report: Report): void {
  const checkSize = (attribute: string, most: number): void => {
    if (typeof pipeline.value(attribute) === 'object' && Object.keys(pipeline.value(attribute)!).length > most) {
      report('invalid-value', attribute, `at most ${most} are allowed`, 'list fewer');
    }
  };
  checkSize('tags', MOST_TAGS);
  pipeline.blocks('cluster').forEach((_, index) => {
    for (const name of ['init_scripts', 'ssh_public_keys']) checkSize(`cluster[${index}].${name}`, MOST_CLUSTER_ITEMS);
  });
}

function checkSettling(pipeline: Settings, report: Report): void {
  const unsettled = (name: string, consequence: string): void => {
    if (!pipeline.ignores(name)) report('never-settles', name, consequence, `add ${name} to lifecycle.ignore_changes`);
  };
  if (!pipeline.isOff('allow_duplicate_names')) {
    unsettled('allow_duplicate_names', 'the provider reads it back as false, so every plan shows a change');
  }
  if (!ingests(pipeline)) return;
  // https://github.com/databricks/terraform-provider-databricks/issues/4418
  // https://github.com/databricks/terraform-provider-databricks/issues/4419
  const compute = pipeline.isUnset('gateway_definition') ? 'serverless' : 'continuous';
  for (const name of ['catalog', ...(pipeline.isUnset('schema') ? ['target'] : []), compute]) {
    if (pipeline.isUnset(name)) unsettled(name, 'Databricks fills it in, and the next plan tries to take it out');
  }
}

const CHECKS = [
  checkRunAs,
  checkServerless,
  checkIngestionCompute,
  checkSources,
  checkValues,
  checkLimits,
  checkSettling,
];

/** What is wrong with the settings of a `databricks_pipeline`. Values that are not known pass. */
export function pipelineProblems(pipeline: Settings): PipelineProblem[] {
  const problems: PipelineProblem[] = [];
  const report: Report = (kind, attribute, consequence, fix) => {
    problems.push({ kind, attribute, value: pipeline.written(attribute), consequence, fix });
  };
  checkPair(pipeline, '', 'catalog', 'storage', report);
  checkPair(pipeline, '', 'schema', 'target', report);
  for (const check of CHECKS) check(pipeline, report);
  return problems;
}
