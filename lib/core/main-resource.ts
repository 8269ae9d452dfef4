import { TerraformMetaArguments, TerraformResource, TerraformResourceLifecycle } from 'cdktf';
import { Construct } from 'constructs';
import { managed } from './speed/direct-resource';
import { propName } from '../model/prop-name';
import { fail } from './errors';
import { isPlainObject, KeysOf, refuseUnknownProp } from './props';
import { settleUndeclared, Undeclared } from './undeclared';

/** A binding's config without the meta-arguments that repeat a resource. */
export type SingleConfig<Config> = Omit<Config, 'count' | 'forEach'>;

type Binding<Config, Resource> = new (scope: Construct, id: string, config: Config) => Resource;
type Data = Record<string, unknown>;

const META_ARGUMENTS: KeysOf<SingleConfig<TerraformMetaArguments>> = {
  connection: true,
  dependsOn: true,
  lifecycle: true,
  provider: true,
  provisioners: true,
};

const attributeNames = new Map<string, string>();

function snakeCase(prop: string): string {
  let name = attributeNames.get(prop);
  if (name === undefined) {
    name = prop.replace(/Attribute$/, '').replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
    attributeNames.set(prop, name);
  }
  return name;
}

/** `props` without what is null or undefined: JSON has only null for "unset", and the bindings crash on it. */
export function withoutUnset<T extends object>(props: T): T {
  const set: Data = {};
  for (const key in props) if (props[key] !== undefined && props[key] !== null) set[key] = props[key];
  return set as T;
}

/** `props` without the keys of `own`, which are the construct's and mean nothing to its binding. */
export const withoutOwn = <Config extends object>(props: Config, own: object): Config =>
  Object.fromEntries(Object.entries(props).filter(([prop]) => !Object.hasOwn(own, prop))) as Config;

/** Throws for a prop that the binding silently dropped. Its output has a key for every prop it knows, set or not. */
function checkKept(scope: Construct, where: string, given: unknown, emitted: unknown, known?: string[]): void {
  if (given === emitted) return;
  if (Array.isArray(given) && Array.isArray(emitted)) {
    given.forEach((item, index) => checkKept(scope, `${where}[${index}]`, item, emitted[index]));
  } else if (isPlainObject(given)) {
    const kept = isPlainObject(emitted) ? emitted : {};
    for (const key in given) {
      const value = given[key];
      if (value === undefined || (!where && key in META_ARGUMENTS)) continue;
      // A map's keys come through as they are, with their values; an attribute's name never has an underscore.
      if (kept[key] === value) continue;
      const name = snakeCase(key);
      if (key.includes('_') || !Object.hasOwn(kept, name)) {
        refuseUnknownProp(scope, where, key, [...(known ?? []), ...Object.keys(kept).map(propName)]);
      }
      if (typeof value === 'object') checkKept(scope, where ? `${where}.${key}` : key, value, kept[name]);
    }
  } else if (Array.isArray(given) && given.length > 0 && emitted === undefined) {
    fail(scope, 'invalid-prop', `${where} is a list; pass one object`);
  }
}

const undeclaredOf = new WeakMap<TerraformResource, Undeclared>();

/**
 * Sets the defaults of a main resource, and the settings to ignore unless they are declared. Both are applied at synth,
 * so a setter, an override or an Aspect declares a setting just as a prop does.
 */
export function leaveUndeclared(main: TerraformResource, undeclared: Undeclared): void {
  undeclaredOf.set(main, undeclared);
}

function mainClass<Config extends TerraformMetaArguments>(
  binding: Binding<Config, TerraformResource>,
  known: string[],
): new (scope: Construct, config: Config) => TerraformResource {
  return class Main extends managed(binding) {
    declare private ignored?: readonly string[];

    constructor(scope: Construct, given: Config) {
      const config = withoutUnset(given);
      super(scope, 'Default', config);
      checkKept(scope, '', config, super.synthesizeAttributes(), known);
    }

    // cdktf reads this right after the attributes.
    public override get terraformMetaArguments(): Data {
      const meta = super.terraformMetaArguments;
      const { ignoreChanges = [] } = (meta.lifecycle ?? {}) as TerraformResourceLifecycle;
      if (!this.ignored?.length || ignoreChanges.includes('all')) return meta;
      return {
        ...meta,
        lifecycle: { ...meta.lifecycle, ignoreChanges: [...new Set([...ignoreChanges, ...this.ignored])] },
      };
    }

    protected override synthesizeAttributes(): Data {
      const attributes = super.synthesizeAttributes();
      const undeclared = undeclaredOf.get(this);
      this.ignored = undeclared && settleUndeclared(undeclared, attributes, this.rawOverrides);
      // Tells the rules that a construct manages this resource, so that they skip what it handles.
      attributes['//'] = { construct: this.node.scope!.constructor.name };
      return attributes;
    }
  };
}

/**
 * Gives the function that makes a construct's main child: the real binding's class under the ID `Default`, which has
 * the address of a raw resource. `load` is called on first use, so that an app pays only for the bindings that it
 * needs. `ownProps` names the construct's other props, for error messages.
 */
export function mainResource<Config extends TerraformMetaArguments, Resource extends TerraformResource>(
  load: () => Binding<Config, Resource>,
  ownProps: readonly string[],
): (scope: Construct, config: Config) => Resource {
  let Main: ReturnType<typeof mainClass<Config>> | undefined;
  return (scope, config) => {
    Main ??= mainClass(load(), [...ownProps, ...Object.keys(META_ARGUMENTS)]);
    return new Main(scope, config) as Resource;
  };
}
