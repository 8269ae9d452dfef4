// snowflake_grant_privileges_to_account_role and snowflake_grant_privileges_to_database_role.
import { randomUUID } from 'node:crypto';
import type { ResourceBehaviour } from '../stand-in/behaviour';
import { exactlyOneOf, knownItems } from '../stand-in/validation';
import type { Values } from '../stand-in/values';
import type { SnowflakeAccount } from './account';
import { ignoringQuotes, namesInBlock, validateBlock, validateChoice, validateName } from './grant-schema';
import { GRANTABLE_ACCOUNT_TYPES, GRANTABLE_SCHEMA_TYPES, pluralOf, TYPES_REFUSED_FOR } from './names';
import { ALL } from './privilege-store';
import {
  formatId,
  granteeOf,
  parseId,
  ROLE_ARGUMENT,
  SCHEMA_ARGUMENTS,
  targetOf,
  type RoleType,
} from './role-privileges-id';

const IMPORTED = 'IMPORTED PRIVILEGES';

const privilegesOf = (values: Values): string[] => (values.all_privileges ? [ALL] : (values.privileges ?? []));

export const without = (list: readonly string[] | null, others: readonly string[] | null): string[] =>
  (list ?? []).filter((item) => !others?.includes(item));

export function rolePrivileges(account: SnowflakeAccount, roleType: RoleType): ResourceBehaviour {
  const { store } = account;
  const roleArgument = ROLE_ARGUMENT[roleType];
  const ownTargets = roleType === 'ROLE' ? ['on_account', 'on_account_object'] : ['on_database'];
  const targetArguments = [...ownTargets, 'on_schema', 'on_schema_object'];
  const subjectOf = (values: Values) => ({ grantee: granteeOf(roleType, values), target: targetOf(values).target });

  /** Works from the ID alone, so it sees no privilege that the ID does not list in the very same case. */
  function read(id: string): Values | null {
    const declared = parseId(roleType, id);
    const { grantee, target } = subjectOf(declared);
    const always = { id, ...(declared.always_apply && { always_apply_trigger: randomUUID() }) };
    if (declared.all_privileges || target.bulk?.kind === 'all') return always;
    if (!store.exists(grantee) || !store.exists(target.object)) return null;

    const block = declared.on_schema_object?.[0];
    const typeAsWritten: string = block?.object_type ?? block?.future[0].object_type_plural ?? '';
    const privileges = store
      .rowsOn(target, grantee)
      .filter((row) => declared.privileges.includes(row.privilege) && row.grantOption === declared.with_grant_option)
      .map((row) => row.privilege);
    return { ...always, privileges: typeAsWritten === typeAsWritten.toUpperCase() ? privileges : [] };
  }

  return {
    sdkV2: true,
    keepsOwnRecords: true,
    forceNew: [roleArgument, 'with_grant_option', ...targetArguments],
    defaults: {
      all_privileges: false,
      with_grant_option: false,
      always_apply: false,
      always_apply_trigger: '',
      ...(roleType === 'ROLE' && { on_account: false }),
    },
    suppressDiff: ignoringQuotes([
      roleArgument,
      roleType === 'ROLE' ? 'on_account_object.object_name' : 'on_database',
      ...SCHEMA_ARGUMENTS.map((argument) => `on_schema.${argument}`),
      ...namesInBlock('on_schema_object'),
    ]),

    validate(config) {
      validateName(roleType, config[roleArgument]);
      exactlyOneOf(config, ...targetArguments);
      validatePrivileges(config, roleType);
      validateTarget(config);
    },

    create(values, { keep }) {
      const { grantee, target } = subjectOf(values);
      const id = formatId(roleType, values);
      account.sendGrant(grantee, privilegesOf(values), target, values.with_grant_option);
      // A pipe in a name gets this far, and then fails the read.
      keep({ id });
      return read(id) ?? { id };
    },

    read: ({ id }) => read(id),

    async update(values, context) {
      const prior = context.prior!;
      const { grantee, target } = subjectOf(values);
      if (prior.all_privileges && !values.all_privileges) await account.sendRevoke(grantee, [ALL], target);

      const added = values.all_privileges ? [] : without(values.privileges, prior.privileges);
      const removed = values.all_privileges ? [] : without(prior.privileges, values.privileges);
      if (added.length) {
        if (!values.with_grant_option && !added.includes(IMPORTED)) store.revokeGrantOption(grantee, added, target);
        account.sendGrant(grantee, added, target, values.with_grant_option);
      }
      if (removed.length) await account.sendRevoke(grantee, removed, target);

      // The provider forgets the grant option on this path.
      if (values.all_privileges && !prior.all_privileges) account.sendGrant(grantee, [ALL], target, false);
      if (values.always_apply) account.sendGrant(grantee, privilegesOf(values), target, values.with_grant_option);

      const privileges = added.length || removed.length ? values.privileges : parseId(roleType, prior.id).privileges;
      const id = formatId(roleType, { ...values, privileges: privileges.length ? privileges : values.privileges });
      return read(id) ?? { id };
    },

    // Revokes what the state lists, and so fails if a refresh has emptied the list.
    async delete(values) {
      const { grantee, target } = subjectOf(values);
      await account.sendRevoke(grantee, privilegesOf(values), target);
    },

    import: (id) => parseId(roleType, id),
  };
}

function validatePrivileges(config: Values, roleType: RoleType): void {
  if (config.privileges?.length === 0) throw new Error('privileges requires 1 item minimum');
  exactlyOneOf(config, 'privileges', 'all_privileges');
  const privileges: string[] = knownItems(config.privileges);
  if (privileges.some((privilege) => privilege?.toUpperCase() === 'OWNERSHIP')) {
    throw new Error('OWNERSHIP can be granted only by snowflake_grant_ownership');
  }
  if (roleType === 'ROLE' && privileges.includes(IMPORTED) && privileges.length > 1) {
    throw new Error(`${IMPORTED} cannot be combined with other privileges`);
  }
}

function validateTarget(config: Values): void {
  for (const block of knownItems(config.on_account_object)) validateChoice(block.object_type, GRANTABLE_ACCOUNT_TYPES);
  for (const block of knownItems(config.on_schema)) {
    exactlyOneOf(block, ...SCHEMA_ARGUMENTS);
    validateName('SCHEMA', block.schema_name);
  }
  for (const block of knownItems(config.on_schema_object)) {
    validateBlock(block);
    validateChoice(block.object_type, GRANTABLE_SCHEMA_TYPES);
    for (const kind of ['all', 'future'] as const) {
      const plurals = without(GRANTABLE_SCHEMA_TYPES, TYPES_REFUSED_FOR[kind]).map(pluralOf);
      for (const bulk of knownItems(block[kind])) validateChoice(bulk.object_type_plural, plurals);
    }
  }
}
