// cdktf asks each element for its JSON twice. The first time it only looks for references between stacks, and drops
// the result. An App with one stack has no such reference, so a ledger need not work out its JSON for that.
import { IResolveContext } from 'cdktf';
import { stacksIn } from '../every-stack';
import { Derivation, StackIndex } from '../stack-index';
import { SHORTCUTS_ARE_TESTED } from './tested-versions';

const isOnlyStack: Derivation<boolean> = ({ node }) => stacksIn(node.root).length === 1;

class Postponed {
  // For readers other than cdktf, such as an Aspect.
  static readonly #RESOURCE: PropertyDescriptor = {
    enumerable: true,
    get(this: Postponed): unknown {
      return (this.#produce() as { resource?: unknown }).resource;
    },
  };

  readonly #produce: () => unknown;

  constructor(produce: () => unknown) {
    this.#produce = produce;
    Object.defineProperty(this, 'resource', Postponed.#RESOURCE);
  }

  public resolve({ preparing }: IResolveContext): unknown {
    return preparing ? undefined : this.#produce();
  }
}

/** Gives the JSON that `produce` makes, which must add nothing to the stack. It is made only once it is needed. */
export function postponed(index: StackIndex, produce: () => unknown): unknown {
  return SHORTCUTS_ARE_TESTED && !index.inLastPass && index.once(isOnlyStack) ? new Postponed(produce) : produce();
}
