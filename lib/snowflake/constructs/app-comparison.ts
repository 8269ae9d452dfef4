import { TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { fail } from '../../core/errors';
import { Derivation, StackIndex } from '../../core/stack-index';
import { Conflict, conflictsAmong } from './app-conflicts';
import { GrantEntry } from './grant-entry';
import { PrivilegeEntry } from './privilege-entry';

type Conflicts = ReadonlyMap<TerraformStack, Conflict>;

const stacksIn = (scope: IConstruct): TerraformStack[] =>
  TerraformStack.isStack(scope) ? [scope] : scope.node.children.flatMap(stacksIn);

const hasRawGrants = (index: StackIndex): boolean =>
  index.types.some(
    (type) =>
      /^snowflake_grant_(privileges|ownership)/.test(type) &&
      index.ofType(type).some((one) => !(one instanceof GrantEntry)),
  );

const byRoot = new WeakMap<IConstruct, AppComparison>();

/** Compares the grants of an App's stacks once for all of them, and again only if something may have been added. */
export class AppComparison {
  /** Registers a stack. `entries` returns the entries of its ledger. */
  public static join(index: StackIndex, entries: () => PrivilegeEntry[]): AppComparison {
    const { root } = index.node;
    const comparison = byRoot.get(root) ?? new AppComparison(index);
    byRoot.set(root, comparison);
    comparison.ledgers.set(index.cdktfStack, entries);
    return comparison;
  }

  private readonly ledgers = new Map<TerraformStack, () => PrivilegeEntry[]>();
  private derivation?: Derivation<Conflicts>;

  /** @param index Caches the result. It belongs to the first stack with a ledger, so each synth clears the cache. */
  private constructor(private readonly index: StackIndex) {}

  public outdate(): void {
    this.derivation = undefined;
  }

  /** Throws if a grant of `stack` conflicts with one outside its ledger. Call it only during a synth. */
  public check(stack: TerraformStack): void {
    const conflict = this.index.once((this.derivation ??= () => this.compare())).get(stack);
    if (conflict) fail(conflict.scope, 'conflict', conflict.message);
  }

  private compare(): Conflicts {
    const stacks = new Set([...stacksIn(this.index.node.root), ...this.ledgers.keys()]);
    if (stacks.size === 1 && !hasRawGrants(this.index)) return new Map();
    return conflictsAmong(new Map([...stacks].map((stack) => [stack, this.ledgers.get(stack)?.() ?? []])));
  }
}
