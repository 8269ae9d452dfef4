// Merges the single legacy privileges into one import for each provider, grantee, target and grant option.
import { ALL, commonPrivileges, OWNERSHIP } from '../../model/claim';
import { groupBy } from '../../model/multimap';
import { sortedOnce } from '../../model/sorted-once';
import { describeTarget } from '../facts/grant-model';
import { IMPORTED_PRIVILEGES } from '../facts/privileges';
import { about, describeSlot } from './describe';
import { HeldAccess, Inventory } from './inventory';
import { shareAttribute } from './resources';
import { ReviewItem } from './review-item';

/** A target has one owner, so ownership is compared whoever the grantee is. */
const subjectOf = (access: HeldAccess): string =>
  access.kind === 'ownership' ? describeTarget(access.target) : describeSlot(access);

function whyUnmanageable(access: HeldAccess): ReviewItem['code'] | undefined {
  const { granteeKind, target, privileges, withGrantOption } = access;
  // https://github.com/snowflakedb/terraform-provider-snowflake/issues/3001
  if (access.kind === 'membership' && target.path[0] === 'PUBLIC') return 'public-role';
  const fitsShare = shareAttribute(target) && !withGrantOption && privileges[0] !== ALL && privileges[0] !== OWNERSHIP;
  return granteeKind === 'share' && !fitsShare ? 'share-target' : undefined;
}

const merged = (parts: readonly HeldAccess[]): HeldAccess =>
  parts.length === 1
    ? parts[0]
    : {
        ...parts[0],
        privileges: sortedOnce(parts.flatMap(({ privileges }) => privileges)),
        from: sortedOnce(parts.flatMap(({ from }) => from)),
      };

/** Merges what one grantee has on one target under one provider. */
function mergeSlot(parts: readonly HeldAccess[], review: ReviewItem[]): HeldAccess[] {
  if (parts[0].kind === 'ownership' && parts.some(({ grantee }) => grantee[0] !== parts[0].grantee[0])) {
    for (const part of parts) review.push(about('several-owners', part));
    return [];
  }
  const label = (privilege: string, withGrantOption: boolean): string => `${privilege} ${withGrantOption}`;
  const held = new Set(parts.map(({ privileges, withGrantOption }) => label(privileges[0], withGrantOption)));
  // The provider reads a privilege only with the ID's grant option, so a plain import would revoke the option.
  const isCovered = ({ privileges: [privilege], withGrantOption }: HeldAccess): boolean =>
    (!withGrantOption && held.has(label(privilege, true))) ||
    (privilege !== ALL &&
      privilege !== IMPORTED_PRIVILEGES &&
      (held.has(label(ALL, true)) || held.has(label(ALL, withGrantOption))));
  const kept = parts.filter((part) => !isCovered(part));
  for (const part of parts.filter(isCovered)) review.push(about('covered', part));
  // The provider takes IMPORTED PRIVILEGES only alone.
  const resources = groupBy(kept, (part) => `${part.withGrantOption} ${part.privileges[0] === IMPORTED_PRIVILEGES}`);
  return [...resources.values()].map(merged);
}

/** The access to import, in an order that does not depend on the state's. Adds to `review` what it leaves out. */
export function mergeAccess({ legacy, current, review }: Inventory): HeldAccess[] {
  const managed = groupBy(current, subjectOf);
  const overlaps = (first: HeldAccess, second: HeldAccess): boolean =>
    commonPrivileges(first.privileges, second.privileges).length > 0;

  const bySubject = groupBy(legacy, subjectOf);
  return [...bySubject.keys()].sort().flatMap((subject) => {
    const others = managed.get(subject) ?? [];
    const wanted = bySubject.get(subject)!.filter((part) => {
      const holder = others.find((other) => other.provider === part.provider && overlaps(other, part));
      const code = holder ? 'already-managed' : whyUnmanageable(part);
      if (code) review.push(about(code, part, holder && `see ${holder.from[0]}`));
      return !code;
    });
    const slots = groupBy(wanted, ({ provider }) => provider);
    const imports = [...slots.keys()].sort().flatMap((provider) => mergeSlot(slots.get(provider)!, review));
    for (const access of imports) {
      const isTwin = (other: HeldAccess): boolean => other.provider !== access.provider && overlaps(other, access);
      const twin = imports.find(isTwin) ?? others.find(isTwin);
      if (twin) review.push(about('two-providers', access, `see ${twin.from[0]}`));
    }
    return imports;
  });
}
