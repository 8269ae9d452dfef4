import { TerraformProvider, Token } from 'cdktf';
import type { Ledger } from '../../core/ledger/ledger';
import { LedgerEntry, Requester } from '../../core/ledger/ledger-entry';
import { literal } from '../../core/literal';
import { addressOf, referenceTo } from '../../core/references';
import { addressPart, digest, legible } from '../../model/address-part';
import { sortedOnce } from '../../model/sorted-once';
import { ALL_PRIVILEGES, OUTSIDE_ALL_PRIVILEGES } from '../facts/privileges';
import { elementsFor, Grantee, makersOf } from './grantee';
import { lowerCased } from './lower-case';
import { variablesIn } from './names';
import { makerOf, SecurableName } from './securable';
import { spellingIn } from './stored-user-name';

/** The part of an address that says whose grant it is, and on what. */
export function grantId(grantee: string, { key }: SecurableName, provider?: TerraformProvider): string {
  const identity = JSON.stringify([grantee, key, provider?.alias]);
  return `grant_${legible(grantee)}_on_${legible(key)}-${digest(identity)}`;
}

const NONE: readonly string[] = [];

const withAll = (known: readonly string[], added: readonly string[]): readonly string[] =>
  added.every((privilege) => known.includes(privilege)) ? known : sortedOnce([...known, ...added]);

const isNeededWithAll = (privilege: string): boolean =>
  privilege === ALL_PRIVILEGES || OUTSIDE_ALL_PRIVILEGES.includes(privilege);

/** The one `databricks_grant` of a principal on a securable, with all that any construct asks for. */
export class GrantEntry extends LedgerEntry {
  private held: readonly string[] = NONE;
  private letGo: readonly string[] = NONE;

  constructor(
    ledger: Ledger,
    public readonly grantee: Grantee,
    public readonly securable: SecurableName,
    provider?: TerraformProvider,
  ) {
    super(ledger, 'databricks_grant', grantId(grantee.key, securable, provider), provider, {
      id: addressPart(grantee.key),
      // A token may equal a principal under another address, so the ledger's shared removal order must watch it.
      values: Token.isUnresolved(grantee.name) ? [addressPart(grantee.key), ...variablesIn(ledger, grantee.name)] : [],
    });
  }

  public add(requester: Requester, privileges: readonly string[]): void {
    this.enlist(requester);
    if (requester.forget) this.letGo = withAll(this.letGo, privileges);
    else this.held = withAll(this.held, privileges);
  }

  /**
   * The privileges that a construct wants to `forget`, but that this entry would revoke because others still use it.
   */
  public get forgottenInVain(): string[] {
    return this.isHeld ? this.letGo.filter((privilege) => !this.held.includes(privilege)) : [];
  }

  private get hasAll(): boolean {
    return (this.isHeld ? this.held : this.letGo).includes(ALL_PRIVILEGES);
  }

  // Revoking ALL_PRIVILEGES also revokes the single privileges that an update grants in the same request. With an
  // address of its own, ALL_PRIVILEGES is revoked before they are granted.
  public override get friendlyUniqueId(): string {
    return super.friendlyUniqueId + (this.hasAll ? '_all' : '');
  }

  public override get fqn(): string {
    return referenceTo(this);
  }

  public get values(): readonly string[] {
    return this.securable.parts.flatMap((part) => variablesIn(this, part));
  }

  /** Whether the same access can get another address. For a token, that happens when the resource it reads moves. */
  public override get canBeRestated(): boolean {
    return this.hasAll || [this.grantee.name, ...this.securable.parts].some((name) => Token.isUnresolved(name));
  }

  public get importId(): string | undefined {
    if (!this.requesters.some(({ importExisting }) => importExisting)) return undefined;
    return `${this.securable.attribute}/${this.securableName}/${this.principal}`;
  }

  private get securableName(): string {
    return literal(this.securable.parts.join('.'));
  }

  /**
   * The provider compares the principal in its exact letter case:
   * https://github.com/databricks/terraform-provider-databricks/issues/3654
   */
  private get principal(): string {
    const { kind, name } = this.grantee;
    const user = kind === 'user' ? elementsFor(this, this.grantee)[0] : undefined;
    return user ? spellingIn(user) : literal(kind === 'group' ? name : lowerCased(name));
  }

  protected grantAttributes(): Record<string, unknown> {
    const privileges = this.hasAll ? this.held.filter(isNeededWithAll) : this.held;
    return { principal: this.principal, privileges, [this.securable.attribute]: this.securableName };
  }

  /** Only the first requester's `dependsOn` applies, because a later requester may depend on the first. */
  protected override get awaitedRequesters(): readonly Requester[] {
    return this.requesters.slice(0, 1);
  }

  protected prerequisites(): string[] {
    const securable = makerOf(this, this.securable, this.provider);
    return [...(securable ? [securable] : []), ...makersOf(this, this.grantee)].map(addressOf);
  }

  // A securable or a principal that is replaced keeps its name and loses its grants, and no plan would show that.
  public override get terraformMetaArguments(): Record<string, unknown> {
    const metaArguments = super.terraformMetaArguments;
    const triggers = this.prerequisites().map((address) => `${address}.id`);
    if (triggers.length === 0) return metaArguments;
    const replaceTriggeredBy = [...triggers, ...(this.lifecycle?.replaceTriggeredBy ?? [])];
    return { ...metaArguments, lifecycle: { ...this.lifecycle, replaceTriggeredBy } };
  }
}
