import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { TerraformStack } from 'cdktf';
import { synth } from '../support/synth';

export const BARRIER = 'terraform_data.snowflake_revoke_before_grant';
export const TO_ACCOUNT_ROLE = 'snowflake_grant_privileges_to_account_role';

export const synthSnowflake = (build: (stack: TerraformStack) => unknown) =>
  synth((stack) => {
    new SnowflakeProvider(stack, 'snowflake');
    build(stack);
  });

/** Every grant resource by its logical ID, without comments, and without the barrier that all of them wait for. */
export function grantsIn(json: any): Record<string, any> {
  const blocks = Object.entries<any>(json.resource).filter(([type]) => type.startsWith('snowflake_grant_'));
  return Object.fromEntries(
    blocks.flatMap(([, byId]) =>
      Object.entries<any>(byId).map(([id, { '//': _, depends_on = [], ...attributes }]) => {
        const waits = depends_on.filter((address: string) => address !== BARRIER);
        return [id, waits.length > 0 ? { ...attributes, depends_on: waits } : attributes];
      }),
    ),
  );
}

export const grantsOf = (build: (stack: TerraformStack) => unknown) => grantsIn(synthSnowflake(build));

/** Each grant's privileges, by logical ID. */
export const privilegesOf = (build: (stack: TerraformStack) => unknown) =>
  Object.fromEntries(Object.entries(grantsOf(build)).map(([id, { privileges }]) => [id, privileges]));
