// snowflake_grant_account_role and snowflake_grant_database_role, whose ID is role|grantee type|grantee.
import type { ResourceBehaviour } from '../stand-in/behaviour';
import { exactlyOneOf } from '../stand-in/validation';
import type { SnowflakeAccount } from './account';
import { ignoringQuotes, invalidId, validateName } from './grant-schema';
import { bareOrQuoted, parseName, quoted } from './names';
import type { RoleType } from './role-privileges-id';

const ARGUMENTS: Record<RoleType, { role: string; grantees: Record<string, string> }> = {
  ROLE: { role: 'role_name', grantees: { ROLE: 'parent_role_name', USER: 'user_name' } },
  'DATABASE ROLE': {
    role: 'database_role_name',
    grantees: { ROLE: 'parent_role_name', 'DATABASE ROLE': 'parent_database_role_name', SHARE: 'share_name' },
  },
};

export function membership(account: SnowflakeAccount, roleType: RoleType): ResourceBehaviour {
  const { role: roleArgument, grantees } = ARGUMENTS[roleType];
  const names = [roleArgument, ...Object.values(grantees)];

  function parseId(id: string) {
    const parts = id.split('|');
    if (parts.length !== 3 || !(parts[1] in grantees)) invalidId(id);
    return { role: parseName(roleType, parts[0]), grantee: parseName(parts[1], parts[2]), granteeAsWritten: parts[2] };
  }

  return {
    sdkV2: true,
    keepsOwnRecords: true,
    forceNew: names,
    // An account role's grant suppresses nothing, so quoted names force a replacement after an import.
    suppressDiff: ignoringQuotes(roleType === 'ROLE' ? [] : names),

    validate(config) {
      exactlyOneOf(config, ...Object.values(grantees));
      validateName(roleType, config[roleArgument]);
      validateName('DATABASE ROLE', config.parent_database_role_name);
    },

    create(values) {
      const [type, argument] = Object.entries(grantees).find(([, name]) => values[name])!;
      const [role, grantee] = [parseName(roleType, values[roleArgument]), parseName(type, values[argument])];
      if (quoted(role) === '"PUBLIC"') throw new Error('Provider produced inconsistent result: PUBLIC is never shown');
      account.sendGrant(grantee, ['USAGE'], { object: role });
      return { id: [quoted(role), type, quoted(grantee)].join('|') };
    },

    read({ id }) {
      const { role, grantee, granteeAsWritten } = parseId(id);
      const isGranted = account.store.rowsOn({ object: role }, grantee).some((row) => row.privilege === 'USAGE');
      // The grantee is compared as text, so an ID that does not quote it finds nothing.
      return isGranted && granteeAsWritten === quoted(grantee) ? {} : null;
    },

    async delete({ id }) {
      const { role, grantee } = parseId(id);
      await account.sendRevoke(grantee, ['USAGE'], { object: role });
    },

    import(id) {
      const { role, grantee } = parseId(id);
      return { id, [roleArgument]: bareOrQuoted(role), [grantees[grantee.type]]: bareOrQuoted(grantee) };
    },
  };
}
