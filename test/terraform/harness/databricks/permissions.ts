// Only a pipeline's permissions have their levels, owner and deletion modelled. Other ACLs just overwrite.
import type { ResourceBehaviour } from '../stand-in/behaviour';
import { schemaOf } from '../stand-in/schema';
import { atMostOneOf, knownItems } from '../stand-in/validation';
import { UNKNOWN, type Values } from '../stand-in/values';
import { PIPELINE_LEVELS, principalOf, type AclEntry, type DatabricksService } from './service';

/** The arguments that name the object, such as `pipeline_id`. */
const objectArguments = (): string[] =>
  schemaOf('databricks', 'resource', 'databricks_permissions')!
    .map(({ name }) => name)
    .filter((name) => /_(id|path|name)$|^authorization$/.test(name));

function objectIdOf(values: Values): string {
  const argument = objectArguments().find((name) => values[name]);
  if (!argument) throw new Error('At least one type of resource identifier must be set');
  return `/${argument.replace(/_id$/, 's')}/${values[argument]}`;
}

const isPipeline = (objectId: string) => objectId.startsWith('/pipelines/');

export function permissions(service: DatabricksService): ResourceBehaviour {
  const isCaller = (entry: AclEntry) => !entry.group_name && principalOf(entry) === service.deployer;

  function read({ id, access_control }: Values): Values | null {
    const callerIsListed = access_control.some(isCaller);
    const acl = service.aclOf(id)?.filter((entry) => callerIsListed || !isCaller(entry));
    return acl?.length ? { id, access_control: acl, object_type: id.split('/')[1] } : null;
  }

  function overwrite(values: Values): Values {
    const id = objectIdOf(values);
    const acl: AclEntry[] = [...values.access_control];
    if (acl.some((entry) => entry.group_name === 'admins')) {
      throw new Error('The permissions of the group admins cannot be modified');
    }
    if (isPipeline(id)) {
      if (acl.some((entry) => isCaller(entry) && ['CAN_VIEW', 'CAN_RUN'].includes(entry.permission_level))) {
        throw new Error('The current user cannot give up its management permissions');
      }
      if (!acl.some((entry) => entry.permission_level === 'IS_OWNER')) {
        if (acl.some(isCaller)) throw new Error(`The permissions of ${service.deployer} are ambiguous: listed twice`);
        acl.push({ user_name: service.deployer, permission_level: 'IS_OWNER' });
      }
    }
    service.setAcl(id, acl);
    return { id, ...read({ ...values, id }) };
  }

  return {
    sdkV2: true,
    keepsOwnRecords: true,
    get forceNew() {
      return objectArguments();
    },

    validate: (config) => atMostOneOf(config, ...objectArguments()),

    plan({ pipeline_id, access_control }) {
      if (!pipeline_id || pipeline_id === UNKNOWN) return;
      for (const { permission_level: level } of knownItems(access_control)) {
        if (level && level !== UNKNOWN && !PIPELINE_LEVELS.includes(level)) {
          throw new Error(`permission_level ${level} is not supported with pipelines`);
        }
      }
    },

    create: overwrite,
    update: overwrite,
    read,

    delete({ id }) {
      // The provider leaves a pipeline's ACL as it is.
      if (!isPipeline(id)) service.setAcl(id, []);
    },

    import(id) {
      if (!isPipeline(id)) throw new Error(`stand-in: only /pipelines/<id> can be imported, not ${id}`);
      return { id, pipeline_id: id.split('/')[2] };
    },
  };
}
