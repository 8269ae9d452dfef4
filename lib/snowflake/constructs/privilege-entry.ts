import { refuse } from '../../core/errors';
import { Requester } from '../../core/ledger/ledger-entry';
import { literal } from '../../core/literal';
import { commonPrivileges } from '../../model/claim';
import { grantAttributes, grantImportId } from '../facts/grant-attributes';
import { ACCOUNT_ROLE_GRANT, DATABASE_ROLE_GRANT, describeTarget, Grant, Target } from '../facts/grant-model';
import { Path } from '../facts/identifiers';
import { restingOn } from '../facts/privileges';
import type { AccountBook } from './account-book';
import { grantLogicalId } from './grant-address';
import { GrantEntry, importPath, nameText, Subject, subjectOf, targetText } from './grant-entry';
import type { NamedTarget } from './grant-target';
import { betterOf, ObjectName, shownPath } from './object-name';
import {
  isEmpty,
  NO_PRIVILEGES,
  privilegeList,
  PrivilegeOptions,
  PrivilegeSet,
  privilegeText,
  union,
  without,
} from './privilege-set';
import { isDatabaseRole, roleType } from './role-name';

export interface PrivilegeRequest extends NamedTarget, PrivilegeOptions {
  readonly requester: Requester;
  readonly grantee: ObjectName;
  readonly privileges: PrivilegeSet;
  readonly withGrantOption: boolean;
  /** Set on a schema-level copy of a database's future grant: the construct whose grant made the copy necessary. */
  readonly repeatedFor?: Requester;
}

const NONE: readonly never[] = [];

export const byAddress = (first: PrivilegeEntry, second: PrivilegeEntry): number =>
  first.node.id < second.node.id ? -1 : 1;

/** All privileges that one grantee holds on one target, with or without the grant option. */
export class PrivilegeEntry extends GrantEntry {
  public readonly target: Target;
  public readonly withGrantOption: boolean;
  public grantee: ObjectName;
  public name: ObjectName;
  /** What its requesters ask for. */
  public requested = NO_PRIVILEGES;
  /** What the requesters with `forget` ask for. */
  public forgotten = NO_PRIVILEGES;
  /** The part of `requested` that was not requested with `repeatInSchemas: false`. */
  public uncancelled = NO_PRIVILEGES;
  /** Whether it is only there as USAGE on a parent, and no construct requested it explicitly. */
  public implied = true;
  /** The role's on-all entries that include its target. `PrivilegeBook` maintains this list and `twins`. */
  public wider: readonly PrivilegeEntry[] = NONE;
  /** For an on-all entry, the role's future entries on the same type and container; and the other way round. */
  public twins: readonly PrivilegeEntry[] = NONE;
  private repeatedFor?: Requester;
  private imported = NO_PRIVILEGES;

  constructor(book: AccountBook, logicalId: string, request: PrivilegeRequest) {
    const { requester, grantee, target, name, withGrantOption } = request;
    const type = isDatabaseRole(grantee) ? DATABASE_ROLE_GRANT : ACCOUNT_ROLE_GRANT;
    super(book, type, logicalId, requester.provider, [roleType(grantee), grantee]);
    this.target = target;
    this.withGrantOption = withGrantOption;
    this.grantee = grantee;
    this.name = name;
  }

  public add(request: PrivilegeRequest): void {
    const { requester, privileges, repeatedFor } = request;
    this.enlist(requester);
    if (requester.forget) return void (this.forgotten = union(this.forgotten, privileges));
    this.requested = union(this.requested, privileges);
    if (request.repeatInSchemas !== false) this.uncancelled = union(this.uncancelled, privileges);
    this.grantee = betterOf(this.grantee, request.grantee);
    this.name = betterOf(this.name, request.name);
    this.implied &&= request.implied === true;
    this.repeatedFor ??= repeatedFor;
    // An import checks nothing, so an imported on-all grant would count as made for ever.
    if (!requester.importExisting || repeatedFor || this.target.kind === 'all') return;
    if (privileges.computed.length > 0) {
      refuse(requester.scope, 'importExisting', true, 'an import names each privilege, so list them without tokens');
    }
    this.imported = union(this.imported, privileges);
  }

  /** What its resource holds: what is requested, less what a wider grant gives the role anyway. */
  public get privileges(): PrivilegeSet {
    return this.wider.length === 0 ? this.requested : without(this.requested, this.givenByWiderGrants());
  }

  /**
   * The privileges that a wider on-all grant and its future grant both give; only the pair is sure to reach the target.
   * This resource leaves them out, so that it never revokes them.
   */
  private givenByWiderGrants(): string[] {
    const suffices = ({ withGrantOption }: PrivilegeEntry): boolean => withGrantOption || !this.withGrantOption;
    const given = this.wider.filter(suffices).flatMap(({ requested, twins }) => {
      const inFuture = twins.filter(suffices).flatMap(({ uncancelled }) => uncancelled.known);
      return commonPrivileges(requested.known, inFuture);
    });
    return given.filter((privilege) =>
      restingOn(privilege, this.requested.known, this.target).every((other) => given.includes(other)),
    );
  }

  public override get isHeld(): boolean {
    return !isEmpty(this.privileges);
  }

  public describe(): string {
    const privileges = this.requested.known.join(', ') || 'privileges';
    const option = this.withGrantOption ? ' WITH GRANT OPTION' : '';
    return `${privileges} ON ${describeTarget(this.target).replaceAll('|', '')} TO ${shownPath(this.grantee.path)}${option}`;
  }

  public get subjects(): readonly [Subject, Subject] {
    return [[roleType(this.grantee), this.grantee], subjectOf(this.target, this.name)];
  }

  public logicalIdWith(grantee: Path, path: Path): string {
    return grantLogicalId(grantee, { ...this.target, path }, this.withGrantOption, this.provider?.alias);
  }

  public override get canBeRestated(): boolean {
    return this.withGrantOption || this.target.kind === 'all' || this.holdsRepeat || super.canBeRestated;
  }

  // Each privilege of an on-all grant has its own REVOKE (see sweeps.ts), which must also precede the role's GRANTs.
  public override get orderKey(): string {
    return this.target.kind === 'all' ? `${super.orderKey} ${this.privileges.known.join()}` : super.orderKey;
  }

  public get holdsRepeat(): boolean {
    return this.repeatedFor !== undefined;
  }

  /** The grant with its names and privileges as tokens that SQL can hold. */
  public get inSql(): Grant {
    const { grantee, name, target, withGrantOption } = this;
    const privileges = [privilegeText(this.privileges)];
    return { grantee: grantee.texts, target: { ...target, path: name.texts }, withGrantOption, privileges };
  }

  public get importId(): string | undefined {
    if (this.imported === NO_PRIVILEGES) return undefined;
    const privileges = commonPrivileges(this.imported.known, this.privileges.known);
    const target = { ...this.target, path: importPath(this.name) };
    const grant = { grantee: importPath(this.grantee), target, withGrantOption: this.withGrantOption, privileges };
    return privileges.length > 0 ? literal(grantImportId(grant)) : undefined;
  }

  // A copy's schema may be created by something that only the construct that caused the copy waits for.
  protected override get awaitedRequesters(): readonly Requester[] {
    return this.repeatedFor ? [...this.requesters, this.repeatedFor] : this.requesters;
  }

  // Other schema-level future grants may wait for a copy, so the copy must not wait for them.
  protected override get waitsForOtherEntries(): boolean {
    return !this.holdsRepeat;
  }

  protected override prerequisites(): string[] {
    return [...this.book.privileges.predecessorsOf(this), ...super.prerequisites()];
  }

  protected grantAttributes(): Record<string, unknown> {
    const { target, withGrantOption } = this;
    const grant = { grantee: this.grantee.path, target, withGrantOption, privileges: privilegeList(this.privileges) };
    return grantAttributes(grant, nameText(target, this.grantee), targetText(target, this.name));
  }
}
