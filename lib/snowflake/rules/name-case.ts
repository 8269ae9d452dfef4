import { Path, Target } from '../../model/claim';
import { warning } from '../../review/rule';
import { describeTarget } from '../facts/grant-model';
import { accountsOf, Declared } from './declared-access';
import { containerAt } from './possible-access';

const object = (type: string, path: Path): Target => ({ kind: 'object', type, path });

/** The objects that a claim names: its grantee, and its target from the outermost container on. */
function objectsIn({ granteeKind, grantee, target: { kind, type, path } }: Declared): Target[] {
  const containers = (kind === 'object' ? path.slice(0, -1) : path).map((_, at) => containerAt(path.slice(0, at + 1)));
  const granteeType = grantee.length === 2 ? 'DATABASE ROLE' : granteeKind.toUpperCase();
  return [object(granteeType, grantee), ...containers, ...(kind === 'object' ? [object(type, path)] : [])];
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/2375
export const nameCase = warning(function* (input) {
  for (const { objects, grants, memberships } of accountsOf(input)) {
    const managed = new Map([...objects.keys()].map((name) => [name.toUpperCase(), name]));
    if (managed.size === 0) continue;
    for (const claim of [...grants, ...memberships]) {
      if (objects.has(claim.on) && objects.has(`ROLE ${claim.role}`)) continue;
      const name = objectsIn(claim)
        .map(describeTarget)
        .find((one) => !objects.has(one) && managed.has(one.toUpperCase()));
      if (!name) continue;
      yield {
        resource: claim.resource,
        message: `It names ${name}, but the stack manages ${managed.get(name.toUpperCase())}. The names differ in letter case, so the provider treats them as two objects.`,
        fix: 'Write the name in the same letter case, or refer to the resource.',
      };
    }
  }
});
