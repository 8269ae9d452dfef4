import { fail } from '../../core/errors';
import { meetsProviderBug } from '../../core/provider-version';
import { quote } from '../facts/identifiers';
import { bugsOfMembership } from '../facts/provider-bugs';
import { RoleGraph } from '../facts/role-graph';
import type { AccountBook } from './account-book';
import { membershipLogicalId } from './grant-address';
import { edgeOf, MembershipEntry, MembershipRequest } from './membership-entry';
import { refuseSecondAlias } from './overlaps';

/** The role hierarchy of one account, with one entry for each membership. */
export class MembershipBook {
  private readonly held = new Map<string, MembershipEntry>();
  private readonly graph = new RoleGraph();

  constructor(private readonly book: AccountBook) {}

  public add(request: MembershipRequest): void {
    const { scope, provider, forget } = request.requester;
    const edge = edgeOf(request);
    const logicalId = membershipLogicalId(edge, provider?.alias);
    const known = this.book.ledger.find(logicalId) as MembershipEntry | undefined;
    const entry = known ?? new MembershipEntry(this.book, logicalId, request);
    entry.add(request);
    if (forget) return;
    for (const bug of bugsOfMembership(edge)) meetsProviderBug(scope, bug);

    const [role, member] = [quote(edge.role), quote(edge.member)];
    const key = `${role} ${edge.memberKind} ${member}`;
    const holder = this.held.get(key);
    if (holder === entry) return;
    if (holder) refuseSecondAlias(scope, entry, holder);
    this.held.set(key, entry);
    const cycle = edge.memberKind === 'role' ? this.graph.add(role, member) : undefined;
    if (!cycle) return;
    fail(
      scope,
      'conflict',
      `granting ${role} to ${member} closes the cycle ${cycle.join(' -> ')}, where each role is granted to the next; ` +
        'remove one of these grants',
    );
  }
}
