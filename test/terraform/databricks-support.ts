import { TerraformStack } from 'cdktf';
import { withProvider } from '../databricks/fixtures';
import { Applied, Workspace } from './harness';

type Build = (stack: TerraformStack) => unknown;

export async function deploy(terraform: Workspace, build: Build, ...args: string[]): Promise<Applied> {
  await terraform.load(withProvider(build));
  return terraform.apply(...args);
}

/** What an apply asked of Databricks, such as `create job`. */
export const steps = ({ calls }: Applied): string[] =>
  calls.map(({ op, type }) => `${op} ${type.replace('databricks_', '')}`);

/** One command where `plan` takes two; on failure, the message holds the plan. */
export async function expectSettled(terraform: Workspace): Promise<void> {
  expect(await terraform.run('plan')).toContain('No changes.');
}
