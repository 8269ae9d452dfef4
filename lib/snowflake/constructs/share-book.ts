import { fail, refuse } from '../../core/errors';
import { Requester } from '../../core/ledger/ledger-entry';
import { meetsProviderBug } from '../../core/provider-version';
import { Path, pathKey, targetKey } from '../../model/claim';
import { append } from '../../model/multimap';
import { enclosingTargets, Target } from '../facts/grant-model';
import { bugsOfTarget } from '../facts/provider-bugs';
import { shareGrantProblem } from '../facts/share-grants';
import type { AccountBook } from './account-book';
import { shareGrantId } from './grant-address';
import { containerTarget } from './grant-target';
import { isExpression, ObjectName, outerName, shownPath } from './object-name';
import { described, refuseSecondAlias } from './overlaps';
import { PrivilegeSet } from './privilege-set';
import { ShareEntry, ShareRequest } from './share-entry';
import { checkForgotten } from './stack-checks';

const USAGE: PrivilegeSet = { known: ['USAGE'], computed: [] };

const keyOf = (share: Path, target: Target): string => `${pathKey(share)} ${targetKey(target)}`;

/** The grants to the shares of one account, with one entry for each share and target. */
export class ShareBook {
  private readonly held = new Map<string, ShareEntry>();
  /** By share, its grants on databases: its own, and those that its views read from. */
  private readonly onDatabases = new Map<string, ShareEntry[]>();
  /** By database role, a construct that gives it to a share. */
  private readonly sharedRoles = new Map<string, Requester>();

  constructor(private readonly book: AccountBook) {}

  /** Adds USAGE on the parents too: Snowflake refuses any other grant to a share until it has its database. */
  public add(request: ShareRequest, withGrantOption: boolean): void {
    const { requester, share, target, name, privileges } = request;
    if (privileges.computed.length > 0) {
      refuse(requester.scope, 'privileges', privileges.computed[0], "list a share's privileges without tokens");
    }
    const problem = shareGrantProblem({ target, privileges: privileges.known, withGrantOption });
    if (problem) refuse(requester.scope, 'shares', share.path[0], problem.replaceAll('|', ''));
    for (const bug of bugsOfTarget(target)) meetsProviderBug(requester.scope, bug);
    const parents = target.path.length - Number(target.kind === 'object');
    for (let length = 1; length <= parents; length++) this.addUsage(requester, share, outerName(name, length));
    this.enter(request);
  }

  /** For a database role that goes to a share. */
  public addRole(requester: Requester, share: ObjectName, role: ObjectName): void {
    this.addUsage(requester, share, outerName(role, 1));
    if (!requester.forget) this.sharedRoles.set(pathKey(role.path), requester);
  }

  private addUsage(requester: Requester, share: ObjectName, container: ObjectName): void {
    this.enter({ requester, share, ...containerTarget(container), privileges: USAGE });
  }

  private enter(request: ShareRequest): void {
    const { requester, share, target } = request;
    const logicalId = shareGrantId(share.path, target, requester.provider?.alias);
    const entry = (this.book.ledger.find(logicalId) as ShareEntry) ?? new ShareEntry(this.book, logicalId, request);
    entry.add(request);
    const holder = this.held.get(keyOf(share.path, target));
    if (requester.forget || holder === entry) return;
    if (holder) refuseSecondAlias(requester.scope, entry, holder);
    this.held.set(keyOf(share.path, target), entry);
    if (target.type === 'DATABASE') append(this.onDatabases, pathKey(share.path), entry);
  }

  /** The share's grants that must be there before one on `target`, and must outlast it. */
  public before(share: Path, { kind, type, path }: Target): ShareEntry[] {
    const databases = this.onDatabases.get(pathKey(share)) ?? [];
    if (type === 'DATABASE') {
      const own = databases.find(({ requested }) => requested.known.includes('USAGE'));
      return own && own.target.path[0] !== path[0] ? [own] : [];
    }
    const schema: Target = { kind: 'object', type: 'SCHEMA', path: path.slice(0, 2) };
    const inSchema = kind === 'all' || path.length === 3 ? this.held.get(keyOf(share, schema)) : undefined;
    return inSchema ? [...databases, inSchema] : databases;
  }

  /** Throws for what Snowflake would refuse, or a later edit would revoke unseen. Call it only during a synth. */
  public check(): void {
    for (const entry of this.held.values()) this.checkEntry(entry);
    for (const entries of this.onDatabases.values()) {
      const [first, second] = entries.filter(
        ({ requested, target }) => requested.known.includes('USAGE') && !isExpression(target.path[0]),
      );
      if (!second) continue;
      const fix = 'a share has one database; use a second share, or REFERENCE_USAGE for a database that its views read';
      fail(second.requesters[0].scope, 'conflict', `${described(second)} cannot go with ${described(first)}: ${fix}`);
    }
    for (const grant of this.sharedRoles.size > 0 ? this.book.privileges.entries : []) {
      const sharer = grant.target.kind === 'future' && this.sharedRoles.get(pathKey(grant.grantee.path));
      if (!sharer) continue;
      const reason = `Snowflake shares no role that has a future grant, such as ${described(grant)}`;
      const fix = 'give the share a database role of its own, or name the share in a PrivilegeGrant';
      fail(sharer.scope, 'conflict', `${reason}; ${fix}`);
    }
  }

  private checkEntry(entry: ShareEntry): void {
    const { share, target, requesters } = entry;
    const { scope } = requesters[0];
    checkForgotten(entry);
    const wide = enclosingTargets(target).flatMap((one) => this.held.get(keyOf(share.path, one)) ?? []);
    if (wide.length > 0) {
      const reason = 'and revoking either takes access from the other; list the tables one by one, or drop this one';
      fail(scope, 'conflict', `${described(entry)} lies inside ${described(wide[0])}, ${reason}`);
    }
    const views = target.type === 'VIEW' ? this.book.ledger.managedObjects.find('VIEW', target.path) : [];
    const plain = views.find((view) =>
      [undefined, 'false'].includes((view as { isSecureInput?: string }).isSecureInput),
    );
    if (plain) {
      const fix = `set isSecure: 'true' on ${plain.node.path}`;
      fail(
        scope,
        'invalid-prop',
        `${shownPath(target.path)} is not a secure view, so Snowflake will not share it; ${fix}`,
      );
    }
  }
}
