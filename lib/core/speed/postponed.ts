// cdktf asks each element for its JSON twice. The first time it only looks for references between stacks, and drops
// the result. An App with one stack has no such reference, so helpers need not work out their JSON for that.
import { IResolveContext, TerraformElement } from 'cdktf';
import { stacksIn } from '../every-stack';
import { Derivation, StackIndex } from '../stack-index';
import { SHORTCUTS_ARE_TESTED } from './tested-versions';

const isOnlyStack: Derivation<boolean> = ({ node }) => stacksIn(node.root).length === 1;

type Mode = 'resource' | 'data';

class Postponed {
  // For readers other than cdktf, such as an Aspect.
  static readonly #BLOCKS: PropertyDescriptor = {
    enumerable: true,
    get(this: Postponed): unknown {
      return (this.#produce() as Record<Mode, unknown>)[this.#mode];
    },
  };

  readonly #produce: () => unknown;
  readonly #mode: Mode;

  constructor(produce: () => unknown, mode: Mode) {
    this.#produce = produce;
    this.#mode = mode;
    Object.defineProperty(this, mode, Postponed.#BLOCKS);
  }

  public resolve({ preparing }: IResolveContext): unknown {
    return preparing ? undefined : this.#produce();
  }
}

/** Gives the JSON that `produce` makes, which must add nothing to the stack. It is made only once it is needed. */
export function postponed(element: TerraformElement, produce: () => unknown, mode: Mode = 'resource'): unknown {
  const index = StackIndex.of(element.cdktfStack);
  if (!SHORTCUTS_ARE_TESTED || !index.isPreparing || !index.once(isOnlyStack)) return produce();
  // In cdktf the first pass settles each logical ID, so that an Aspect cannot change it.
  void element.friendlyUniqueId;
  return new Postponed(produce, mode);
}
