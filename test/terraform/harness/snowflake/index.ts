// The behaviour of the Snowflake provider 2.11.0, as read in its source. It is the oracle for lib/, so it imports
// nothing from there.
import type { Behaviours } from '../stand-in/behaviour';
import type { SnowflakeAccount } from './account';
import { membership } from './membership';
import { namedObject } from './named-object';
import { ownership } from './ownership';
import { rolePrivileges } from './role-privileges';
import { sharePrivileges } from './share-privileges';

export const snowflakeBehaviours = (account: SnowflakeAccount): Behaviours => ({
  data: {},
  resources: {
    snowflake_grant_privileges_to_account_role: rolePrivileges(account, 'ROLE'),
    snowflake_grant_privileges_to_database_role: rolePrivileges(account, 'DATABASE ROLE'),
    snowflake_grant_privileges_to_share: sharePrivileges(account),
    snowflake_grant_account_role: membership(account, 'ROLE'),
    snowflake_grant_database_role: membership(account, 'DATABASE ROLE'),
    snowflake_grant_ownership: ownership(account),

    snowflake_account_role: namedObject(account, 'ROLE'),
    snowflake_database: namedObject(account, 'DATABASE', { forceNew: ['is_transient'] }),
    snowflake_database_role: namedObject(account, 'DATABASE ROLE', { within: ['database'] }),
    snowflake_schema: namedObject(account, 'SCHEMA', { within: ['database'], forceNew: ['is_transient'] }),
    snowflake_warehouse: namedObject(account, 'WAREHOUSE'),
    snowflake_user: namedObject(account, 'USER'),
    snowflake_service_user: namedObject(account, 'USER'),
    snowflake_resource_monitor: namedObject(account, 'RESOURCE MONITOR'),
    snowflake_share: namedObject(account, 'SHARE'),
    snowflake_table: namedObject(account, 'TABLE', { within: ['database', 'schema'] }),
    snowflake_view: namedObject(account, 'VIEW', { within: ['database', 'schema'] }),
  },
});
