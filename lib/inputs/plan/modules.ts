// The blocks of a plan's configuration, and their dependencies. A resource removed from the code has no block.
import { stepsOf } from '../../model/attribute-path';
import { Declaration, DeclarationTraits, withoutKeys } from '../../model/declaration';
import { descend, objectOf, objectsOf, textOf, textsOf, Values } from '../../model/json-values';
import { referencesIn } from './expressions';

/** One module of the configuration, whatever its number of instances. */
export interface Module {
  /** Such as `module.a.module.b.`; empty for the root. */
  readonly prefix: string;
  readonly body: Values;
  readonly parent?: Module;
  /** The `module` block in the parent. */
  readonly call: Values;
}

export interface ConfiguredBlock {
  readonly declaration: Declaration;
  readonly module: Module;
  readonly body: Values;
}

const PASSES: DeclarationTraits = { passesThrough: true };

export class Modules {
  private readonly modules = new Map<string, Module>();
  private readonly blocks = new Map<string, ConfiguredBlock>();
  private readonly nodes = new Map<string, Declaration>();
  /** Stands for every local, because a plan does not give their expressions. */
  private readonly anyLocal = new Declaration('local', 'local', undefined, { passesThrough: true, opaque: true });

  constructor(configuration: Values) {
    this.modules.set('', { prefix: '', body: objectOf(configuration.root_module), call: {} });
    // A Map's iterator also visits what is added on the way.
    for (const module of this.modules.values()) {
      for (const [name, call] of Object.entries(objectOf(module.body.module_calls))) {
        const prefix = `${module.prefix}module.${name}.`;
        this.modules.set(prefix, {
          prefix,
          body: objectOf(objectOf(call).module),
          parent: module,
          call: objectOf(call),
        });
      }
      for (const body of objectsOf(module.body.resources)) this.addBlock(module, body);
      if (module.parent) this.addCall(module, module.parent);
    }
  }

  public get declarations(): Declaration[] {
    return [this.anyLocal, ...this.nodes.values()];
  }

  public get configuredBlocks(): Iterable<ConfiguredBlock> {
    return this.blocks.values();
  }

  public block(address: string): ConfiguredBlock | undefined {
    return this.blocks.get(address);
  }

  /** `instance` is the address of a module instance, or empty for the root. */
  public module(instance: string): Module | undefined {
    return this.modules.get(instance && `${withoutKeys(instance)}.`);
  }

  /** The declaration of an object that the code no longer has. */
  public removed(address: string, type: string): Declaration {
    return this.nodes.get(address) ?? this.add(address, type, () => [], { isRemoved: true });
  }

  /** What references written in `module` lead to. */
  public declarationsAt(module: Module, references: readonly string[]): Declaration[] {
    return references.flatMap((reference) => {
      const steps = stepsOf(withoutKeys(reference));
      if (steps[0] === 'local') return this.anyLocal;
      const at = (length: number): string => module.prefix + steps.slice(0, length).join('.');
      const output = steps[0] === 'module' ? this.nodes.get(`${at(2)}.output.${steps[2]}`) : undefined;
      return output ?? this.nodes.get(at(steps[0] === 'data' ? 3 : 2)) ?? [];
    });
  }

  private add(address: string, type: string, find: () => Declaration[], traits?: DeclarationTraits): Declaration {
    const declaration = new Declaration(address, type, find, traits);
    this.nodes.set(address, declaration);
    return declaration;
  }

  /** What a resource or a module call waits for besides its attributes, including all that its own module waits for. */
  private orderOf(module: Module, body: Values): Declaration[] {
    const references = [
      ...textsOf(body.depends_on),
      ...referencesIn([body.count_expression, body.for_each_expression]),
    ];
    const start = this.nodes.get(`${module.prefix}start`);
    return [...this.declarationsAt(module, references), ...(start ? [start] : [])];
  }

  private addBlock(module: Module, body: Values): void {
    const find = (): Declaration[] => [
      ...this.declarationsAt(module, referencesIn(body.expressions)),
      ...this.orderOf(module, body),
    ];
    const address = textOf(body.address);
    const declaration = this.add(module.prefix + address, address.slice(0, address.lastIndexOf('.')), find, {
      opaque: body.provisioners !== undefined,
      hasForEach: body.for_each_expression !== undefined,
      hasDependsOn: body.depends_on !== undefined,
    });
    this.blocks.set(declaration.address, { declaration, module, body });
  }

  /** A module is two nodes: its start, which all of its resources wait for, and its end, which waits for them all. */
  private addCall(module: Module, parent: Module): void {
    const { prefix, body, call } = module;
    this.add(`${prefix}start`, 'module', () => this.orderOf(parent, call), PASSES);
    const inside = (): string[] => [
      ...objectsOf(body.resources).map(({ address }) => textOf(address)),
      ...Object.keys(objectOf(body.module_calls)).map((name) => `module.${name}`),
    ];
    this.add(prefix.slice(0, -1), 'module', () => this.declarationsAt(module, inside()), PASSES);
    for (const [name, expression] of Object.entries(objectOf(call.expressions))) {
      this.add(`${prefix}var.${name}`, 'var', () => this.declarationsAt(parent, referencesIn(expression)), PASSES);
    }
    for (const [name, output] of Object.entries(objectOf(body.outputs))) {
      const references = (): string[] => [
        ...referencesIn(descend(output, ['expression'])),
        ...textsOf(descend(output, ['depends_on'])),
      ];
      this.add(`${prefix}output.${name}`, 'output', () => this.declarationsAt(module, references()), PASSES);
    }
  }
}
