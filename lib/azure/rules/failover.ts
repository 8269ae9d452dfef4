// The secondaries of a failover group, which Azure makes by itself if they are not there first.
import { Declaration } from '../../model/declaration';
import { Input } from '../../model/input';
import { append } from '../../model/multimap';
import { Resource } from '../../model/resource';
import { isKnown } from '../../model/unknowns';
import { nameOf, shared, warning } from '../../review/rule';
import { isSecondary, LONG_TERM_PERIODS, SOURCE } from '../facts/database-settings';
import { membersOf, PARTNER } from '../facts/group-problems';
import { certainlyDiffer, serverAt } from '../facts/identity';
import { DATABASE, FAILOVER_GROUP } from '../facts/resource-types';
import { daysIn } from '../facts/retention-period';

interface Member {
  readonly group: Resource;
  readonly primary: Resource;
  /** The secondary that the code declares on the partner server. */
  readonly secondary?: Resource;
}

/** Pairs each database of a group with its secondary: by the secondary's source, or else by its name and server. */
const members = shared((input): Member[] => {
  const groups = input.ofType(FAILOVER_GROUP);
  const candidates = new Map<unknown, Resource[]>();
  for (const db of groups.length > 0 ? input.ofType(DATABASE) : []) {
    append(candidates, `${serverAt(db, 'server_id')}/${db.value('name')}`, db);
    if (isSecondary(db)) append(candidates, db.sourceOf(SOURCE), db);
  }
  return groups.flatMap((group) => {
    const partner = serverAt(group, PARTNER);
    return membersOf(group).map((primary) => {
      const found = [primary, `${partner}/${primary.value('name')}`].flatMap((key) => candidates.get(key) ?? []);
      const secondary = found.find((db) => db !== primary && !certainlyDiffer(partner, serverAt(db, 'server_id')));
      return { group, primary, secondary };
    });
  });
});

/** Whether a secondary may be declared where it cannot be traced to its primary. */
const hidesSecondaries = (input: Input): boolean =>
  input.ofType('module').some(({ declaration }) => declaration.opaque) ||
  input
    .ofType(DATABASE)
    .some(
      (db) => db.isUnknown('create_mode') || (isSecondary(db) && !db.sourceOf(SOURCE) && !isKnown(db.value(SOURCE))),
    );

function upstreamOf({ declaration }: Resource): Set<Declaration> {
  const reached = new Set(declaration.waitsFor);
  // A Set's iterator also visits what is added on the way.
  for (const { waitsFor } of reached) for (const other of waitsFor) reached.add(other);
  return reached;
}

const unmanagedSecondary = warning(function* (input) {
  const missing = members(input).filter(({ secondary }) => !secondary);
  if (missing.length === 0 || hidesSecondaries(input)) return;
  for (const { group, primary } of missing) {
    yield {
      resource: group,
      other: primary,
      message: `Azure makes the secondary of ${nameOf(primary)} outside the state, and never scales or deletes it.`,
      fix: 'Use SqlFailoverGroup, or declare the secondary with create_mode "Secondary" and add it to depends_on.',
    };
  }
});

// https://github.com/hashicorp/terraform-provider-azurerm/issues/16336
const groupBeforeSecondary = warning(function* (input) {
  const upstream = new Map<Resource, Set<Declaration> | undefined>();
  for (const { group, secondary } of members(input)) {
    if (secondary?.file !== group.file || secondary.exists) continue;
    if (!upstream.has(group)) {
      const reached = upstreamOf(group);
      upstream.set(group, [...reached].some(({ opaque }) => opaque) ? undefined : reached);
    }
    if (upstream.get(group)?.has(secondary.declaration) !== false) continue;
    yield {
      resource: group,
      other: secondary,
      message: `It does not wait for ${nameOf(secondary)}. If the group is created first, Azure creates that secondary itself, and Terraform then fails to create it.`,
      fix: "Add the secondary to the group's depends_on, or use SqlFailoverGroup.",
    };
  }
});

const secondaryRetention = warning(function* (input) {
  const pairs = new Map(members(input).flatMap(({ primary, secondary }) => (secondary ? [[secondary, primary]] : [])));
  for (const db of input.ofType(DATABASE)) {
    // A named replica shares its primary's storage, and never takes over.
    const primary = isSecondary(db) && db.text('secondary_type') !== 'Named' ? db.sourceOf(SOURCE) : undefined;
    if (primary) pairs.set(db, primary);
  }
  for (const [secondary, primary] of pairs) {
    const isShorter = (period: string): boolean =>
      !secondary.isUnknown(period) && (daysIn(primary.text(period)) ?? 0) > (daysIn(secondary.text(period)) ?? 0);
    const period = LONG_TERM_PERIODS.find(isShorter);
    if (!period) continue;
    yield {
      resource: secondary,
      other: primary,
      message: `${period} is missing or shorter than on ${nameOf(primary)}, so those backups end or shrink at a failover.`,
      fix: "Give the secondary its primary's long_term_retention_policy, or use SqlFailoverGroup.",
    };
  }
});

export const FAILOVER_RULES = {
  'azure-sql-unmanaged-secondary': unmanagedSecondary,
  'azure-sql-group-before-secondary': groupBeforeSecondary,
  'azure-sql-secondary-retention': secondaryRetention,
};
