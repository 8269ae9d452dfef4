// Transfers of ownership, as the provider's resource and Snowflake's SQL spell them.
import { Grant, targetName } from './grant-model';
import { Path, quote } from './identifiers';
import { block } from './statements';

type Transfer = Pick<Grant, 'grantee' | 'target'>;

// Without COPY, any other grant on the object blocks the transfer and its destroy:
// https://github.com/snowflakedb/terraform-provider-snowflake/issues/3220
const outboundOf = ({ target }: Transfer): string | undefined => (target.kind === 'future' ? undefined : 'COPY');

/** `owner` and `name` are the quoted names, or references that give them. */
export function ownershipAttributes(transfer: Transfer, owner: string, name: string): Record<string, unknown> {
  const { kind, type, path } = transfer.target;
  return {
    [transfer.grantee.length === 2 ? 'database_role_name' : 'account_role_name']: owner,
    outbound_privileges: outboundOf(transfer),
    on:
      kind === 'object'
        ? { object_type: type, object_name: name }
        : { [kind]: { object_type_plural: type, [path.length === 1 ? 'in_database' : 'in_schema']: name } },
  };
}

/** For one object, or for future objects. */
export function ownershipImportId(transfer: Transfer): string {
  const { grantee, target } = transfer;
  const container = target.path.length === 1 ? 'InDatabase' : 'InSchema';
  const on = target.kind === 'object' ? ['OnObject', target.type] : ['OnFuture', target.type, container];
  const to = grantee.length === 2 ? 'ToDatabaseRole' : 'ToAccountRole';
  return [to, quote(grantee), outboundOf(transfer) ?? '', ...on, targetName(target)].join('|');
}

/** The roles that Snowflake defines, and whose powers nobody should get as a side effect. */
export const isAdminRole = ([name, ...rest]: Path): boolean =>
  rest.length === 0 && /^(ACCOUNT|GLOBALORG|ORG|SECURITY|SYS|USER)ADMIN$/.test(name);

/**
 * SQL that grants `role` to the session's current role. `asText` is an account role's bare name, escaped for an SQL
 * string. It is used to skip the grant if the two are the same role, which Snowflake would refuse.
 */
export function grantToSession(role: Path, asText: string): string {
  const grant = `GRANT ${role.length === 2 ? 'DATABASE ROLE' : 'ROLE'} ${quote(role)} TO ROLE IDENTIFIER(:deployer);`;
  const unlessItself = role.length === 2 ? grant : `IF (CURRENT_ROLE() <> '${asText}') THEN ${grant} END IF;`;
  return block(`LET deployer VARCHAR := '"' || CURRENT_ROLE() || '"';\n${unlessItself}\n`);
}
