import { TerraformDataSource, TerraformModule, TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { AdoptionProps } from './core/adoption';
import { placeOf, refuse } from './core/errors';
import { forEveryStack, isInStack } from './core/every-stack';
import { checkProps, flag, KeysOf } from './core/props';
import { Protection, ProtectionProps } from './core/protection/protection';
import { relocate } from './core/relocation';
import { CATALOGUE } from './platforms';

/** The options of `protect`. */
export interface ProtectOptions extends ProtectionProps, Pick<AdoptionProps, 'movedFrom'> {}

const OPTIONS: KeysOf<ProtectOptions> = { deletionProtection: true, movedFrom: true };

/**
 * Makes Terraform refuse any plan that deletes or replaces a resource, even after its construct is renamed or removed.
 *
 * @param target A resource of any provider; or an App, a stack or another construct, to protect every resource in it
 * that holds data on Databricks, Snowflake or Azure SQL, including resources that are added later.
 */
export function protect(target: IConstruct, options: ProtectOptions = {}): void {
  const place = placeOf(target, 'protect');
  checkProps(place, '', options, OPTIONS);
  const isOn = flag(place, 'deletionProtection', options.deletionProtection, true);
  if (TerraformDataSource.isTerraformDataSource(target) || target instanceof TerraformModule) {
    refuse(place, 'the argument of protect', target, 'pass a resource that this stack declares itself');
  }
  const main = target.node.tryFindChild('Default');
  const holdsStacks = TerraformStack.isStack(target) || !isInStack(target);
  if (options.movedFrom !== undefined) {
    if (holdsStacks) refuse(place, 'movedFrom', options.movedFrom, 'it moves a construct within its stack');
    relocate(target, options.movedFrom);
  }
  if (holdsStacks) return forEveryStack(target, (stack) => Protection.of(stack, CATALOGUE).set(target, isOn));
  const protection = Protection.of(target, CATALOGUE);
  protection.set(target, isOn);
  // A construct's `Default` child is protected even if its type holds no data.
  if (TerraformResource.isTerraformResource(main)) protection.set(main, isOn);
}
