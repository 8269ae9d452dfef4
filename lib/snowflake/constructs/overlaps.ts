// Snowflake does not count how often a privilege was granted. These checks refuse overlaps in which a later edit would
// revoke access that is still declared.
import { IConstruct } from 'constructs';
import { fail } from '../../core/errors';
import { commonPrivileges } from '../../model/claim';
import { GrantEntry } from './grant-entry';
import { PrivilegeEntry } from './privilege-entry';

export const SECOND_ROLE = 'give one of the two to a role of its own, and join the roles with a RoleGrant';

export const described = (entry: GrantEntry): string =>
  `${entry.describe()} (from ${entry.requesters[0].scope.node.path})`;

export function refuseSecondAlias(scope: IConstruct, entry: GrantEntry, other: GrantEntry): never {
  return fail(
    scope,
    'conflict',
    `${described(entry)} overlaps ${described(other)}, whose provider alias reaches the same account, so removing ` +
      'either would revoke it for both; use the same provider in both. If both are applied already, keep a copy of ' +
      'the one that you change, with forget: true, for one apply',
  );
}

/** For two entries of one role on one target. */
export function checkSameTarget(scope: IConstruct, entry: PrivilegeEntry, other: PrivilegeEntry): void {
  const both = commonPrivileges(entry.requested.known, other.requested.known);
  if (both.length === 0) return;
  if (entry.withGrantOption === other.withGrantOption) {
    // Each DataAccess needs USAGE on the database. If one is removed, the other grants it again: see regrants.ts.
    if (entry.implied && other.implied) return;
    refuseSecondAlias(scope, entry, other);
  }
  const [plain, grantable] = entry.withGrantOption ? [other, entry] : [entry, other];
  fail(
    scope,
    'conflict',
    `${described(plain)} overlaps ${described(grantable)}, and either would revoke ${both.join(', ')} for both; ` +
      'use the same withGrantOption in both',
  );
}

/** For an entry that lies inside an on-all entry of the same role. */
export function checkNesting(scope: IConstruct, wide: PrivilegeEntry, narrow: PrivilegeEntry): void {
  const both = commonPrivileges(wide.requested.known, narrow.privileges.known);
  if (both.length === 0) return;
  const fixes = [
    'drop one if it is not needed',
    narrow.withGrantOption && !wide.withGrantOption && 'use the same withGrantOption in both',
    wide.twins.length === 0 && 'first declare the wider one on future objects too',
    `or ${SECOND_ROLE}`,
  ];
  fail(
    scope,
    'conflict',
    `${described(narrow)} lies inside ${described(wide)}, and revoking either takes ${both.join(', ')} from the ` +
      `other; ${fixes.filter(Boolean).join(', ')}`,
  );
}
