import type { ResourceBehaviour } from '../stand-in/behaviour';
import { atMostOneOf } from '../stand-in/validation';
import { guidOf, type DatabricksService } from './service';

export const sameIgnoringCase = (before: string | null, after: string | null): boolean =>
  before?.toLowerCase() === after?.toLowerCase();

export const pipeline = (service: DatabricksService): ResourceBehaviour => ({
  sdkV2: true,
  // A switch between storage and catalog changes `storage`, so it is covered. A new catalog is an update.
  forceNew: [
    'storage',
    'gateway_definition.connection_id',
    'gateway_definition.gateway_storage_catalog',
    'gateway_definition.gateway_storage_schema',
    'ingestion_definition.connection_name',
    'ingestion_definition.ingestion_gateway_id',
  ],
  defaults: { edition: 'ADVANCED', channel: 'CURRENT' },
  suppressDiff: { catalog: sameIgnoringCase, edition: sameIgnoringCase, 'cluster.autoscale.mode': sameIgnoringCase },

  validate(config) {
    atMostOneOf(config, 'catalog', 'storage');
    atMostOneOf(config, 'schema', 'target');
  },

  create(values, { keep }) {
    const pipelines = service.store.objects('databricks_pipeline');
    if (
      !values.allow_duplicate_names &&
      values.name &&
      Object.values(pipelines).some(({ name }) => name === values.name)
    ) {
      throw new Error(`The pipeline name '${values.name}' is already used by another pipeline`);
    }
    // The provider deletes a continuous pipeline that fails to start.
    if (values.continuous && service.runsFail) throw new Error('The continuous pipeline failed to start');
    const id = guidOf(service.store.nextSerial());
    const created = { id, creator_user_name: service.deployer, allow_duplicate_names: false };
    keep(created);
    if (values.continuous) service.runPipeline(id);
    return created;
  },

  // The API returns neither attribute. The first is reset, and the second is left as the state has it.
  read: (_, { prior }) => ({ allow_duplicate_names: false, run_as: prior!.run_as }),

  delete: ({ id }) => service.dropTablesOf(id),
});
