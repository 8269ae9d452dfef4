// Reads Terraform JSON, such as a cdk.tf.json: https://developer.hashicorp.com/terraform/language/syntax/json
import { accountOf } from '../../model/account';
import { Declaration } from '../../model/declaration';
import { FileContents, InputFile } from '../../model/input';
import { blockOf, descend, entriesOf, isObject, objectsOf, textOf, textsOf, Values } from '../../model/json-values';
import { Provider } from '../../model/provider';
import { FactsByProvider, providerNameOf } from '../../model/provider-facts';
import { Resource } from '../../model/resource';
import { Settings } from '../../model/settings';
import { Reference, Unknowns } from '../../model/unknowns';
import { Evaluator, Names, Scope } from './evaluator';
import { Instances } from './instances';
import { addressesIn, mentionsIn } from './mentions';

/** What the Terraform JSON files of one input share. */
export interface Stacks {
  readonly unknowns: Unknowns;
  readonly facts: FactsByProvider;
  readonly byName: Map<string, StackFile | undefined>;
  readonly nesting: { depth: number };
  readonly instances: Instances;
}

/** cdktf names the remote state of another stack with this prefix and that stack's name. */
const OTHER_STACK = 'cross-stack-reference-input-';

/** One stack. Whatever has the wrong shape is left out. */
export class StackFile implements FileContents, Names {
  public readonly file: InputFile;
  public readonly resources: Resource[] = [];
  public readonly changes = [];
  private readonly blocks = new Map<string, readonly [Declaration, Values]>();
  private readonly byAddress = new Map<string, Resource>();
  private readonly providers = new Map<string, Provider>();
  private readonly providerBlocks = new Map<string, Values>();
  private readonly results = new Map<string, unknown>();
  private readonly evaluator: Evaluator;
  private readonly imported: ReadonlySet<string>;

  constructor(
    name: string,
    private readonly document: Values,
    private readonly stacks: Stacks,
    fileId: number,
  ) {
    const metadata = blockOf(document['//']);
    this.file = { name, kind: 'configuration', metadata };
    this.evaluator = new Evaluator(this, stacks.unknowns, fileId, stacks.nesting);
    this.imported = new Set(objectsOf(document.import).flatMap(({ to }) => textsOf(to)));
    for (const [provider, bodies] of entriesOf(document.provider)) {
      for (const body of objectsOf(bodies)) this.providerBlocks.set([provider, ...textsOf(body.alias)].join('.'), body);
    }
    for (const [label, value] of entriesOf(document.locals)) this.declare('local', label, { value });
    for (const [type, named] of entriesOf(document.resource)) this.declareAll(type, named);
    for (const [type, named] of entriesOf(document.data)) this.declareAll(`data.${type}`, named);
    this.declareAll('module', document.module);
    for (const [declaration, body] of this.blocks.values())
      if (declaration.type !== 'local') this.expand(declaration, body);
    // Expanding `for_each` cached results before all blocks were known.
    this.results.clear();
    this.evaluator.forget();

    // Two files with one stack's name belong to two apps, so a reference to that name is followed into neither.
    const stackName = textOf(blockOf(metadata.metadata).stackName);
    stacks.byName.set(stackName, stacks.byName.has(stackName) ? undefined : this);
  }

  public *declarations(): Iterable<Declaration> {
    for (const [declaration] of this.blocks.values()) yield declaration;
  }

  /** None: variables are never evaluated, and Terraform JSON flags no other value as sensitive. */
  public sensitiveTexts(): string[] {
    return [];
  }

  // A variable's default is not followed: the caller may set another value, and it may be a secret.
  public valueOf(steps: readonly string[]): unknown {
    const [first, second, third, fourth, ...rest] = steps;
    if (first === 'local') {
      const value = this.once(`local.${second}`, () =>
        this.evaluator.evaluate(this.blocks.get(`local.${second}`)?.[1].value),
      );
      return descend(value, steps.slice(2));
    }
    if (second === 'terraform_remote_state' && third?.startsWith(OTHER_STACK) && fourth === 'outputs') {
      return descend(this.stacks.byName.get(third.slice(OTHER_STACK.length))?.output(rest[0]), rest.slice(1));
    }
    const reference = this.referenceOf(steps);
    if (!reference) return undefined;
    const { resource, attribute } = reference;
    return this.once(`${resource.address}.${attribute}`, () =>
      this.stacks.facts.get(providerNameOf(resource.type))?.referenceValue?.(resource, attribute),
    );
  }

  public referenceOf(steps: readonly string[]): Reference | undefined {
    const length = steps[0] === 'data' ? 3 : 2;
    const [address, rest] = [steps.slice(0, length).join('.'), steps.slice(length)];
    const resource =
      rest.length === 2
        ? (this.byAddress.get(`${address}[${JSON.stringify(rest[0])}]`) ?? this.byAddress.get(`${address}[${rest[0]}]`))
        : rest.length === 1 && this.byAddress.get(address);
    return resource ? { resource, attribute: rest.at(-1) } : undefined;
  }

  private output(name: string): unknown {
    const written = (): unknown => blockOf(descend(blockOf(this.document.output), [name])).value;
    return this.once(`output.${name}`, () => this.evaluator.evaluate(written()));
  }

  private once(key: string, compute: () => unknown): unknown {
    if (!this.results.has(key)) {
      // A value that refers to itself reads this entry, and so stays unknown.
      this.results.set(key, undefined);
      this.results.set(key, compute());
    }
    return this.results.get(key);
  }

  private declareAll(type: string, named: unknown): void {
    for (const [label, body] of entriesOf(named))
      if (objectsOf(body).length > 0) this.declare(type, label, blockOf(body));
  }

  private declare(type: string, label: string, body: Values): void {
    const dependencies = (): Declaration[] => {
      const listed = [body.depends_on, blockOf(body.lifecycle).replace_triggered_by].flatMap(textsOf);
      return this.declarationsAt([...mentionsIn(body), ...listed.flatMap(addressesIn)]);
    };
    const declaration = new Declaration(`${type}.${label}`, type, dependencies, {
      passesThrough: type === 'local',
      opaque: type === 'module' || body.provisioner !== undefined,
      hasForEach: body.for_each !== undefined,
      hasDependsOn: body.depends_on !== undefined,
    });
    this.blocks.set(declaration.address, [declaration, body]);
  }

  private declarationsAt(addresses: readonly string[]): Declaration[] {
    return addresses.flatMap((address) => this.blocks.get(address)?.[0] ?? []);
  }

  private expand(declaration: Declaration, body: Values): void {
    const scopes = this.stacks.instances.of(declaration.address, body, this.evaluator);
    const provider = this.provider(textOf(body.provider) || providerNameOf(declaration.type));
    const [file, metadata, certain] = [this.file, blockOf(body['//']), scopes !== undefined];
    const lifecycle = blockOf(body.lifecycle);
    const ignored = (): string[] => textsOf(lifecycle.ignore_changes);
    for (const scope of scopes ?? [{ id: declaration.address }]) {
      const [address, imported] = [scope.id, this.imported.has(scope.id)];
      const resource = new Resource(
        { address, declaration, file, provider, metadata, lifecycle, certain, imported, exists: imported || undefined },
        { unknowns: this.stacks.unknowns, values: () => this.valuesOf(body, scope), ignored },
      );
      this.resources.push(resource);
      declaration.instances.push(resource);
      if (certain) this.byAddress.set(address, resource);
    }
  }

  /** `for_each` is left out, because copying it into every instance would take quadratic time. */
  private valuesOf(body: Values, scope?: Scope): Values {
    return blockOf(
      this.evaluator.evaluate(body.for_each === undefined ? body : { ...body, for_each: undefined }, scope),
    );
  }

  private provider(key: string): Provider {
    let provider = this.providers.get(key);
    if (!provider) {
      const [name, alias] = key.split('.');
      const body = this.providerBlocks.get(key);
      const settings = body && new Settings({ unknowns: this.stacks.unknowns, values: () => this.valuesOf(body) });
      const facts = this.stacks.facts.get(name);
      provider = new Provider({
        key,
        name,
        alias,
        settings,
        constraint: this.constraintOf(name),
        account: () => (facts ? accountOf(facts, alias, settings) : key),
        declarationsBehind: (setting) => this.declarationsAt(mentionsIn(body?.[setting])),
      });
      this.providers.set(key, provider);
    }
    return provider;
  }

  private constraintOf(provider: string): string | undefined {
    const entries = objectsOf(this.document.terraform).flatMap((settings) => objectsOf(settings.required_providers));
    const required = entries.map((entry) => descend(entry, [provider])).findLast((entry) => entry !== undefined);
    return textOf(isObject(required) ? required.version : required) || undefined;
  }
}
