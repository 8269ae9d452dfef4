import { Requester } from '../../core/ledger/ledger-entry';
import { literal } from '../../core/literal';
import { addressOf, bareReference } from '../../core/references';
import { describeTarget, Target } from '../facts/grant-model';
import { SHARE_GRANT } from '../facts/grant-reader';
import { Path } from '../facts/identifiers';
import { shareAttributes, shareImportId } from '../facts/share-grants';
import type { AccountBook } from './account-book';
import { shareGrantId } from './grant-address';
import { GrantEntry, importPath, Subject, subjectOf, targetText } from './grant-entry';
import type { NamedTarget } from './grant-target';
import { betterOf, nameOfResource, ObjectName, shownPath } from './object-name';
import { NO_PRIVILEGES, PrivilegeSet, union } from './privilege-set';

export interface ShareRequest extends NamedTarget {
  readonly requester: Requester;
  readonly share: ObjectName;
  readonly privileges: PrivilegeSet;
}

/** All privileges that one share holds on one target. */
export class ShareEntry extends GrantEntry {
  public readonly target: Target;
  public share: ObjectName;
  public name: ObjectName;
  public requested = NO_PRIVILEGES;
  public forgotten = NO_PRIVILEGES;
  private imported = NO_PRIVILEGES;

  constructor(book: AccountBook, logicalId: string, { requester, share, target, name }: ShareRequest) {
    super(book, SHARE_GRANT, logicalId, requester.provider, ['SHARE', share]);
    this.target = target;
    this.share = share;
    this.name = name;
  }

  public add({ requester, share, name, privileges }: ShareRequest): void {
    this.enlist(requester);
    if (requester.forget) return void (this.forgotten = union(this.forgotten, privileges));
    this.requested = union(this.requested, privileges);
    this.share = betterOf(this.share, share);
    this.name = betterOf(this.name, name);
    if (requester.importExisting && this.target.kind !== 'all') this.imported = union(this.imported, privileges);
  }

  public get subjects(): readonly [Subject, Subject] {
    return [['SHARE', this.share], subjectOf(this.target, this.name)];
  }

  public logicalIdWith(share: Path, path: Path): string {
    return shareGrantId(share, { ...this.target, path }, this.provider?.alias);
  }

  public describe(): string {
    const on = describeTarget(this.target).replaceAll('|', '');
    return `${this.requested.known.join(', ')} ON ${on} TO SHARE ${shownPath(this.share.path)}`;
  }

  // A share has one database, so the old one must be revoked before another is granted.
  public override get canBeRestated(): boolean {
    return true;
  }

  public get importId(): string | undefined {
    if (this.imported === NO_PRIVILEGES) return undefined;
    const target = { ...this.target, path: importPath(this.name) };
    return literal(shareImportId({ grantee: importPath(this.share), target, privileges: this.imported.known }));
  }

  protected override prerequisites(): string[] {
    return [...this.book.shares.before(this.share.path, this.target).map(addressOf), ...super.prerequisites()];
  }

  protected grantAttributes(): Record<string, unknown> {
    const { target, share, name } = this;
    // The importer stores a database's name without quotes.
    const on = target.path.length === 1 ? literal(name.texts[0]) : targetText(target, name);
    return { ...shareAttributes(target, literal(share.texts[0]), on), privileges: this.requested.known };
  }

  // An edit of a view or a function creates it anew, without its grants.
  public override get terraformMetaArguments(): Record<string, unknown> {
    const metaArguments = super.terraformMetaArguments;
    const recreated = this.managers.filter((one) => /^(VIEW|FUNCTION)$/.test(nameOfResource(one).type!));
    if (recreated.length === 0) return metaArguments;
    const replaceTriggeredBy = [
      ...(this.lifecycle?.replaceTriggeredBy ?? []),
      ...recreated.map((one) => bareReference(one)),
    ];
    return { ...metaArguments, lifecycle: { ...this.lifecycle, replaceTriggeredBy } };
  }
}
