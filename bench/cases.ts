import { startFakeArm } from '../test/terraform/harness/fake-arm';
import { largeLegacyState, largePlan, planOnOneTarget } from '../test/support/large-inputs';
import { compare, Comparison, Side } from './measure';
import { assertSameResources, asWrittenByHand } from './same-resources';
import { App, app, command, migration, plan, replay, typeCheck, written } from './sides';

export interface Target {
  /** At least this many times faster. */
  readonly faster?: number;
  /** At most this many times the other side's time. */
  readonly atMost?: number;
  readonly seconds?: number;
  readonly mebibytes?: number;
}

export interface Case {
  readonly work: string;
  readonly against: string;
  readonly target: Target;
  run(): Promise<Comparison>;
}

const ROUNDS = 9;
// A start takes a third of a second, so noise weighs more.
const SHORT_ROUNDS = 21;
const number = (count: number): string => count.toLocaleString('en-US');

/** The warehouse grants, against an app that a person wrote. */
function againstHand(noun: string, count: number, target: Target, side = 'ours'): Case {
  return {
    work: `${number(count)} ${noun}`,
    against: 'the same, hand-written',
    target,
    async run() {
      const [ours, theirs] = [app('grants', count, side), app('grants', count, 'hand')];
      const comparison = await compare(ours, theirs, 5);
      assertSameResources(ours.file, theirs.file, asWrittenByHand);
      return comparison;
    },
  };
}

function againstStock(noun: string, name: string, side = 'ours', count = 1000, faster = 2): Case {
  return {
    work: `${number(count)} ${noun}`,
    against: 'the same, on the stock bindings',
    target: { faster },
    async run() {
      const ours = app(name, count, side);
      const theirs = replay(ours);
      const comparison = await compare(ours, theirs, 5);
      assertSameResources(ours.file, theirs.file);
      return comparison;
    },
  };
}

/** `sides` is called only if the case runs. */
function pair(work: string, against: string, target: Target, sides: () => [Side, Side], rounds = ROUNDS): Case {
  return { work, against, target, run: () => compare(...sides(), rounds) };
}

const coldStart = (noun: string, name: string, other?: string): Case =>
  pair(
    `Cold start, one ${noun}`,
    'deep imports',
    { atMost: 1.15 },
    () => [app(name, 1, 'ours'), other ? app(name, 1, other) : replay(app(name, 1, 'ours'))],
    SHORT_ROUNDS,
  );

const scaling = (work: string, count: number, sized: (count: number) => Side, limits: Target = {}): Case =>
  pair(
    work.replace('#', number(count)),
    'a tenth of the size',
    { atMost: 12, ...limits },
    () => [sized(count), sized(count / 10)],
    3,
  );

const bindings = (provider: string, ...modules: string[]): string[] =>
  modules.map((module) => `@cdktf/provider-${provider}/lib/${module}`);

function consumer(subpath: string, provider: string, ...modules: string[]): Case {
  return pair(
    `tsc, importing /${subpath}`,
    'deep imports',
    { atMost: 1.15 },
    () => [
      typeCheck('ours', `cdktf-safe-defaults/${subpath}`, ...bindings(provider, 'provider')),
      typeCheck('deep', ...bindings(provider, 'provider', ...modules)),
    ],
    9,
  );
}

/** Runs the command on what an app synthesizes. */
function commandOn(source: App, name: string, ...args: string[]): Side {
  void source();
  return command(name, source.file, ...args);
}

const plans = (work: string, against: string, target: Target, ours: () => App, theirs: () => App, rounds = 3): Case =>
  pair(`terraform plan, ${work}`, against, target, () => [plan(ours()), plan(theirs())], rounds);

function databasePlan(noun: string, ours: string, target: Target, count = 1000): Case {
  return {
    work: `terraform plan, ${number(count)} ${noun}`,
    against: 'bare databases',
    target,
    async run() {
      const arm = await startFakeArm();
      const side = (name: string): Side =>
        plan(app('databases', count, name), { realProviders: ['azurerm'], env: arm.env });
      return compare(side(ours), side('bare'), 3).finally(() => arm.close());
    },
  };
}

export const CASES: readonly Case[] = [
  againstHand('warehouse grants', 10_000, { faster: 4 }),
  againstHand('warehouse grants, a construct each', 10_000, {}, 'singly'),
  againstHand('warehouse grants', 1000, { faster: 2 }),
  againstStock('catalog grants', 'unity-catalog', 'grants', 10_000, 4),
  againstStock('DataAccess', 'access', 'data'),
  againstStock('RoleGrants', 'access', 'roles'),
  againstStock('governed Snowflake databases', 'access', 'governedDatabases'),
  againstStock('governed Snowflake schemas', 'access', 'governedSchemas'),
  againstStock('ownerships', 'access', 'ownerships'),
  againstStock('pipelines', 'pipelines'),
  againstStock('profiles', 'profiles'),
  againstStock('governed catalogs', 'unity-catalog', 'catalogs'),
  againstStock('governed Databricks schemas', 'unity-catalog', 'schemas'),
  againstStock('ObjectAccess', 'unity-catalog', 'objects'),
  againstStock('databases', 'databases'),
  againstStock('servers', 'failover', 'servers'),
  againstStock('failover groups', 'failover', 'groups'),

  coldStart('grant', 'grants', 'hand'),
  coldStart('pipeline', 'pipelines', 'bare'),
  coldStart('profile', 'profiles'),
  coldStart('database', 'databases', 'bare'),
  pair('Cold start, one database', "the binding's root import", { faster: 5 }, () => [
    app('databases', 1, 'ours'),
    app('databases', 1, 'root'),
  ]),
  consumer('snowflake', 'snowflake', 'grant-privileges-to-account-role'),
  consumer('databricks', 'databricks', 'pipeline', 'instance-profile'),
  consumer('azure', 'azurerm', 'mssql-database'),
  pair('tsc, importing /azure', "the binding's root import", { faster: 5 }, () => [
    typeCheck('ours', 'cdktf-safe-defaults/azure', ...bindings('azurerm', 'provider')),
    typeCheck('root', '@cdktf/provider-azurerm'),
  ]),

  scaling('DataAccess, # schemas', 1000, (count) => app('access', count, 'data')),
  scaling('DataAccess, # roles on a database and as many on five schemas', 100, (count) =>
    app('access', count, 'wide'),
  ),
  scaling('RoleGrant, # roles', 10_000, (count) => app('access', count, 'roles')),
  scaling('Grants given role.name, # roles', 3000, (count) => app('access', count, 'names')),
  scaling('Grants given role.name of another stack, # roles', 3000, (count) =>
    app('access', count, 'namesAcrossStacks'),
  ),
  scaling('snapshot, # grants', 10_000, (count) => app('grants', count, 'snapshot')),
  scaling('snapshot of each of # stacks', 200, (count) => app('access', count, 'snapshots')),
  scaling('findings of each of # stacks', 200, (count) => app('access', count, 'findings')),
  scaling('lint, # grants', 10_000, (count) => commandOn(app('grants', count, 'ours'), 'lint'), { seconds: 2 }),
  scaling('access, # grants', 10_000, (count) => commandOn(app('grants', count, 'ours'), 'access'), { seconds: 2 }),
  scaling(
    'access, # memberships in a tree',
    10_000,
    (count) => commandOn(app('access', count / 2, 'roles'), 'access', '--for', 'U1'),
    { seconds: 2 },
  ),
  scaling(
    'check-plan, # grants on one target',
    10_000,
    (count) => command('check-plan', written(`target-${count}.json`, planOnOneTarget(count))),
    { seconds: 2 },
  ),
  scaling(
    'check-plan, # resources',
    10_000,
    (count) => command('check-plan', written(`plan-${count}.json`, largePlan(count))),
    { seconds: 2 },
  ),
  scaling(
    'migrate-grants, # instances',
    50_000,
    (count) => migration(written(`state-${count}.json`, largeLegacyState(count))),
    {
      seconds: 5,
      mebibytes: 1024,
    },
  ),
  pair(
    'Guardrails on 10,000 raw grants',
    'no Guardrails',
    { atMost: 1.25 },
    () => [app('grants', 10_000, 'guardrails'), app('grants', 10_000, 'hand')],
    3,
  ),

  pair('1,000 pipelines', 'bare pipelines with permissions', {}, () => [
    app('pipelines', 1000, 'ours'),
    app('pipelines', 1000, 'bare'),
  ]),
  pair('1,000 databases', 'bare databases', {}, () => [app('databases', 1000, 'ours'), app('databases', 1000, 'bare')]),
  plans(
    '1,000 grants',
    'the same, hand-written',
    { atMost: 1.05 },
    () => app('grants', 1000, 'ours'),
    () => app('grants', 1000, 'hand'),
    9,
  ),
  plans(
    '1,000 raw schemas under protect',
    'bare schemas',
    { atMost: 2 },
    () => app('raw-schemas', 1000, 'protect'),
    () => app('raw-schemas', 1000, 'bare'),
  ),
  plans(
    '1,000 pipelines',
    'bare pipelines with permissions',
    { atMost: 2 },
    () => app('pipelines', 1000, 'ours'),
    () => app('pipelines', 1000, 'bare'),
  ),
  plans(
    '1,000 pipelines with firstRun: false',
    'bare pipelines with permissions',
    {},
    () => app('pipelines', 1000, 'withoutJob'),
    () => app('pipelines', 1000, 'bare'),
  ),
  plans(
    '1,000 pipelines',
    'bare ones with permissions and a first-run job',
    {},
    () => app('pipelines', 1000, 'ours'),
    () => app('pipelines', 1000, 'bareWithJob'),
  ),
  databasePlan('protected databases', 'ours', { atMost: 2 }),
  databasePlan('protected databases with cooldownSeconds: 0', 'withoutCooldown', {}),
  plans(
    '20 roles on 50 governed schemas',
    'the same with DataAccess',
    { faster: 5 },
    () => app('access', 50, 'schemasByAccessRoles'),
    () => app('access', 50, 'schemasByDataAccess'),
    1,
  ),
  plans(
    '20 roles on a database and as many on five schemas',
    'a tenth of the size',
    { atMost: 12 },
    () => app('access', 20, 'wide'),
    () => app('access', 2, 'wide'),
  ),
];
