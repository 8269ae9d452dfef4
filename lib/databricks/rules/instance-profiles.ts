import { compareAccounts } from '../../model/account';
import { error, nameOf, needingConfiguration, problemsOfType, warning } from '../../review/rule';
import { instanceProfileProblems } from '../facts/arn';

const PROFILE = 'databricks_instance_profile';

export const invalidArn = error(problemsOfType(PROFILE, instanceProfileProblems)(() => true));

// https://github.com/databricks/terraform-provider-databricks/issues/4210
export const profileArnChange = needingConfiguration(
  warning((input) =>
    input
      .ofType(PROFILE)
      .filter((profile) => !profile.lifecycle.replace_triggered_by && !profile.ignores('instance_profile_arn'))
      // Where the ARN is the key, a new ARN is a new resource.
      .filter(({ declaration }) => !declaration.hasForEach)
      .map((resource) => ({
        resource,
        message: 'If its ARN changes, the provider cannot update it in place, so every plan shows the same change.',
        fix: 'Use InstanceProfile, or name a terraform_data that holds the ARN in lifecycle.replace_triggered_by.',
      })),
  ),
);

// https://github.com/databricks/terraform-provider-databricks/issues/4516
export const groupEditDropsRole = needingConfiguration(
  warning(function* (input) {
    for (const resource of input.ofType('databricks_group_role', 'databricks_group_instance_profile')) {
      const other = resource.sourceOf('group_id');
      if (other?.type !== 'databricks_group' || other.file !== resource.file) continue;
      if (
        compareAccounts(resource, other) !== 'same' ||
        resource.lifecycle.replace_triggered_by ||
        other.ignores('all')
      )
        continue;
      yield {
        resource,
        other,
        message: `Any update of ${nameOf(other)} wipes the group's roles, and this one is gone until the next apply.`,
        fix: `Attach it with InstanceProfile, or add "${other.address}" to lifecycle.replace_triggered_by.`,
      };
    }
  }),
);
