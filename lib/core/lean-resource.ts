import {
  IResolvable,
  ITerraformDependable,
  TerraformMetaArguments,
  TerraformProvider,
  TerraformResource,
  TerraformResourceLifecycle,
} from 'cdktf';
import { Construct } from 'constructs';
import { isCustomized, managed } from './speed/direct-resource';
import { postponed } from './speed/postponed';
import { dependency } from './references';

type SnakeCase<Name> = Name extends `${infer First}${infer Rest}`
  ? `${First extends Lowercase<First> ? First : `_${Lowercase<First>}`}${SnakeCase<Rest>}`
  : Name;
type Renamed<Value> = Value extends IResolvable
  ? Value
  : Value extends readonly (infer Item)[]
    ? readonly Renamed<Item>[]
    : Value extends object
      ? { readonly [Key in keyof Value as SnakeCase<Key>]: Renamed<Value[Key]> }
      : Value;

/** A binding's config with Terraform's snake_case names, so that attributes are type-checked without loading it. */
export type Attributes<Config> = Renamed<Omit<Config, keyof TerraformMetaArguments>>;

export interface LeanResourceConfig {
  readonly type: string;
  /** The logical ID, asked for at synth. */
  readonly logicalId: () => string;
  readonly attributes?: Record<string, unknown>;
  /** The provider that the stack must declare for it. */
  readonly providerName?: string;
  readonly provider?: TerraformProvider;
  readonly dependsOn?: readonly ITerraformDependable[];
  readonly lifecycle?: TerraformResourceLifecycle;
}

const NO_ATTRIBUTES = {};

/** A `TerraformResource` that loads no binding and captures no stack trace. Aspects and overrides work on it. */
export class LeanResource extends managed(TerraformResource) {
  private readonly attributes: Record<string, unknown>;
  private readonly defaultLogicalId: () => string;
  private logicalIdOverride?: string;
  private settledLogicalId?: string;

  constructor(scope: Construct, id: string, config: LeanResourceConfig) {
    const { type, providerName, provider, lifecycle } = config;
    super(scope, id, {
      terraformResourceType: type,
      terraformGeneratorMetadata: providerName ? { providerName } : undefined,
      provider,
      lifecycle,
    });
    this.attributes = config.attributes ?? NO_ATTRIBUTES;
    this.defaultLogicalId = config.logicalId;
    if (config.dependsOn?.length) this.dependsOn = [...new Set(config.dependsOn.map(dependency))];
  }

  public override get friendlyUniqueId(): string {
    return (this.settledLogicalId ??= this.logicalIdOverride ?? this.defaultLogicalId());
  }

  public override overrideLogicalId(logicalId: string): void {
    super.overrideLogicalId(logicalId);
    this.logicalIdOverride = logicalId;
  }

  public override resetOverrideLogicalId(): void {
    super.resetOverrideLogicalId();
    this.logicalIdOverride = undefined;
  }

  public override toTerraform(): unknown {
    const produce = (): unknown => (this.isEmitted ? super.toTerraform() : {});
    return isCustomized(this) ? produce() : postponed(this, produce);
  }

  /** Read at synth. If false, the resource is left out of the stack. */
  protected get isEmitted(): boolean {
    return true;
  }

  protected override synthesizeAttributes(): Record<string, unknown> {
    return this.attributes;
  }
}
