// Fails a plan that creates a database again while its cooldown stays, because then nothing waits.
import { TerraformResource, TerraformResourceLifecycle } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { literal } from '../../core/literal';
import { addressOf, bareReference, deferred } from '../../core/references';
import { StackBlocks } from '../../core/stack-blocks';
import { isNew, NOW } from './milestones';

// Terraform's refusal quotes this name, and is all the user gets to read.
const EXISTS = 'exists__if_dropped_restore_it_or_raise_generation';

interface Replaceable {
  readonly database: TerraformResource;
  readonly generation: TerraformResource;
  readonly cooldown: TerraformResource;
}

/**
 * A helper that is replaced when the database is created again without a new generation, because the database's ID is
 * then unknown in the plan. With protection on, the helper's `prevent_destroy` refuses that plan.
 */
export function existenceOf(
  scope: Construct,
  database: TerraformResource,
  generation: TerraformResource,
  isProtected: boolean,
): TerraformResource {
  const exists = deferred(() => `\${${isNew(addressOf(generation))} ? true : ${addressOf(database)}.id != ""}`);
  const lifecycle = isProtected ? { preventDestroy: true } : undefined;
  return new Companion(scope, EXISTS, { type: 'terraform_data', attributes: { triggers_replace: exists }, lifecycle });
}

/**
 * A helper whose input is the time of the last plan that replaced one of `subjects`. It is imported, because Terraform
 * ignores `replace_triggered_by` on a resource that it creates, and a replacement may come in the helper's first plan.
 */
function replacementRecord(
  scope: Construct,
  id: string,
  subjects: readonly TerraformResource[],
  postcondition?: TerraformResourceLifecycle['postcondition'],
): TerraformResource {
  const replaceTriggeredBy = subjects.map((subject) => bareReference(subject, 'id'));
  const record = new Companion(scope, id, {
    type: 'terraform_data',
    attributes: { input: `\${${NOW}}` },
    lifecycle: { ignoreChanges: ['input'], replaceTriggeredBy, postcondition },
  });
  StackBlocks.of(scope).importInto(record, () => id);
  return record;
}

/** For a database without protection. Returns the helper that comes last. */
export function refuseSkippedCooldown(
  scope: Construct,
  { database, generation, cooldown }: Replaceable,
  existence: TerraformResource,
): TerraformResource {
  const waited = replacementRecord(scope, 'waited', [cooldown]);
  const condition = deferred(() => `\${self.input != ${NOW} || ${addressOf(waited)}.input == ${NOW}}`);
  const errorMessage = deferred(
    () =>
      `${literal(scope.node.path)}: this plan creates the database again without the cooldown, so Azure would ` +
      'answer 404 and leave it out of state. To replace it with an empty database, raise the generation prop, or ' +
      `apply with -replace=${addressOf(generation)}. If ${addressOf(cooldown)} is not in state yet, first apply ` +
      `without the replacement. If the database is tainted, run terraform untaint ${addressOf(database)}.`,
  );
  return replacementRecord(scope, 'replaced', [database, existence], [{ condition, errorMessage }]);
}
