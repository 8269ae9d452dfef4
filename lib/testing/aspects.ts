// cdktf runs every Aspect again on each synth, so one that appends a tag would append it once for each call here.
import { Aspects, IAspect, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';

class OncePerConstruct implements IAspect {
  public readonly visited = new WeakSet<IConstruct>();

  constructor(private readonly aspect: IAspect) {}

  public visit(node: IConstruct): void {
    if (this.visited.has(node)) return;
    this.aspect.visit(node);
    this.visited.add(node);
  }
}

const wrappers = new WeakMap<IAspect, OncePerConstruct>();

function once(aspect: IAspect): OncePerConstruct {
  if (!wrappers.has(aspect)) wrappers.set(aspect, new OncePerConstruct(aspect));
  return wrappers.get(aspect)!;
}

/** The Aspects added to `scope`, which from now on cdktf also gets in their wrappers. */
function wrappedAspectsOf(scope: IConstruct): OncePerConstruct[] {
  const aspects = Aspects.of(scope);
  if (aspects.all.length > 0 && !Object.hasOwn(aspects, 'all')) {
    const get = (): IAspect[] => Reflect.get(Aspects.prototype, 'all', aspects).map(once);
    Object.defineProperty(aspects, 'all', { get });
  }
  return aspects.all as OncePerConstruct[];
}

/** From now on, each Aspect of `stack` visits a construct only if it has not yet. */
export function limitAspects(stack: TerraformStack): void {
  stack.node.findAll().forEach(wrappedAspectsOf);
}

/** Counts everything at and below `scope` as visited, with what Aspects created and one synth would not visit. */
export function markVisited(scope: IConstruct, inherited: readonly OncePerConstruct[] = []): void {
  const aspects = [...inherited, ...wrappedAspectsOf(scope)];
  for (const { visited } of aspects) visited.add(scope);
  for (const child of scope.node.children) markVisited(child, aspects);
}
