import type { ResourceBehaviour } from '../stand-in/behaviour';
import { atMostOneOf } from '../stand-in/validation';
import type { Values } from '../stand-in/values';
import { guidOf, type DatabricksService } from './service';

export const sameIgnoringCase = (before: string | null, after: string | null): boolean =>
  before?.toLowerCase() === after?.toLowerCase();

/** Where a gateway or an ingestion pipeline leaves these unset, the API answers with values of its own. */
function filledIn({ gateway_definition: [gateway], ingestion_definition: [ingestion], ...given }: Values): Values {
  if (!gateway && !ingestion) return {};
  const destination = Object.values<Values[]>(ingestion?.objects[0] ?? {}).flat()[0];
  return {
    catalog: given.catalog ?? gateway?.gateway_storage_catalog ?? destination.destination_catalog,
    target: given.target ?? (given.schema ? null : (gateway?.gateway_storage_schema ?? destination.destination_schema)),
    continuous: gateway ? true : given.continuous,
  };
}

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
    const created: Values = {
      id,
      creator_user_name: service.deployer,
      allow_duplicate_names: false,
      ...filledIn(values),
    };
    keep(created);
    if ({ ...values, ...created }.continuous) service.runPipeline(id);
    return created;
  },

  // The block is computed, which the bindings do not tell, so leaving it out is no change.
  plan: (_, { prior }) => (prior ? { latest_updates: prior.latest_updates } : {}),

  read: ({ id }, { prior }) => ({
    // The API returns neither attribute. The first is reset, and the second is left as the state has it.
    allow_duplicate_names: false,
    run_as: prior!.run_as,
    latest_updates: service.runs.filter((run) => run.pipelineId === id).map(({ state }) => ({ state })),
  }),

  delete: ({ id }) => service.dropTablesOf(id),
});
