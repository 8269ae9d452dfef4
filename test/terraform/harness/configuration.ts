// Reading and adapting Terraform's JSON configuration and state.
import { ALIAS_ARGUMENT } from './stand-in/provider';
import { STAND_IN_SOURCES } from './stand-in/server';
import { clone } from './stand-in/values';

export type Json = Record<string, any>;

export interface State extends Json {
  readonly resources: { mode: string; type: string; name: string; provider: string; instances: Json[] }[];
  readonly outputs: Record<string, { value: any }>;
}

const providerOfType = (type: string) => type.split('_')[0];
// A source with no namespace, as the azurerm binding writes it, is HashiCorp's.
const withoutHost = (source: string) => ['hashicorp', ...source.toLowerCase().split('/')].slice(-2).join('/');

/** The configuration with its state kept in the workspace and its providers free to be any version. */
export function workingCopy(original: Json): Json {
  const config = clone(original);
  const remoteStates: Json[] = Object.values(config.data?.terraform_remote_state ?? {});
  if (config.module || remoteStates.some(({ backend }) => backend !== 'local')) {
    throw new Error('The harness runs no modules and reads only local remote state: others could reach a network.');
  }
  const { backend, cloud, ...terraform } = config.terraform ?? {};
  config.terraform = terraform;
  for (const required of Object.values<Json>(terraform.required_providers ?? {})) delete required.version;

  for (const name of localProviderNames(config).filter((used) => used in STAND_IN_SOURCES)) {
    (terraform.required_providers ??= {})[name] ??= { source: STAND_IN_SOURCES[name] };
    for (const block of [config.provider?.[name] ?? []].flat()) {
      if (block.alias) block[ALIAS_ARGUMENT] = block.alias;
    }
  }
  return config;
}

function localProviderNames(config: Json): string[] {
  const types = Object.keys({ ...config.resource, ...config.data, ...config.ephemeral });
  const declared = Object.keys({ ...config.provider, ...config.terraform?.required_providers });
  return [...new Set([...declared, ...types.map(providerOfType)])];
}

/** The providers that a run would load, as `namespace/name`, apart from the built-in one. */
export function providerSources(config: Json, state: State): string[] {
  const configured = localProviderNames(config)
    .filter((name) => name !== 'terraform')
    .map((name): string => config.terraform?.required_providers?.[name]?.source ?? `hashicorp/${name}`);
  const recorded = state.resources.map(({ provider }) => provider.match(/"(.+?)"/)?.[1] ?? provider);
  const sources = new Set([...configured, ...recorded].map(withoutHost));
  sources.delete('builtin/terraform');
  return [...sources].sort();
}

/** The resource or data source types whose schemas a run needs. */
export function typesInUse(kind: 'resource' | 'data', config: Json, state: State): Set<string> {
  const mode = kind === 'data' ? 'data' : 'managed';
  const recorded = state.resources.filter((resource) => resource.mode === mode).map(({ type }) => type);
  return new Set([...Object.keys(config[kind] ?? {}), ...recorded]);
}
