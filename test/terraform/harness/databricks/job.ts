import type { ResourceBehaviour, WriteContext } from '../stand-in/behaviour';
import { atMostOneOf } from '../stand-in/validation';
import { UNKNOWN, type Values } from '../stand-in/values';
import type { DatabricksService } from './service';

export function job(service: DatabricksService): ResourceBehaviour {
  function saveAndRun(values: Values, { keep }: WriteContext): void {
    // The job is saved before its run is awaited, so a failed first run leaves it tainted.
    keep();
    if (!values.always_running) return;
    if (values.task.length === 0) {
      // Without a task block, the provider waits only until the run has started.
      for (const { pipeline_id } of values.pipeline_task) {
        service.runs.push({ pipelineId: pipeline_id, jobId: values.id, state: 'RUNNING' });
      }
    }
    for (const { pipeline_id } of values.task.flatMap((task: Values) => task.pipeline_task)) {
      if (!service.runPipeline(pipeline_id, values.id)) {
        throw new Error(`The run of job ${values.id} ended in INTERNAL_ERROR: pipeline ${pipeline_id} failed`);
      }
    }
  }

  return {
    sdkV2: true,
    defaults: {
      name: 'Untitled',
      max_concurrent_runs: 1,
      always_running: false,
      control_run_state: false,
      'schedule.pause_status': 'UNPAUSED',
      'trigger.pause_status': 'UNPAUSED',
      'continuous.pause_status': 'UNPAUSED',
      'task.dbt_task.schema': 'default',
    },

    validate(config) {
      atMostOneOf(config, 'always_running', 'control_run_state');
      atMostOneOf(config, 'always_running', 'continuous');
      atMostOneOf(config, 'schedule', 'continuous', 'trigger');
    },

    plan({ always_running, max_concurrent_runs }) {
      if (always_running === true && max_concurrent_runs !== UNKNOWN && max_concurrent_runs > 1) {
        throw new Error('always_running needs max_concurrent_runs = 1');
      }
    },

    create: saveAndRun,
    update: saveAndRun,

    // Tasks come back sorted, so a configuration that lists them otherwise never settles.
    read: ({ task }) => ({ task: task.toSorted((a: Values, b: Values) => (a.task_key < b.task_key ? -1 : 1)) }),
  };
}
