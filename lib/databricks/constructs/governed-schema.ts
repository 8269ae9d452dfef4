import type { Schema, SchemaConfig } from '@cdktf/provider-databricks/lib/schema';
import { Construct } from 'constructs';
import { mergeLifecycle } from '../../core/lifecycle';
import { mainResource, SingleConfig } from '../../core/main-resource';
import { text } from '../../core/props';
import { bindingProps, GOVERNANCE_PROPS, GovernanceProps, Governed } from './governed';

export interface GovernedSchemaProps extends SingleConfig<SchemaConfig>, GovernanceProps {
  /**
   * Also grants USE_CATALOG to everyone in `access`. Pass false if something outside this stack manages their grants on
   * the catalog.
   * @default true
   */
  readonly addUse?: boolean;
}

const SETTINGS = ['comment', 'properties', 'storage_root'];

const newSchema = mainResource(
  (): typeof Schema => require('@cdktf/provider-databricks/lib/schema').Schema,
  [...Object.keys(GOVERNANCE_PROPS), 'addUse'],
);

/** A protected schema, with its owner and its access. */
export class GovernedSchema extends Governed {
  /** The `databricks_schema`, at the address that a raw one with this construct's ID has. */
  public readonly resource: Schema;

  constructor(scope: Construct, id: string, props: GovernedSchemaProps) {
    super(scope, id, props);
    const { addUse: _, ...config } = bindingProps(props);
    text(this, 'catalogName', config.catalogName);
    text(this, 'name', config.name);
    this.resource = newSchema(this, {
      ...config,
      lifecycle: mergeLifecycle(this, props.lifecycle ?? undefined, {}),
    });
    this.govern(props, SETTINGS);
  }

  /** The schema's bare name. A reference to it waits only for the schema; `dependsOn` also waits for its grants. */
  public get name(): string {
    return this.resource.name;
  }

  /** The name of its catalog. */
  public get catalogName(): string {
    return this.resource.catalogName;
  }

  /** The schema's full name, `catalog.schema`. */
  public get id(): string {
    return this.resource.id;
  }
}
