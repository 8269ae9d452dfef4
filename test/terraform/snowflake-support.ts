import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { TerraformStack } from 'cdktf';
import { withWorkspace, Workspace, World } from './harness';

type Build = (stack: TerraformStack) => unknown;

export const loadSnowflake = (tf: Workspace, build: Build) =>
  tf.load((stack: TerraformStack) => [new SnowflakeProvider(stack, 'snowflake'), build(stack)]);

/** Applies an edit, and gives the privileges that its REVOKEs took away, even if only for a moment. */
export async function deploy(tf: Workspace, build: Build): Promise<string[]> {
  const { statements } = tf.world.snowflake;
  const first = statements.length;
  await loadSnowflake(tf, build);
  await tf.apply();
  return statements
    .slice(first)
    .flatMap(({ removed }) => removed)
    .sort();
}

export async function expectSettled(tf: Workspace) {
  expect(await tf.run('plan', '-detailed-exitcode')).toContain('No changes');
}

/** A workspace on an account in which `objects` exist already. */
export function withAccount(objects: string[], use: (tf: Workspace, account: World['snowflake']) => Promise<void>) {
  return withWorkspace((tf) => {
    tf.world.snowflake.seed(...objects);
    return use(tf, tf.world.snowflake);
  });
}
