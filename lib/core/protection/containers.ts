// Finds the resources of a stack that another one lives in, whether it refers to them or only spells their names.
import { TerraformElement, TerraformResource, Token } from 'cdktf';
import { Catalogue, Container } from '../../model/catalogue';
import { isObject, objectOf, Values } from '../../model/json-values';
import { append } from '../../model/multimap';
import { expressionOf } from '../references';
import { StackIndex } from '../stack-index';
import { bodyOf } from '../written';

const LOCAL = /\blocal\.([\w-]+)/g;
const ADDRESS = /(?<![\w.-])[A-Za-z_]\w*\.[\w-]+/g;
const REFERENCE = /\$\{(\w+\.[\w-]+)(?:\.(\w+))?\}/g;
// Only references that form a circle go deeper.
const MOST_STEPS = 10;

/** The nested blocks that `steps` lead to. */
const blocksAt = (block: unknown, steps: readonly string[]): Values[] =>
  steps.reduce((found, step) => found.flatMap((one) => [one[step]].flat().filter(isObject)), [objectOf(block)]);

/** Ignores letter case and quotes, which at worst protects one container too many. */
const keyOf = (names: readonly string[]): string => names.join('\n').replaceAll('"', '').toLowerCase();

export class Containers {
  private readonly expressions = new Map<unknown, string>();
  private readonly byName = new Map<string, Map<string, TerraformResource[]>>();
  private readonly found = new Map<string, TerraformResource[]>();
  private localsByName?: Values;

  constructor(
    private readonly index: StackIndex,
    private readonly catalogue: Catalogue,
  ) {}

  /** The resources that `resource` lives in directly. */
  public around(resource: TerraformResource): TerraformResource[] {
    return (this.catalogue.get(resource.terraformResourceType)?.within ?? []).flatMap((container) => {
      if (container.types.every((type) => this.index.ofType(type).length === 0)) return [];
      const paths = container.by.map((path) => path.split('.'));
      return blocksAt(bodyOf(resource), paths[0].slice(0, -1)).flatMap((block) => {
        const texts = paths.map((path) => this.expression(block[path.at(-1)!]));
        if (texts.includes('')) return [];
        const last = texts.at(-1)!;
        const reach = last.includes('each.') ? `${last} ${this.expression(bodyOf(resource).for_each)}` : last;
        const key = [container.types, container.id, ...texts, reach].join('\n');
        if (!this.found.has(key))
          this.found.set(key, [...this.referredTo(container, reach), ...this.named(container, texts)]);
        return this.found.get(key)!;
      });
    });
  }

  private referredTo({ types }: Container, text: string): TerraformResource[] {
    let reach = text;
    for (let step = 0; step < MOST_STEPS && reach.includes('local.'); step++) {
      reach = reach.replace(LOCAL, (_, name: string) => ` ${this.expression(this.locals[name])} `);
    }
    return (reach.match(ADDRESS) ?? [])
      .map((address) => this.index.at(address))
      .filter(TerraformResource.isTerraformResource)
      .filter(({ terraformResourceType }) => types.includes(terraformResourceType));
  }

  private named({ types, id }: Container, texts: readonly string[]): TerraformResource[] {
    const spelled = texts.map((text) => this.spelledOut(text));
    const names = id ? id.exec(spelled[0])?.slice(1) : spelled;
    if (!names) return [];
    return types.flatMap((type) => {
      const byName = this.resourcesByName(type);
      return [...(byName.get(keyOf(names)) ?? []), ...(byName.get(keyOf(['', names.at(-1)!])) ?? [])];
    });
  }

  private resourcesByName(type: string): Map<string, TerraformResource[]> {
    let byName = this.byName.get(type);
    if (byName) return byName;
    this.byName.set(type, (byName = new Map()));
    for (const resource of this.index.ofType(type)) {
      const body = bodyOf(resource);
      const identity = this.catalogue.get(type)!.identity;
      append(byName, keyOf(identity.map((name) => this.spelledOut(this.expression(body[name])))), resource);
      // With for_each, any word in the collection may be the name of an instance.
      const words = this.spelledOut(this.expression(body.for_each)).match(/[\w$-]+/g) ?? [];
      for (const word of new Set(words)) append(byName, keyOf(['', word]), resource);
    }
    return byName;
  }

  /** `text` with each local, and each reference to the name of a resource, replaced by what it stands for. */
  private spelledOut(text: string, steps = MOST_STEPS): string {
    return text.replace(REFERENCE, (reference, address: string, attribute?: string) => {
      const resource = this.index.at(address);
      const value = TerraformResource.isTerraformResource(resource)
        ? this.nameIn(resource, attribute)
        : this.locals[address.replace(/^local\./, '')];
      return value === undefined || steps === 0 ? reference : this.spelledOut(this.expression(value), steps - 1);
    });
  }

  private nameIn(resource: TerraformResource, attribute = ''): unknown {
    const { identity = [], kind } = this.catalogue.get(resource.terraformResourceType) ?? {};
    // A type that grants can name, and that has no container, uses its name as its ID.
    const isOwnName = kind && identity.length === 1 && (attribute === 'id' || attribute === 'fully_qualified_name');
    return isOwnName || identity.includes(attribute)
      ? bodyOf(resource)[isOwnName ? identity[0] : attribute]
      : undefined;
  }

  /** A value as Terraform will read it; empty if it is unset. */
  private expression(value: unknown): string {
    if (value === undefined || value === null) return '';
    if (typeof value === 'string' && !Token.isUnresolved(value)) return value;
    if (!this.expressions.has(value)) {
      const resolved = expressionOf(this.index, value, false) ?? '';
      this.expressions.set(value, typeof resolved === 'string' ? resolved : JSON.stringify(resolved));
    }
    return this.expressions.get(value)!;
  }

  private get locals(): Values {
    return (this.localsByName ??= Object.fromEntries(
      this.index.cdktfStack.node
        .findAll()
        .filter((construct) => TerraformElement.isTerraformElement(construct) && 'expression' in construct)
        .flatMap((local) => Object.entries(objectOf((local as TerraformElement).toTerraform().locals))),
    ));
  }
}
