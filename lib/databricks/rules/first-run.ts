import { Declaration } from '../../model/declaration';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { isFromConstruct, nameOf, warning } from '../../review/rule';
import { needsFirstRun } from '../facts/pipeline';

const startsRun = ({ type, opaque }: Declaration): boolean =>
  opaque || type === 'databricks_job' || type === 'data.external';

/** Whether the permissions name an owner other than whoever applies, who owns a new pipeline already. */
function passesOwnership(input: Input, permissions: Resource): boolean {
  const owner = permissions.blocks('access_control').find((entry) => entry.text('permission_level') === 'IS_OWNER');
  const attribute = ['user_name', 'service_principal_name'].find((name) => owner?.isUnset(name) === false);
  if (!owner || !attribute) return false;
  const name = owner.value(attribute);
  const callers = [
    ...['client_id', 'azure_client_id', 'username'].map((setting) => permissions.provider.settings?.value(setting)),
    ...input.ofType('data.databricks_current_user').map((me) => me.value('user_name')),
  ];
  const isCaller = permissions.declaration.waitsFor.some(({ type }) => type === 'data.databricks_current_user');
  return !callers.includes(name) && !(isCaller && owner.isUnknown(attribute));
}

// https://github.com/databricks/terraform-provider-databricks/issues/3084
export const ownerBeforeFirstRun = warning(function* (input) {
  let afterRun: ReadonlySet<Declaration> | undefined;
  for (const resource of input.ofType('databricks_permissions')) {
    const other = resource.sourceOf('pipeline_id');
    if (other?.type !== 'databricks_pipeline' || other.exists || other.file !== resource.file || isFromConstruct(other))
      continue;
    if (!needsFirstRun(other) || !other.isOff('continuous') || !passesOwnership(input, resource)) continue;
    if ((afterRun ??= input.downstreamOf(startsRun)).has(resource.declaration)) continue;
    yield {
      resource,
      other,
      message:
        `Nothing runs ${nameOf(other)} before this sets its owner. Where the pipeline is new and another ` +
        'principal applies, that fails with "Pipeline does not exist".',
      fix: "Use OwnedPipeline, which runs it once first, or set the pipeline's run_as and name whoever applies as the owner.",
    };
  }
});
