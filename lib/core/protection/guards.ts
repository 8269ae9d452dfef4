// `prevent_destroy` vanishes with the block that holds it. But Terraform also refuses to plan while its state holds an
// object whose provider configuration is gone. So each protected resource depends on a `terraform_data`, its guard,
// under an alias of the built-in provider that is declared only as long as the resource keeps its address.
import { TerraformResource } from 'cdktf';
import { guardAlias, guardId } from '../../model/guard-names';
import { append } from '../../model/multimap';
import type { Move } from '../../model/rule';
import { fail } from '../errors';
import { chainOfMoves, formerIdsOf } from '../relocation';
import { Derivation, StackIndex } from '../stack-index';
import { isImported, ownMoveOf, withoutKey } from '../written';

type Blocks = Record<string, Record<string, object>>;

const WHOLE_RESOURCE = /^\w+\.([\w-]+)$/;
const guardAddress = (logicalId: string): string => `terraform_data.${guardId(logicalId)}`;

// With -target, Terraform 1.7 and OpenTofu skip the dependencies of an unchanged import, unless it has a condition.
const afterGuard = (logicalId: string): object => ({
  condition: `\${${guardAddress(logicalId)}.input}`,
  error_message: 'The guard of an imported resource has to exist.',
});

/** The moves that were made with cdktf's own methods, by the address of the resource that they lead to. */
const ownMoves: Derivation<Map<string, Move[]>> = (index) => {
  const byTarget = new Map<string, Move[]>();
  for (const resource of index.all.filter(TerraformResource.isTerraformResource)) {
    const move = ownMoveOf(resource);
    if (move) append(byTarget, withoutKey(move.to), move);
  }
  return byTarget;
};

/** The Terraform JSON of the guards, and the settings that are merged into the guarded resources. */
export class Guards {
  private readonly resource: Blocks = {};
  private readonly aliases = new Set<string>();
  private readonly moved: Move[] = [];
  private readonly names = new Set<string>();

  constructor(private readonly index: StackIndex) {}

  public add(resource: TerraformResource, isOn: boolean): void {
    const { terraformResourceType: type, friendlyUniqueId: logicalId } = resource;
    // With overrideLogicalId, resources of different types can have one name.
    const suffix = this.names.has(logicalId) ? `_${type}` : '';
    const name = logicalId + suffix;
    this.names.add(name);
    const taken = this.index.at(guardAddress(name));
    if (taken)
      fail(
        resource,
        'conflict',
        `its deletion protection needs the address of ${taken.node.path}; rename that resource`,
      );
    if (isOn) this.aliases.add(guardAlias(name));
    const lifecycle = isOn ? { prevent_destroy: true } : undefined;
    const provider = isOn ? `terraform.${guardAlias(name)}` : undefined;
    // With the type as its trigger, the guard also refuses a plan that puts another resource type under this ID.
    this.put('terraform_data', guardId(name), { input: isOn, triggers_replace: type, provider, lifecycle });
    const own = isOn && isImported(resource) ? { ...lifecycle, precondition: [afterGuard(name)] } : lifecycle;
    this.put(type, logicalId, { depends_on: [guardAddress(name)], lifecycle: own });

    const formerIds = [...formerIdsOf(resource)];
    for (const { from, to } of this.index.once(ownMoves).get(`${type}.${logicalId}`) ?? []) {
      // When only one instance moves out of a resource, the others may remain, so the former guard is not moved.
      const formerId = WHOLE_RESOURCE.exec(from)?.[1];
      if (formerId && WHOLE_RESOURCE.test(to)) formerIds.push(formerId);
      else if (formerId) this.release(formerId);
    }
    this.moved.push(...chainOfMoves([...new Set(formerIds), logicalId].map((id) => guardAddress(id + suffix))));
  }

  /** Lets Terraform destroy the guard of a resource that leaves its address on purpose. */
  public release(logicalId: string): void {
    this.aliases.add(guardAlias(logicalId));
  }

  public toTerraform(): object {
    return {
      provider: this.aliases.size > 0 ? { terraform: [...this.aliases].sort().map((alias) => ({ alias })) } : undefined,
      resource: this.names.size > 0 ? this.resource : undefined,
      moved: this.moved.length > 0 ? this.moved : undefined,
    };
  }

  private put(type: string, name: string, body: object): void {
    (this.resource[type] ??= {})[name] = body;
  }
}
