// How grants, permissions and memberships name the objects that resources manage.
import { Grantee, Names } from '../../model/access-facts';
import { Target } from '../../model/claim';
import { Resource } from '../../model/resource';
import { BY_ID, BY_NAME, GROUP, objectNamed, principal, securable, textAt } from './claims';
import { DATABRICKS_TYPES } from './types';

/** By resource type, what a principal is called, and the attribute that grants and ACLs name it by. */
export const PRINCIPALS: ReadonlyMap<string, readonly [kind: string, attribute: string]> = new Map([
  ['databricks_group', ['group', 'display_name']],
  ['databricks_service_principal', ['service principal', 'application_id']],
  ['databricks_user', ['user', 'user_name']],
]);

export interface WorkspaceObject {
  /** The attribute that people know it by. */
  readonly label: string;
  /** Each attribute of an ACL that can name it, with its own attribute that has that value. */
  readonly namedAs: Readonly<Record<string, string>>;
}

const byId = (attribute: string, label = 'name'): WorkspaceObject => ({ label, namedAs: { [attribute]: 'id' } });
const byName = (attribute: string): WorkspaceObject => ({ label: 'name', namedAs: { [attribute]: 'name' } });
const byPath = (stem: string, id = 'object_id'): WorkspaceObject => ({
  label: 'path',
  namedAs: { [`${stem}_path`]: 'path', [`${stem}_id`]: id },
});

export const WORKSPACE_OBJECTS: ReadonlyMap<string, WorkspaceObject> = new Map(
  Object.entries({
    databricks_app: byName('app_name'),
    databricks_cluster: byId('cluster_id', 'cluster_name'),
    databricks_cluster_policy: byId('cluster_policy_id'),
    databricks_dashboard: byId('dashboard_id', 'display_name'),
    databricks_database_instance: byName('database_instance_name'),
    databricks_directory: byPath('directory'),
    databricks_instance_pool: byId('instance_pool_id', 'instance_pool_name'),
    databricks_job: byId('job_id'),
    databricks_mlflow_experiment: byId('experiment_id'),
    databricks_model_serving: { label: 'name', namedAs: { serving_endpoint_id: 'serving_endpoint_id' } },
    databricks_notebook: byPath('notebook'),
    databricks_pipeline: byId('pipeline_id'),
    databricks_repo: byPath('repo', 'id'),
    databricks_secret_scope: byName('secret_scope'),
    databricks_sql_endpoint: byId('sql_endpoint_id'),
    databricks_workspace_file: byPath('workspace_file'),
  }),
);

/**
 * Whether a principal may belong to the whole account. A removed resource, whose provider is unknown, is assumed to.
 */
const isOfAccount = ({ account, provider: { settings } }: Resource): boolean =>
  account === undefined ||
  settings?.isUnset('account_id') === false ||
  /\baccounts(-dod)?\./.test(settings?.text('host') ?? '');

function principalNames(resource: Resource, attribute: string): Names {
  const [name, id] = [textAt(resource, attribute), textAt(resource, 'id')];
  const as = (granteeKind: string, text: string | undefined): Grantee[] =>
    text === undefined ? [] : [{ granteeKind, grantee: [principal(text)] }];
  return {
    grantees: [...as(BY_NAME, name), ...as(BY_ID, id)],
    targets: id !== undefined && resource.type === 'databricks_group' ? [objectNamed(GROUP, id)] : [],
    everywhere: isOfAccount(resource),
  };
}

/** The securable that a resource manages. */
export function managedSecurable(resource: Resource): Target | undefined {
  const { kind, identity = [] } = DATABRICKS_TYPES.get(resource.type) ?? {};
  const parts = identity.map((attribute) => textAt(resource, attribute));
  return kind && !parts.includes(undefined) ? securable(kind, parts.join('.')) : undefined;
}

export function namesOf(resource: Resource): Names | undefined {
  const [asPrincipal, inWorkspace] = [PRINCIPALS.get(resource.type), WORKSPACE_OBJECTS.get(resource.type)];
  if (asPrincipal) return principalNames(resource, asPrincipal[1]);
  const inAcls = Object.entries(inWorkspace?.namedAs ?? {}).flatMap(([attribute, own]) => {
    const name = textAt(resource, own);
    return name === undefined ? [] : objectNamed(attribute, name);
  });
  const targets = [managedSecurable(resource) ?? [], inAcls].flat();
  return targets.length > 0 ? { targets, grantees: [] } : undefined;
}
