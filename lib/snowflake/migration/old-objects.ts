// Databases, schemas and warehouses that a provider before 0.94 stored. Today's provider upgrades them by itself, but
// not all of them safely: see its pkg/resources/*_state_upgraders.go.
import { isObject, textOf, Values } from '../../model/json-values';
import { ReviewItem } from './review-item';
import { StateInstance } from './state';

/** The upgrader of a warehouse crashes where one of these is missing. */
const WAREHOUSE_DEFAULTS = { warehouse_size: '', resource_monitor: '', enable_query_acceleration: false };

/** The switches of a schema, with their props in today's binding. */
const SCHEMA_SWITCHES = { is_transient: 'isTransient', is_managed: 'withManagedAccess' };

const SUCCESSORS = {
  from_share: 'snowflake_shared_database',
  from_replica: 'snowflake_secondary_database',
  from_database: 'snowflake_database',
};

const isOld = ({ schemaVersion }: StateInstance): boolean => schemaVersion === 0;

/** The attributes to write into the new state. They change nothing in Snowflake. */
export function repairsOf(type: string, instance: StateInstance): Values {
  const { attributes } = instance;
  if (!isOld(instance)) return {};
  if (type === 'snowflake_warehouse') {
    return Object.fromEntries(
      Object.entries(WAREHOUSE_DEFAULTS).filter(([name]) => (attributes[name] ?? null) === null),
    );
  }
  // A stored false differs from code that says nothing, and for is_transient that replaces the schema, with its data.
  const off =
    type === 'snowflake_schema' ? Object.keys(SCHEMA_SWITCHES).filter((name) => attributes[name] === false) : [];
  return Object.fromEntries(off.map((name) => [name, 'default']));
}

/** The problems of an old object that the user has to fix by hand. */
export function reviewOfOldObject(type: string, instance: StateInstance): ReviewItem[] {
  const { attributes, address } = instance;
  const isGiven = (value: unknown): boolean => (isObject(value) ? Object.keys(value).length > 0 : textOf(value) !== '');
  if (!isOld(instance)) return [];
  if (type === 'snowflake_database') {
    return Object.entries(SUCCESSORS)
      .filter(([name]) => isGiven(attributes[name]))
      .map(([name, successor]) => ({
        code: 'blocks-plan',
        from: [address],
        detail: `it has ${name}, so import it as a ${successor}`,
      }));
  }
  return Object.entries(type === 'snowflake_schema' ? SCHEMA_SWITCHES : {})
    .filter(([name]) => attributes[name] === true)
    .map(([, prop]) => ({ code: 'schema-setting', from: [address], detail: `${prop}: 'true'` }));
}
