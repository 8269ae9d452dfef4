import { execFile, type ChildProcess } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { TerraformStack } from 'cdktf';
import { providerSources, typesInUse, workingCopy, type Json, type State } from './configuration';
import {
  isolatedEnvironment,
  linkProviders,
  providerMirror,
  requireInMirror,
  terraformBinary,
  type Environment,
} from './environment';
import { planOf, type Plan } from './plan';
import { serveStandIns, STAND_IN_SOURCES, type StandIns } from './stand-in/server';
import { stackOf, withSynthesized, type StackBuilder } from './synth';
import { TerraformError } from './terraform-error';
import { World, type Call } from './world';

export interface WorkspaceOptions {
  /** Pass the same world to two workspaces for two states over one account. @default - a fresh one */
  readonly world?: World;
  /** Other accounts, by the provider alias that reaches them. @default - every alias reaches `world` */
  readonly aliasWorlds?: Readonly<Record<string, World>>;
  /** Cloud providers, such as 'azurerm', that may go beyond validate. `env` must point them at a local fake. */
  readonly realProviders?: readonly string[];
  readonly env?: Environment;
}

export interface Validation {
  readonly valid: boolean;
  readonly errors: string[];
  readonly warnings: string[];
}

export interface Applied {
  /** What this command asked of the stand-in providers. */
  readonly calls: Call[];
  readonly outputs: Json;
  readonly text: string;
}

/** A stack, a function that fills a fresh one, a configuration in JSON, or the path of a cdk.tf.json. */
export type Loadable = TerraformStack | StackBuilder | Json | string;

const LOCAL_PROVIDERS = ['hashicorp/time', 'hashicorp/random', 'hashicorp/null'];
const COMMANDS_THAT_CONFIGURE_NO_PROVIDER = [
  'init',
  'validate',
  'show',
  'state',
  'output',
  'taint',
  'untaint',
  'version',
];
const isStandIn = (source: string) => Object.values(STAND_IN_SOURCES).includes(source);
const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'));

/** One Terraform state in a temporary folder. Workspaces share nothing but a World, so tests may run side by side. */
export class Workspace {
  /** The caller must `close` it; `withWorkspace` does so by itself. */
  static async open(options: WorkspaceOptions = {}): Promise<Workspace> {
    const workspace = new Workspace(options);
    const worldFor = (alias?: string) => (alias && options.aliasWorlds?.[alias]) || workspace.world;
    workspace.standIns = await serveStandIns({
      typesInUse: (kind) => typesInUse(kind, workspace.config, workspace.stateBeforeCommand),
      worldFor,
      record(call) {
        workspace.calls.push(call);
        worldFor(call.alias).calls.push(call);
      },
    });
    return workspace;
  }

  readonly dir = mkdtempSync(join(tmpdir(), 'terraform-test-'));
  readonly statePath = join(this.dir, 'terraform.tfstate');
  readonly world: World;
  /** What this workspace has asked of the stand-in providers, failed applies included. */
  readonly calls: Call[] = [];

  private readonly mirror = providerMirror();
  private readonly running = new Set<ChildProcess>();
  private standIns!: StandIns;
  private config: Json = {};
  /** The state file cannot be read during a command, which rewrites it in place. */
  private stateBeforeCommand!: State;
  private installed?: string[];

  private constructor(private readonly options: WorkspaceOptions) {
    this.world = options.world ?? new World();
  }

  /** Replaces the configuration and keeps the state, as editing an app does. */
  async load(source: Loadable): Promise<void> {
    if (typeof source === 'function') return this.load(stackOf(source as StackBuilder));
    if (typeof source === 'string') this.copyIn(source);
    else if (TerraformStack.isStack(source)) withSynthesized(source, (file) => this.copyIn(file));
    else this.write(source);
    await this.initIfNeeded();
  }

  async validate(): Promise<Validation> {
    const report = await this.run('validate', '-json').catch((error) => {
      if (error instanceof TerraformError && error.stdout.startsWith('{')) return error.stdout;
      throw error;
    });
    const { valid, diagnostics } = JSON.parse(report) as { valid: boolean; diagnostics: Json[] };
    const of = (severity: string) =>
      diagnostics.filter((one) => one.severity === severity).map(({ summary, detail }) => `${summary}: ${detail}`);
    return { valid, errors: of('error'), warnings: of('warning') };
  }

  async plan(...args: string[]): Promise<Plan> {
    const text = await this.run('plan', '-out=tfplan', ...args);
    return planOf(JSON.parse(await this.run('show', '-json', 'tfplan')), text);
  }

  /** Plans and applies; `apply('-destroy')` destroys. */
  async apply(...args: string[]): Promise<Applied> {
    const first = this.calls.length;
    const text = await this.run('apply', '-auto-approve', ...args);
    return { calls: this.calls.slice(first), outputs: this.outputs(), text };
  }

  /** Runs any command, such as `run('state', 'rm', address)`. Gives its output, or rejects with a TerraformError. */
  async run(command: string, ...args: string[]): Promise<string> {
    if (command === 'init') return this.init(args);
    if (!COMMANDS_THAT_CONFIGURE_NO_PROVIDER.includes(command)) {
      this.refuseRealClouds(command);
      await this.initIfNeeded();
    }
    return this.spawn([command, ...args]);
  }

  state(): State {
    // A command that only locked the state can leave the file empty.
    const text = existsSync(this.statePath) ? readFileSync(this.statePath, 'utf8') : '';
    return { resources: [], outputs: {}, ...JSON.parse(text || '{}') };
  }

  outputs(): Json {
    return Object.fromEntries(Object.entries(this.state().outputs).map(([name, { value }]) => [name, value]));
  }

  close(): void {
    for (const child of this.running) child.kill();
    this.standIns.stop();
    rmSync(this.dir, { recursive: true, force: true, maxRetries: 3 });
  }

  private copyIn(file: string): void {
    this.write(readJson(file));
    const assets = join(dirname(file), 'assets');
    if (existsSync(assets)) cpSync(assets, join(this.dir, 'assets'), { recursive: true });
  }

  private write(config: Json): void {
    this.config = workingCopy(config);
    writeFileSync(join(this.dir, 'cdk.tf.json'), JSON.stringify(this.config, null, 2));
  }

  private realSources(): string[] {
    return providerSources(this.config, this.state()).filter((source) => !isStandIn(source));
  }

  private async initIfNeeded(): Promise<void> {
    const { installed } = this;
    if (!installed || this.realSources().some((source) => !installed.includes(source))) await this.init([]);
  }

  private async init(args: string[]): Promise<string> {
    const sources = this.realSources();
    if (this.mirror) {
      for (const source of sources) requireInMirror(source, this.mirror);
      const pluginDir = join(this.dir, 'plugins');
      linkProviders(this.mirror, pluginDir);
      args = [`-plugin-dir=${pluginDir}`, ...args];
    }
    const text = await this.spawn(['init', ...args]);
    this.installed = sources;
    return text;
  }

  private refuseRealClouds(command: string): void {
    const { realProviders = [], env = {} } = this.options;
    for (const source of this.realSources().filter((real) => !LOCAL_PROVIDERS.includes(real))) {
      const name = source.split('/')[1];
      if (!realProviders.includes(name)) {
        throw new Error(
          `Refusing to ${command}: ${source} would run for real. Only validate, or name it in realProviders.`,
        );
      }
      if (name === 'azurerm' && !/^(127\.0\.0\.1|localhost):\d+$/.test(env.ARM_METADATA_HOSTNAME ?? '')) {
        throw new Error(`Refusing to ${command}: env.ARM_METADATA_HOSTNAME must point azurerm at a loopback fake.`);
      }
    }
  }

  /** Never synchronous: this process has to answer the child's calls to the stand-ins. */
  private spawn(args: string[]): Promise<string> {
    this.stateBeforeCommand = this.state();
    const binary = terraformBinary();
    const env = isolatedEnvironment({
      ...this.options.env,
      TF_REATTACH_PROVIDERS: this.standIns.reattach,
      // Unlike an argument, this lands in the right place for subcommands such as `state rm`.
      TF_CLI_ARGS: '-no-color',
    });
    return new Promise((resolve, reject) => {
      const child = execFile(binary, args, { cwd: this.dir, env, maxBuffer: Infinity }, (error, stdout, stderr) => {
        this.running.delete(child);
        if (!error) resolve(stdout);
        else if (error.code !== 'ENOENT') reject(new TerraformError(args[0], stdout, stderr || error.message));
        else if (!existsSync(this.dir)) reject(new Error('This workspace is closed.'));
        else {
          const advice = 'Put Terraform on PATH, or run .ci/install-terraform and set TERRAFORM_BINARY';
          reject(new Error(`${binary} was not found. ${advice} to .tools/terraform/bin/terraform.`));
        }
      });
      this.running.add(child);
    });
  }
}

/** Lends `use` a workspace and closes it afterwards, which `afterEach` cannot do for concurrent tests. */
export async function withWorkspace<T>(
  use: (workspace: Workspace) => Promise<T>,
  options: WorkspaceOptions = {},
): Promise<T> {
  const workspace = await Workspace.open(options);
  try {
    return await use(workspace);
  } finally {
    workspace.close();
  }
}
