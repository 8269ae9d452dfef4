import { TerraformStack } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { isObject, objectOf } from '../model/json-values';
import { allowsOnly, describeBug, ProviderBug } from '../model/versions';
import { fail } from './errors';
import { OnePerStack, onePerStack } from './one-per-stack';
import { StackIndex } from './stack-index';
import { stackSettings } from './stack-settings';

/** The stack's version constraint for a provider. Ask only during a synth. */
export function providerConstraint(scope: IConstruct, provider: string): string | undefined {
  const required = objectOf(objectOf(stackSettings(scope).terraform).required_providers)[provider];
  const constraint = isObject(required) ? required.version : required;
  return typeof constraint === 'string' ? constraint : undefined;
}

/** Whether every version of a provider that the stack allows is below `below`, and at least `from`. */
export function pinsBelow(scope: IConstruct, provider: string, below: string, from?: string): boolean {
  const constraint = providerConstraint(scope, provider);
  return constraint !== undefined && allowsOnly(constraint, below, from);
}

const ID = 'cdktf-safe-defaults-provider-bugs';

/** The provider bugs that the constructs of a stack would meet. The version is known only at synth. */
class ProviderBugs extends Construct {
  public static readonly of: OnePerStack<ProviderBugs> = onePerStack(ID, (stack) => new ProviderBugs(stack));

  private readonly met = new Map<ProviderBug, Set<IConstruct>>();
  private readonly warnedOf = new Set<ProviderBug>();

  constructor(stack: TerraformStack) {
    super(stack, ID);
    StackIndex.of(stack);
    this.node.addValidation({ validate: () => this.judge() });
  }

  public add(scope: IConstruct, bug: ProviderBug): void {
    this.met.set(bug, (this.met.get(bug) ?? new Set()).add(scope));
  }

  private judge(): string[] {
    for (const [bug, [first, ...others]] of this.met) {
      if (this.warnedOf.has(bug) || !pinsBelow(this, bug.provider, bug.fixedIn, bug.from)) continue;
      const { message, fix } = describeBug(bug);
      if (bug.fails) fail(first, 'provider-version', `${message} ${fix}`);
      this.warnedOf.add(bug);
      // cdktf shows an annotation only under its own command.
      console.warn(
        `warning: ${first.node.path}${others.length > 0 ? ` and ${others.length} more` : ''}: ${message} ${fix}`,
      );
    }
    return [];
  }
}

/**
 * Says that `scope` would meet `bug`. If the stack pins a version that has it, the synth fails or warns once.
 * Pass the same object for the same bug.
 */
export function meetsProviderBug(scope: IConstruct, bug: ProviderBug): void {
  ProviderBugs.of(scope).add(scope, bug);
}
