import { compareAccounts } from '../../../model/account';
import { Change, creates, imports, remains } from '../../../model/change';
import { Claim, claimKey, granteeKey, Target, targetKey } from '../../../model/claim';
import { groupBy } from '../../../model/multimap';
import { Resource } from '../../../model/resource';
import { Violation } from '../../../model/rule';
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
function* wholeLists(changes: readonly Change[]): Iterable<Violation> {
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
}

/** A new `databricks_grant` is too common to report on any existing object, so this looks only at imported ones. */
function* grantsOnImports(changes: readonly Change[]): Iterable<Violation> {
  const imported = changes.filter((change) => imports(change) && !creates(change)).map(({ subject }) => subject);
  if (imported.length === 0) return;
  const objectAt = finder(imported, (object) => namesOf(object)?.targets ?? []);
  const wasManaged = new Set(
    changes.flatMap(({ before }) => (before ? writesOf(before).map((claim) => claimKey(claim)) : [])),
  );
  const newcomers = new Set(
    changes.filter(creates).flatMap(({ subject }) => namesOf(subject)?.grantees.map(granteeKey) ?? []),
  );
  const mayHoldMore = (claim: Claim): boolean =>
    claim.grantee.every(isKnown) && !newcomers.has(granteeKey(claim)) && !wasManaged.has(claimKey(claim));
  for (const { subject } of changes.filter((change) => change.type === 'databricks_grant' && creates(change))) {
    const [claim] = writesOf(subject);
    const object = claim && mayHoldMore(claim) && objectAt(claim.target, subject);
    if (!object) continue;
    yield {
      resource: subject,
      other: object,
      message: `Creating it revokes any other privilege that "${claim.writtenAs}" has on ${object.address}, and the plan does not show those.`,
      fix: 'Look up what the principal has now, and list what it must keep. If you import this resource, in cdktf with importExisting, the plan shows each privilege that it would revoke.',
    };
  }
}

export const overwritesUnseenAccess = planRule('warning', ({ changes }) => [
  ...wholeLists(changes),
  ...grantsOnImports(changes),
]);
