// In state format 1 (release 0.1.0), a pipeline or a database was protected by a key in one shared `terraform_data`,
// and by a `time_sleep` that could not be destroyed. One apply drops both from the state, and creates the resource's
// own guard (see `protection/guards.ts`).
import { TerraformElement, TerraformResource } from 'cdktf';
import { IConstruct } from 'constructs';
import { GUARD_NAME, RELEASED_NAME } from '../model/guard-names';
import { mainOf } from './companion';
import { OnePerStack, onePerStack } from './one-per-stack';
import { formerIdsOf } from './relocation';
import { selfResolving } from './speed/fast-resolution';
import { postponed } from './speed/postponed';
import { forgetting } from './stack-blocks';

const ID = 'cdktf-safe-defaults-format-1';

class Format1 extends TerraformElement {
  public static readonly of: OnePerStack<Format1> = onePerStack(ID, (stack) => new Format1(stack, ID));

  public readonly resources: TerraformResource[] = [];

  public override toTerraform(): unknown {
    return postponed(this, () => this.blocks());
  }

  private blocks(): unknown {
    const known = this.resources.flatMap((resource) =>
      [...formerIdsOf(resource), resource.friendlyUniqueId].map((id) => [resource.terraformResourceType, id]),
    );
    const key = (block: string, address: string[]): string => `terraform_data.${block}["${address.join('.')}"]`;
    return selfResolving({
      // A key without a `moved` block belongs to a construct that was renamed or removed, so it still fails the plan.
      resource: { terraform_data: { [GUARD_NAME]: { for_each: '${{}}', lifecycle: { prevent_destroy: true } } } },
      moved: known.map((address) => ({ from: key(GUARD_NAME, address), to: key(RELEASED_NAME, address) })),
      removed: known.map(([, id]) => forgetting(`time_sleep.${id}_deletion_protection`)),
    });
  }
}

/**
 * Upgrades the state of a construct that had deletion protection in format 1. Call it after making the main resource.
 */
export function openFormat1Protection(scope: IConstruct): void {
  Format1.of(scope).resources.push(mainOf(scope));
}
