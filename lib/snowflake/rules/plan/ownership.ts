import { Change, destroys } from '../../../model/change';
import { Claim, Target, targetKey } from '../../../model/claim';
import { wayToForget } from '../../../review/plan/advice';
import { declaredIn } from '../../../review/plan/declared-claims';
import { byPlatform } from '../../../review/plan/platform-plan';
import { planRule } from '../../../review/rule';
import { claimsOf } from '../../facts/claims';
import { describeTarget, enclosingTargets } from '../../facts/grant-model';
import { CONTAINERS, namesOf } from '../../facts/names';
import { SNOWFLAKE_PROVIDER } from '../../facts/provider';

/** What each object that the plan updates is called afterwards, by its account and its present name. */
function renamedInPlace(changes: readonly Change[]): Map<string, Target> {
  const renamed = new Map<string, Target>();
  for (const { actions, before, after } of changes) {
    if (actions[0] !== 'update' || !before || !after) continue;
    const [from, to] = [before, after].map((resource) => namesOf(resource)?.targets[0]);
    if (from && to) renamed.set(`${before.account} ${targetKey(from)}`, to);
  }
  return renamed;
}

/** Skips an object for which another resource declares an owner: `revokes-declared-access` checks that case. */
export const ownershipFallsToDeployer = planRule(
  'warning',
  byPlatform(function* (plan) {
    const isDropped = ({ target }: Claim): boolean =>
      [
        target,
        ...CONTAINERS.map((type, at) => ({ kind: 'object' as const, type, path: target.path.slice(0, at + 1) })),
      ].some((each) => declaredIn(plan).deleted.has(targetKey(each)));
    const hasOwner = (claim: Claim): boolean =>
      [claim.target, ...claim.enclosing].some(
        (target) => !declaredIn(plan).index.onTarget(claim, target)[Symbol.iterator]().next().done,
      );
    const renamed = renamedInPlace(plan.changes);
    const hasOwnerWhenRenamed = (claim: Claim): boolean => {
      const target = renamed.get(`${claim.account} ${targetKey(claim.target)}`);
      return target !== undefined && hasOwner({ ...claim, target, enclosing: enclosingTargets(target) });
    };
    for (const { before, subject } of plan.changes.filter(destroys)) {
      const claim =
        before && claimsOf(before).find(({ kind, target }) => kind === 'ownership' && target.kind !== 'future');
      if (!claim || isDropped(claim) || hasOwner(claim) || hasOwnerWhenRenamed(claim)) continue;
      yield {
        resource: subject,
        message: `Destroying it hands ${describeTarget(claim.target)} to the role that runs the apply, and takes it from ${claim.grantee.join('.')}.`,
        fix: `To keep the owner, remove the resource from the state with ${wayToForget(subject.change!)}.`,
      };
    }
  }, SNOWFLAKE_PROVIDER.name),
);
