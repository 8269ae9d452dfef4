// What a grant of Unity Catalog is on.
import { TerraformProvider, TerraformResource, TerraformStack, Token } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { refuse } from '../../core/errors';
import { checkProps, isPlainObject, text } from '../../core/props';
import { STRING_TOKEN } from '../../core/speed/token-encoding';
import { Derivation, StackIndex } from '../../core/stack-index';
import { propName } from '../../model/prop-name';
import { NAME_PARTS } from '../facts/privileges';
import { DATABRICKS_TYPES } from '../facts/types';
import { followStacksOf, inputOf, Speller, spelledOut, stableText } from './names';

/** The resource types that make each kind of securable, by the attribute of a grant that names it. */
const TYPES = {
  catalog: ['databricks_catalog'],
  credential: ['databricks_credential'],
  external_location: ['databricks_external_location'],
  foreign_connection: ['databricks_connection'],
  function: [],
  metastore: [],
  model: ['databricks_registered_model'],
  pipeline: [],
  recipient: ['databricks_recipient'],
  schema: ['databricks_schema'],
  share: ['databricks_share'],
  storage_credential: ['databricks_storage_credential'],
  table: ['databricks_sql_table', 'databricks_table'],
  volume: ['databricks_volume'],
} satisfies Record<string, string[]>;

type Attribute = keyof typeof TYPES;

/** The kinds of securable, as the props of the binding's `Grant` name them. A view is a `table`. */
export type SecurableKind =
  | 'catalog'
  | 'credential'
  | 'externalLocation'
  | 'foreignConnection'
  | 'function'
  | 'metastore'
  | 'model'
  | 'pipeline'
  | 'recipient'
  | 'schema'
  | 'share'
  | 'storageCredential'
  | 'table'
  | 'volume';

/** A securable by kind and full name, such as `{ table: 'main.sales.orders' }`, or the resource or construct for it. */
export type Securable =
  | { [Kind in SecurableKind]: Readonly<Record<Kind, string>> }[SecurableKind]
  | TerraformResource
  | { readonly resource: TerraformResource };

export interface SecurableName {
  readonly attribute: string;
  /** Outermost first: text in lower case, as Unity Catalog has it, and tokens. */
  readonly parts: readonly string[];
  /** The name with each token as its expression, so that it is the same in every synth. */
  readonly text: string;
  /** Equal for every way to write one securable. */
  readonly key: string;
}

export const SECURABLE_ATTRIBUTES = Object.keys(TYPES) as Attribute[];
const PROPS = Object.fromEntries(SECURABLE_ATTRIBUTES.map((attribute) => [propName(attribute), attribute]));
const ATTRIBUTE_OF_TYPE = new Map(
  SECURABLE_ATTRIBUTES.flatMap((one) => TYPES[one].map((type) => [type, one] as const)),
);
const PLACEHOLDERS = ['catalog', 'schema', 'name'];

const identityOf = (type: string): readonly string[] => DATABRICKS_TYPES.get(type)?.identity ?? ['name'];

function fullNameOf(resource: TerraformResource): string | undefined {
  if ((resource.forEach ?? resource.count) !== undefined) return undefined;
  const parts = identityOf(resource.terraformResourceType).map((part) => inputOf(resource, part));
  return parts.includes(undefined) ? undefined : parts.join('.');
}

const nameOf: Speller = (resource, attribute) => {
  const type = resource.terraformResourceType;
  if (!ATTRIBUTE_OF_TYPE.has(type)) return undefined;
  if (identityOf(type).includes(attribute)) return inputOf(resource, attribute);
  return /^(id|full_name)$/.test(attribute) && DATABRICKS_TYPES.get(type)?.kind ? fullNameOf(resource) : undefined;
};

/** Splits at the dots outside tokens, and lowers all else. */
function partsOf(name: string): string[] {
  const parts = [''];
  name.split(STRING_TOKEN).forEach((piece, at) => {
    const [first, ...rest] = at % 2 ? [piece] : piece.toLowerCase().split('.');
    parts.push(parts.pop()! + first, ...rest);
  });
  return parts;
}

function fromParts(scope: IConstruct, attribute: string, parts: readonly string[]): SecurableName {
  const stable = parts.map((part) => stableText(scope, part)).join('.');
  // The provider sends a model as a function.
  return { attribute, parts, text: stable, key: `${attribute === 'model' ? 'function' : attribute} ${stable}` };
}

export const securableNamed = (
  scope: IConstruct,
  attribute: string,
  name: string,
  sources?: TerraformResource[],
): SecurableName => fromParts(scope, attribute, partsOf(spelledOut(scope, name, nameOf, sources)));

/** The catalog or the schema that a securable is in, or is. */
export const containerOf = (
  scope: IConstruct,
  { parts }: SecurableName,
  attribute: 'catalog' | 'schema',
): SecurableName => fromParts(scope, attribute, parts.slice(0, NAME_PARTS[attribute]));

function read(
  scope: Construct,
  on: unknown,
  sources: TerraformResource[],
): { place: string; attribute: string; name: string } {
  if (isPlainObject(on)) {
    checkProps(scope, 'on', on, PROPS);
    const props = Object.keys(on).filter((prop) => on[prop] !== undefined && on[prop] !== null);
    if (props.length !== 1) refuse(scope, 'on', on, `set exactly one of ${Object.keys(PROPS).join(', ')}`);
    const place = `on.${props[0]}`;
    return { place, attribute: PROPS[props[0]], name: text(scope, place, on[props[0]]) };
  }
  const resource = Construct.isConstruct(on) ? (on.node.defaultChild ?? on) : undefined;
  if (TerraformResource.isTerraformResource(resource)) {
    const [attribute, name] = [ATTRIBUTE_OF_TYPE.get(resource.terraformResourceType), fullNameOf(resource)];
    sources.push(resource);
    if (attribute && name) return { place: 'on', attribute, name };
  }
  return refuse(
    scope,
    'on',
    on,
    "pass one named resource of Unity Catalog, or a name such as { table: 'main.sales.orders' }",
  );
}

/** Reads the prop `on`. `stacks` are those whose resources the name was read from. */
export function securableOf(scope: Construct, on: unknown): { securable: SecurableName; stacks: TerraformStack[] } {
  const sources: TerraformResource[] = [];
  const { place, attribute, name } = read(scope, on, sources);
  const securable = securableNamed(scope, attribute, name, sources);
  const length = NAME_PARTS[attribute];
  if (length && (securable.parts.length !== length || securable.parts.includes(''))) {
    const shape = PLACEHOLDERS.slice(0, length).join('.');
    refuse(scope, place, name, `write it as ${shape}${Token.isUnresolved(name) ? ', with a token for each part' : ''}`);
  }
  if (name.includes('`')) refuse(scope, place, name, 'leave out the backticks, which only SQL needs');
  followStacksOf(scope, sources);
  return { securable, stacks: sources.map(({ cdktfStack }) => cdktfStack) };
}

/** Equal for one securable under one provider configuration. */
export const placeOf = (provider: TerraformProvider | undefined, { key }: SecurableName): string =>
  `${provider?.alias ?? ''} ${key}`;

const makers: Derivation<Map<string, TerraformResource>> = (index) => {
  const found = new Map<string, TerraformResource>();
  for (const [type, attribute] of ATTRIBUTE_OF_TYPE) {
    for (const resource of index.ofType(type)) {
      const name = fullNameOf(resource);
      if (name === undefined) continue;
      const securable = securableNamed(resource, attribute, name);
      found.set(placeOf(resource.provider, securable), resource).set(securable.key, resource);
    }
  }
  return found;
};

/** The stack's resource that makes a securable, by preference under the same provider. Ask only during a synth. */
export function makerOf(
  scope: IConstruct,
  securable: SecurableName,
  provider?: TerraformProvider,
): TerraformResource | undefined {
  const found = StackIndex.of(scope).once(makers);
  const any = found.get(securable.key);
  return any && (found.get(placeOf(provider, securable)) ?? any);
}
