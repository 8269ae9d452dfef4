import { TerraformProvider, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { Values } from '../model/json-values';
import { Derivation, StackIndex } from './stack-index';

/** Set on an element that is not a provider, but adds an entry to the stack's `required_providers`. */
export const SETS_VERSIONS = Symbol.for('cdktf-safe-defaults/sets-versions');

function providersIn(scope: IConstruct, found: IConstruct[] = []): IConstruct[] {
  if (SETS_VERSIONS in scope || TerraformProvider.isTerraformProvider(scope)) found.push(scope);
  for (const child of scope.node.children) if (!TerraformStack.isStack(child)) providersIn(child, found);
  return found;
}

// cdktf shows a stack's overrides only in its JSON, and a second synth would double the time. So this takes the JSON of
// a view of the stack that holds nothing but its providers.
const withoutResources: Derivation<Values> = ({ cdktfStack: stack }) => {
  const node: unknown = Object.create(stack.node, { children: { value: providersIn(stack) } });
  return TerraformStack.prototype.toTerraform.call(Object.create(stack, { node: { value: node } }));
};

/** The JSON that the stack's providers and its own overrides give. Ask only during a synth. */
export const stackSettings = (scope: IConstruct): Values => StackIndex.of(scope).once(withoutResources);
