import type { ResourceBehaviour } from '../stand-in/behaviour';
import type { Values } from '../stand-in/values';
import type { DatabricksService } from './service';

const ARN = /^arn:([^:]*:){4}(instance-profile|role)/;

export function instanceProfile(service: DatabricksService): ResourceBehaviour {
  const registered = () => service.store.objects('databricks_instance_profile');

  function read(state: Values): Values | null {
    const profile = registered()[state.id];
    if (!profile) return null;
    const isImport = !state.instance_profile_arn;
    return {
      id: state.id,
      instance_profile_arn: profile.instance_profile_arn,
      // A refresh skips what the configuration leaves unset.
      iam_role_arn: isImport || state.iam_role_arn ? profile.iam_role_arn : null,
      is_meta_instance_profile: isImport || state.is_meta_instance_profile ? profile.is_meta_instance_profile : null,
      skip_validation: false,
    };
  }

  // Nothing is ForceNew, not even the ARN.
  return {
    sdkV2: true,
    keepsOwnRecords: true,
    suppressDiff: {
      skip_validation: (before, after) => service.suppressesSkipValidationDiff && before === false && after === true,
    },

    validate(config) {
      for (const arn of [config.instance_profile_arn, config.iam_role_arn]) {
        if (typeof arn === 'string' && arn && !ARN.test(arn)) throw new Error(`Invalid ARN: ${arn}`);
      }
    },

    create(values) {
      const { instance_profile_arn: arn, iam_role_arn, is_meta_instance_profile, skip_validation } = values;
      if (registered()[arn]) throw new Error(`Instance profile ${arn} has already been added`);
      const { iamPropagated } = service;
      if (!skip_validation && !(typeof iamPropagated === 'function' ? iamPropagated() : iamPropagated)) {
        throw new Error(`Verification of the instance profile failed: AWS does not know ${arn} yet`);
      }
      service.seedInstanceProfile(arn, { iam_role_arn, is_meta_instance_profile });
      return read({ ...values, id: arn })!;
    },

    // The edit names the configured ARN while the ID keeps the old one, and can change only the role.
    update(values) {
      const { instance_profile_arn: arn, iam_role_arn } = values;
      if (!registered()[arn]) throw new Error(`Instance profile ${arn} is not registered, so it cannot be edited`);
      registered()[arn].iam_role_arn = iam_role_arn || arn;
      return read(values) ?? {};
    },

    read,
    delete: ({ id }) => void delete registered()[id],
    import: (id) => ({ id }),
  };
}
