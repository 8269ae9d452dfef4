import { TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { fail } from '../../core/errors';
import { Ledger } from '../../core/ledger/ledger';
import { Requester } from '../../core/ledger/ledger-entry';
import { OnePerStack, onePerStack } from '../../core/one-per-stack';
import { bodyOf } from '../../core/written';
import { StackIndex } from '../../core/stack-index';
import { readElement } from '../../inputs/props';
import { append } from '../../model/multimap';
import { mayMakeAccountGroup } from '../facts/privileges';
import { GrantEntry } from './grant-entry';
import { Grantee, granteeNamed, makersOf } from './grantee';
import { inputOf } from './names';
import { placeOf, SECURABLE_ATTRIBUTES, SecurableName, securableNamed } from './securable';

const ID = 'cdktf-safe-defaults-catalog-grants';
const WITHOUT_USE =
  'or pass addUse: false if only USE_CATALOG or USE_SCHEMA is shared, and then grant those to its other principals too';

const describe = ({ grantee, securable }: GrantEntry): string => `the grant to ${grantee.key} on ${securable.key}`;
const askerOf = (entry: GrantEntry): IConstruct => entry.requesters[0].scope;

/** The stack's grants of Unity Catalog. */
export class GrantLedger extends Ledger {
  public static readonly of: OnePerStack<GrantLedger> = onePerStack(ID, (stack) => new GrantLedger(stack));

  /** Undefined if nothing in the stack asks for a grant. */
  public static in(scope: IConstruct): GrantLedger | undefined {
    return TerraformStack.of(scope).node.tryFindChild(ID) as GrantLedger | undefined;
  }

  /** Other stacks whose securables are named here, and that are therefore in the same metastore. */
  public readonly neighbours = new Set<TerraformStack>();
  /** Most requests repeat a grant of USE_CATALOG or USE_SCHEMA, and this finds it without working out its address. */
  private readonly byPlace = new Map<string, Map<string, GrantEntry>>();

  private constructor(stack: TerraformStack) {
    super(stack, ID, {
      providerName: 'databricks',
      sharedOrderId: 'catalog_grants_revoke_first',
      orderIdOf: (grantee) => `catalog_grants_revoke_first_${grantee}`,
    });
    this.node.addValidation({ validate: () => this.check() });
  }

  public get held(): GrantEntry[] {
    return ([...this.entries] as GrantEntry[]).filter((entry) => entry.isHeld);
  }

  public grant(requester: Requester, grantee: Grantee, securable: SecurableName, privileges: readonly string[]): void {
    const place = placeOf(requester.provider, securable);
    let byGrantee = this.byPlace.get(place);
    if (!byGrantee) this.byPlace.set(place, (byGrantee = new Map()));
    let entry = byGrantee.get(grantee.key);
    if (!entry) byGrantee.set(grantee.key, (entry = new GrantEntry(this, grantee, securable, requester.provider)));
    entry.add(requester, privileges);
  }

  private check(): [] {
    const rivals = this.rawGrants();
    for (const entry of this.held) {
      const place = rivals.size > 0 && placeOf(entry.provider, entry.securable);
      const raw = place && (rivals.get(place) ?? rivals.get(`${place} ${entry.grantee.key}`))?.[0];
      if (raw) {
        const fix = `remove that resource and name it in takeOver, ${WITHOUT_USE}`;
        fail(askerOf(entry), 'conflict', `${describe(entry)} and ${raw.node.path} would undo each other; ${fix}`);
      }
      this.checkNeighbours(entry);
      this.checkGroup(entry);
      if (entry.forgottenInVain.length > 0) {
        const reason = `${askerOf(entry).node.path} keeps ${describe(entry)}, which would revoke ${entry.forgottenInVain}`;
        fail(
          entry.forgottenBy!.scope,
          'conflict',
          `forget cannot work, because ${reason}; set forget on both, or add those privileges to that construct`,
        );
      }
    }
    return [];
  }

  /** By provider and securable, and for a `databricks_grant` also by principal. */
  private rawGrants(): Map<string, TerraformResource[]> {
    const found = new Map<string, TerraformResource[]>();
    const index = StackIndex.of(this);
    for (const raw of [...index.ofType('databricks_grants'), ...index.ofType('databricks_grant')]) {
      if (raw instanceof GrantEntry || raw.count === 0) continue;
      const body = bodyOf(raw);
      const attribute = SECURABLE_ATTRIBUTES.find((one) => typeof body[one] === 'string');
      if (!attribute) continue;
      const place = placeOf(raw.provider, securableNamed(raw, attribute, body[attribute] as string));
      if (typeof body.principal !== 'string') append(found, place, raw);
      else
        for (const kind of ['group', 'user'] as const)
          append(found, `${place} ${granteeNamed(raw, kind, body.principal).key}`, raw);
    }
    return found;
  }

  private checkNeighbours(entry: GrantEntry): void {
    for (const stack of this.neighbours) {
      const other = GrantLedger.in(stack)?.find(entry.node.id) as GrantEntry | undefined;
      if (other === entry || !other?.isHeld) continue;
      const reason = `${askerOf(other).node.path} also makes ${describe(entry)}, and the two would undo each other`;
      fail(askerOf(entry), 'conflict', `${reason}; grant it in one stack, ${WITHOUT_USE}`);
    }
  }

  /** Only a workspace's provider can make grants, so a group that the same provider makes is the workspace's. */
  private checkGroup(entry: GrantEntry): void {
    const groups = entry.grantee.kind === 'group' ? makersOf(this, entry.grantee) : [];
    const isLocal = (group: TerraformResource): boolean =>
      group.provider?.alias === entry.provider?.alias &&
      !mayMakeAccountGroup(readElement(group)) &&
      !servesAccount(group) &&
      group.toTerraform().import === undefined;
    if (groups.length === 0 || !groups.every(isLocal)) return;
    const reason = `${groups[0].node.path} makes a group of the workspace, which Unity Catalog does not know`;
    fail(askerOf(entry), 'invalid-prop', `${reason}; create it with a provider whose host is the account console`);
  }
}

/** Whether the resource's provider sets `account_id`, with which it may reach both the account and a workspace. */
const servesAccount = ({ cdktfStack, provider }: TerraformResource): boolean =>
  cdktfStack
    .allProviders()
    .some(
      (one) =>
        one.terraformResourceType === 'databricks' &&
        one.alias === provider?.alias &&
        Boolean(inputOf(one, 'account_id')),
    );
