// Grants whose plan says nothing about what Snowflake holds.
import { ALL } from '../../model/claim';
import { warning } from '../../review/rule';
import { grantsIn, PRIVILEGE_GRANTS } from './declared-access';

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/2467
export const allPrivileges = warning((input) =>
  grantsIn(input)
    .filter(({ privileges }) => privileges.includes(ALL))
    .map(({ resource, on }) => ({
      resource,
      message: `The provider never reads back ALL on ${on}, so no plan shows drift. Destroying the grant revokes every privilege.`,
      fix: 'List the privileges.',
    })),
);

export const alwaysApply = warning((input) =>
  input
    .ofType(...PRIVILEGE_GRANTS)
    .filter((grant) => grant.flag('always_apply'))
    .map((resource) => ({
      resource,
      message: 'With always_apply, no plan is ever empty.',
      fix: 'Remove it, and cover new objects with a future grant. In cdktf, DataAccess does that for you.',
    })),
);
