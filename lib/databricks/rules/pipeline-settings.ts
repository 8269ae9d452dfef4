import { Resource } from '../../model/resource';
import { error, problemsOfType } from '../../review/rule';
import { PipelineProblemKind, pipelineProblems } from '../facts/pipeline';

const pipelines = problemsOfType('databricks_pipeline', pipelineProblems);

const neverSettles = (kind: PipelineProblemKind): boolean => kind === 'never-settles' || kind === 'read-only';

/** A plan does not show `ignore_changes`, so only a planned update of the attribute proves that it is not ignored. */
const isNotIgnored = ({ change }: Resource, attribute: string): boolean =>
  !change || (change.actions[0] === 'update' && change.before?.value(attribute) !== change.after?.value(attribute));

export const PIPELINE_SETTINGS_RULES = {
  'databricks-pipeline-rejected-setting': error(pipelines(({ kind }) => !neverSettles(kind))),
  'databricks-pipeline-perpetual-diff': error(
    pipelines(
      ({ kind, attribute }, pipeline) =>
        kind === 'read-only' || (neverSettles(kind) && isNotIgnored(pipeline, attribute)),
    ),
  ),
};
