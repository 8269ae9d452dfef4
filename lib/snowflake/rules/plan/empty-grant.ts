// https://github.com/snowflakedb/terraform-provider-snowflake/issues/3239
import { destroys } from '../../../model/change';
import { wayToForget } from '../../../review/plan/advice';
import { planRule } from '../../../review/rule';
import { claimsOf } from '../../facts/claims';
import { ACCOUNT_ROLE_GRANT, DATABASE_ROLE_GRANT } from '../../facts/grant-model';

export const destroysEmptyGrant = planRule('error', ({ changes }) =>
  changes
    .filter((change) => (change.type === ACCOUNT_ROLE_GRANT || change.type === DATABASE_ROLE_GRANT) && destroys(change))
    .filter(({ before }) => before && claimsOf(before)[0]?.privileges.length === 0)
    .map(({ subject }) => ({
      resource: subject,
      message:
        'The refresh found none of its privileges granted, and the provider fails on every attempt to destroy such a grant.',
      fix: `Remove it from the state with ${wayToForget(subject.change!)}, or in cdktf with forget: true. Or first apply the earlier code, which grants them again.`,
    })),
);
