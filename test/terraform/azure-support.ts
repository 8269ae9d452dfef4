import { MssqlDatabase, type MssqlDatabaseConfig } from '@cdktf/provider-azurerm/lib/mssql-database';
import { AzurermProvider } from '@cdktf/provider-azurerm/lib/provider';
import type { TerraformStack } from 'cdktf';
import { ResilientSqlDatabase, type ResilientSqlDatabaseProps } from 'cdktf-safe-defaults/azure';
import type { Construct } from 'constructs';
import { stackOf, withWorkspace, type Workspace } from './harness';
import { SERVER_ID, startFakeArm } from './harness/fake-arm';
import type { Databases } from './harness/fake-arm-databases';

const STALE_SECONDS = 25;

export const idOf = (name: string) => `${SERVER_ID}/databases/${name}`;

export const raw = (scope: Construct, name: string, config: Partial<MssqlDatabaseConfig> = {}) =>
  new MssqlDatabase(scope, name, { name, serverId: SERVER_ID, skuName: 'S0', ...config });

/** A construct whose cooldown just outlasts the fault. */
export const resilient = (scope: Construct, name: string, props: Partial<ResilientSqlDatabaseProps> = {}) =>
  new ResilientSqlDatabase(scope, name, {
    name,
    serverId: SERVER_ID,
    skuName: 'S0',
    cooldownSeconds: STALE_SECONDS + 1,
    ...props,
  });

/** Real Terraform and the real provider, against a fake that has the 404 fault on. */
export class Azure {
  constructor(
    readonly terraform: Workspace,
    readonly databases: Databases,
  ) {}

  declare(build: (stack: TerraformStack) => unknown) {
    return this.terraform.load(
      stackOf((stack) => {
        new AzurermProvider(stack, 'azurerm', { features: [{}] });
        build(stack);
      }),
    );
  }

  /** A create or an update takes the provider a minute, so all of them run at once. */
  async apply(...args: string[]) {
    return (await this.terraform.apply('-parallelism=100', ...args)).text;
  }

  /** What a plan would do, read from its text, because `show -json` would start the provider once more. */
  async plan(...args: string[]) {
    const text = await this.terraform.run('plan', ...args);
    const pending = [...text.matchAll(/^ {2}# (\S+) ((?:will be|must be|has moved) [\w-]+)/gm)];
    if (pending.length === 0) expect(text).toContain('No changes.');
    return Object.fromEntries(pending.map(([, address, action]) => [address, action]));
  }
}

/** The message of a command that has to fail. */
export const failureOf = (command: Promise<unknown>): Promise<string> =>
  command.then(
    () => Promise.reject(new Error('The command succeeded.')),
    (error: Error) => error.message,
  );

export async function withAzure(use: (azure: Azure) => Promise<void>): Promise<void> {
  const arm = await startFakeArm({ staleSeconds: STALE_SECONDS });
  try {
    const options = { realProviders: ['azurerm'], env: arm.env };
    await withWorkspace((terraform) => use(new Azure(terraform, arm.databases)), options);
  } finally {
    await arm.close();
  }
}
