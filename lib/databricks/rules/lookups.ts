// Data sources that Terraform reads too early, or too late.
import { Declaration } from '../../model/declaration';
import { Provider } from '../../model/provider';
import { Resource } from '../../model/resource';
import { nameOf, warning } from '../../review/rule';

const WORKSPACES = ['databricks_mws_workspaces', 'azurerm_databricks_workspace'];
const PRINCIPAL_LOOKUPS = ['data.databricks_group', 'data.databricks_user', 'data.databricks_service_principal'];
const MEMBERSHIPS = [
  'databricks_group_member',
  'databricks_group_role',
  'databricks_user_role',
  'databricks_service_principal_role',
  'databricks_group_instance_profile',
  'databricks_user_instance_profile',
];
// A lookup may safely depend on these, because they have a change pending only when their own inputs change.
const GATES = ['terraform_data', 'time_sleep', 'null_resource'];
const OFFLINE_LOOKUP = /^data\.databricks_(aws_\w+_policy|current_config)$/;
// The address of a `module` block. It does not match `module.a.start`, the node that a plan's reader adds for the
// start of module `a`, and that everything in `a` waits for.
const MODULE_CALL = /^module\.[^.]+(\.module\.[^.]+)*$/;
const GATE_FIX = "a terraform_data whose triggers_replace is the workspace's ID";

const isWorkspace = ({ type }: Declaration): boolean => WORKSPACES.includes(type);

/** A dependency of a data source that, whenever it has a change pending, delays the read until the apply. */
function causeOfDelay({ declaration }: Resource): Declaration | undefined {
  return declaration.waitsFor.find(({ type, address, passesThrough }) => {
    // A module's output is only a value; in depends_on, a module stands for all of its resources.
    if (type === 'module') return declaration.hasDependsOn && MODULE_CALL.test(address);
    return !passesThrough && !type.startsWith('data.') && !GATES.includes(type);
  });
}

// https://github.com/databricks/terraform-provider-databricks/issues/860
export const deferredLookup = warning(function* (input) {
  const judged = new Set<Resource>();
  for (const other of input.ofType(...MEMBERSHIPS)) {
    for (const attribute of ['group_id', 'member_id', 'user_id', 'service_principal_id']) {
      const resource = other.sourceOf(attribute);
      if (!resource || !PRINCIPAL_LOOKUPS.includes(resource.type) || judged.has(resource) || other.ignores(attribute))
        continue;
      judged.add(resource);
      const cause = causeOfDelay(resource);
      if (!cause) continue;
      yield {
        resource,
        other,
        message:
          `Whenever ${cause.address} has a change pending, this data source is not read until the apply, ` +
          `so its ID is unknown and Terraform replaces ${nameOf(other)}.`,
        fix: `Use the ID of a principal that the stack manages, or let the data source depend only on ${GATE_FIX}.`,
      };
    }
  }
});

// https://github.com/databricks/terraform-provider-databricks/issues/2869
export const lookupBeforeWorkspace = warning(function* (input) {
  const isNew = (one: Declaration): boolean => isWorkspace(one) && one.instances.some(({ exists }) => !exists);
  if (!input.ofType(...WORKSPACES).some(({ declaration }) => isNew(declaration))) return;
  // A Databricks resource that the lookup waits for needs the workspace in turn.
  const waiting = input.downstreamOf((one) => isWorkspace(one) || one.opaque || /^databricks_(?!mws_)/.test(one.type));
  const viaLocals = input.downstreamOf(isNew, ({ passesThrough }) => passesThrough);
  const verdicts = new Map<Provider, boolean>();
  const reachesNewWorkspace = (provider: Provider): boolean =>
    provider.declarationsBehind('host').some((one) => isNew(one) || (one.passesThrough && viaLocals.has(one)));
  const lookups = input.types.filter((type) => type.startsWith('data.databricks_') && !OFFLINE_LOOKUP.test(type));
  for (const resource of input.ofType(...lookups)) {
    const { provider, declaration } = resource;
    if (!verdicts.has(provider)) verdicts.set(provider, reachesNewWorkspace(provider));
    if (waiting.has(declaration) || !verdicts.get(provider)) continue;
    yield {
      resource,
      message: `Provider ${provider.key} is for a workspace that this stack creates, so the first plan cannot read it.`,
      fix: `Let it depend on ${GATE_FIX}; for an InstanceProfile, put the workspace in dependsOn.`,
    };
  }
});
