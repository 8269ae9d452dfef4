// A Databricks workspace as its API shows it. What a provider may ask for is async, and enters `changes`.
import type { Values } from '../../stand-in/values';
import { Changes, found, guidOf, missing, Refusal, sameIgnoringCase, type ObjectStore } from './basics';
import { Pipelines, type PipelineRun, type RunEnd } from './pipelines';
import { UnityCatalog } from './unity-catalog';

export type { PipelineRun };
export type PrincipalType = 'databricks_group' | 'databricks_user' | 'databricks_service_principal';

/** One of the three names is set. */
export interface AclEntry {
  readonly group_name?: string | null;
  readonly user_name?: string | null;
  readonly service_principal_name?: string | null;
  readonly permission_level: string;
}

/** From weakest to strongest. */
export const PIPELINE_LEVELS = ['CAN_VIEW', 'CAN_RUN', 'CAN_MANAGE', 'IS_OWNER'];
/** The kinds of object that have an owner, as they appear in an ID such as `/jobs/12`. */
export const OWNED_KINDS = ['pipelines', 'jobs', 'sql/warehouses'];

const PRINCIPAL_TYPES: PrincipalType[] = ['databricks_group', 'databricks_user', 'databricks_service_principal'];
const UNIQUE_NAMES = {
  databricks_group: 'display_name',
  databricks_user: 'user_name',
  databricks_service_principal: 'application_id',
};

export const principalOf = (entry: AclEntry): string =>
  entry.group_name || entry.user_name || entry.service_principal_name || '';

/** `/sql/warehouses/12` as its kind and its ID. */
export const partsOf = (objectId: string): string[] => objectId.match(/^\/(.+)\/([^/]+)$/)!.slice(1);

const kindOf = (type: string): string => type.replace('databricks_', '');

export class DatabricksService {
  /** The user that Terraform signs in as. */
  deployer = 'deployer@example.com';
  /** While false, registering an instance profile fails its validation. A function is asked at each attempt. */
  iamPropagated: boolean | (() => boolean) = true;
  /** False makes the stand-in play the provider before 0.3.10, which showed `skip_validation` in every plan. */
  suppressesSkipValidationDiff = true;
  /** True lets lookups and attachments find any principal, seeded or not. */
  everythingExists = false;

  readonly changes = new Changes();
  readonly pipelines = new Pipelines(this);
  readonly catalog = new UnityCatalog(this);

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

  /** The name keeps its capitals, as that of a user who was added before Databricks began to lower them. */
  seedUser(userName: string): string {
    return this.seed('databricks_user', { user_name: userName, active: true });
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

  // Pipelines, in short.

  get runs(): PipelineRun[] {
    return this.pipelines.runs;
  }

  get droppedTables(): string[] {
    return this.pipelines.droppedTables;
  }

  set runsFail(fail: boolean) {
    this.pipelines.runsFail = fail;
  }

  tables(): string[] {
    return this.pipelines.tables();
  }

  runPipeline(id: string, end?: RunEnd): void {
    this.pipelines.run(id, end);
  }

  /** The ID of the only pipeline with this name. */
  pipelineId(name: string): string {
    const named = Object.entries(this.pipelines.all).filter(([, pipeline]) => pipeline.name === name);
    if (named.length !== 1) throw new Error(`${named.length} pipelines are named ${name}`);
    return named[0][0];
  }

  // Access control lists.

  /** An object's direct ACL, as the level of each principal. A bare ID is a pipeline's. */
  accessTo(id: string): Record<string, string> {
    const acl = this.aclOf(id.startsWith('/') ? id : `/pipelines/${id}`) ?? [];
    return Object.fromEntries(acl.map((entry) => [principalOf(entry), entry.permission_level]));
  }

  ownerOf(id: string): string | undefined {
    return Object.entries(this.accessTo(id)).find(([, level]) => level === 'IS_OWNER')?.[0];
  }

  /** The direct ACL of an object such as `/pipelines/<id>`; undefined if there is no such pipeline. */
  aclOf(objectId: string): AclEntry[] | undefined {
    const [kind, id] = partsOf(objectId);
    if (kind === 'pipelines' && !this.pipelines.all[id]) return undefined;
    const creator = { user_name: this.deployer, permission_level: 'IS_OWNER' };
    return this.acls.get(objectId) ?? (OWNED_KINDS.includes(kind) ? [creator] : []);
  }

  /** Replaces the whole direct ACL. */
  async setAcl(objectId: string, requested: readonly AclEntry[]): Promise<void> {
    await this.changes.begin('set permissions', objectId);
    const acl = requested.map((entry) => ({
      ...entry,
      user_name: entry.user_name && this.spellingOf(entry.user_name),
    }));
    if (OWNED_KINDS.includes(partsOf(objectId)[0])) this.checkOwner(objectId, acl);
    const rank = (entry: AclEntry) => PIPELINE_LEVELS.indexOf(entry.permission_level);
    const outranked = (entry: AclEntry) =>
      acl.some((other) => principalOf(other) === principalOf(entry) && rank(other) > rank(entry));
    this.acls.set(
      objectId,
      acl.filter((entry) => !outranked(entry)),
    );
  }

  // Principals and their roles.

  /** How the API spells a principal in its answers: a user as stored, which is in lower case for all but old ones. */
  spellingOf(name: string): string {
    if (!name.includes('@')) return name;
    return this.matching('databricks_user', 'user_name', name)[0]?.user_name ?? name.toLowerCase();
  }

  findPrincipals(type: PrincipalType, attribute: string, value: string): Values[] {
    if (this.everythingExists && this.matching(type, attribute, value).length === 0) {
      this.seed(type, { [attribute]: attribute === 'user_name' ? value.toLowerCase() : value });
    }
    return this.matching(type, attribute, value);
  }

  principal(type: PrincipalType, id: string): Values {
    return found(this.findPrincipals(type, 'id', id)[0], `The ${kindOf(type)} ${id}`);
  }

  async createPrincipal(type: PrincipalType, values: Values): Promise<Values> {
    const serial = this.store.nextSerial();
    const attribute = UNIQUE_NAMES[type];
    const name: string = values[attribute] || guidOf(serial);
    await this.changes.begin(`create ${kindOf(type)}`, name);
    if (this.matching(type, attribute, name).length > 0) {
      throw new Refusal(`${name} already exists`, 'RESOURCE_CONFLICT', 409);
    }
    const spelling = type === 'databricks_group' ? name : name.toLowerCase();
    return this.principal(type, this.seed(type, { ...values, id: String(serial), [attribute]: spelling }));
  }

  /** Replaces all of it, so the roles that the caller does not send back are gone. */
  async replacePrincipal(type: PrincipalType, id: string, values: Values, roles: readonly string[]): Promise<void> {
    await this.changes.begin(`update ${kindOf(type)}`, id);
    this.seed(type, { ...this.principal(type, id), ...values, id });
    this.roles.set(id, new Set(roles));
  }

  async deletePrincipal(type: PrincipalType, id: string): Promise<void> {
    await this.changes.begin(`delete ${kindOf(type)}`, id);
    delete this.store.objects(type)[id];
    this.roles.delete(id);
  }

  /** The role itself is never checked, and one that the principal has already is accepted. */
  async addRole(type: PrincipalType, id: string, role: string): Promise<void> {
    await this.changes.begin('add role', id);
    this.attachedTo(this.principal(type, id).id).add(role);
  }

  async removeRole(id: string, role: string): Promise<void> {
    await this.changes.begin('remove role', id);
    this.attachedTo(id).delete(role);
  }

  /** The instance profiles attached to a principal, given by its ID or its name. */
  rolesOf(principal: string): string[] {
    const named = PRINCIPAL_TYPES.flatMap((type) => Object.entries(this.store.objects(type))).find(([, values]) =>
      [values.display_name, values.user_name, values.application_id].includes(principal),
    );
    return [...this.attachedTo(named?.[0] ?? principal)].sort();
  }

  /** The live set behind `rolesOf`. Edit it to cause drift. */
  attachedTo(principalId: string): Set<string> {
    if (!this.roles.has(principalId)) this.roles.set(principalId, new Set());
    return this.roles.get(principalId)!;
  }

  // Instance profiles.

  get profiles(): Record<string, Values> {
    return this.store.objects('databricks_instance_profile');
  }

  async addProfile(values: Values): Promise<void> {
    const { instance_profile_arn: arn, iam_role_arn, is_meta_instance_profile, skip_validation } = values;
    await this.changes.begin('add profile', arn);
    if (this.profiles[arn]) throw new Refusal(`Instance profile ${arn} has already been added`);
    const { iamPropagated } = this;
    if (!skip_validation && !(typeof iamPropagated === 'function' ? iamPropagated() : iamPropagated)) {
      throw new Refusal(`Verification of the instance profile failed: AWS does not know ${arn} yet`);
    }
    this.seedInstanceProfile(arn, { iam_role_arn, is_meta_instance_profile });
  }

  async editProfile(arn: string, roleArn: string): Promise<void> {
    await this.changes.begin('edit profile', arn);
    if (!this.profiles[arn]) throw new Refusal(`Instance profile ${arn} is not registered, so it cannot be edited`);
    this.profiles[arn].iam_role_arn = roleArn;
  }

  async removeProfile(arn: string): Promise<void> {
    await this.changes.begin('remove profile', arn);
    delete this.profiles[arn];
  }

  // Directories and notebooks.

  async createFile(type: 'directory' | 'notebook', path: string, values: Values = {}): Promise<Values> {
    await this.changes.begin(`create ${type}`, path);
    // Making a directory that exists changes nothing.
    const existing = type === 'directory' && this.store.objects('databricks_directory')[path];
    if (existing) return existing;
    this.seed(`databricks_${type}`, { ...values, id: path, path, object_id: this.store.nextSerial() });
    return this.store.objects(`databricks_${type}`)[path];
  }

  file(path: string): { type: string; values: Values } {
    const type = ['directory', 'notebook'].find((one) => this.store.objects(`databricks_${one}`)[path]);
    if (!type) throw missing(`Path (${path}) doesn't exist.`);
    return { type, values: this.store.objects(`databricks_${type}`)[path] };
  }

  /** A directory that was never created here is taken to exist, with its path as its ID. */
  directoryId(path: string): string {
    return String(this.store.objects('databricks_directory')[path]?.object_id ?? encodeURIComponent(path));
  }

  async deleteFile(path: string): Promise<void> {
    const { type } = this.file(path);
    await this.changes.begin(`delete ${type}`, path);
    if (type === 'directory') this.acls.delete(`/directories/${this.directoryId(path)}`);
    delete this.store.objects(`databricks_${type}`)[path];
  }

  private matching(type: PrincipalType, attribute: string, value: string): Values[] {
    return Object.entries(this.store.objects(type))
      .map(([id, values]): Values => ({ ...values, id }))
      .filter((principal) => sameIgnoringCase(principal[attribute], value));
  }

  private seed(type: string, values: Values): string {
    const id: string = values.id ?? String(this.store.nextSerial());
    this.store.objects(type)[id] = { ...values, id };
    return id;
  }

  private checkOwner(objectId: string, acl: readonly AclEntry[]): void {
    const [kind, id] = partsOf(objectId);
    const owners = acl.filter((entry) => entry.permission_level === 'IS_OWNER');
    if (owners.length !== 1) throw new Refusal(`${objectId} must have exactly one owner, not ${owners.length}`);
    if (owners[0].group_name) throw new Refusal(`A group cannot own ${objectId}`);
    const transfers = principalOf(owners[0]) !== this.ownerOf(objectId);
    if (kind === 'pipelines' && transfers && !this.pipelines.canChangeOwner(id))
      throw missing('Pipeline does not exist');
  }
}
