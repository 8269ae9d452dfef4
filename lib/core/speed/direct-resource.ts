import { IResolvable, TerraformProvider, TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { refuseHcl } from '../errors';
import { directFragment } from './direct-fragment';
import { selfResolving } from './fast-resolution';
import { SHORTCUTS_ARE_TESTED } from './tested-versions';
import { mayHoldToken } from './token-encoding';
import { Reference } from '../references';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript demands any[] of a mixin's constructor
type ResourceClass = new (...args: any[]) => TerraformResource;

const MANAGED = Symbol.for('cdktf-safe-defaults/managed');

/** Whether a construct of this library made `construct`. */
export const isManaged = (construct: IConstruct): boolean => MANAGED in construct;

const CUSTOMIZED = Symbol('customized');

/** Whether one of this library's resources has overrides, a move, an import, or meta-arguments that few have. */
export const isCustomized = (resource: TerraformResource): boolean => Reflect.get(resource, CUSTOMIZED) as boolean;

/** cdktf moves a dynamic block, which is no plain object, to a key of its own. It looks into no list for one. */
function mayHoldDynamicBlock(attributes: Record<string, unknown>): boolean {
  for (const key in attributes) {
    const value = attributes[key];
    if (typeof value !== 'object' || value === null || Array.isArray(value)) continue;
    if (value.constructor !== Object || mayHoldDynamicBlock(value as Record<string, unknown>)) return true;
  }
  return false;
}

/** A subclass of a resource class that gives the same JSON at a fraction of the cost, and refuses HCL output. */
export function managed<Base extends ResourceClass>(base: Base): Base {
  return class extends base {
    // Declared only: a constructor here would be one more frame in each stack trace that a binding captures.
    declare private references?: Map<string, Reference>;
    declare private importsItself?: boolean;
    declare private home?: TerraformStack;

    public get [MANAGED](): boolean {
      return true;
    }

    public override get cdktfStack(): TerraformStack {
      return (this.home ??= super.cdktfStack);
    }

    public override interpolationForAttribute(attribute: string): IResolvable {
      if (this.forEach || mayHoldToken(attribute)) return super.interpolationForAttribute(attribute);
      this.references ??= new Map();
      let reference = this.references.get(attribute);
      if (!reference) this.references.set(attribute, (reference = new Reference(this, attribute)));
      return reference;
    }

    public override getStringAttribute(attribute: string): string {
      return this.interpolationForAttribute(attribute).toString();
    }

    public override importFrom(id: string, provider?: TerraformProvider): void {
      super.importFrom(id, provider);
      this.importsItself = true;
    }

    public override toTerraform(): unknown {
      const attributes = this.needsStockCode ? undefined : this.synthesizeAttributes();
      if (!attributes || mayHoldDynamicBlock(attributes)) return selfResolving(super.toTerraform());
      return directFragment(this, attributes, () => this.constructNodeMetadata);
    }

    public override toMetadata(): unknown {
      return this.needsStockCode ? super.toMetadata() : {};
    }

    private get needsStockCode(): boolean {
      return !SHORTCUTS_ARE_TESTED || this[CUSTOMIZED];
    }

    public get [CUSTOMIZED](): boolean {
      return (
        this.importsItself === true ||
        Object.keys(this.rawOverrides).length > 0 ||
        (this.hasResourceMove() ?? this.count ?? this.forEach ?? this.provisioners ?? this.connection) !== undefined
      );
    }

    public override toHclTerraform(): never {
      return refuseHcl(this);
    }
  };
}
