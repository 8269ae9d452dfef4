// What `movedFrom` does: it works out the former address of every resource at or below a construct.
import { TerraformResource, TerraformStack, Token } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { append } from '../model/multimap';
import type { Move } from '../model/rule';
import { Companion, mainOf } from './companion';
import { refuse } from './errors';
import { OnePerStack, onePerStack } from './one-per-stack';
import { text } from './props';
import { StackBlocks } from './stack-blocks';
import { addressablesIn, Derivation, StackIndex } from './stack-index';

const ID = 'cdktf-safe-defaults-moves';

const resourcesIn = (scope: IConstruct): TerraformResource[] =>
  addressablesIn(scope).filter(TerraformResource.isTerraformResource);

const idsBelow = (scope: IConstruct, construct: IConstruct): string[] =>
  construct.node.scopes.slice(scope.node.scopes.length).map(({ node }) => node.id);

const STACK_ITSELF = '.';
const ONLY_FOR_A_PARENT = `give the former path; "${STACK_ITSELF}" is for a new parent of constructs that were directly in the stack`;

/** Splits a `movedFrom` path into IDs. Throws for a path that cannot be a former one. */
function idsIn(scope: IConstruct, path: string): string[] {
  const stack = TerraformStack.of(scope);
  if (path === STACK_ITSELF) return [];
  if (path === '') refuse(scope, 'movedFrom', path, ONLY_FOR_A_PARENT);
  const ids = text(scope, 'movedFrom', path).replace(/^\.\//, '').split('/');
  const isAddress = resourcesIn(scope).some(({ terraformResourceType: type }) => path.startsWith(`${type}.`));
  if (Token.isUnresolved(path) || isAddress || ids.includes('') || ids.every((id) => id === 'Default')) {
    refuse(scope, 'movedFrom', path, 'give the former path below the stack as plain text, such as "Sales/orders"');
  }
  // Messages show paths with the stack in front.
  if (path.startsWith(`${stack.node.id}/`)) {
    const fix = `leave out the stack's ID, or write "./${path}" if a construct below the stack had that ID too`;
    refuse(scope, 'movedFrom', path, fix);
  }
  if (ids.join('/') === idsBelow(stack, scope).join('/')) {
    refuse(scope, 'movedFrom', path, 'that is its present path; give the former one, or leave movedFrom out');
  }
  return ids;
}

/** The logical ID that `resource` had when `scope` was at `path`, by the stack's own naming. */
function logicalIdAt(path: readonly string[], scope: IConstruct, resource: TerraformResource): string {
  const parent = resource.node.scope!;
  if (resource instanceof Companion) return `${logicalIdAt(path, scope, mainOf(parent))}_${resource.node.id}`;
  const ids = [...path, ...idsBelow(scope, resource)];
  if (ids.every((id) => id === 'Default')) refuse(scope, 'movedFrom', STACK_ITSELF, ONLY_FOR_A_PARENT);
  const detached = ids.reduce((above, id) => new Construct(above, id), undefined as unknown as Construct);
  return resource.cdktfStack.getLogicalId(detached.node);
}

/** The moves that lead through each of `names` to the last. Terraform takes only one move to an address. */
export const chainOfMoves = (names: readonly string[]): Move[] =>
  names.slice(1).map((to, at) => ({ from: names[at], to }));

class Relocations extends Construct {
  public static readonly of: OnePerStack<Relocations> = onePerStack(ID, (stack) => new Relocations(stack));

  public readonly formerPaths = new Map<IConstruct, readonly string[]>();

  public readonly formerIds: Derivation<Map<TerraformResource, string[]>> = () => {
    const found = new Map<TerraformResource, string[]>();
    const depth = (scope: IConstruct): number => scope.node.scopes.length;
    for (const [scope, path] of [...this.formerPaths].sort(([one], [other]) => depth(other) - depth(one))) {
      for (const resource of resourcesIn(scope)) {
        const id = logicalIdAt(path, scope, resource);
        if (id !== resource.friendlyUniqueId && !found.get(resource)?.includes(id)) append(found, resource, id);
      }
    }
    return found;
  };

  private constructor(stack: TerraformStack) {
    super(stack, ID);
    StackBlocks.of(stack).move(() =>
      [...StackIndex.of(stack).once(this.formerIds)].flatMap(([{ terraformResourceType, friendlyUniqueId }, ids]) =>
        chainOfMoves([...ids, friendlyUniqueId].map((id) => `${terraformResourceType}.${id}`)),
      ),
    );
  }
}

/** Moves every resource at or below `scope` in state, from where it was when `scope` had the path `movedFrom`. */
export function relocate(scope: IConstruct, movedFrom: string): void {
  Relocations.of(scope).formerPaths.set(scope, idsIn(scope, movedFrom));
}

/** The logical IDs that `movedFrom` says a resource had. Ask only during a synth. */
export function formerIdsOf(resource: TerraformResource): readonly string[] {
  const relocations = resource.cdktfStack.node.tryFindChild(ID) as Relocations | undefined;
  return (relocations && StackIndex.of(resource).once(relocations.formerIds).get(resource)) ?? [];
}
