// `role.name` must mean the same grant as `role`, so a token is traced back to the resource it reads.
import { TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { expressionOf } from '../core/references';

const NAME_REFERENCE = /^\$\{(snowflake_\w+)\.([\w-]+)\.(name|id|fully_qualified_name|database|schema)\}$/;

export interface TokenSource {
  /** The Terraform expression, which unlike the token's own text is the same in every run. */
  readonly expression: unknown;
  readonly attribute?: string;
  /** Every resource that it may be read from: more than one if other stacks share the address. */
  readonly resources?: readonly TerraformResource[];
}

type Matcher = (resource: TerraformResource) => boolean;

/** Newest first, and never in `searched`: the resource is usually declared just before its grants. */
function search(scope: IConstruct, matches: Matcher, searched?: IConstruct): TerraformResource | undefined {
  if (TerraformResource.isTerraformResource(scope) && matches(scope)) return scope;
  for (const child of scope.node.children.reverse()) {
    const found = child === searched || TerraformStack.isStack(child) ? undefined : search(child, matches);
    if (found) return found;
  }
  return undefined;
}

function searchOutwards(start: IConstruct, matches: Matcher): TerraformResource | undefined {
  for (let scope = start, searched: IConstruct | undefined; ; searched = scope, scope = scope.node.scope!) {
    const found = search(scope, matches, searched);
    if (found || TerraformStack.isStack(scope)) return found;
  }
}

const foundIn = new WeakMap<TerraformStack, Map<string, TerraformResource>>();

function resourceAt(start: IConstruct, type: string, logicalId: string): TerraformResource | undefined {
  const stack = TerraformStack.of(start);
  const known = foundIn.get(stack) ?? new Map<string, TerraformResource>();
  foundIn.set(stack, known);
  const hasAddress: Matcher = (at) => at.terraformResourceType === type && at.friendlyUniqueId === logicalId;
  // Reading friendlyUniqueId makes cdktf ignore a later overrideLogicalId, so other resources are spared if possible.
  const hasDefaultAddress: Matcher = (at) =>
    at.terraformResourceType === type && stack.getLogicalId(at) === logicalId && hasAddress(at);
  const topLevel = stack.node.tryFindChild(logicalId);
  const resource =
    known.get(`${type}.${logicalId}`) ??
    (TerraformResource.isTerraformResource(topLevel) && hasDefaultAddress(topLevel) ? topLevel : undefined) ??
    searchOutwards(start, hasDefaultAddress) ??
    searchOutwards(start, hasAddress);
  if (resource) known.set(`${type}.${logicalId}`, resource);
  return resource;
}

function stacksIn(scope: IConstruct): TerraformStack[] {
  return TerraformStack.isStack(scope) ? [scope] : scope.node.children.flatMap(stacksIn);
}

/** What `text`, which holds a token and is used in `scope`, refers to. */
export function traceToken(scope: IConstruct, text: string): TokenSource {
  const stack = TerraformStack.of(scope);
  const expression = expressionOf<unknown>(scope, text, false);
  const [, type, logicalId, attribute] = NAME_REFERENCE.exec(String(expression)) ?? [];
  if (!attribute) return { expression };
  const local = resourceAt(scope, type, logicalId);
  // Only the preparing pass tells a local reference from one to the same address in another stack.
  if (local && expressionOf(scope, text, true) === expression) return { expression, attribute, resources: [local] };
  const others = stacksIn(stack.node.root).filter((other) => other !== stack);
  return { expression, attribute, resources: others.flatMap((other) => resourceAt(other, type, logicalId) ?? []) };
}
