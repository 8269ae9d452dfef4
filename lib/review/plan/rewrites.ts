// After a shift of `count`, or a swap of two IDs, the plan shows harmless updates, but each address now has the
// settings of another object.
import { compareAccounts } from '../../model/account';
import { lossOf } from '../../model/catalogue';
import { Change, creates, destroys, remains } from '../../model/change';
import { groupBy } from '../../model/multimap';
import { Resource } from '../../model/resource';
import { isKnown } from '../../model/unknowns';
import { planRule } from '../rule';
import { allowFlag, movedFix } from './advice';
import { byPlatform } from './platform-plan';

/** A limit on time, high enough to get past the change itself and objects of that name in other accounts. */
const MOST_CANDIDATES = 50;

export const rewritesAnotherObject = planRule(
  'error',
  byPlatform(function* ({ changes, platform: { types, changes: facts } }) {
    const identityOf = (resource: Resource | undefined): string | undefined => {
      const parts = resource && types.get(resource.type)?.identity.map((attribute) => resource.value(attribute) ?? '');
      return parts?.every(isKnown) && parts.at(-1) !== ''
        ? `${resource!.type} ${JSON.stringify(parts.map(facts.comparable))}`
        : undefined;
    };
    const named = changes.filter(({ type, deposed }) => types.has(type) && !deposed);
    const byOldName = groupBy(named, ({ before }) => identityOf(before));
    const byNewName = groupBy(named, ({ after }) => identityOf(after));
    const beside = (
      change: Change,
      others: Change[] | undefined,
      wanted: (other: Change) => boolean,
    ): Change | undefined =>
      others
        ?.slice(0, MOST_CANDIDATES)
        .find(
          (other) =>
            other !== change && wanted(other) && compareAccounts(change.subject, other.subject) !== 'different',
        );
    const givesUp = (other: Change): boolean => identityOf(other.before) !== identityOf(other.after);

    for (const change of named) {
      const { subject, before, after, actions } = change;
      const [was, becomes] = [identityOf(before), identityOf(after)];
      if (becomes === undefined) continue;
      if (creates(change) && !before && facts.overwritesOnCreate?.(subject)) {
        const other = beside(
          change,
          byOldName.get(becomes),
          (one) => !destroys(one) && (!remains(one) || !givesUp(one)),
        );
        if (!other) continue;
        yield {
          resource: subject,
          other: other.subject,
          message: `It is created with CREATE OR REPLACE under the name that ${other.address} has, which overwrites that object.`,
          ...(remains(other) ? { fix: 'Keep one of the two.' } : movedFix(other, change)),
        };
      }
      if (actions[0] !== 'update' || was === undefined || was === becomes) continue;
      const [from, to] = [beside(change, byOldName.get(becomes), givesUp), beside(change, byNewName.get(was), givesUp)];
      if (!from && !to) continue;
      const holdsData = lossOf(types, change.type, before!.values) !== undefined;
      yield {
        resource: subject,
        other: (from ?? to)!.subject,
        level: holdsData ? 'error' : 'warning',
        message:
          (from
            ? `The update gives it the name that ${from.address} has now.`
            : `The update renames it, and ${to!.address} takes its name.`) +
          ' That happens when the items of a count shift, or two IDs are swapped. ' +
          `Its ${holdsData ? 'data and its ' : ''}grants stay with it, and so end up under another name.`,
        fix:
          'Keep each object at one address: key the block with for_each and move each instance to its key, or swap ' +
          `the IDs back. If the rename is meant, pass ${allowFlag(change)}.`,
      };
    }
  }),
);
