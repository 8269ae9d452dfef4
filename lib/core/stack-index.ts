import { TerraformDataSource, TerraformElement, TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { append } from '../model/multimap';
import { OnePerStack, onePerStack } from './one-per-stack';
import { Addressable, addressOf } from './references';

const ID = 'cdktf-safe-defaults-index';

/** The resources and data sources at or below `scope`, without those of nested stacks. */
export function addressablesIn(scope: IConstruct, found: Addressable[] = []): Addressable[] {
  if (TerraformResource.isTerraformResource(scope) || TerraformDataSource.isTerraformDataSource(scope)) {
    found.push(scope);
  }
  for (const child of scope.node.children) if (!TerraformStack.isStack(child)) addressablesIn(child, found);
  return found;
}

/** Lets several callers share what `derive` works out from a stack, once for each pass of a synth. */
export type Derivation<T> = (index: StackIndex) => T;

const everything: Derivation<Addressable[]> = ({ cdktfStack }) => addressablesIn(cdktfStack);

const byType: Derivation<Map<string, TerraformResource[]>> = (index) => {
  const resources = new Map<string, TerraformResource[]>();
  for (const element of index.all) {
    if (TerraformResource.isTerraformResource(element)) append(resources, element.terraformResourceType, element);
  }
  return resources;
};

const byAddress: Derivation<Map<string, Addressable>> = (index) =>
  new Map(index.all.map((element) => [addressOf(element), element]));

/**
 * What a stack holds. Ask it only during a synth, in `toTerraform`, a validation or a lazy value: the stack can grow
 * between the passes of a synth and between two synths, so the index is made anew for each.
 */
export class StackIndex extends TerraformElement {
  /** Call it once before the synth, so that the index learns when a pass begins. Every construct does. */
  public static readonly of: OnePerStack<StackIndex> = onePerStack(ID, (stack) => new StackIndex(stack));

  private readonly derived = new Map<Derivation<unknown>, unknown>();
  private metadataWasAsked = false;
  /** True during cdktf's preparing pass, whose JSON is discarded: from when it visits the index until validation. */
  public isPreparing = false;
  /** False under cdktf's test helpers, which skip the first pass. */
  public wasPrepared = false;

  private constructor(stack: TerraformStack) {
    super(stack, ID);
    // The stack's own validations run after the Aspects, and before those of anything in it.
    stack.node.addValidation({
      validate: () => {
        this.derived.clear();
        this.isPreparing = false;
        return [];
      },
    });
  }

  /** Every resource and data source, in the order of the tree. */
  public get all(): readonly Addressable[] {
    return this.once(everything);
  }

  /** The types of the stack's resources. */
  public get types(): string[] {
    return [...this.once(byType).keys()];
  }

  /** The resources of one type. */
  public ofType(type: string): readonly TerraformResource[] {
    return this.once(byType).get(type) ?? [];
  }

  /** The resource or data source at an address such as `type.name` or `data.type.name`. */
  public at(address: string): Addressable | undefined {
    return this.once(byAddress).get(address);
  }

  public once<T>(derive: Derivation<T>): T {
    if (!this.derived.has(derive)) this.derived.set(derive, derive(this));
    return this.derived.get(derive) as T;
  }

  // In its last pass, cdktf asks every element for metadata before it asks any for JSON.
  public override toMetadata(): unknown {
    this.derived.clear();
    this.metadataWasAsked = true;
    this.isPreparing = false;
    return {};
  }

  public override toTerraform(): unknown {
    this.isPreparing = !this.metadataWasAsked;
    this.wasPrepared ||= this.isPreparing;
    this.metadataWasAsked = false;
    if (this.isPreparing) this.derived.clear();
    return {};
  }
}
