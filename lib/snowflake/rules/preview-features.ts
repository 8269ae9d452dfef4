import { isKnown } from '../../model/unknowns';
import { error } from '../../review/rule';

/** The resources that provider 2.11.0 wraps in a preview check, and that 2.20.0 still does. */
const IN_PREVIEW = [
  'account_authentication_policy_attachment',
  'account_password_policy_attachment',
  'alert',
  'api_integration',
  'cortex_search_service',
  'dynamic_table',
  'email_notification_integration',
  'external_function',
  'external_table',
  'failover_group',
  'file_format',
  ...['java', 'javascript', 'python', 'scala', 'sql'].flatMap((kind) => [`function_${kind}`, `procedure_${kind}`]),
  'job_service',
  'managed_account',
  'materialized_view',
  'network_policy_attachment',
  'notebook',
  'notification_integration',
  'object_parameter',
  'pipe',
  'semantic_view',
  'sequence',
  'share',
  'stage',
  'storage_integration',
  'table',
  'table_column_masking_policy_application',
  'table_constraint',
  'user_authentication_policy_attachment',
  'user_password_policy_attachment',
  'user_public_keys',
];
/** The other resources in preview in 2.11.0, with the version that made each stable. */
const STABLE_SINCE: Readonly<Record<string, string | undefined>> = {
  authentication_policy: '2.18.0',
  current_account: '2.18.0',
  current_organization_account: '2.18.0',
  external_volume: '2.18.0',
  network_rule: '2.14.0',
  password_policy: '2.18.0',
};

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/4141
export const previewNotEnabled = error(function* (input) {
  for (const name of [...IN_PREVIEW, ...Object.keys(STABLE_SINCE)]) {
    const [feature, stableSince] = [`snowflake_${name}_resource`, STABLE_SINCE[name]];
    for (const resource of input.ofType(`snowflake_${name}`)) {
      const { provider } = resource;
      // The plan has read this existing object, so the feature must be enabled.
      if (!provider.settings || provider.pinsBelow('1.0.0') || (resource.change && resource.exists)) continue;
      if (stableSince && !provider.pinsBelow(stableSince)) continue;
      if (
        provider.settings
          .texts('preview_features_enabled')
          .some((one) => one.toLowerCase() === feature || !isKnown(one))
      )
        continue;
      yield {
        resource,
        message: `${resource.type} is a preview feature that provider ${provider.key} does not enable, so the plan passes and the apply fails.`,
        fix: `Add "${feature}" to that provider's preview_features_enabled.`,
      };
    }
  }
});
