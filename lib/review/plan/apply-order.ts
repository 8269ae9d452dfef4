// What is certain about the order of an apply. Anything else runs side by side.
import { Change, createsFirst, touches } from '../../model/change';
import { Declaration, withoutKeys } from '../../model/declaration';
import { Input } from '../../model/input';
import { shared } from '../rule';

/** The search for a dependency visits at most this many blocks, which keeps the rules linear. */
const MOST_STEPS = 200;

interface Neighbours {
  readonly addresses: ReadonlySet<string>;
  /** Modules, variables and outputs come first, because most indirect dependencies run through them. */
  readonly next: readonly Declaration[];
}

/** Terraform does not order resources in different instances of one module. */
export const inTwoInstances = (first: string, second: string): boolean =>
  first !== second && withoutKeys(first) === withoutKeys(second);

function shareAny(first: ReadonlySet<string>, second: ReadonlySet<string>): boolean {
  if (first.size > second.size) return shareAny(second, first);
  for (const item of first) if (second.has(item)) return true;
  return false;
}

class ApplyOrder {
  /** For each block, the module instances in which the apply changes it. */
  private readonly touched = new Map<string, Set<string>>();
  private readonly neighbours = new Map<Declaration, Neighbours>();
  private readonly afterDestroy = new Map<Change, Set<string>>();

  private readonly storedDependencies = new Map<Change, Set<string>>();

  constructor({ changes }: Input) {
    for (const { block, module } of changes.filter(touches)) {
      this.touched.set(block, (this.touched.get(block) ?? new Set<string>()).add(module));
    }
  }

  /** Whether `later` is created or updated only after the create or update of `earlier`. */
  public appliesAfter(earlier: Change, later: Change): boolean {
    return !inTwoInstances(earlier.module, later.module) && this.waitsForAny(later, new Set([earlier.block]));
  }

  /** Whether `later` is created or updated only after the object of `earlier` is destroyed. */
  public appliesAfterDestroy(earlier: Change, later: Change): boolean {
    if (createsFirst(earlier) || earlier.deposed || inTwoInstances(earlier.module, later.module)) return false;
    if (earlier === later) return true;
    // If `later` depends on `earlier` in state, Terraform keeps that order even when the code no longer says so.
    if (!this.storedDependencies.has(later)) this.storedDependencies.set(later, new Set(later.stateDependencies));
    if (this.storedDependencies.get(later)!.has(earlier.block)) return true;
    const blocks = this.blocksAfterDestroy(earlier);
    return (later.block !== earlier.block && blocks.has(later.block)) || this.waitsForAny(later, blocks);
  }

  /** Terraform destroys an object before it changes anything that the object depended on. */
  private blocksAfterDestroy(change: Change): Set<string> {
    if (!this.afterDestroy.has(change)) {
      const isChanged = (block: string): boolean => {
        const modules = this.touched.get(block);
        if (!modules) return false;
        return modules.has(change.module) || !inTwoInstances(change.module, modules.values().next().value!);
      };
      this.afterDestroy.set(change, new Set([change.block, ...change.stateDependencies.filter(isChanged)]));
    }
    return this.afterDestroy.get(change)!;
  }

  private waitsForAny({ subject }: Change, blocks: ReadonlySet<string>): boolean {
    const reached = new Set([subject.declaration]);
    // A Set's iterator also visits what is added on the way.
    for (const declaration of reached) {
      const { addresses, next } = this.neighboursOf(declaration);
      if (shareAny(addresses, blocks)) return true;
      for (let at = 0; at < next.length && reached.size < MOST_STEPS; at++) reached.add(next[at]);
    }
    return false;
  }

  private neighboursOf(declaration: Declaration): Neighbours {
    if (!this.neighbours.has(declaration)) {
      const { waitsFor } = declaration;
      const [ways, blocks] = [true, false].map((passes) =>
        waitsFor.filter(({ passesThrough }) => passesThrough === passes),
      );
      const next = [...ways, ...blocks.slice(0, MOST_STEPS / 10)];
      this.neighbours.set(declaration, { addresses: new Set(blocks.map(({ address }) => address)), next });
    }
    return this.neighbours.get(declaration)!;
  }
}

export const orderOf = shared((input) => new ApplyOrder(input));
