// cdktf never runs an App's Aspects, and runs its validations after the files are written or not at all. So a call on
// an App needs another way to reach the stacks that are created later.
import { TerraformElement, TerraformStack } from 'cdktf';
import { Construct, IConstruct, Node } from 'constructs';

type Visitor = (stack: TerraformStack) => void;

const ID = 'cdktf-safe-defaults-stacks';

/** The stacks at and below `scope`. */
export const stacksIn = (scope: IConstruct): TerraformStack[] => scope.node.findAll().filter(TerraformStack.isStack);

/** Whether `scope` is a stack or is in one, as opposed to an App or another construct that holds stacks. */
export const isInStack = (scope: IConstruct): boolean => scope.node.scopes.some(TerraformStack.isStack);

function visitStacks(scope: IConstruct, visitors: ReadonlySet<Visitor>): void {
  for (const stack of stacksIn(scope)) for (const visit of visitors) visit(stack);
}

/** Visits a stack at synth. cdktf asks each element for its JSON while it prepares the stacks, before it writes any. */
class WatcherInStack extends TerraformElement {
  public readonly visitors = new Set<Visitor>();

  public override toTerraform(): unknown {
    visitStacks(this.cdktfStack, this.visitors);
    return {};
  }
}

/** Visits the stacks below a scope. A synth begins by asking every construct for its children, to find the stacks. */
class WatcherAboveStacks extends Construct {
  declare public readonly node: Node;
  public readonly visitors = new Set<Visitor>();
  private isVisiting = false;

  constructor(scope: Construct, id: string) {
    super(scope, id);
    const { node } = this as Construct;
    this.node = Object.create(node, { children: { get: () => this.visit(scope) } });
  }

  private visit(scope: IConstruct): IConstruct[] {
    if (this.isVisiting) return [];
    this.isVisiting = true;
    try {
      visitStacks(scope, this.visitors);
    } finally {
      this.isVisiting = false;
    }
    return [];
  }
}

/** Calls `visit` for each stack at or below `scope`, now and again at synth. A second call must change nothing. */
export function forEveryStack(scope: IConstruct, visit: Visitor): void {
  const watcher =
    (scope.node.tryFindChild(ID) as WatcherInStack | undefined) ??
    new (TerraformStack.isStack(scope) ? WatcherInStack : WatcherAboveStacks)(scope, ID);
  watcher.visitors.add(visit);
  stacksIn(scope).forEach(visit);
}
