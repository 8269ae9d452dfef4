import { databricksBehaviours } from './databricks';
import { DatabricksService } from './databricks/service';
import { snowflakeBehaviours } from './snowflake';
import { SnowflakeAccount } from './snowflake/account';
import type { Behaviours, DataBehaviour, ResourceBehaviour } from './stand-in/behaviour';
import type { Values } from './stand-in/values';

export interface Call {
  readonly op: 'create' | 'update' | 'delete' | 'import';
  readonly type: string;
  /** The resulting state; for a delete or a refused call, what the provider was given. */
  values: Values;
  /** The provider block's alias; undefined for the default block. */
  readonly alias?: string;
  /** The arguments set in that provider block. */
  readonly provider: Values;
  error?: string;
}

/** Everything remote: what the stand-in providers change. Workspaces that share one see each other's work. */
export class World {
  /** Every call so far, in order of arrival. Core runs ten at once, so only dependent resources are ordered. */
  readonly calls: Call[] = [];
  readonly databricks: DatabricksService;
  readonly snowflake = new SnowflakeAccount();

  private readonly behaviours: Behaviours;
  private readonly stored: Record<string, Record<string, Values>> = {};
  private readonly faults: { op: Call['op']; type: string; message: string }[] = [];
  private serial = 1000;

  constructor() {
    this.databricks = new DatabricksService(this);
    const [databricks, snowflake] = [databricksBehaviours(this.databricks), snowflakeBehaviours(this.snowflake)];
    this.behaviours = {
      resources: { ...databricks.resources, ...snowflake.resources },
      data: { ...databricks.data, ...snowflake.data },
    };
  }

  /**
   * The live objects of a type, by ID: edit or delete one to cause drift. ACLs and attachments are in `databricks`
   * instead, and grants and the objects they name in `snowflake`.
   */
  objects(type: string): Record<string, Values> {
    return (this.stored[type] ??= {});
  }

  /** Makes an object exist outside Terraform, for an import or a lookup to find, and returns its ID. */
  seed(type: string, values: Values, id: string = values.id ?? String(this.nextSerial())): string {
    this.objects(type)[id] = { ...values };
    return id;
  }

  /** Refuses the next such call, once. */
  failNext(op: 'create' | 'update' | 'delete', type: string, message = `stand-in: ${op} of ${type} refused`): void {
    this.faults.push({ op, type, message });
  }

  /** Replaces the given parts of a resource type's behaviour. */
  override(type: string, parts: ResourceBehaviour): void {
    this.behaviours.resources[type] = { ...this.behaviourOf(type), ...parts };
  }

  overrideData(type: string, behaviour: DataBehaviour): void {
    this.behaviours.data[type] = behaviour;
  }

  behaviourOf(type: string): ResourceBehaviour {
    return this.behaviours.resources[type] ?? {};
  }

  dataBehaviourOf(type: string): DataBehaviour | undefined {
    return this.behaviours.data[type];
  }

  nextSerial(): number {
    return ++this.serial;
  }

  throwIfFaulty(op: Call['op'], type: string): void {
    const index = this.faults.findIndex((fault) => fault.op === op && fault.type === type);
    if (index >= 0) throw new Error(this.faults.splice(index, 1)[0].message);
  }
}
