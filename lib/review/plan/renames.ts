import { compareAccounts } from '../../model/account';
import { lossOf } from '../../model/catalogue';
import { Change, destroys, remains } from '../../model/change';
import { textOf } from '../../model/json-values';
import { append, groupBy } from '../../model/multimap';
import { Platform } from '../../model/platform';
import { Resource } from '../../model/resource';
import { Violation } from '../../model/rule';
import { isKnown } from '../../model/unknowns';
import { planRule } from '../rule';
import { ACCOUNT_UNKNOWN, movedFix } from './advice';
import { orderOf } from './apply-order';
import { planOf, sharedByRules } from './platform-plan';

export interface Rename {
  readonly from: Change;
  readonly to: Change;
  readonly certain: boolean;
}

/** If more deleted objects than this match a new one, no rename is guessed. */
const MOST_CANDIDATES = 50;

/** The attributes by which to match a new object with a deleted one; none if its name is not known. */
function knownIdentity(resource: Resource, platform: Platform | undefined): string[] {
  const { type, values } = resource;
  const traits = platform?.types.get(type);
  // Objects that hold no data can share a name, as overloaded functions do, so all their strings must match.
  const attributes = traits?.loses
    ? traits.identity
    : Object.keys(values).filter((name) => name !== 'comment' && name !== 'description');
  const known = attributes.filter((attribute) => isKnown(values[attribute]));
  const names = ['name', ...(platform?.changes.namedBy?.(type) ?? ['display_name'])];
  return known.some((attribute) => names.includes(attribute)) ? known : [];
}

/** Pairs each object that leaves one address with the one that arrives at another under the same name. */
function findRenames(changes: readonly Change[], platform?: Platform): Rename[] {
  const leaves = (change: Change): boolean => destroys(change) && !remains(change) && !change.deposed;
  const leaving = groupBy(changes.filter(leaves), ({ type }) => type);
  const comparable = platform?.changes.comparable ?? ((name: string): string => name.toLowerCase());
  const fingerprint = ({ values }: Resource, attributes: readonly string[]): string =>
    JSON.stringify(attributes.map((name) => comparable(textOf(values[name]))));

  // One index for each set of known attributes; a type's schema, and not the plan's size, bounds their number.
  const indexes = new Map<string, Map<string, Change[]>>();
  const indexFor = (type: string, attributes: string[]): Map<string, Change[]> => {
    const key = `${type} ${attributes.join()}`;
    if (!indexes.has(key))
      indexes.set(
        key,
        groupBy(leaving.get(type)!, ({ subject }) => fingerprint(subject, attributes)),
      );
    return indexes.get(key)!;
  };

  const arrivals = new Map<Change, Rename[]>();
  for (const to of changes) {
    const arrives = to.importing || (to.actions[0] === 'create' && !to.before);
    const attributes = arrives && leaving.has(to.type) ? knownIdentity(to.subject, platform) : [];
    if (attributes.length === 0) continue;
    const candidates = indexFor(to.type, attributes).get(fingerprint(to.subject, attributes)) ?? [];
    if (candidates.length > MOST_CANDIDATES) continue;
    const matches = candidates.filter((from) => compareAccounts(from.subject, to.subject) !== 'different');
    if (matches.length !== 1) continue;
    const [from] = matches;
    append(arrivals, from, { from, to, certain: compareAccounts(from.subject, to.subject) === 'same' });
  }
  // A wrong `moved` is worse than none.
  return [...arrivals.values()].filter((found) => found.length === 1).flat();
}

/** A platform's renames, keyed by the change that deletes the old address. */
export const renamesIn = sharedByRules(
  ({ changes, platform }) => new Map(findRenames(changes, platform).map((rename) => [rename.from, rename])),
);

function violationOf({ from, to, certain }: Rename, platform?: Platform): Violation {
  const loss = platform && lossOf(platform.types, from.type, from.subject.values);
  return {
    resource: from.subject,
    other: to.subject,
    level: certain || loss ? 'error' : 'warning',
    message:
      `The plan deletes it and ${to.importing ? 'imports' : 'creates'} ${to.address} with the same name, which looks like a rename.` +
      (certain ? '' : ACCOUNT_UNKNOWN) +
      (loss
        ? ` The delete loses ${loss}.`
        : ' Terraform may run the delete last, which would delete the object that the new address manages.'),
    ...movedFix(from, to),
  };
}

export const looksLikeRename = planRule('error', function* (input, platforms) {
  for (const platform of platforms) {
    // An object that holds no data, and that no grant names, can be made anew if the old one is certain to go first.
    const isHarmless = ({ from, to }: Rename): boolean =>
      !platform.types.get(from.type)?.loses &&
      !platform.grants?.namesOf(from.subject) &&
      !to.importing &&
      orderOf(input).appliesAfterDestroy(from, to);
    for (const rename of renamesIn(planOf(input, platform)).values())
      if (!isHarmless(rename)) yield violationOf(rename, platform);
  }
  const known = new Set(platforms.map(({ provider }) => provider.name));
  const others = input.changes.filter(({ subject }) => !known.has(subject.provider.name));
  for (const rename of findRenames(others)) yield violationOf(rename);
});
