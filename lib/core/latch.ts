import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from './companion';

// It matches the time provider's pattern for a duration and overflows Go's, so the destroy fails at once.
const UNPARSABLE_DURATION = '9999999999h';

/**
 * A resource that Terraform has to destroy before `after`, and cannot while protection is on. It lives in state, so
 * it still holds when the stack's last construct is removed and takes the deletion guard with it.
 */
export function latch(scope: Construct, after: TerraformResource, guarded: boolean): TerraformResource {
  return new Companion(scope, 'deletion_protection', {
    type: 'time_sleep',
    attributes: { destroy_duration: guarded ? UNPARSABLE_DURATION : '0s' },
    dependsOn: [after],
  });
}
