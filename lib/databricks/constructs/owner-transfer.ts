// The provider changes a securable's owner before it reads it back and before any grant, which locks out a deployer
// who held it only as its owner: https://github.com/databricks/terraform-provider-databricks/issues/2109
// Nothing can be granted on what does not exist. So the owner is set only once the securable is there, after a grant
// to the deployer, and Terraform's own order then also revokes that grant only after it has deleted the securable.
import { TerraformElement, TerraformResource } from 'cdktf';
import { literal } from '../../core/literal';
import { OnePerStack, onePerStack } from '../../core/one-per-stack';
import { addressOf, expressionOf } from '../../core/references';
import { selfResolving } from '../../core/speed/fast-resolution';
import { postponed } from '../../core/speed/postponed';
import { forgetting } from '../../core/stack-blocks';
import { StackIndex } from '../../core/stack-index';
import { digest } from '../../model/address-part';
import { append } from '../../model/multimap';
import { DEPLOYER_PRIVILEGES } from '../facts/privileges';
import { grantId } from './grant-entry';
import { GrantLedger } from './grant-ledger';
import { containerOf, makerOf, SecurableName } from './securable';

const ID = 'cdktf-safe-defaults-owners';

export interface Transfer {
  readonly resource: TerraformResource;
  readonly securable: SecurableName;
  readonly owner?: string;
  /** Set if the caller says that whoever applies needs no grant to keep control. */
  readonly deployerKeepsControl: boolean;
}

type Blocks = Record<string, Record<string, object>>;

/** Sets the owners of a stack's governed catalogs and schemas, and orders each schema after its catalog. */
export class OwnerTransfers extends TerraformElement {
  public static readonly of: OnePerStack<OwnerTransfers> = onePerStack(ID, (stack) => new OwnerTransfers(stack, ID));

  public readonly transfers: Transfer[] = [];

  public override toTerraform(): unknown {
    return postponed(this, () => this.blocks());
  }

  private blocks(): unknown {
    const index = StackIndex.of(this);
    const [resource, data]: Blocks[] = [{}, {}];
    const removed: object[] = [];
    const grantees = new Map<string, string[]>();
    for (const { securable, grantee } of GrantLedger.in(this)?.held ?? []) {
      if (grantee.kind !== 'group') append(grantees, securable.key, grantee.name);
    }
    for (const transfer of this.transfers) {
      const { resource: main, securable, owner, deployerKeepsControl } = transfer;
      const grant = grantId('deployer', securable, main.provider).replace('grant_deployer', 'deployer');
      const isHandedOver = index.at(addressOf(main)) !== main;
      // Whoever manages a catalog manages its schemas.
      const catalog =
        securable.attribute === 'schema' && makerOf(this, containerOf(this, securable, 'catalog'), main.provider);
      const needsGrant = !isHandedOver && owner !== undefined && !deployerKeepsControl && !catalog;
      // Removing `owner` leaves the owner as it is, so the deployer's grant must not be revoked.
      if (!needsGrant) removed.push(forgetting(`databricks_grant.${grant}`));
      if (isHandedOver) continue;
      (resource[main.terraformResourceType] ??= {})[main.friendlyUniqueId] = needsGrant
        ? this.afterGrant(transfer, grant, grantees.get(securable.key) ?? [], resource, data)
        : { owner, depends_on: catalog ? [addressOf(catalog)] : undefined };
    }
    const unlessEmpty = (blocks: object): object | undefined => (Object.keys(blocks).length > 0 ? blocks : undefined);
    return selfResolving({ resource: unlessEmpty(resource), data: unlessEmpty(data), removed: unlessEmpty(removed) });
  }

  /** Adds the deployer's grant and its lookups, and gives the attributes of the securable. */
  private afterGrant(
    { resource: main, securable, owner }: Transfer,
    grant: string,
    grantees: string[],
    resource: Blocks,
    data: Blocks,
  ): object {
    const { attribute, parts } = securable;
    const provider = main.provider?.fqn;
    const lookUp = (type: string, about: string, query: object): string => {
      const name = `for_owners_${digest(`${main.provider?.alias} ${about}`)}`;
      (data[type] ??= {})[name] = { ...query, provider };
      return `data.${type}.${name}`;
    };
    const quoted = (text: string): string => `"${expressionOf(this, literal(text.replace(/["\\]/g, '\\$&')), true)}"`;
    const deployer = `${lookUp('databricks_current_user', '', {})}.user_name`;
    const siblings =
      attribute === 'catalog'
        ? lookUp('databricks_catalogs', '', {})
        : lookUp('databricks_schemas', containerOf(this, securable, 'catalog').key, {
            catalog_name: literal(parts[0]),
          });
    (resource.databricks_grant ??= {})[grant] = {
      count: `\${try(contains(${siblings}.ids, lower(${quoted(parts.join('.'))})), false) ? 1 : 0}`,
      [attribute]: literal(parts.join('.')),
      principal: `\${${deployer}}`,
      privileges: DEPLOYER_PRIVILEGES[attribute],
      provider,
      // A plan by someone else must not take the grant from the deployer.
      lifecycle: { ignore_changes: ['principal'] },
    };
    const isNoGrantee = {
      condition: `\${!contains([${grantees.map((name) => `lower(${quoted(name)})`).join(', ')}], lower(${deployer}))}`,
      error_message:
        `Whoever applies is also given access to this ${attribute}, and that grant would take away the MANAGE that it ` +
        'needs once the owner changes. Give the access to a group, or set deployerKeepsControl if that is true.',
    };
    return {
      owner: `\${length(databricks_grant.${grant}) > 0 ? ${quoted(owner!)} : null}`,
      lifecycle: grantees.length > 0 ? { precondition: [isNoGrantee] } : undefined,
    };
  }
}
