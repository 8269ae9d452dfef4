import { Declaration } from '../../model/declaration';
import { isFromConstruct, warning } from '../../review/rule';

const IAM_USERS = [
  'databricks_mws_credentials',
  'databricks_storage_credential',
  'databricks_external_location',
  'databricks_instance_profile',
];

/** Whether to look past a block for what depends on IAM. A credential that is validated gets the finding itself. */
const handsOn = ({ type, passesThrough, instances }: Declaration): boolean =>
  passesThrough || (type === 'databricks_storage_credential' && instances.some((one) => !one.isOff('skip_validation')));

// https://github.com/databricks/terraform-provider-databricks/issues/1424
export const iamNotPropagated = warning(function* (input) {
  // InstanceProfile decides about the wait itself, and `iamWaitSeconds: 0` is a choice.
  const validating = input
    .ofType(...IAM_USERS)
    .filter((one) => one.isOff('skip_validation') && !one.exists && !isFromConstruct(one));
  if (validating.length === 0) return;
  const isNewIam = ({ type, instances }: Declaration): boolean =>
    type.startsWith('aws_iam_') && instances.some((one) => !one.exists);
  const afterIam = input.downstreamOf(isNewIam, handsOn);
  const afterWait = input.downstreamOf(({ type, opaque }) => type === 'time_sleep' || opaque);
  for (const resource of validating) {
    if (!afterIam.has(resource.declaration) || afterWait.has(resource.declaration)) continue;
    const construct = resource.type === 'databricks_instance_profile' ? ', or use InstanceProfile' : '';
    yield {
      resource,
      message:
        'Databricks validates it right after its IAM resources are created, and nothing retries while IAM propagates.',
      fix: `Put a time_sleep of about 30 seconds between them${construct}.`,
    };
  }
});
