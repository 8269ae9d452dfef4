import { TerraformResource } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { refuse } from '../errors';
import { checkProps, flag, KeysOf, listOf } from '../props';
import { CommonProps, SafeConstruct } from '../safe-construct';
import { StackBlocks } from '../stack-blocks';
import { Ledger } from './ledger';
import { Requester } from './ledger-entry';

export interface GrantProps extends CommonProps {
  /**
   * Imports the grants instead of creating them, so that the plan shows which ones the platform lacks. A grant that the
   * provider cannot read back is still created. You do not need this to take over a grant that was made by hand,
   * because granting again is harmless.
   * @default false
   */
  readonly importExisting?: boolean;
  /**
   * Addresses of raw grant resources that this construct replaces, as `terraform state list` shows them, without
   * any instance key. They leave the state without a REVOKE. Remove their code in the same edit.
   * @default - none
   */
  readonly takeOver?: readonly string[];
  /**
   * Removes the grants from the state without revoking them. Use it to hand them to another stack, or when their role
   * or object is gone. Leave the other props as they were, apply, and then remove the construct.
   * @default false
   */
  readonly forget?: boolean;
}

export const GRANT_PROPS: KeysOf<GrantProps> = {
  provider: true,
  dependsOn: true,
  importExisting: true,
  takeOver: true,
  forget: true,
};

/** What a platform's grant constructs have in common. */
export interface LedgerKind<L extends Ledger> {
  readonly providerName: string;
  /** The resource types that `takeOver` may name. */
  readonly rawTypes: readonly string[];
  /** The ledger of the stack that `scope` is in. */
  ledgerOf(scope: IConstruct): L;
}

const RESOURCE_ADDRESS = /^(?:module\.[\w-]+\.)*(\w+)\.[A-Za-z_][\w-]*$/;

/** A construct that makes no resource itself. The stack's `Ledger` makes one resource for each distinct grant. */
export abstract class LedgerConstruct<L extends Ledger> extends SafeConstruct {
  protected readonly ledger: L;
  protected readonly requester: Requester;

  protected constructor(scope: Construct, id: string, props: GrantProps, allowed: object, kind: LedgerKind<L>) {
    super(scope, id, props, kind.providerName);
    checkProps(this, '', props, allowed);
    listOf(this, 'takeOver', props.takeOver).forEach((address, index) => {
      if (typeof address !== 'string' || !kind.rawTypes.includes(RESOURCE_ADDRESS.exec(address)?.[1] ?? '')) {
        const fix = `give an address without its instance key, such as "${kind.rawTypes[0]}.old"`;
        refuse(this, `takeOver[${index}]`, address, fix);
      }
      StackBlocks.of(this).forget(address);
    });
    this.requester = {
      scope: this,
      path: this.node.path,
      provider: props.provider,
      dependsOn: [...(props.dependsOn ?? [])],
      importExisting: flag(this, 'importExisting', props.importExisting, false),
      forget: flag(this, 'forget', props.forget, false),
      entries: new Set(),
    };
    this.ledger = kind.ledgerOf(this);
    this.ledger.register(this.requester);
  }

  /** The resources for this construct's grants. Constructs that declare the same grant share one resource. */
  public get resources(): readonly TerraformResource[] {
    return [...this.requester.entries].filter((entry) => entry.isHeld);
  }

  protected get lastResources(): readonly TerraformResource[] {
    return this.resources;
  }
}
