import { ITerraformDependable, TerraformProvider } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { LeanResource } from '../lean-resource';
import { dependency } from '../references';
import type { Ledger } from './ledger';

/** A construct that requests access, with the options that apply to all of its entries. */
export interface Requester {
  readonly scope: Construct;
  /** The path of `scope`. */
  readonly path: string;
  readonly provider?: TerraformProvider;
  readonly dependsOn: readonly ITerraformDependable[];
  readonly importExisting: boolean;
  /** Whether its grants are to leave the state without being revoked. */
  readonly forget: boolean;
  /** Filled by the ledger. */
  readonly entries: Set<LedgerEntry>;
}

/** Who gets an entry's access. Each grantee has a `RemovalOrder` of its own. */
export interface Grantee {
  /** The start of a logical ID. */
  readonly id: string;
  /** The tokens in its name that only Terraform knows the value of. */
  readonly values: readonly string[];
}

const IS_ENTRY = Symbol.for('cdktf-safe-defaults/ledger-entry');

/** Unlike `instanceof`, it also knows the entries of a second copy of this package. */
export const isLedgerEntry = (construct: IConstruct): construct is LedgerEntry => IS_ENTRY in construct;

/** One resource of a ledger, shared by every construct that asks for it. */
export abstract class LedgerEntry extends LeanResource {
  /** The requesters that keep this grant, that is, those without `forget`. */
  public requesters: Requester[] = [];
  /** The first requester with `forget`. */
  public forgottenBy?: Requester;
  /** The address of the grantee's `RemovalOrder`, which this entry depends on. */
  public readonly orderAddress: string;

  protected constructor(
    private readonly ledger: Ledger,
    type: string,
    logicalId: string,
    provider: TerraformProvider | undefined,
    grantee: Grantee,
  ) {
    // The default provider is left unnamed, so that naming it in one request of two changes nothing.
    super(ledger, logicalId, {
      type,
      logicalId: () => logicalId,
      providerName: ledger.config.providerName,
      provider: provider?.alias ? provider : undefined,
    });
    this.orderAddress = ledger.enter(this, grantee).address;
  }

  public get [IS_ENTRY](): boolean {
    return true;
  }

  /** Whether any requester keeps this grant, so that the resource is emitted. */
  public get isHeld(): boolean {
    return this.requesters.length > 0;
  }

  /** The tokens in its names that only Terraform knows the value of. */
  public abstract get values(): readonly string[];

  /** Whether an edit can give the same access another address, and so race its revoke against the grant. */
  public get canBeRestated(): boolean {
    return this.values.length > 0;
  }

  /** The text whose change replaces the grantee's `RemovalOrder`, for an entry whose address can change. */
  public get orderKey(): string {
    return this.node.id;
  }

  /** Undefined if it is not to be imported. */
  public abstract get importId(): string | undefined;

  protected abstract grantAttributes(): Record<string, unknown>;

  /** More entries for `depends_on`, besides the grantee's `RemovalOrder` and the requesters' `dependsOn`. */
  protected abstract prerequisites(): string[];

  protected enlist(requester: Requester): void {
    if (requester.forget) return void (this.forgottenBy ??= requester);
    // Most entries have one requester, and a first push would reserve room for seventeen.
    if (this.requesters.length === 0) this.requesters = [requester];
    else if (!requester.entries.has(this)) this.requesters.push(requester);
    requester.entries.add(this);
  }

  /** The requesters whose `dependsOn` applies. */
  protected get awaitedRequesters(): readonly Requester[] {
    return this.requesters;
  }

  /** Whether this entry may wait for the entries of other constructs. */
  protected get waitsForOtherEntries(): boolean {
    return true;
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.grantAttributes();
  }

  // In place of cdktf's path and ID, which would only repeat the address and take a third of the JSON.
  protected override get constructNodeMetadata(): Record<string, unknown> {
    return { requestedBy: this.requesters.map(({ path }) => path).sort() };
  }

  /** What its requesters' `dependsOn` makes it wait for, as entries of `depends_on`. */
  public get awaited(): string[] {
    const waits: string[] = [];
    for (const { dependsOn } of this.awaitedRequesters) {
      for (const target of dependsOn) {
        const entries = this.ledger.entriesOf(target);
        // A shared entry must not wait for a construct that it belongs to, which would be a cycle.
        if (!entries || (this.waitsForOtherEntries && !entries.has(this))) waits.push(dependency(target));
      }
    }
    return waits;
  }

  public override get terraformMetaArguments(): Record<string, unknown> {
    const waits = [this.orderAddress, ...this.prerequisites(), ...(this.dependsOn ?? []), ...this.awaited];
    const metaArguments = super.terraformMetaArguments;
    metaArguments.dependsOn = waits.length > 1 ? [...new Set(waits)] : waits;
    return metaArguments;
  }

  protected override get isEmitted(): boolean {
    return this.isHeld;
  }
}
