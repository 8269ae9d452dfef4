// Groups, users and service principals: the resources and their lookups.
import type { Behaviours, DataBehaviour } from '../stand-in/behaviour';
import type { Values } from '../stand-in/values';
import { sameIgnoringCase } from './pipeline';
import { guidOf, type DatabricksService, type PrincipalType } from './service';

export function principals(service: DatabricksService): Behaviours {
  function matching(type: PrincipalType, attribute: string, value: string): Values[] {
    return Object.entries(service.store.objects(type))
      .map(([id, values]): Values => ({ ...values, id }))
      .filter((principal) => sameIgnoringCase(principal[attribute], value));
  }

  function lookUp(type: PrincipalType, attribute: string, value: string): Values {
    if (service.everythingExists && matching(type, attribute, value).length === 0) {
      const id = attribute === 'id' ? value : String(service.store.nextSerial());
      service.store.objects(type)[id] = { id, [attribute]: value };
    }
    const found = matching(type, attribute, value);
    const kind = type.replace('databricks_', '').replace('_', ' ');
    if (found.length === 0) throw new Error(`cannot find ${kind}: ${value}`);
    if (found.length > 1) throw new Error(`more than one ${kind} matches ${value}`);
    return found[0];
  }

  function refuseDuplicate(type: PrincipalType, attribute: string, values: Values): void {
    if (matching(type, attribute, values[attribute]).length) throw new Error(`${values[attribute]} already exists`);
  }

  const group: DataBehaviour = {
    read({ display_name }) {
      const { id } = lookUp('databricks_group', 'display_name', display_name);
      return { id, instance_profiles: service.rolesOf(id), acl_principal_id: `groups/${display_name}` };
    },
  };

  const user: DataBehaviour = {
    read(query) {
      const { id, user_name } = query.user_id
        ? lookUp('databricks_user', 'id', query.user_id)
        : lookUp('databricks_user', 'user_name', query.user_name);
      return { id, user_name };
    },
  };

  const servicePrincipal: DataBehaviour = {
    read(query) {
      const by = ['application_id', 'scim_id', 'display_name'].find((name) => query[name]);
      if (!by) throw new Error('one of application_id, scim_id and display_name must be specified');
      const { id, application_id, display_name } = lookUp(
        'databricks_service_principal',
        by.replace('scim_', ''),
        query[by],
      );
      return { id, sp_id: id, scim_id: id, application_id, display_name };
    },
  };

  return {
    data: { databricks_group: group, databricks_user: user, databricks_service_principal: servicePrincipal },
    resources: {
      databricks_group: {
        sdkV2: true,
        forceNew: ['external_id'],
        suppressDiff: { external_id: (before, after) => Boolean(before) && !after },
        validate({ display_name }) {
          if (['users', 'admins'].includes(display_name)) throw new Error(`The group ${display_name} is built in`);
        },
        create: (values) => refuseDuplicate('databricks_group', 'display_name', values),
        // The provider reads the group without its roles, then writes all of it back.
        update: ({ id }) => service.attachedTo(id).clear(),
        delete: ({ id }) => service.attachedTo(id).clear(),
      },
      databricks_user: {
        sdkV2: true,
        forceNew: ['user_name'],
        defaults: { active: true },
        suppressDiff: { user_name: sameIgnoringCase },
        create(values) {
          refuseDuplicate('databricks_user', 'user_name', values);
          return { user_name: values.user_name.toLowerCase() };
        },
        delete: ({ id }) => service.attachedTo(id).clear(),
      },
      databricks_service_principal: {
        sdkV2: true,
        forceNew: ['application_id'],
        defaults: { active: true },
        // An unset application ID arrives as an invented placeholder, but callers expect a GUID.
        create: ({ id, application_id }) => ({
          application_id: application_id === `application_id-${id}` ? guidOf(Number(id)) : application_id,
        }),
        delete: ({ id }) => service.attachedTo(id).clear(),
      },
    },
  };
}
