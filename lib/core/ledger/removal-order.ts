// Two resources that give the same access are one grant to the platform. If an edit moves that access to another
// address, Terraform destroys the old resource and creates the new one in parallel. If the destroy finishes last, the
// access is lost.
import { TerraformElement, TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { digest } from '../../model/address-part';
import { OnePerStack, onePerStack } from '../one-per-stack';
import { addressOf } from '../references';
import { selfResolving } from '../speed/fast-resolution';
import { postponed } from '../speed/postponed';
import { StackIndex } from '../stack-index';
import { refuseCreateBeforeDestroy } from './create-before-destroy';

const ID = 'cdktf-safe-defaults-removal-orders';

/** The inputs of an order. A change to `keys` or `values` replaces or updates it. */
export interface Watched {
  /** Texts known at synth, such as addresses. With none, the order has no instance. */
  readonly keys: readonly string[];
  /** Tokens whose values decide which access an address stands for. */
  readonly values?: readonly string[];
  /** Entries of the order's own `depends_on`. */
  readonly after?: readonly string[];
  /** Lets a `createBeforeDestroy` resource depend on the order. */
  readonly mayFlip?: boolean;
}

/** Keys with their values. They are sorted, so that reordering the code changes nothing. */
export function watching(valuesByKey: (readonly [key: string, values: readonly string[]])[]): Watched {
  const sorted = valuesByKey.sort(([first], [second]) => Number(first > second) - Number(first < second));
  return { keys: sorted.map(([key]) => key), values: sorted.flatMap(([, values]) => values) };
}

/**
 * A `terraform_data` that puts destroys before creates. Terraform destroys a resource before it replaces anything that
 * resource depended on. So if all members depend on the order, and it is replaced whenever access may have moved
 * between them, the old members are gone before the new ones are made.
 */
export class RemovalOrder {
  public readonly address: string;

  /** @param watch Asked at synth. Undefined leaves the order out of the stack. */
  constructor(
    scope: IConstruct,
    public readonly logicalId: string,
    public readonly watch: () => Watched | undefined,
  ) {
    this.address = `terraform_data.${logicalId}`;
    RemovalOrders.of(scope).byId.set(logicalId, this);
  }
}

/** An order for resources of which any two may stand for the same object, so it watches all of their addresses. */
export class SharedRemovalOrder extends RemovalOrder {
  /** The stack's order of that name. */
  public static of(scope: IConstruct, logicalId: string): SharedRemovalOrder {
    const known = RemovalOrders.of(scope).byId.get(logicalId) as SharedRemovalOrder | undefined;
    return known ?? new SharedRemovalOrder(scope, logicalId, new Map());
  }

  private constructor(
    scope: IConstruct,
    logicalId: string,
    private readonly members: Map<TerraformResource, readonly string[]>,
  ) {
    super(scope, logicalId, () => watching([...members].map(([member, values]) => [addressOf(member), values])));
  }

  /** Makes `member` depend on the order. `values` are tokens that it takes its identity from, if there are any. */
  public add(member: TerraformResource, values: readonly string[] = []): void {
    this.members.set(member, values);
    member.dependsOn = [...(member.dependsOn ?? []), this.address];
  }
}

/** Emits the orders of a stack as plain JSON, so that an Aspect's `preventDestroy` cannot block their replacement. */
class RemovalOrders extends TerraformElement {
  public static readonly of: OnePerStack<RemovalOrders> = onePerStack(ID, (stack) => new RemovalOrders(stack));

  public readonly byId = new Map<string, RemovalOrder>();

  private constructor(stack: TerraformStack) {
    super(stack, ID);
    const index = StackIndex.of(stack);
    this.node.addValidation({
      validate: () => {
        refuseCreateBeforeDestroy(index, () => this.addressesThatMustNotFlip());
        return [];
      },
    });
  }

  private addressesThatMustNotFlip(): Set<string> {
    const matters = (watched: Watched | undefined): boolean => Boolean(watched?.keys.length && !watched.mayFlip);
    return new Set([...this.byId.values()].filter((order) => matters(order.watch())).map(({ address }) => address));
  }

  public override toTerraform(): unknown {
    return postponed(this, () => this.blocks());
  }

  private blocks(): unknown {
    const blocks: Record<string, object> = {};
    for (const [logicalId, order] of this.byId) {
      const watched = order.watch();
      if (!watched) continue;
      const { keys, values = [], after, mayFlip } = watched;
      // A destroy is ordered by the dependencies stored before the edit, so an unused order stays, with count 0.
      const count = Math.min(keys.length, 1);
      const triggers = count > 0 ? [digest(keys.join()), ...values] : undefined;
      // An update orders as well as a replacement does, and makes no cycle when a createBeforeDestroy resource is
      // removed. But only a replacement gives a new ID, by which other resources can tell that the order changed.
      blocks[logicalId] = { count, [mayFlip ? 'input' : 'triggers_replace']: triggers, depends_on: after };
    }
    return Object.keys(blocks).length > 0 ? selfResolving({ resource: { terraform_data: blocks } }) : {};
  }
}
