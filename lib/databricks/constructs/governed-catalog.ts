import type { Catalog, CatalogConfig } from '@cdktf/provider-databricks/lib/catalog';
import { TerraformCondition } from 'cdktf';
import { Construct } from 'constructs';
import { mergeLifecycle } from '../../core/lifecycle';
import { mainResource, SingleConfig } from '../../core/main-resource';
import { text } from '../../core/props';
import { bindingProps, GOVERNANCE_PROPS, GovernanceProps, Governed } from './governed';

export interface GovernedCatalogProps extends SingleConfig<CatalogConfig>, GovernanceProps {
  readonly name: string;
}

const SETTINGS = ['comment', 'connection_name', 'options', 'properties', 'provider_name', 'share_name', 'storage_root'];

// https://github.com/databricks/terraform-provider-databricks/issues/5890
const NAME_IS_UNCHANGED: TerraformCondition = {
  condition: '${lower(self.name) == lower(self.id)}',
  errorMessage:
    'The catalog has another name, and the provider would report a rename without making it. Restore the name. To ' +
    'rename it, apply handOver: true, rename it in Databricks, and import it under the new name with importId.',
};

const newCatalog = mainResource(
  (): typeof Catalog => require('@cdktf/provider-databricks/lib/catalog').Catalog,
  Object.keys(GOVERNANCE_PROPS),
);

/** A protected catalog, with its owner and its access. */
export class GovernedCatalog extends Governed {
  /** The `databricks_catalog`, at the address that a raw one with this construct's ID has. */
  public readonly resource: Catalog;

  constructor(scope: Construct, id: string, props: GovernedCatalogProps) {
    super(scope, id, props);
    text(this, 'name', props.name);
    this.resource = newCatalog(this, {
      ...bindingProps<CatalogConfig>(props),
      lifecycle: mergeLifecycle(this, props.lifecycle ?? undefined, { postcondition: [NAME_IS_UNCHANGED] }),
    });
    this.govern(props, SETTINGS);
  }

  /** The catalog's name. A reference to it waits only for the catalog; `dependsOn` also waits for its grants. */
  public get name(): string {
    return this.resource.name;
  }

  /** The catalog's ID, which is its name in lower case. */
  public get id(): string {
    return this.resource.id;
  }
}
