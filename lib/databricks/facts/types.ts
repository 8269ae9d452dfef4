import { catalogueOf, Container, LOSSES, TypeTraits, unlessKindIs } from '../../model/catalogue';
import { usesUnityCatalog } from './pipeline';

const catalog = (attribute: string): Container => ({ types: ['databricks_catalog'], by: [attribute] });
const schema = (...by: string[]): Container => ({ types: ['databricks_schema'], by });

const inSchema = (kind: string, loses: string, holdsDataIf?: TypeTraits['holdsDataIf']): TypeTraits => ({
  identity: ['catalog_name', 'schema_name', 'name'],
  kind,
  loses,
  holdsDataIf,
  within: [schema('catalog_name', 'schema_name'), catalog('catalog_name')],
});

const TABLE = inSchema('table', LOSSES.table, unlessKindIs('table_type', /^(EXTERNAL|VIEW)$/i));

/** A type with a `kind` is a securable of Unity Catalog, whose ID is its `identity` joined by dots. */
export const DATABRICKS_TYPES = catalogueOf({
  databricks_catalog: {
    identity: ['name'],
    kind: 'catalog',
    loses: 'the catalog and everything in it',
    holdsDataIf: (values) => !values.connection_name && !values.share_name,
    within: [{ types: ['databricks_metastore'], by: ['metastore_id'] }],
  },
  databricks_credential: { identity: ['name'], kind: 'credential' },
  databricks_database_instance: { identity: ['name'], loses: LOSSES.database },
  databricks_directory: {
    identity: ['path'],
    loses: 'the directory and everything in it',
    // Otherwise Databricks refuses to delete one that is not empty.
    holdsDataIf: ({ delete_recursive: recursive }) => Boolean(recursive) && recursive !== 'false',
  },
  databricks_external_location: { identity: ['name'], kind: 'external_location' },
  databricks_metastore: { identity: ['name'], loses: 'the metastore and everything in it' },
  databricks_mlflow_experiment: { identity: ['name'], loses: 'the experiment and its runs' },
  databricks_mlflow_model: { identity: ['name'], loses: 'the model and its versions' },
  databricks_mws_workspaces: { identity: ['workspace_name'], loses: LOSSES.workspace },
  databricks_pipeline: {
    identity: ['catalog', 'name'],
    loses: 'the pipeline and the tables that it writes',
    holdsDataIf: usesUnityCatalog,
    within: [
      schema('catalog', 'schema'),
      schema('catalog', 'target'),
      catalog('catalog'),
      schema('gateway_definition.gateway_storage_catalog', 'gateway_definition.gateway_storage_schema'),
      catalog('gateway_definition.gateway_storage_catalog'),
      ...['schema', 'table', 'report'].flatMap((source) => {
        const destination = `ingestion_definition.objects.${source}.destination`;
        return [schema(`${destination}_catalog`, `${destination}_schema`), catalog(`${destination}_catalog`)];
      }),
    ],
  },
  databricks_registered_model: inSchema('function', 'the model and its versions'),
  databricks_schema: {
    identity: ['catalog_name', 'name'],
    kind: 'schema',
    loses: LOSSES.schema,
    within: [catalog('catalog_name')],
  },
  databricks_sql_table: TABLE,
  databricks_storage_credential: { identity: ['name'], kind: 'storage_credential' },
  databricks_table: TABLE,
  databricks_vector_search_index: {
    identity: ['name'],
    loses: 'the index and its vectors',
    holdsDataIf: unlessKindIs('index_type', /^DELTA_SYNC$/),
    within: [
      { ...schema('name'), id: /^([^.]+)\.([^.]+)\./ },
      { ...catalog('name'), id: /^([^.]+)\./ },
    ],
  },
  databricks_volume: inSchema('volume', 'the volume and its files', unlessKindIs('volume_type', /^EXTERNAL$/i)),
});
