import { TerraformElement, TerraformResource, TerraformStack } from 'cdktf';
import type { Move } from '../model/rule';
import { addressProblems } from './address-check';
import { selfResolving } from './speed/fast-resolution';
import { OnePerStack, onePerStack } from './one-per-stack';
import { addressOf } from './references';
import { StackIndex } from './stack-index';

const ID = 'cdktf-safe-defaults-blocks';

/** The `removed` block that drops `from` from state, and leaves the object as it is. */
export const forgetting = (from: string): object => ({ from, lifecycle: { destroy: false } });

/**
 * What the library adds once to a stack: `moved`, `import` and `removed` blocks.
 * cdktf's own methods for those spawn Terraform at synth: https://github.com/open-constructs/cdk-terrain/issues/275
 */
export class StackBlocks extends TerraformElement {
  public static readonly of: OnePerStack<StackBlocks> = onePerStack(ID, (stack) => new StackBlocks(stack));

  private readonly moves: (() => Move[])[] = [];
  private readonly imports = new Map<TerraformResource, () => string>();
  private readonly forgotten = new Set<string>();
  private readonly providers: Record<string, { source: string }> = {};

  private constructor(stack: TerraformStack) {
    super(stack, ID);
    const index = StackIndex.of(stack);
    this.node.addValidation({ validate: () => addressProblems(index) });
  }

  public move(move: () => Move[]): void {
    this.moves.push(move);
  }

  public importInto(resource: TerraformResource, id: () => string): void {
    this.imports.set(resource, id);
  }

  public isImported(resource: TerraformResource): boolean {
    return this.imports.has(resource);
  }

  public forget(address: string): void {
    this.forgotten.add(address);
  }

  /** Names no version, so that a provider construct of the user's decides it. */
  public requireProvider(name: string, source: string): void {
    this.providers[name] ??= { source };
  }

  public override toTerraform(): unknown {
    const unlessEmpty = <T>(blocks: T[]): T[] | undefined => (blocks.length > 0 ? blocks : undefined);
    const fragment = {
      terraform: Object.keys(this.providers).length > 0 ? { required_providers: this.providers } : undefined,
      moved: unlessEmpty(this.moves.flatMap((move) => move())),
      import: unlessEmpty(
        [...this.imports].map(([resource, id]) => ({
          to: addressOf(resource),
          id: id(),
          provider: resource.provider?.fqn,
        })),
      ),
      removed: unlessEmpty([...this.forgotten].sort().map(forgetting)),
    };
    return selfResolving(fragment);
  }
}
