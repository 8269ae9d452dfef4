import { startFakeArm } from '../test/terraform/harness/fake-arm';
import { largeLegacyState, largePlan } from '../test/support/large-inputs';
import { compare, Comparison, Side } from './measure';
import { assertSameResources } from './same-resources';
import { app, command, migration, plan, typeCheck, written } from './sides';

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

function againstHand(noun: string, name: string, count: number, target: Target, side = 'ours'): Case {
  return {
    work: `${number(count)} ${noun}`,
    against: 'the same, hand-written',
    target,
    async run() {
      const [ours, theirs] = [app(name, count, side), app(name, count, 'hand')];
      const comparison = await compare(ours, theirs, count > 1000 ? 5 : ROUNDS);
      assertSameResources(ours.file, theirs.file);
      return comparison;
    },
  };
}

/** `sides` is called only if the case runs. */
function pair(work: string, against: string, target: Target, sides: () => [Side, Side], rounds = ROUNDS): Case {
  return { work, against, target, run: () => compare(...sides(), rounds) };
}

const coldStart = (noun: string, name: string, other: string): Case =>
  pair(
    `Cold start, one ${noun}`,
    'deep imports',
    { atMost: 1.15 },
    () => [app(name, 1, 'ours'), app(name, 1, other)],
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

function lint(count: number): Side {
  const source = app('grants', count, 'ours');
  void source();
  return command('lint', source.file);
}

function databasePlan(count: number): Case {
  return {
    work: `terraform plan, ${number(count)} protected databases`,
    against: 'bare databases',
    target: {},
    async run() {
      const arm = await startFakeArm();
      const side = (name: string): Side =>
        plan(app('databases', count, name), { realProviders: ['azurerm'], env: arm.env });
      return compare(side('ours'), side('bare'), 3).finally(() => arm.close());
    },
  };
}

export const CASES: readonly Case[] = [
  againstHand('warehouse grants', 'grants', 10_000, { faster: 2.5, mebibytes: 200 }),
  againstHand('warehouse grants, a construct each', 'grants', 10_000, {}, 'singly'),
  againstHand('warehouse grants', 'grants', 1000, { faster: 1.5 }),
  againstHand('pipelines', 'pipelines', 1000, { faster: 2 }),
  againstHand('profiles', 'profiles', 1000, { faster: 2 }),
  againstHand('databases', 'databases', 1000, { faster: 2 }),

  coldStart('grant', 'grants', 'hand'),
  coldStart('pipeline', 'pipelines', 'bare'),
  coldStart('profile', 'profiles', 'hand'),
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
  scaling('RoleGrant, # roles', 10_000, (count) => app('access', count, 'roles')),
  scaling('snapshot, # grants', 10_000, (count) => app('grants', count, 'snapshot')),
  scaling('lint, # grants', 10_000, lint, { seconds: 2 }),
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
  pair(
    'terraform plan, 1,000 grants',
    'the same, hand-written',
    { atMost: 1 },
    () => [plan(app('grants', 1000, 'ours')), plan(app('grants', 1000, 'hand'))],
    9,
  ),
  databasePlan(100),
  databasePlan(1000),
];
