// If an unprotected database's construct is renamed without `movedFrom`, Terraform deletes it at one address and
// creates it at another, in parallel. This makes the create wait for the old database's cooldown.
import { TerraformResource, TerraformStack } from 'cdktf';
import { RemovalOrder } from '../../core/ledger/removal-order';
import { addressOf } from '../../core/references';

const LOGICAL_ID = 'sql_databases_delete_before_create';

const orders = new WeakMap<TerraformStack, { order: RemovalOrder; cooldowns: TerraformResource[] }>();

export function waitForDeletedDatabases(cooldown: TerraformResource): void {
  const stack = cooldown.cdktfStack;
  if (!orders.has(stack)) {
    const cooldowns: TerraformResource[] = [];
    // If createBeforeDestroy reverses the order, the create only fails on the name in use, as with no order at all.
    const order = new RemovalOrder(stack, LOGICAL_ID, () => ({ keys: cooldowns.map(addressOf).sort(), mayFlip: true }));
    orders.set(stack, { order, cooldowns });
  }
  const { order, cooldowns } = orders.get(stack)!;
  cooldowns.push(cooldown);
  cooldown.dependsOn = [order.address];
}
