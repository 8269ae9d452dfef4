import type { ResourceBehaviour } from '../stand-in/behaviour';
import type { DatabricksService, PrincipalType } from './service';

/** One entry in a principal's roles, such as `databricks_group_role`. The role itself is never checked. */
export function attachment(service: DatabricksService, type: PrincipalType, roleArgument: string): ResourceBehaviour {
  const idArgument = `${type.replace('databricks_', '')}_id`;
  const exists = (id: string) => service.everythingExists || id in service.store.objects(type);

  return {
    sdkV2: true,
    keepsOwnRecords: true,
    forceNew: [idArgument, roleArgument],

    create({ [idArgument]: principal, [roleArgument]: role }) {
      if (!exists(principal)) throw new Error(`No ${type} has the ID ${principal}`);
      service.attachedTo(principal).add(role);
      return { id: `${principal}|${role}` };
    },

    read: ({ [idArgument]: principal, [roleArgument]: role }) =>
      exists(principal) && service.attachedTo(principal).has(role) ? {} : null,

    delete: ({ [idArgument]: principal, [roleArgument]: role }) => void service.attachedTo(principal).delete(role),

    import(id) {
      const [, principal, role] = id.match(/^([^|]+)\|(.+)$/) ?? [];
      if (!role) throw new Error(`invalid ID: ${id}`);
      return { id, [idArgument]: principal, [roleArgument]: role };
    },
  };
}
