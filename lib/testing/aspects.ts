// Runs each Aspect once for each construct. cdktf reruns them on every synth, which would append a tag twice.
import { Aspects, IAspect } from 'cdktf';
import { IConstruct } from 'constructs';

const visitors = new WeakMap<IConstruct, Set<IAspect>>();

/** Calls `visit` for each pair of an Aspect and a construct that has not had a call yet, in cdktf's order. */
function walk(
  scope: IConstruct,
  visit: (aspect: IAspect, construct: IConstruct) => void,
  inherited: readonly IAspect[] = [],
): void {
  const aspects = [...inherited, ...Aspects.of(scope).all];
  for (const aspect of aspects) {
    const done = visitors.get(scope) ?? new Set();
    if (done.has(aspect)) continue;
    visit(aspect, scope);
    visitors.set(scope, done.add(aspect));
  }
  for (const child of scope.node.children) walk(child, visit, aspects);
}

/** Counts everything at and below `scope` as visited. */
export const markVisited = (scope: IConstruct): void => walk(scope, () => undefined);

/** Runs the Aspects on the constructs that they have not visited. */
export function applyAspects(scope: IConstruct): void {
  walk(scope, (aspect, construct) => aspect.visit(construct));
  // What an Aspect created and this pass did not reach, a real synth does not reach either.
  markVisited(scope);
}
