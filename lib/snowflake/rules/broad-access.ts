// Access that works as it is written, and that a reviewer should still see.
import { ALL, Claim, OWNERSHIP } from '../../model/claim';
import { append } from '../../model/multimap';
import { nameOf, warning } from '../../review/rule';
import { newClaims } from '../../review/rules/new-claims';
import { claimsOf } from '../facts/claims';
import { quote } from '../facts/identifiers';
import { Account, accountsOf, Declared } from './declared-access';
import { ADMINS, PUBLIC } from './possible-access';

const MANAGE_GRANTS = 'MANAGE GRANTS';
const WRITES = new RegExp(
  `^(${ALL}|${OWNERSHIP}|INSERT|UPDATE|DELETE|TRUNCATE|WRITE|MODIFY|EVOLVE SCHEMA|(CREATE|MANAGE) .*)$`,
);

const managesGrants = ({ target, privileges }: Claim): boolean =>
  target.kind === 'account' && (privileges.includes(MANAGE_GRANTS) || privileges.includes(ALL));

/** For each role that is an administrator or inherits from one, the administrator role or privilege that it has. */
function administratorsIn({ grants, memberships }: Account): Map<string, string> {
  const holders = new Map<string, string[]>();
  for (const { target, granteeKind, role } of memberships)
    if (granteeKind === 'role') append(holders, quote(target.path), role);
  const found = new Map(grants.filter(managesGrants).map(({ role }) => [role, MANAGE_GRANTS]));
  for (const admin of ADMINS) found.set(admin, admin);
  // A Map's iterator also visits what is added on the way.
  for (const [role, power] of found)
    for (const holder of holders.get(role) ?? []) if (!found.has(holder)) found.set(holder, power);
  return found;
}

export const adminGranted = warning(function* (input) {
  if (input.changes.length === 0) return;
  const byAccount = new Map(accountsOf(input).map((account) => [account.key, administratorsIn(account)]));
  const powerOf = (claim: Claim): string | undefined => {
    if (claim.kind !== 'membership') return managesGrants(claim) ? MANAGE_GRANTS : undefined;
    const role = quote(claim.target.path);
    return byAccount.get(claim.account)?.get(role) ?? ADMINS.find((admin) => admin === role);
  };
  for (const [resource, claim] of newClaims(input, claimsOf, (one) => powerOf(one) !== undefined)) {
    const [power, grantee] = [powerOf(claim), quote(claim.grantee)];
    if (!power || (claim.granteeKind === 'role' && grantee === ADMINS[0])) continue;
    const through =
      claim.kind === 'membership' && quote(claim.target.path) !== power ? `, through ${quote(claim.target.path)}` : '';
    yield {
      resource,
      message: `The plan makes ${claim.granteeKind} ${grantee} an administrator: it gains ${power}${through}.`,
      fix: 'Grant a role that has only the privileges that are needed, or allow this on purpose.',
    };
  }
});

/** For each role that everyone holds, the membership of PUBLIC through which they hold it. None for PUBLIC itself. */
function heldByEveryone({ memberships }: Account): Map<string, Declared | undefined> {
  const byHolder = new Map<string, Declared[]>();
  for (const edge of memberships) if (edge.granteeKind === 'role') append(byHolder, edge.role, edge);
  const found = new Map<string, Declared | undefined>([[PUBLIC, undefined]]);
  for (const [holder, first] of found) {
    for (const edge of byHolder.get(holder) ?? [])
      if (!found.has(quote(edge.target.path))) found.set(quote(edge.target.path), first ?? edge);
  }
  return found;
}

export const publicWrite = warning(function* (input) {
  // A construct asks for many grants at once, and is reported once.
  const reported = new Set<unknown>();
  for (const account of accountsOf(input)) {
    const everyone = heldByEveryone(account);
    for (const { resource, role, on, privileges } of account.grants) {
      const writes = everyone.has(role) ? privileges.filter((privilege) => WRITES.test(privilege)) : [];
      const edge = everyone.get(role)?.resource;
      const culprit = edge ?? resource.requestedBy[0] ?? resource;
      if (writes.length === 0 || reported.has(culprit)) continue;
      reported.add(culprit);
      const through = edge ? `, which ${nameOf(resource)} grants to ${role}` : '';
      yield {
        resource: edge ?? resource,
        other: edge && resource,
        message: `Every user holds PUBLIC, and so gets ${writes.join(', ')} on ${on}${through}.`,
        fix: 'Grant it to a role that only the writers hold.',
      };
    }
  }
});
