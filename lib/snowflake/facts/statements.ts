// GRANT and REVOKE as lines of a Snowflake Scripting block, which the driver takes as one statement:
// https://docs.snowflake.com/en/developer-guide/snowflake-scripting/blocks
import { describeTarget, Grant, Target } from './grant-model';
import { Path, quote } from './identifiers';

/** What a `snowflake_execute` sends when it has nothing to do. It needs no warehouse. */
export const NOTHING = 'SELECT 1';

/** A block's last line, which ignores the errors for a role or an object that no longer exists. */
export const IGNORE_MISSING =
  'EXCEPTION WHEN STATEMENT_ERROR THEN IF (SQLCODE NOT IN (2003, 2043)) THEN RAISE; END IF;\n';

export const block = (lines: string): string => `BEGIN\n${lines}END;`;

const role = (grantee: Path): string => `${grantee.length === 2 ? 'DATABASE ROLE' : 'ROLE'} ${quote(grantee)}`;

const PIPE_NAME = `'"' || found."database_name" || '"."' || found."schema_name" || '"."' || found."name" || '"'`;

/** One line of a block. Snowflake has no bulk statement for pipes, so it loops over them, as the provider does. */
function line(target: Target, statementOn: (on: string) => string): string {
  if (target.kind !== 'all' || target.type !== 'PIPES') return `${statementOn(describeTarget(target))};\n`;
  const container = `${target.path.length === 1 ? 'DATABASE' : 'SCHEMA'} ${quote(target.path)}`;
  return (
    `DECLARE pipes RESULTSET DEFAULT (SHOW PIPES IN ${container}); BEGIN FOR found IN pipes DO ` +
    `LET pipe_name VARCHAR := ${PIPE_NAME}; ${statementOn('PIPE IDENTIFIER(:pipe_name)')}; END FOR; END;\n`
  );
}

export const grantLine = ({ grantee, target, privileges, withGrantOption }: Grant): string =>
  line(
    target,
    (on) => `GRANT ${privileges.join(', ')} ON ${on} TO ${role(grantee)}${withGrantOption ? ' WITH GRANT OPTION' : ''}`,
  );

export const revokeLine = ({ grantee, target, privileges }: Grant): string =>
  line(target, (on) => `REVOKE ${privileges.join(', ')} ON ${on} FROM ${role(grantee)}`);
