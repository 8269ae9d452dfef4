import { TerraformElement, TerraformProvider, TerraformResource, TerraformStack } from 'cdktf';
import { Construct } from 'constructs';
import { fail } from '../../core/errors';
import { Ledger } from '../../core/ledger/ledger';
import { LedgerEntry, Requester } from '../../core/ledger/ledger-entry';
import { literal } from '../../core/literal';
import { OnePerStack, onePerStack } from '../../core/one-per-stack';
import { bodyOf } from '../../core/written';
import { addressOf } from '../../core/references';
import { StackIndex } from '../../core/stack-index';
import { digest, legible } from '../../model/address-part';
import { AccessList } from './access-list';
import { AclTarget, TARGET_ATTRIBUTES, targetNamed } from './acl-object';
import { variablesIn } from './names';

const ID = 'cdktf-safe-defaults-permissions';

const aclId = ({ key }: AclTarget, provider?: TerraformProvider): string =>
  `access_to_${legible(key)}-${digest(JSON.stringify([key, provider?.alias]))}`;

/** The one `databricks_permissions` of an object. */
export class AclEntry extends LedgerEntry {
  public readonly list: AccessList;

  constructor(
    ledger: Ledger,
    public readonly target: AclTarget,
    provider?: TerraformProvider,
  ) {
    super(ledger, 'databricks_permissions', aclId(target, provider), provider, { id: 'objects', values: [] });
    this.list = new AccessList(target.object, true);
  }

  public add(requester: Requester): void {
    this.enlist(requester);
  }

  public get values(): readonly string[] {
    return variablesIn(this, this.target.value);
  }

  /** The ACL's address changes with the address of the object's resource, and destroying the old ACL empties it. */
  public override get canBeRestated(): boolean {
    return true;
  }

  public get importId(): undefined {
    return undefined;
  }

  protected grantAttributes(): Record<string, unknown> {
    return { [this.target.attribute]: literal(this.target.value), access_control: this.list.accessControl };
  }

  protected prerequisites(): string[] {
    return this.list.prerequisites;
  }

  // A directory that is replaced keeps its path, and loses its ACL.
  public override get terraformMetaArguments(): Record<string, unknown> {
    const metaArguments = super.terraformMetaArguments;
    const { source } = this.target;
    if (source?.terraformResourceType !== 'databricks_directory' || source.cdktfStack !== this.cdktfStack)
      return metaArguments;
    const replaceTriggeredBy = [`${addressOf(source)}.id`, ...(this.lifecycle?.replaceTriggeredBy ?? [])];
    return { ...metaArguments, lifecycle: { ...this.lifecycle, replaceTriggeredBy } };
  }
}

/** The stack's ACLs, but for those that an `OwnedPipeline` holds. */
export class AclLedger extends Ledger {
  public static readonly of: OnePerStack<AclLedger> = onePerStack(ID, (stack) => new AclLedger(stack));

  private constructor(stack: TerraformStack) {
    super(stack, ID, {
      providerName: 'databricks',
      sharedOrderId: 'permissions_provider_order',
      orderIdOf: () => 'permissions_remove_before_add',
    });
    this.node.addValidation({ validate: () => this.check() });
  }

  public entryFor(target: AclTarget, provider?: TerraformProvider): AclEntry {
    return (this.find(aclId(target, provider)) as AclEntry | undefined) ?? new AclEntry(this, target, provider);
  }

  /** The scope for an entry's user lookups. They take their addresses from its `Default` child, which emits nothing. */
  public lookupsOf(entry: AclEntry): Construct {
    const id = `${entry.node.id}_lookups`;
    const known = this.node.tryFindChild(id);
    if (known) return known as Construct;
    const scope = new Construct(this, id);
    new TerraformElement(scope, 'Default').overrideLogicalId(entry.node.id);
    return scope;
  }

  private check(): [] {
    for (const entry of this.entries) {
      if (!entry.isHeld || !entry.forgottenBy) continue;
      const reason = `${entry.requesters[0].scope.node.path} keeps the same ACL, which would drop these entries`;
      fail(entry.forgottenBy.scope, 'conflict', `forget cannot work, because ${reason}; set forget on both`);
    }
    for (const raw of StackIndex.of(this).ofType('databricks_permissions')) {
      const entry = raw instanceof AclEntry || raw.count === 0 ? undefined : this.rivalOf(raw);
      if (!entry?.isHeld) continue;
      const fix = 'remove that resource, name it in takeOver, and list its entries in access';
      fail(entry.requesters[0].scope, 'conflict', `its ACL and ${raw.node.path} would overwrite each other; ${fix}`);
    }
    return [];
  }

  private rivalOf(raw: TerraformResource): LedgerEntry | undefined {
    const body = bodyOf(raw);
    const attribute = TARGET_ATTRIBUTES.find((one) => typeof body[one] === 'string');
    return attribute
      ? this.find(aclId(targetNamed(raw, attribute, body[attribute] as string), raw.provider))
      : undefined;
  }
}
