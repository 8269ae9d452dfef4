import { TerraformElement, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { bodyOf } from '../../core/written';
import { providerConstraint } from '../../core/provider-version';
import { selfResolving } from '../../core/speed/fast-resolution';
import { Derivation, StackIndex } from '../../core/stack-index';
import { objectOf } from '../../model/json-values';
import { allowsOnly } from '../../model/versions';
import { NEWER_SETTINGS } from '../facts/container-settings';

const settingsOfPin: Derivation<string[]> = (index) => {
  const constraint = providerConstraint(index, 'snowflake');
  return Object.entries(NEWER_SETTINGS).flatMap(([since, settings]) =>
    constraint !== undefined && allowsOnly(constraint, '3.0.0', since) ? settings : [],
  );
};

/**
 * Adds to `ignore_changes` the undeclared settings that only newer providers have. Terraform refuses to ignore a
 * setting that the provider lacks, and the stack's version is final only after all Aspects have run.
 */
export class NewerSettings extends TerraformElement {
  constructor(
    scope: Construct,
    private readonly resource: TerraformResource,
  ) {
    super(scope, 'newer-settings');
  }

  public override toTerraform(): unknown {
    const settings = StackIndex.of(this).once(settingsOfPin);
    const body = settings.length > 0 ? bodyOf(this.resource) : {};
    if (Object.keys(body).length === 0 || objectOf(body.lifecycle).ignore_changes === 'all') return {};
    const { terraformResourceType: type, friendlyUniqueId: logicalId } = this.resource;
    const lifecycle = { ignore_changes: settings.filter((name) => body[name] === undefined) };
    return selfResolving({ resource: { [type]: { [logicalId]: { lifecycle } } } });
  }
}
