// Terraform propagates create_before_destroy to a resource's dependencies. On a `RemovalOrder`, that puts the destroys
// after the creates: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle#create_before_destroy
import { TerraformResource } from 'cdktf';
import type { readInput } from '../../inputs/read-input';
import { Declaration } from '../../model/declaration';
import { blockOf } from '../../model/json-values';
import { fail } from '../errors';
import { addressOf } from '../references';
import { StackIndex } from '../stack-index';

/** Reads the names of the overrides from cdktf's metadata, which is cheaper than synthesizing the resource. */
const mayCreateFirst = (resource: TerraformResource): boolean =>
  Boolean(resource.lifecycle?.createBeforeDestroy) ||
  Boolean(resource.toMetadata().overrides?.[resource.terraformResourceType]?.includes('lifecycle'));

/** Searches `start` and its dependencies for a declaration that depends directly on one of `orders`. */
function memberAbove(start: Declaration, orders: ReadonlySet<string>, seen: Set<Declaration>): Declaration | undefined {
  const pending = [start];
  for (const declaration of pending) {
    for (const above of declaration.waitsFor) {
      if (orders.has(above.address)) return declaration;
      if (!seen.has(above)) pending.push(above);
      seen.add(above);
    }
  }
  return undefined;
}

/** Throws for a `createBeforeDestroy` resource that depends on one of the removal orders, however indirectly. */
export function refuseCreateBeforeDestroy(index: StackIndex, ordersInUse: () => ReadonlySet<string>): void {
  const suspects = index.all.filter(TerraformResource.isTerraformResource).filter(mayCreateFirst);
  const orders = suspects.length > 0 ? ordersInUse() : undefined;
  if (!orders?.size) return;

  // eslint-disable-next-line @typescript-eslint/no-require-imports -- few stacks get this far
  const read: typeof readInput = require('../../inputs/read-input').readInput;
  const stack = index.cdktfStack;
  const document = stack.toTerraform();
  const { resources } = read([{ name: stack.node.path, document }], []);
  const declarations = new Map(resources.map(({ declaration }) => [declaration.address, declaration]));
  const seen = new Set<Declaration>();
  for (const suspect of suspects) {
    const lifecycle = blockOf(document.resource[suspect.terraformResourceType]?.[suspect.friendlyUniqueId]?.lifecycle);
    const start = String(lifecycle.create_before_destroy) === 'true' && declarations.get(addressOf(suspect));
    const member = start && memberAbove(start, orders, seen);
    if (!member) continue;
    const reach = member === start ? '' : `, which Terraform hands on to its dependency ${member.address}`;
    fail(
      suspect,
      'conflict',
      `it has createBeforeDestroy${reach}. An edit would then remove the old access after it gives the new, and ` +
        'lose both; remove createBeforeDestroy or the dependency, and apply that before any other edit',
    );
  }
}
