// The objects in a state, whether `terraform show -json` or `terraform state pull` printed it.
import { isIndex } from '../../model/attribute-path';
import { descend, isObject, itemsOf, objectOf, objectsOf, textOf, textsOf, Values } from '../../model/json-values';
import { append } from '../../model/multimap';

export interface StoredObject {
  readonly address: string;
  /** The resource's type, or `data.<type>`. */
  readonly type: string;
  /** The module instance; empty for the root. */
  readonly module: string;
  readonly values: unknown;
  /** The shape of `values`, with `true` for what is sensitive. */
  readonly sensitive: unknown;
  /** The blocks that it depends on, directly or not. */
  readonly dependencies: readonly string[];
  /** The alias of its provider, which only a raw state records. */
  readonly alias?: string;
}

export const typeOf = ({ mode, type }: Values): string => (mode === 'data' ? `data.${textOf(type)}` : textOf(type));

/** The current objects under `values` in the output of `terraform show -json`. */
export function* shownObjects(values: unknown): Iterable<StoredObject> {
  const modules = [objectOf(objectOf(values).root_module)];
  for (const module of modules) {
    for (const resource of objectsOf(module.resources)) {
      const { address, type, deposed_key: deposed } = resource;
      if (typeof address !== 'string' || typeof type !== 'string' || deposed || resource.mode === 'ephemeral') continue;
      yield {
        address,
        type: typeOf(resource),
        module: textOf(module.address),
        values: resource.values,
        sensitive: resource.sensitive_values,
        dependencies: textsOf(resource.depends_on),
      };
    }
    for (const child of objectsOf(module.child_modules)) modules.push(child);
  }
}

const hasEntry = (value: unknown, key: string): boolean =>
  (!Array.isArray(value) || isIndex(key)) && descend(value, [key]) !== undefined;

/**
 * Turns a raw state's sensitive paths into a mask. Where a path cannot be followed, as into a set, all of that value
 * counts as sensitive.
 */
function maskOf(paths: unknown, values: unknown): Values {
  const mask: Record<string, unknown> = Object.create(null);
  for (const path of itemsOf(paths)) {
    let [marks, value] = [mask, values];
    const steps = objectsOf(path).map(
      ({ value: key }) => textOf(key) || textOf(objectOf(key).value) || `${Number(objectOf(key).value)}`,
    );
    for (const [at, step] of steps.entries()) {
      value = descend(value, [step]);
      if (at === steps.length - 1 || !hasEntry(value, steps[at + 1])) marks[step] = true;
      if (marks[step] === true) break;
      marks = (marks[step] ??= Array.isArray(value) ? [] : Object.create(null)) as Record<string, unknown>;
    }
  }
  return mask;
}

/** An object in a terraform.tfstate, with the further fields that the grant migration needs. */
export interface RawObject extends StoredObject {
  /** The address of its provider block. */
  readonly provider: string;
  readonly schemaVersion: unknown;
  readonly tainted: boolean;
  /** Whether it is an old object that a failed `create_before_destroy` left behind. */
  readonly deposed: boolean;
}

/** An object that no provider has read since Terraform 0.11 keeps `roles.#` and `roles.<hash>` in place of a list. */
function unflatten(flat: Values): Values {
  const values = new Map<string, unknown>();
  const lists = new Map<string, unknown[]>();
  for (const [key, value] of Object.entries(flat)) {
    const [name, item] = key.split('.');
    if (item === undefined) values.set(name, value);
    else if (item !== '#') append(lists, name, value);
  }
  return Object.fromEntries([...values, ...lists]);
}

const instanceKey = (key: unknown): string =>
  key === undefined || key === null ? '' : `[${JSON.stringify(key).replace(/([$%])\{/g, '$1$1{')}]`;

/** The address of one entry of a terraform.tfstate's `resources`. */
export const rawAddress = (resource: Values): string =>
  [textOf(resource.module), typeOf(resource), textOf(resource.name)].filter(Boolean).join('.');

/** Every object of one entry of a terraform.tfstate's `resources`. */
export function rawObjectsOf(resource: Values): RawObject[] {
  const [module, type, address] = [textOf(resource.module), typeOf(resource), rawAddress(resource)];
  return objectsOf(resource.instances).map((instance) => {
    const provider = textOf(instance.provider) || textOf(resource.provider);
    const values = isObject(instance.attributes) ? instance.attributes : unflatten(objectOf(instance.attributes_flat));
    return {
      address: address + instanceKey(instance.index_key),
      type,
      module,
      values,
      sensitive: maskOf(instance.sensitive_attributes, values),
      dependencies: textsOf(instance.dependencies),
      alias: /"\]\.([\w-]+)/.exec(provider)?.[1],
      provider,
      schemaVersion: instance.schema_version,
      tainted: instance.status === 'tainted',
      deposed: textOf(instance.deposed) !== '',
    };
  });
}

/** The current objects in a terraform.tfstate. */
export const rawObjects = (state: Values): StoredObject[] =>
  objectsOf(state.resources)
    .flatMap(rawObjectsOf)
    .filter(({ deposed }) => !deposed);
