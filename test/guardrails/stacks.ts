import { Database } from '@cdktf/provider-snowflake/lib/database';
import { GrantPrivilegesToAccountRole } from '@cdktf/provider-snowflake/lib/grant-privileges-to-account-role';
import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { TerraformStack } from 'cdktf';
import { Construct } from 'constructs';

export function snowflakeStack(scope: Construct, id = 'stack') {
  const stack = new TerraformStack(scope, id);
  new SnowflakeProvider(stack, 'snowflake');
  return stack;
}

/** A raw grant on the warehouse ETL. In lower case, it is an error. */
export const rawGrant = (scope: Construct, id: string, privilege = 'USAGE', accountRoleName = 'R') =>
  new GrantPrivilegesToAccountRole(scope, id, {
    accountRoleName,
    privileges: [privilege],
    onAccountObject: { objectType: 'WAREHOUSE', objectName: 'ETL' },
  });

export const SPELLING = 'snowflake-privilege-spelling';
export const UNPROTECTED = 'snowflake-unprotected-data';

/** This gets a warning. */
export const bareDatabase = (scope: Construct, id = 'db') => new Database(scope, id, { name: 'D' });
