import { TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { stacksIn } from '../core/every-stack';

const sizeWhenPrepared = new WeakMap<TerraformStack, number>();

const sizeOf = (scope: IConstruct): number => scope.node.children.reduce((size, child) => size + sizeOf(child), 1);

/**
 * Prepares `subject` and the other stacks of its App, whose references decide its outputs. Another stack is prepared
 * again only if its number of constructs has changed, so that a test of each stack does not resolve the whole App.
 */
export function prepareStacks(subject: TerraformStack): void {
  for (const stack of stacksIn(subject.node.root)) {
    if (stack !== subject && sizeWhenPrepared.get(stack) === sizeOf(stack)) continue;
    stack.prepareStack();
    sizeWhenPrepared.set(stack, sizeOf(stack));
  }
}
