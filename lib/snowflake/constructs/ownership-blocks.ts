// The helper resources of ownership transfers, and the order between the transfers and the other grants.
import { IResolveContext, ITerraformDependable, Lazy, TerraformModule, TerraformResource } from 'cdktf';
import { fail } from '../../core/errors';
import { literal } from '../../core/literal';
import { addressOf, dependency } from '../../core/references';
import { forgetting } from '../../core/stack-blocks';
import { StackIndex } from '../../core/stack-index';
import { digest } from '../../model/address-part';
import { OWNERSHIP, Path, pathKey } from '../../model/claim';
import { append } from '../../model/multimap';
import { sortedOnce } from '../../model/sorted-once';
import { ACCOUNT_ROLE_MEMBERSHIP, DATABASE_ROLE_MEMBERSHIP, enclosingTargets, Target } from '../facts/grant-model';
import { OWNERSHIP_GRANT } from '../facts/grant-reader';
import { EXECUTE } from '../facts/helpers';
import { grantToSession } from '../facts/ownership';
import { block, IGNORE_MISSING, NOTHING, revokeLine } from '../facts/statements';
import { SNOWFLAKE_TYPES } from '../facts/types';
import { deployerId } from './grant-address';
import { containerTarget } from './grant-target';
import { MembershipEntry } from './membership-entry';
import { isExpression, nameOfResource, ObjectName, quotedText, shownPath } from './object-name';
import type { OwnershipBook } from './ownership-book';
import { OwnershipEntry, ownershipId } from './ownership-entry';

type Body = Record<string, unknown>;

const guardAlias = (logicalId: string): string => `${logicalId}__to_keep_that_owner_first_apply_forget_true`;
const revokeId = (logicalId: string): string => `${logicalId}-revoke`;
const logicalIdIn = (address: string): string => address.slice(address.indexOf('.') + 1);

/**
 * Whether a transfer has a `dependsOn`, and so may itself wait for a grant. A governed object's does not count, because
 * it is meant for the object.
 */
const hasOwnOrder = ({ held, chosen: { repeatedFor } }: OwnershipEntry): boolean =>
  Boolean(repeatedFor?.dependsOn.length) ||
  held.some(({ isGuarded, requester }) => isGuarded && requester.dependsOn.length > 0);

/** What may create a role that the stack knows only by its name. */
const mayMakeRoles = (target: ITerraformDependable): boolean =>
  target instanceof TerraformModule ||
  (TerraformResource.isTerraformResource(target) &&
    Boolean(SNOWFLAKE_TYPES.get(target.terraformResourceType)?.kind?.endsWith('ROLE')));

/** A role's bare name, as a string of SQL holds it. */
function inSqlString({ path: [name], texts: [text] }: ObjectName): string {
  if (!isExpression(name)) return name.replace(/['\\]/g, '\\$&');
  const produce = (context: IResolveContext): string =>
    String.raw`${'$'}{replace("${context.resolve(text)}", "/['\\\\]/", "\\$0")}`;
  return Lazy.stringValue({ produce });
}

/** The Terraform JSON of the helpers, and the settings that are merged into one account's ownership resources. */
export class OwnershipBlocks {
  private readonly resource: Record<string, Record<string, Body>> = {};
  private readonly waits = new Map<string, string[]>();
  private readonly aliases: string[] = [];
  private readonly forgotten: string[] = [];
  /** By role, the memberships that grant it to other roles. */
  private readonly handedOn = new Map<string, MembershipEntry[]>();

  constructor(private readonly owners: OwnershipBook) {
    const { book, held } = owners;
    for (const entry of held.length > 0 ? book.ledger.entries : []) {
      if (!(entry instanceof MembershipEntry) || entry.book !== book || !entry.isHeld) continue;
      const [[memberType], [, role]] = entry.subjects;
      if (memberType.endsWith('ROLE')) append(this.handedOn, pathKey(role.path), entry);
    }
    for (const entry of owners.entries.values()) this.add(entry);
    for (const grant of held.length > 0 ? book.privileges.entries : []) {
      if (grant.isHeld) this.wait(addressOf(grant), this.transfersBefore(grant.target, true).map(addressOf));
    }
    this.leaveUndeclaredOwners();
  }

  public toTerraform(): object {
    for (const [address, waits] of this.waits) this.put(address, { depends_on: sortedOnce(waits) });
    const aliases = sortedOnce(this.aliases).map((alias) => ({ alias }));
    return {
      provider: aliases.length > 0 ? { terraform: aliases } : undefined,
      resource: Object.keys(this.resource).length > 0 ? this.resource : undefined,
      removed: this.forgotten.length > 0 ? sortedOnce(this.forgotten).map(forgetting) : undefined,
    };
  }

  private add(entry: OwnershipEntry): void {
    const { target, requests } = entry;
    const { renames } = this.owners.book;
    const formerIds = renames.isEmpty ? [] : renames.formerAddresses(entry).map(logicalIdIn);
    if (target.kind === 'future') {
      const gone = entry.isHeld ? formerIds : [...formerIds, entry.node.id];
      this.forgotten.push(...gone.map((id) => `${EXECUTE}.${revokeId(id)}`));
    } else if (requests.some(({ isGuarded }) => isGuarded)) {
      this.aliases.push(...[...formerIds, entry.node.id].map(guardAlias));
    }
    if (!entry.isHeld) return;

    const before = [
      ...this.transfersBefore(target, false).map(addressOf),
      ...this.hierarchyFor(entry),
      ...this.deployerGrantFor(entry),
    ];
    this.wait(addressOf(entry), before);
    if (target.kind === 'future') this.addRevoke(entry, before);
    else if (entry.held.some(({ isGuarded }) => isGuarded)) this.addGuard(entry);
    // An edit of a view or a stream creates it anew, with the deployer as its owner.
    const recreated = entry.managers.filter((one) => /^(VIEW|STREAM)$/.test(nameOfResource(one).type!));
    if (recreated.length > 0) this.replaceWith(entry, recreated.map(addressOf));
  }

  /**
   * The transfers that come before a grant or another transfer on `target`:
   * https://github.com/snowflakedb/terraform-provider-snowflake/issues/4369
   */
  private transfersBefore(target: Target, isGrant: boolean): OwnershipEntry[] {
    const { owners } = this;
    const { kind, path } = target;
    const containers = [1, 2].filter((length) => length < path.length + Number(kind !== 'object'));
    const futureTwins = kind === 'all' && !isGrant ? [{ ...target, kind: 'future' as const }] : [];
    return [
      ...containers.map((length) => owners.heldOnContainer(path.slice(0, length))),
      ...[...futureTwins, ...enclosingTargets(target), ...(isGrant ? [target] : [])].map((one) => owners.heldOn(one)),
    ].filter((entry): entry is OwnershipEntry => entry !== undefined && !hasOwnOrder(entry));
  }

  private isInManagedAccess({ kind, path }: Target): boolean {
    const isInside = path.length > (kind === 'object' ? 2 : 1);
    return isInside && this.owners.containers.get(pathKey(path.slice(0, 2)))?.isManagedAccess === true;
  }

  /** In a managed-access schema, an owner must be below the schema's owner by the time of the transfer. */
  private hierarchyFor(entry: OwnershipEntry): string[] {
    const { target, chosen } = entry;
    if (!this.isInManagedAccess(target)) return [];
    const roles = new Set([pathKey(chosen.owner.path)]);
    const memberships: string[] = [];
    for (const role of roles) {
      for (const membership of this.handedOn.get(role) ?? []) {
        roles.add(pathKey(membership.subjects[0][1].path));
        memberships.push(addressOf(membership));
      }
    }
    const ofSchema = this.owners.heldOnContainer(target.path.slice(0, 2));
    if (ofSchema && !roles.has(pathKey(ofSchema.chosen.owner.path)) && this.knowsAllRolesOf(ofSchema, entry)) {
      const [below, above] = [chosen, ofSchema.chosen].map(({ owner }) => shownPath(owner.path));
      const reason = `in a managed-access schema, Snowflake allows only its owner ${above} or a role below that`;
      fail(chosen.requester.scope, 'conflict', `${entry.describe()}: ${reason}; grant ${below} to it with a RoleGrant`);
    }
    return memberships;
  }

  /** Whether the stack creates the schema's owner, and no expression or raw resource can grant it more roles. */
  private knowsAllRolesOf(ofSchema: OwnershipEntry, { chosen }: OwnershipEntry): boolean {
    const memberships = [ACCOUNT_ROLE_MEMBERSHIP, DATABASE_ROLE_MEMBERSHIP].flatMap((type) =>
      StackIndex.of(ofSchema).ofType(type),
    );
    return (
      !chosen.owner.values &&
      ofSchema.managersOf(ofSchema.subjects[0]).length > 0 &&
      memberships.every((one) => one instanceof MembershipEntry && one.values.length === 0)
    );
  }

  /**
   * Gives the owner's role to whoever applies, who could otherwise no longer change or even see the object:
   * https://github.com/snowflakedb/terraform-provider-snowflake/issues/3253
   * It is never revoked, because an owner stays when its declaration goes.
   */
  private deployerGrantFor(entry: OwnershipEntry): string[] {
    const { provider, held, chosen } = entry;
    const { owner } = chosen;
    if (held.every(({ deployerKeepsControl }) => deployerKeepsControl) || owner.path.join('.') === 'PUBLIC') return [];
    const id = deployerId(owner.path, provider?.alias);
    const address = `${EXECUTE}.${id}`;
    this.wait(
      address,
      held.flatMap(({ requester }) => requester.dependsOn.filter(mayMakeRoles).map(dependency)),
    );
    if (this.resource[EXECUTE]?.[id]) return [address];

    // One of these memberships may be the same grant, so the statement is sent again after any of them is revoked.
    const memberships = (this.handedOn.get(pathKey(owner.path)) ?? []).map(addressOf).sort();
    for (const membership of memberships) this.wait(membership, [address]);
    const roles = entry.managersOf(entry.subjects[0]);
    // A role's qualified name is unknown while the role is created anew.
    const watched = [digest(memberships.join()), ...roles.map((role) => quotedText(nameOfResource(role)))];
    const statement = literal(grantToSession(owner.texts, inSqlString(owner)));
    this.put(address, {
      execute: statement.replace('\n', () => `\n-- ${watched.join(' ')}\n`),
      revert: NOTHING,
      provider: provider?.fqn,
    });
    return [address];
  }

  /**
   * Before 2.18.0 the provider leaves a future ownership in place when it destroys one, which blocks any other:
   * https://github.com/snowflakedb/terraform-provider-snowflake/issues/3317
   */
  private addRevoke(entry: OwnershipEntry, before: readonly string[]): void {
    const { target, chosen, provider, orderAddress } = entry;
    const address = `${EXECUTE}.${revokeId(entry.node.id)}`;
    const { owner, name } = chosen;
    // Snowflake refuses to transfer a managed-access schema while it has a future owner.
    const ofSchema = this.isInManagedAccess(target) ? this.owners.heldOnContainer(target.path) : undefined;
    const watched = [owner, name, ...(ofSchema ? [ofSchema.chosen.owner] : [])].map(quotedText);
    const grant = { grantee: owner.texts, target: { ...target, path: name.texts }, withGrantOption: false };
    this.put(address, {
      execute: `${NOTHING} -- ${watched.join(' ')}`,
      revert: literal(block(revokeLine({ ...grant, privileges: [OWNERSHIP] }) + IGNORE_MISSING)),
      provider: provider?.fqn,
      lifecycle: ofSchema && { replace_triggered_by: [addressOf(ofSchema)] },
    });
    this.wait(address, [orderAddress, ...before, ...entry.managers.map(addressOf)]);
    this.replaceWith(entry, [address]);
  }

  /**
   * Makes Terraform refuse a plan that drops the construct, as destroying a transfer hands the object to whoever
   * applies. The helper's provider alias disappears with the construct, and Terraform cannot plan without it.
   */
  private addGuard(entry: OwnershipEntry): void {
    const address = `terraform_data.${entry.node.id}-kept`;
    const { values } = entry.chosen.name;
    this.put(address, {
      provider: `terraform.${guardAlias(entry.node.id)}`,
      // A new value would move the transfer to another object, and so destroy the transfer of the first.
      triggers_replace: values,
      lifecycle: values && { prevent_destroy: true },
    });
    this.wait(addressOf(entry), [address]);
  }

  /** When a governed database or schema no longer names an owner, it keeps the one that it has. */
  private leaveUndeclaredOwners(): void {
    const { book, containers, entries } = this.owners;
    const declared = new Set([...entries.values()].map(({ node }) => node.id));
    for (const { resource, formerPath } of containers.values()) {
      const idAt = (path: Path): string =>
        ownershipId(book, containerTarget({ ...nameOfResource(resource), path }).target);
      const id = idAt(nameOfResource(resource).path);
      if (declared.has(id)) continue;
      for (const one of formerPath ? [id, idAt(formerPath)] : [id]) this.forgotten.push(`${OWNERSHIP_GRANT}.${one}`);
    }
  }

  private replaceWith(entry: TerraformResource, triggers: string[]): void {
    this.put(addressOf(entry), { lifecycle: { replace_triggered_by: triggers } });
  }

  private wait(address: string, others: readonly string[]): void {
    for (const other of others) append(this.waits, address, other);
  }

  private put(address: string, body: Body): void {
    const byId = (this.resource[address.slice(0, address.indexOf('.'))] ??= {});
    Object.assign((byId[logicalIdIn(address)] ??= {}), body);
  }
}
