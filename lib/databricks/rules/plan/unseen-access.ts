import { compareAccounts } from '../../../model/account';
import { creates, remains } from '../../../model/change';
import { Target, targetKey } from '../../../model/claim';
import { groupBy } from '../../../model/multimap';
import { Resource } from '../../../model/resource';
import { isKnown } from '../../../model/unknowns';
import { planRule } from '../../../review/rule';
import { writesOf } from '../../facts/claims';
import { namesOf } from '../../facts/names';

/** The object whose whole list of access a resource writes. */
function overwrittenBy(resource: Resource): Target[] {
  const [claim] = writesOf(resource);
  return claim?.overwrites === 'target' ? [claim.target] : [];
}

/** Makes a lookup from a target to the one of `resources` that has it, skipping those in other accounts. */
function finder(
  resources: readonly Resource[],
  targetsOf: (resource: Resource) => readonly Target[],
): (target: Target, asking: Resource) => Resource | undefined {
  const pairs = resources.flatMap((resource) => targetsOf(resource).map((target) => ({ resource, target })));
  const byTarget = groupBy(pairs, ({ target }) => targetKey(target));
  return (target, asking) =>
    byTarget.get(targetKey(target))?.find(({ resource }) => compareAccounts(resource, asking) !== 'different')
      ?.resource;
}

/** Databricks assigns the IDs, so an ID that a plan knows belongs to an object that already exists. */
const hasKnownId = ({ type, path }: Target): boolean => type.endsWith(' ID') && path.every(isKnown);

/** An existing object whose access Terraform has not managed so far has usually been given some by hand. */
export const overwritesUnseenAccess = planRule('warning', function* ({ changes }) {
  const writers = changes.filter((change) => creates(change) && overwrittenBy(change.subject).length > 0);
  if (writers.length === 0) return;
  const existing = changes.filter((change) => remains(change) && !creates(change)).map(({ subject }) => subject);
  const objectAt = finder(existing, (object) => namesOf(object)?.targets ?? []);
  const formerWriterOf = finder(
    changes.flatMap(({ before }) => before ?? []),
    overwrittenBy,
  );
  for (const { subject } of writers) {
    const [target] = overwrittenBy(subject);
    const object = objectAt(target, subject);
    if (!(object || hasKnownId(target)) || formerWriterOf(target, subject)) continue;
    yield {
      resource: subject,
      other: object,
      message: `Creating it removes all access to ${object?.address ?? 'its object'} that it does not list, and the plan does not show who has access now.`,
      fix: 'Look up who has access now, and list those who must keep it. If you import this resource, the plan shows each entry that it would remove.',
    };
  }
});
