// cdktf's own toTerraform copies every body twice and renames its keys with regular expressions, in each of two passes.
import { IResolveContext, Precondition, TerraformDataSource, TerraformResourceLifecycle } from 'cdktf';
import { prepare, settle, walk, walkEntries } from './fast-resolution';
import { Addressable } from '../references';

type Data = Record<string, unknown>;

const conditionBlock = ({ condition, errorMessage }: Precondition): object => ({
  condition,
  error_message: errorMessage,
});

function lifecycleBlock(lifecycle: TerraformResourceLifecycle): object {
  return {
    create_before_destroy: lifecycle.createBeforeDestroy,
    prevent_destroy: lifecycle.preventDestroy,
    ignore_changes: lifecycle.ignoreChanges,
    replace_triggered_by: lifecycle.replaceTriggeredBy,
    precondition: lifecycle.precondition?.map(conditionBlock),
    postcondition: lifecycle.postcondition?.map(conditionBlock),
  };
}

/** An element's JSON. cdktf resolves it without reading it, so the plain form is put together only for other readers. */
class Fragment {
  static readonly #PLAIN_FORM: PropertyDescriptor = {
    enumerable: true,
    get(this: Fragment): Data {
      return (this.#plain ??= this.#section({ ...this.#attributes }, (value) => value));
    },
  };

  readonly #element: Addressable;
  readonly #mode: string;
  readonly #logicalId: string;
  readonly #attributes: Data;
  readonly #metaArguments: Data;
  readonly #comment: () => Data;
  #plain?: Data;

  constructor(element: Addressable, attributes: Data, comment: () => Data) {
    this.#element = element;
    this.#mode = TerraformDataSource.isTerraformDataSource(element) ? 'data' : 'resource';
    this.#logicalId = element.friendlyUniqueId;
    this.#attributes = attributes;
    this.#metaArguments = element.terraformMetaArguments;
    this.#comment = comment;
    Object.defineProperty(this, this.#mode, Fragment.#PLAIN_FORM);
  }

  public resolve(context: IResolveContext): undefined {
    if (context.preparing) return prepare([this.#attributes, this.#metaArguments], context);
    const body = walkEntries(this.#attributes, context) as Data;
    return settle({ [this.#mode]: this.#section(body, (value) => walk(value, context)) }, context);
  }

  /** Completes `body`, and files it under the element's type and logical ID. */
  #section(body: Data, convert: (value: unknown) => unknown): Data {
    const { dependsOn, provider, lifecycle } = this.#metaArguments;
    if (dependsOn) body.depends_on = convert(dependsOn);
    if (provider) body.provider = convert(provider);
    if (lifecycle) body.lifecycle = convert(lifecycleBlock(lifecycle as TerraformResourceLifecycle));
    body['//'] = Object.assign(this.#comment(), body['//']);
    // With a prototype, V8 would make a new hidden class for each resource's name.
    const byLogicalId = Object.create(null) as Data;
    byLogicalId[this.#logicalId] = body;
    return { [this.#element.terraformResourceType]: byLogicalId };
  }
}

/**
 * What `toTerraform` gives for an element without overrides, dynamic blocks, moves or imports, whose only
 * meta-arguments are `dependsOn`, `provider` and `lifecycle`. `comment` gives the element's `constructNodeMetadata`.
 */
export const directFragment = (element: Addressable, attributes: Data, comment: () => Data): object =>
  new Fragment(element, attributes, comment);
