// Azure refuses to change a group through its secondary server, and a secondary must not be deleted while it is in one.
import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { addressOf, deferred } from '../../core/references';
import { digest } from '../../model/address-part';
import { requirement } from './conditions';
import { begins, recording } from './milestones';

const FAIL_BACK =
  'the group has failed over, so its secondaries are live, and Azure takes no change of its databases. Fail back ' +
  'first, with az sql failover-group set-primary on the server that the code names.';

/**
 * A helper that is updated after the group whenever its databases change, and refuses the change after a failover. A
 * removed secondary is deleted only after this update. The group's own update is not enough: when it fails, Terraform
 * forgets that the group depended on the secondary, and the next apply would delete the secondary at once.
 */
export function membershipOf(
  scope: Construct,
  group: TerraformResource,
  secondaries: readonly Construct[],
): TerraformResource {
  const state = `members_${digest(
    secondaries
      .map(({ node }) => node.id)
      .sort()
      .join(),
  )}`;
  const { input, ignoreChanges } = recording([state]);
  const condition = deferred(
    () => `\${!(${begins('self', state)}) || ${addressOf(group)}.partner_server[0].role != "Primary"}`,
  );
  return new Companion(scope, 'members', {
    type: 'terraform_data',
    attributes: { input },
    lifecycle: { ignoreChanges, postcondition: [requirement(scope, condition, FAIL_BACK)] },
  });
}
