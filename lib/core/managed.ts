import { IResolvable, TerraformResource } from 'cdktf';
import { IConstruct } from 'constructs';
import { selfResolving } from './fast-resolution';
import { Reference } from './references';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- TypeScript demands any[] of a mixin's constructor
type ResourceClass = new (...args: any[]) => TerraformResource;

const MANAGED = Symbol.for('cdktf-safe-defaults/managed');

/** Whether a construct of this library made `construct`. */
export const isManaged = (construct: IConstruct): boolean => MANAGED in construct;

/** A subclass of a resource class that gives the same JSON at a fraction of the cost, and refuses HCL output. */
export function managed<Base extends ResourceClass>(base: Base): Base {
  return class extends base {
    private references?: Map<string, Reference>;

    public get [MANAGED](): boolean {
      return true;
    }

    public override interpolationForAttribute(attribute: string): IResolvable {
      if (this.forEach) return super.interpolationForAttribute(attribute);
      this.references ??= new Map();
      let reference = this.references.get(attribute);
      if (!reference) this.references.set(attribute, (reference = new Reference(this, attribute)));
      return reference;
    }

    public override getStringAttribute(attribute: string): string {
      return this.interpolationForAttribute(attribute).toString();
    }

    // cdktf runs three regular expressions on each key, set or not.
    public override get terraformMetaArguments(): Record<string, unknown> {
      const all = super.terraformMetaArguments;
      const set: Record<string, unknown> = {};
      for (const key in all) if (all[key] !== undefined) set[key] = all[key];
      return set;
    }

    public override toTerraform(): unknown {
      return selfResolving(super.toTerraform());
    }

    public override toMetadata(): unknown {
      return selfResolving(super.toMetadata());
    }

    // https://github.com/open-constructs/cdk-terrain/issues/313
    public override toHclTerraform(): never {
      throw new Error(
        `${this.node.path}: HCL output is on, but cdktf's HCL drops or corrupts removed blocks, conditions, ` +
          'replace_triggered_by and backslashes; synthesize JSON, without --hcl or SYNTH_HCL_OUTPUT',
      );
    }
  };
}
