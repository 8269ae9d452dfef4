import { Target } from '../../model/claim';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { shared, warning } from '../../review/rule';
import { cancelledTarget, describeTarget, enclosingTargets } from '../facts/grant-model';
import { typeProblem } from '../facts/grant-problems';
import { bugsOfTarget } from '../facts/provider-bugs';
import { Account, grantsIn } from './declared-access';
import { containerAt, inheritedAround, rawGrants } from './possible-access';

/** The on-all targets that include an object that the input manages. */
const occupied = ({ objects }: Account): Set<string> =>
  new Set([...objects.values()].flatMap(enclosingTargets).map(describeTarget));

const canBeGranted = (target: Target, { provider }: Resource): boolean =>
  !typeProblem(target) && !bugsOfTarget(target).some((bug) => bug.fails && provider.pinsBelow(bug.fixedIn, bug.from));

/** The database-level future targets that are in use, and those that some schema cancels. */
const futuresIn = shared((input) => {
  const [used, cancelled] = [new Set<string>(), new Set<string>()];
  for (const { account, target, on } of grantsIn(input).filter((grant) => grant.target.kind === 'future')) {
    const wider = cancelledTarget(target);
    if (wider) cancelled.add(`${account} ${describeTarget(wider)}`);
    else used.add(`${account} ${on}`);
  }
  return { used, cancelled };
});

/** The extra advice needed so that adding the future grant `twin` neither cancels another nor is cancelled. */
function repeatsNeeded(input: Input, { key }: Account, twin: Target): string {
  const { used, cancelled } = futuresIn(input);
  const wider = cancelledTarget(twin);
  if (wider)
    return used.has(`${key} ${describeTarget(wider)}`)
      ? `, and repeat there each grant on ${describeTarget(wider)}`
      : '';
  return cancelled.has(`${key} ${describeTarget(twin)}`)
    ? `, and in each schema that has grants on FUTURE ${twin.type}`
    : '';
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/1592
export const halfAccess = warning(function* (input) {
  const occupiedIn = new Map<Account, Set<string>>();
  for (const [{ resource, role, target, on, privileges }, account, possible] of rawGrants(input)) {
    if (target.kind !== 'all' && target.kind !== 'future') continue;
    const twin: Target = { ...target, kind: target.kind === 'all' ? 'future' : 'all' };
    if (!canBeGranted(twin, resource)) continue;
    if (!occupiedIn.has(account)) occupiedIn.set(account, occupied(account));
    // A database or schema that the stack creates starts empty, unless it is there before the grant is.
    const container = account.managed(containerAt(target.path).type, target.path);
    const startsEmpty = container && (!container.exists || resource.exists);
    if (twin.kind === 'all' && startsEmpty && !occupiedIn.get(account)!.has(describeTarget(twin))) continue;
    const roles = possible.sourcesOf(role);
    const twins = [twin, { ...twin, path: twin.path.slice(0, 1) }, ...inheritedAround(target.type, target.path)];
    const missing = roles ? possible.missing(roles, privileges, twins) : [];
    if (missing.length === 0) continue;
    const left = twin.kind === 'all' ? 'those that exist already' : 'those created later';
    yield {
      resource,
      message: `${role} gets ${missing.join(', ')} on ${on}, but not on ${left}.`,
      fix: `Grant ${missing.join(', ')} on ${describeTarget(twin)}${repeatsNeeded(input, account, twin)}. In cdktf, DataAccess does that for you.`,
    };
  }
});
