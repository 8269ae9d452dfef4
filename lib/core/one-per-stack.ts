import { TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';

/** Gives the one `T` of the stack that `scope` is in, and makes it on the first call. */
export type OnePerStack<T> = (scope: IConstruct) => T;

/** `make` must give the construct the ID `id`, by which a second copy of this package finds it too. */
export function onePerStack<T extends IConstruct>(id: string, make: (stack: TerraformStack) => T): OnePerStack<T> {
  const known = new WeakMap<TerraformStack, T>();
  return (scope) => {
    const stack = TerraformStack.of(scope);
    let one = known.get(stack);
    if (!one) known.set(stack, (one = (stack.node.tryFindChild(id) as T | undefined) ?? make(stack)));
    return one;
  };
}
