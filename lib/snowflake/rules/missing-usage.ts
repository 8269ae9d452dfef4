import { Target } from '../../model/claim';
import { warning } from '../../review/rule';
import { describeTarget } from '../facts/grant-model';
import { quote } from '../facts/identifiers';
import { containerAt, inheritedAround, rawGrants } from './possible-access';

/** The database and schema that a target lies in, each followed by the other targets that would give USAGE on it. */
function parentsOf({ kind, path }: Target): Target[][] {
  const depth = kind === 'object' ? path.length - 1 : path.length;
  const database = path.slice(0, 1);
  const everySchema = (['all', 'future'] as const).map((bulk) => ({ kind: bulk, type: 'SCHEMAS', path: database }));
  return [
    [containerAt(database), ...inheritedAround('DATABASES', [])],
    [containerAt(path.slice(0, 2)), ...everySchema, ...inheritedAround('SCHEMAS', database)],
  ].slice(0, depth);
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/1993
export const missingUsage = warning(function* (input) {
  const judged = new Set<string>();
  for (const [{ resource, account, role, grantee, target, on }, , possible] of rawGrants(input)) {
    if (target.path.length < (target.kind === 'object' ? 2 : 1)) continue;
    for (const targets of parentsOf(target)) {
      const [parent, isDatabase] = [describeTarget(targets[0]), targets[0].type === 'DATABASE'];
      const isJudged = judged.size === judged.add(`${account} ${role} ${parent}`).size;
      // A database role comes with USAGE on its database.
      if (isJudged || (grantee.length === 2 && isDatabase)) continue;
      const roles = possible.companionsOf(role);
      if (!roles || (isDatabase && [...roles].some((one) => one.startsWith(`${quote(targets[0].path)}.`)))) continue;
      if (possible.missing(roles, ['USAGE'], targets).length === 0) continue;
      yield {
        resource,
        message: `${role} cannot reach ${on}: it has no USAGE on ${parent}, and neither does any other role that its holders have.`,
        fix: `Grant USAGE on ${parent}. In cdktf, DataAccess does that for you.`,
      };
    }
  }
});
