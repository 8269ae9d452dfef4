import { TerraformDataSource, TerraformResource, TerraformStack, Token } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { directFragment } from '../../core/speed/direct-fragment';
import { postponed } from '../../core/speed/postponed';
import { literal } from '../../core/literal';
import { bareReference, dependency } from '../../core/references';
import { CommonProps } from '../../core/safe-construct';
import { PrincipalKind, PrincipalName } from './principals';

export interface LookupProps extends CommonProps {
  readonly kind: PrincipalKind;
  readonly key: string;
  readonly name: PrincipalName;
  /** Asked at synth. A lookup that is not needed emits nothing. */
  readonly isNeeded: () => boolean;
}

/**
 * Depends on everything that a lookup must wait for, so that the lookup need not. Terraform defers a lookup while a
 * direct dependency has a pending change, and the unknown ID then replaces the attachment. The gate changes only when
 * it is new, or when the name or the workspace changes.
 * https://github.com/databricks/terraform-provider-databricks/issues/860
 */
class Gate extends Companion {
  private readonly isNeeded: () => boolean;

  constructor(scope: Construct, { key, name, dependsOn = [], isNeeded }: LookupProps) {
    const workspaces = dependsOn.filter(
      (target): target is TerraformResource =>
        TerraformResource.isTerraformResource(target) &&
        target.terraformResourceType === 'databricks_mws_workspaces' &&
        target.cdktfStack === TerraformStack.of(scope) &&
        !target.forEach &&
        target.count === undefined,
    );
    const replaceTriggeredBy = workspaces.map((workspace) => bareReference(workspace, 'id'));
    super(scope, `find_${key}`, {
      type: 'terraform_data',
      attributes: { input: Token.isUnresolved(name.value) ? literal(name.value) : undefined },
      dependsOn,
      lifecycle: workspaces.length > 0 ? { replaceTriggeredBy } : undefined,
    });
    this.isNeeded = isNeeded;
  }

  protected override get isEmitted(): boolean {
    return this.isNeeded();
  }
}

/** A data source that finds a principal's ID by name, without the load time of three bindings. */
export class Lookup extends TerraformDataSource {
  private readonly gate: Gate;
  private readonly attributes: Record<string, unknown>;
  private readonly isNeeded: () => boolean;
  private logicalIdOverride?: string;

  constructor(scope: Construct, props: LookupProps) {
    const { kind, key, name, provider, isNeeded } = props;
    super(scope, `lookup_${key}`, {
      terraformResourceType: `databricks_${kind}`,
      terraformGeneratorMetadata: { providerName: 'databricks' },
      provider,
    });
    this.gate = new Gate(scope, props);
    this.dependsOn = [dependency(this.gate)];
    this.isNeeded = isNeeded;
    this.attributes = {
      // A reference in the name would defer the lookup just as a dependency does.
      [name.attribute]: Token.isUnresolved(name.value) ? this.gate.getStringAttribute('output') : literal(name.value),
      // Only the ID is wanted, not a request for each parent group.
      recursive: kind === 'group' ? false : undefined,
    };
  }

  public override get friendlyUniqueId(): string {
    return this.logicalIdOverride ?? this.gate.friendlyUniqueId;
  }

  public override overrideLogicalId(logicalId: string): void {
    super.overrideLogicalId(logicalId);
    this.logicalIdOverride = logicalId;
  }

  public override toTerraform(): unknown {
    const isPlain = Object.keys(this.rawOverrides).length === 0 && (this.count ?? this.forEach) === undefined;
    if (!isPlain) return this.isNeeded() ? super.toTerraform() : {};
    const fragment = (): object => directFragment(this, this.attributes, () => this.constructNodeMetadata);
    return postponed(this, () => (this.isNeeded() ? fragment() : {}), 'data');
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.attributes;
  }
}
