import { ITerraformDependable, TerraformElement, TerraformStack } from 'cdktf';
import { sortedOnce } from '../../model/sorted-once';
import { addressOf } from '../references';
import { selfResolving } from '../speed/fast-resolution';
import { postponed } from '../speed/postponed';
import { forgetting } from '../stack-blocks';
import { Grantee, LedgerEntry, Requester } from './ledger-entry';
import { RemovalOrder, Watched, watching } from './removal-order';

export interface LedgerConfig {
  readonly providerName: string;
  /** The logical ID of the `RemovalOrder` that all grantees share. */
  readonly sharedOrderId: string;
  /** The logical ID of one grantee's `RemovalOrder`. */
  readonly orderIdOf: (granteeId: string) => string;
}

/** The blocks that a platform adds to its entries. */
export interface LedgerExtras {
  /** By type and logical ID. */
  readonly resources?: Record<string, Record<string, object>>;
  /** More addresses to remove from the state without destroying anything. */
  readonly forgotten?: readonly string[];
}

interface Holdings {
  readonly grantee: Grantee;
  readonly entries: LedgerEntry[];
  readonly order: RemovalOrder;
}

const isHeld = (entry: LedgerEntry): boolean => entry.isHeld;

/**
 * Holds a stack's access resources for one platform. If two resources give the same access, destroying either revokes
 * it for both. So constructs make no such resources. They send requests here, and each piece of access becomes one
 * entry, whose address says what it grants and not who asked for it.
 */
export abstract class Ledger extends TerraformElement {
  private readonly byLogicalId = new Map<string, LedgerEntry>();
  private readonly byGrantee = new Map<string, Holdings>();
  private readonly requesters = new Map<unknown, Requester>();
  private readonly aliases = new Set<string | undefined>();
  private readonly sharedOrder: RemovalOrder;

  protected constructor(
    stack: TerraformStack,
    id: string,
    public readonly config: LedgerConfig,
  ) {
    super(stack, id);
    this.sharedOrder = new RemovalOrder(stack, config.sharedOrderId, () => this.watchAll());
  }

  public get entries(): Iterable<LedgerEntry> {
    return this.byLogicalId.values();
  }

  /** Whether the requests use more than one provider configuration. */
  public get hasSeveralAliases(): boolean {
    return this.aliases.size > 1;
  }

  public register(requester: Requester): void {
    this.requesters.set(requester.scope, requester);
    if (!requester.forget) this.aliases.add(requester.provider?.alias);
  }

  /** The entry that an earlier request has made at this logical ID. */
  public find(logicalId: string): LedgerEntry | undefined {
    return this.byLogicalId.get(logicalId);
  }

  /** The entries of a construct that asks this ledger; undefined for any other dependency. */
  public entriesOf(target: ITerraformDependable): ReadonlySet<LedgerEntry> | undefined {
    return this.requesters.get(target)?.entries;
  }

  /** Registers a new entry, and returns the `RemovalOrder` that the entry must depend on. */
  public enter(entry: LedgerEntry, grantee: Grantee): RemovalOrder {
    this.byLogicalId.set(entry.node.id, entry);
    let holdings = this.byGrantee.get(grantee.id);
    if (!holdings) {
      const entries: LedgerEntry[] = [];
      const order = new RemovalOrder(this, this.config.orderIdOf(grantee.id), () => this.watchOne(entries));
      this.byGrantee.set(grantee.id, (holdings = { grantee, entries, order }));
    }
    holdings.entries.push(entry);
    return holdings.order;
  }

  private watchOne(entries: readonly LedgerEntry[]): Watched | undefined {
    if (!entries.some(isHeld)) return undefined;
    const movable = entries.filter((entry) => (this.hasSeveralAliases || entry.canBeRestated) && entry.isHeld);
    return {
      ...watching(movable.map(({ orderKey, values }) => [orderKey, values])),
      after: [this.sharedOrder.address],
    };
  }

  /**
   * What the shared order watches: grantees named by an expression, which may equal any other grantee, and the provider
   * alias, which is in every address.
   */
  private watchAll(): Watched {
    const unnamed = [...this.byGrantee.values()].filter(
      ({ grantee, entries }) => grantee.values.length > 0 && entries.some(isHeld),
    );
    const watched = unnamed.map(({ grantee }) => [grantee.id, grantee.values] as const);
    const [alias] = this.aliases;
    if (alias !== undefined && !this.hasSeveralAliases) watched.push([`via ${alias}`, []]);
    return { ...watching(watched), mayFlip: true };
  }

  protected extras(): LedgerExtras {
    return {};
  }

  public override toTerraform(): unknown {
    return postponed(this, () => this.blocks());
  }

  private blocks(): unknown {
    const { resources, forgotten = [] } = this.extras();
    const removed = [...forgotten];
    const imports: object[] = [];
    for (const entry of this.entries) {
      if (!entry.isHeld) {
        if (entry.forgottenBy) removed.push(addressOf(entry));
        continue;
      }
      const id = entry.importId;
      if (id !== undefined) imports.push({ to: addressOf(entry), id, provider: entry.provider?.fqn });
    }
    return selfResolving({
      resource: resources,
      import: imports.length > 0 ? imports : undefined,
      removed: removed.length > 0 ? sortedOnce(removed).map(forgetting) : undefined,
    });
  }
}
