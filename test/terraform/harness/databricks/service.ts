// A Databricks workspace as its API shows it. The other files here play the provider that calls it.
import type { Values } from '../stand-in/values';

export type PrincipalType = 'databricks_group' | 'databricks_user' | 'databricks_service_principal';

/** One of the three names is set. */
export interface AclEntry {
  readonly group_name?: string | null;
  readonly user_name?: string | null;
  readonly service_principal_name?: string | null;
  readonly permission_level: string;
}

export interface PipelineRun {
  readonly pipelineId: string;
  /** Undefined for a run that no job started. */
  readonly jobId?: string;
  readonly state: 'COMPLETED' | 'FAILED' | 'RUNNING';
}

export interface ObjectStore {
  objects(type: string): Record<string, Values>;
  nextSerial(): number;
}

/** From weakest to strongest. */
export const PIPELINE_LEVELS = ['CAN_VIEW', 'CAN_RUN', 'CAN_MANAGE', 'IS_OWNER'];

export const principalOf = (entry: AclEntry): string =>
  entry.group_name || entry.user_name || entry.service_principal_name || '';

export const guidOf = (serial: number): string => `00000000-0000-4000-8000-${String(serial).padStart(12, '0')}`;

export class DatabricksService {
  /** The user that Terraform signs in as. */
  deployer = 'deployer@example.com';
  /** While true, every pipeline run fails. */
  runsFail = false;
  /** While false, registering an instance profile fails its validation. A function is asked at each attempt. */
  iamPropagated: boolean | (() => boolean) = true;
  /** False plays the provider before 0.3.10, which showed `skip_validation` as a change in every plan. */
  suppressesSkipValidationDiff = true;
  /** True lets lookups and attachments find any principal, seeded or not. */
  everythingExists = false;

  readonly runs: PipelineRun[] = [];
  /** The tables lost with deleted pipelines. */
  readonly droppedTables: string[] = [];

  private readonly tableByPipeline = new Map<string, string>();
  private readonly acls = new Map<string, AclEntry[]>();
  private readonly roles = new Map<string, Set<string>>();

  constructor(readonly store: ObjectStore) {
    this.seedGroup('users');
    this.seedGroup('admins');
  }

  // Each seed method makes an object exist outside Terraform, and returns its ID.

  seedGroup(displayName: string): string {
    return this.seed('databricks_group', { display_name: displayName });
  }

  seedUser(userName: string): string {
    return this.seed('databricks_user', { user_name: userName.toLowerCase(), active: true });
  }

  seedServicePrincipal(applicationId: string, displayName = applicationId): string {
    const values = { application_id: applicationId, display_name: displayName, active: true };
    return this.seed('databricks_service_principal', values);
  }

  /** The pipeline has not run yet; see `runPipeline`. */
  seedPipeline(values: Values): string {
    const id = guidOf(this.store.nextSerial());
    return this.seed('databricks_pipeline', { id, edition: 'ADVANCED', channel: 'CURRENT', ...values });
  }

  seedInstanceProfile(arn: string, values: Values = {}): string {
    return this.seed('databricks_instance_profile', { id: arn, instance_profile_arn: arn, ...values });
  }

  /** The ID of the only pipeline with this name. */
  pipelineId(name: string): string {
    const named = Object.entries(this.pipelines).filter(([, pipeline]) => pipeline.name === name);
    if (named.length !== 1) throw new Error(`${named.length} pipelines are named ${name}`);
    return named[0][0];
  }

  /** Runs a pipeline to its end, and says whether it succeeded. */
  runPipeline(pipelineId: string, jobId?: string): boolean {
    const pipeline = this.pipelines[pipelineId];
    const succeeds = Boolean(pipeline) && !this.runsFail;
    this.runs.push({ pipelineId, jobId, state: succeeds ? 'COMPLETED' : 'FAILED' });
    if (succeeds && pipeline.catalog) {
      this.tableByPipeline.set(
        pipelineId,
        [pipeline.catalog, pipeline.schema ?? pipeline.target, pipeline.name].join('.'),
      );
    }
    return succeeds;
  }

  /** A Unity Catalog pipeline that has run has one table, `catalog.schema.<pipeline name>`. */
  tables(): string[] {
    return [...this.tableByPipeline.values()].sort();
  }

  dropTablesOf(pipelineId: string): void {
    const table = this.tableByPipeline.get(pipelineId);
    if (table) this.droppedTables.push(table);
    this.tableByPipeline.delete(pipelineId);
  }

  /** A pipeline's ACL, as the level of each principal. */
  accessTo(pipelineId: string): Record<string, string> {
    const acl = this.aclOf(`/pipelines/${pipelineId}`) ?? [];
    return Object.fromEntries(acl.map((entry) => [principalOf(entry), entry.permission_level]));
  }

  ownerOf(pipelineId: string): string | undefined {
    return Object.entries(this.accessTo(pipelineId)).find(([, level]) => level === 'IS_OWNER')?.[0];
  }

  /** The direct ACL of an object such as `/pipelines/<id>`; undefined if there is no such pipeline. */
  aclOf(objectId: string): AclEntry[] | undefined {
    const [, kind, id] = objectId.split('/');
    if (kind !== 'pipelines') return this.acls.get(objectId) ?? [];
    if (!this.pipelines[id]) return undefined;
    const creator = this.pipelines[id].creator_user_name ?? this.deployer;
    return this.acls.get(objectId) ?? [{ user_name: creator, permission_level: 'IS_OWNER' }];
  }

  /** Replaces the whole direct ACL. */
  setAcl(objectId: string, requested: readonly AclEntry[]): void {
    const acl = requested.map((entry) => ({ ...entry, user_name: entry.user_name?.toLowerCase() }));
    const [, kind, id] = objectId.split('/');
    if (kind === 'pipelines') this.checkOwner(id, acl);
    const rank = (entry: AclEntry) => PIPELINE_LEVELS.indexOf(entry.permission_level);
    const outranked = (entry: AclEntry) =>
      acl.some((other) => principalOf(other) === principalOf(entry) && rank(other) > rank(entry));
    this.acls.set(
      objectId,
      acl.filter((entry) => !outranked(entry)),
    );
  }

  /** The instance profiles attached to a principal, given by its ID or its name. */
  rolesOf(principal: string): string[] {
    const types: PrincipalType[] = ['databricks_group', 'databricks_user', 'databricks_service_principal'];
    const named = types
      .flatMap((type) => Object.entries(this.store.objects(type)))
      .find(([, values]) => [values.display_name, values.user_name, values.application_id].includes(principal));
    return [...this.attachedTo(named?.[0] ?? principal)].sort();
  }

  /** The live set behind `rolesOf`. Edit it to cause drift. */
  attachedTo(principalId: string): Set<string> {
    if (!this.roles.has(principalId)) this.roles.set(principalId, new Set());
    return this.roles.get(principalId)!;
  }

  private get pipelines(): Record<string, Values> {
    return this.store.objects('databricks_pipeline');
  }

  private seed(type: string, values: Values): string {
    const id: string = values.id ?? String(this.store.nextSerial());
    this.store.objects(type)[id] = { ...values, id };
    return id;
  }

  private checkOwner(pipelineId: string, acl: readonly AclEntry[]): void {
    const pipeline = this.pipelines[pipelineId];
    if (!pipeline) throw new Error(`No pipeline has the ID ${pipelineId}`);
    const owners = acl.filter((entry) => entry.permission_level === 'IS_OWNER');
    if (owners.length !== 1) throw new Error(`A pipeline must have exactly one owner, not ${owners.length}`);
    if (owners[0].group_name) throw new Error('A group cannot own a pipeline');

    const transfers = principalOf(owners[0]) !== this.ownerOf(pipelineId);
    const hasRun = this.runs.some((run) => run.pipelineId === pipelineId && run.state === 'COMPLETED');
    // The platform's fault: Unity Catalog learns of a pipeline only from its first run.
    if (transfers && pipeline.catalog && !hasRun) throw new Error('Pipeline does not exist');
  }
}
