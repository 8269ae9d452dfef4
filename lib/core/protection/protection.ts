import { Lazy, TerraformElement, TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { Catalogue, lossOf } from '../../model/catalogue';
import { fail, refuse, refuseHcl } from '../errors';
import { OnePerStack, onePerStack } from '../one-per-stack';
import { formerIdsOf } from '../relocation';
import { selfResolving } from '../speed/fast-resolution';
import { StackBlocks } from '../stack-blocks';
import { StackIndex } from '../stack-index';
import { Containers } from './containers';
import { Guards } from './guards';
import { bodyOf, hasMovedAway, ownMoveOf, withoutKey } from '../written';

const ID = 'cdktf-safe-defaults-protection';

export interface ProtectionProps {
  /**
   * Makes Terraform refuse any plan that deletes or replaces the resource, even after the construct is renamed or
   * removed. Its schema, catalog, database, server or resource group is protected too, if this stack manages it.
   * To delete on purpose, set this to false and apply, then remove the construct.
   * @default true
   */
  readonly deletionProtection?: boolean;
}

/** Whether each resource that gets a guard is protected, in the order of the tree. */
type Verdicts = Map<TerraformResource, boolean>;

/** Decides at synth which resources of a stack are protected, so that it sees those that were added last. */
export class Protection extends TerraformElement {
  /** `catalogue` says which types hold data, and what they live in. */
  public static of(scope: IConstruct, catalogue: Catalogue): Protection {
    const protection = Protection.in(scope);
    protection.catalogues.add(catalogue);
    return protection;
  }

  private static readonly in: OnePerStack<Protection> = onePerStack(ID, (stack) => new Protection(stack));

  private readonly catalogues = new Set<Catalogue>();
  private readonly requests = new Map<IConstruct, boolean>();
  private readonly leaving = new Set<TerraformResource>();
  private readonly index: StackIndex;
  private json?: object;

  private constructor(stack: TerraformStack) {
    // First, so that the index comes earlier in the tree, and is fresh when `toMetadata` reads it.
    const index = StackIndex.of(StackBlocks.of(stack));
    super(stack, ID);
    this.index = index;
  }

  /** Sets protection for a resource, or for each resource below `scope` that holds data. The nearest setting wins. */
  public set(scope: IConstruct, isOn: boolean): void {
    if (this.requests.get(scope) === !isOn) {
      const fix = `it is already set to ${!isOn} for this construct; set it in one place`;
      refuse(scope, 'deletionProtection', isOn, fix);
    }
    this.requests.set(scope, isOn);
  }

  /** For a resource that leaves the state and is not deleted. */
  public release(resource: TerraformResource): void {
    this.leaving.add(resource);
  }

  // cdktf asks for metadata only in its last pass. An error that is thrown here reaches the user as it is.
  public override toMetadata(): unknown {
    this.json = this.guardsAsJson();
    return {};
  }

  public override toTerraform(): unknown {
    const { json } = this;
    this.json = undefined;
    // The preparing pass only looks for references between stacks, and guards have none.
    return json ?? Lazy.anyValue({ produce: ({ preparing }) => (preparing ? {} : this.guardsAsJson()) });
  }

  public override toHclTerraform(): never {
    return refuseHcl(this.cdktfStack);
  }

  private guardsAsJson(): object {
    const catalogue = new Map([...this.catalogues].flatMap((types) => [...types]));
    const guards = new Guards(this.index);
    const verdicts = this.requested(catalogue, guards);
    this.spreadToContainers(verdicts, new Containers(this.index, catalogue));
    for (const resource of this.leaving) {
      for (const id of [...formerIdsOf(resource), resource.friendlyUniqueId]) guards.release(id);
    }
    for (const resource of this.index.all as TerraformResource[]) {
      const isOn = verdicts.get(resource);
      if (isOn === undefined || this.leaving.has(resource) || hasMovedAway(resource)) continue;
      if (isOn && resource.lifecycle?.preventDestroy === false) {
        const fix = 'deletion protection is on; leave it out, or set deletionProtection: false';
        refuse(resource, 'lifecycle.preventDestroy', false, fix);
      }
      guards.add(resource, isOn);
    }
    return selfResolving(guards.toTerraform());
  }

  private requested(catalogue: Catalogue, guards: Guards): Verdicts {
    const verdicts: Verdicts = new Map();
    const inherited = (resource: TerraformResource): boolean | undefined => {
      const type = resource.terraformResourceType;
      if (!catalogue.get(type)?.loses) return undefined;
      const isOn = this.requests.get(resource.node.scopes.findLast((scope) => this.requests.has(scope))!);
      const holdsData = (): boolean => !catalogue.get(type)!.holdsDataIf || !!lossOf(catalogue, type, bodyOf(resource));
      return isOn !== undefined && holdsData() ? isOn : undefined;
    };
    for (const resource of this.index.all.filter(TerraformResource.isTerraformResource)) {
      const isOn = this.requests.get(resource) ?? inherited(resource);
      if (isOn === undefined) continue;
      if (!hasMovedAway(resource)) {
        verdicts.set(resource, isOn);
        continue;
      }
      // Protection follows the object to its new address, unless that has a setting of its own.
      const target = this.index.at(withoutKey(ownMoveOf(resource)!.to)) as TerraformResource | undefined;
      if (!target) guards.release(resource.friendlyUniqueId);
      else if (!verdicts.has(target)) verdicts.set(target, isOn);
    }
    for (const resource of this.leaving) verdicts.set(resource, false);
    return verdicts;
  }

  /** A container is protected while anything in it is. Otherwise its guard stays too, switched off. */
  private spreadToContainers(verdicts: Verdicts, containers: Containers): void {
    // An array's iterator also visits what is added on the way.
    const pending = [...verdicts.keys()];
    for (const content of pending) {
      const isOn = verdicts.get(content)!;
      for (const container of containers.around(content)) {
        if (isOn && this.requests.get(container) === false) {
          const fix = 'switch protection off there too, or leave it on here';
          const reason = `deleting it would delete ${content.node.path}, which is protected`;
          fail(container, 'conflict', `deletionProtection is false, but ${reason}; ${fix}`);
        }
        if (verdicts.get(container) === true || verdicts.get(container) === isOn) continue;
        verdicts.set(container, isOn);
        pending.push(container);
      }
    }
  }
}
