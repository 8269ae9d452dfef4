import { fail } from '../../core/errors';
import { Requester } from '../../core/ledger/ledger-entry';
import { literal } from '../../core/literal';
import { pathKey } from '../../model/claim';
import { describeTarget, Target } from '../facts/grant-model';
import { OWNERSHIP_GRANT } from '../facts/grant-reader';
import { Path } from '../facts/identifiers';
import { ownershipAttributes, ownershipImportId } from '../facts/ownership';
import type { AccountBook } from './account-book';
import { grantLogicalId } from './grant-address';
import { GrantEntry, importPath, Subject, subjectOf, targetText } from './grant-entry';
import type { NamedTarget } from './grant-target';
import { betterOf, ObjectName, quotedText, shownPath } from './object-name';
import { described } from './overlaps';
import { roleType } from './role-name';

export interface OwnershipRequest extends NamedTarget {
  readonly requester: Requester;
  readonly owner: ObjectName;
  readonly deployerKeepsControl: boolean;
  /** False accepts that a future ownership cancels, or is cancelled by, another future grant. */
  readonly repeatInSchemas: boolean;
  /** Whether Terraform must refuse a plan in which the request was removed without `forget`. */
  readonly isGuarded: boolean;
  /** Set on a schema-level copy of a database's future ownership: the construct that made the copy necessary. */
  readonly repeatedFor?: Requester;
}

/** Takes the grantee's place in the address. An object has one owner, so a new owner must keep the same address. */
const OWNER: ObjectName = { path: ['owner_of'], texts: [] };

/** `owner_of-schema-RAW-SALES`, `owner_of-future_tables_in_database-RAW`. */
export const ownershipId = ({ alias }: AccountBook, target: Target): string =>
  grantLogicalId(OWNER.path, target, false, alias);

/**
 * The lowest rank wins: an explicit request comes before a copy, and then a request without `forget` before one with.
 */
const rankOf = ({ repeatedFor, requester }: OwnershipRequest): number =>
  (repeatedFor ? 2 : 0) + Number(requester.forget);

/** The owner of one target. */
export class OwnershipEntry extends GrantEntry {
  public readonly target: Target;
  public readonly requests: OwnershipRequest[] = [];
  /** The request that decides. */
  public chosen: OwnershipRequest;

  constructor(book: AccountBook, request: OwnershipRequest) {
    super(book, OWNERSHIP_GRANT, ownershipId(book, request.target), request.requester.provider, ['ROLE', OWNER]);
    this.target = request.target;
    this.chosen = request;
  }

  public add(request: OwnershipRequest): void {
    const { requester, owner, name } = request;
    const { chosen } = this;
    this.requests.push(request);
    if (rankOf(request) < rankOf(chosen)) {
      this.chosen = request;
      this.requesters = [];
      this.provider = requester.provider?.alias ? requester.provider : undefined;
    } else if (rankOf(request) > rankOf(chosen)) {
      return;
    } else if (!requester.forget) {
      this.requireAgreement(request);
      this.chosen = { ...chosen, owner: betterOf(chosen.owner, owner), name: betterOf(chosen.name, name) };
    }
    this.enlist(requester);
  }

  private requireAgreement({ requester: { scope, provider }, owner }: OwnershipRequest): void {
    if (pathKey(owner.path) !== pathKey(this.chosen.owner.path)) {
      fail(scope, 'conflict', `owner is ${shownPath(owner.path)}, but there is ${described(this)}; keep one owner`);
    }
    if (provider?.alias !== this.provider?.alias) {
      fail(scope, 'conflict', `${described(this)} goes through another provider alias; use the same provider in both`);
    }
  }

  /** The requests that the resource is emitted for. */
  public get held(): OwnershipRequest[] {
    return this.requests.filter(({ requester }) => this.requesters.includes(requester));
  }

  public get subjects(): readonly [Subject, Subject] {
    const { owner, name } = this.chosen;
    return [[roleType(owner), owner], subjectOf(this.target, name)];
  }

  public logicalIdWith(_owner: Path, path: Path): string {
    return ownershipId(this.book, { ...this.target, path });
  }

  public describe(): string {
    return `OWNERSHIP ON ${describeTarget(this.target).replaceAll('|', '')} TO ${shownPath(this.chosen.owner.path)}`;
  }

  public get importId(): string | undefined {
    const { owner, name, repeatedFor } = this.chosen;
    // The provider never reads an on-all transfer back, so an imported one would never be made.
    if (repeatedFor || this.target.kind === 'all' || !this.requesters.some((one) => one.importExisting))
      return undefined;
    return literal(
      ownershipImportId({ grantee: importPath(owner), target: { ...this.target, path: importPath(name) } }),
    );
  }

  // A copy's schema may be created by something that only the construct that caused the copy waits for.
  protected override get awaitedRequesters(): readonly Requester[] {
    const { repeatedFor } = this.chosen;
    return repeatedFor ? [...this.requesters, repeatedFor] : this.requesters;
  }

  protected override get waitsForOtherEntries(): boolean {
    return !this.chosen.repeatedFor;
  }

  protected grantAttributes(): Record<string, unknown> {
    const { target } = this;
    const { owner, name } = this.chosen;
    return ownershipAttributes({ grantee: owner.path, target }, quotedText(owner), targetText(target, name));
  }
}
