import { Path } from '../../model/claim';
import { Resource } from '../../model/resource';
import { isKnown } from '../../model/unknowns';
import { error, sentence, Violation } from '../../review/rule';
import { describeTarget, takesArguments } from '../facts/grant-model';
import { OWNERSHIP_GRANT, PathReader, readGrant, readMembership, readOwnership } from '../facts/grant-reader';
import { nameProblem, parseIdentifier, unquote } from '../facts/identifiers';
import { canonicalKeyword } from '../facts/privileges';
import { Account, accountsOf, MEMBERSHIPS, PRIVILEGE_GRANTS } from './declared-access';

const SHAPES = ['NAME', '"DATABASE"."NAME"', '"DATABASE"."SCHEMA"."NAME"'];
const TARGET_BLOCKS = ['on_account_object', 'on_schema', 'on_schema_object', 'on'];

/** Reads the resource as the other rules do, and notes each identifier that the provider would not take. */
function identifierViolations(resource: Resource): Violation[] {
  const violations: Violation[] = [];
  const read: PathReader = (identifier, length) => {
    const path = parseIdentifier(identifier, length);
    // Newer providers take arguments for more types than the grant model knows.
    if (!isKnown(identifier) || (!path && identifier.endsWith(')'))) return [identifier];
    const problem = (path ?? (length === 1 ? [unquote(identifier)] : [])).map(nameProblem).find(Boolean);
    const fix = problem ?? (path ? undefined : `write ${SHAPES[length - 1]}, or use its fullyQualifiedName`);
    if (fix)
      violations.push({
        resource,
        message: `The provider cannot use the identifier ${identifier}.`,
        fix: sentence(fix),
      });
    return path ?? [identifier];
  };
  if (MEMBERSHIPS.includes(resource.type)) {
    readMembership(resource.values, read);
    return violations;
  }
  const target = (resource.type === OWNERSHIP_GRANT ? readOwnership : readGrant)(resource.values, read)?.target;
  if (target?.kind === 'object' && target.path.length === 3 && takesArguments(target.type) && !target.argumentTypes) {
    const message = `${describeTarget(target)} has no argument types, so the apply fails.`;
    violations.push({
      resource,
      message,
      fix: 'Add them to the name, as in "DATABASE"."SCHEMA"."NAME"(VARCHAR), or ().',
    });
  }
  return violations;
}

/** The resources that may have a bad name. Inferred names are skipped, as they may be part of a longer string. */
function suspectsIn({ unreadable, grants, memberships }: Account): Resource[] {
  const isOdd = (path: Path): boolean => path.some(nameProblem);
  const odd = [...grants, ...memberships].filter(
    ({ grantee, target }) => isOdd(grantee) || isOdd(target.path) || takesArguments(target.type),
  );
  const named = ['database_role_name', 'parent_database_role_name', ...TARGET_BLOCKS];
  return [...unreadable, ...odd.map(({ resource }) => resource)].filter(
    (one) => !named.some((path) => one.isInferred(path)),
  );
}

/** Only `object_type` is checked, because `object_type_plural` is read back in any letter case. */
const objectTypesOf = (resource: Resource): string[] =>
  TARGET_BLOCKS.flatMap((block) => resource.text(`${block}.object_type`) ?? []);

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/2922
export const invalidIdentifier = error(function* (input) {
  for (const resource of accountsOf(input).flatMap(suspectsIn)) yield* identifierViolations(resource);
  for (const resource of input.ofType(...PRIVILEGE_GRANTS, OWNERSHIP_GRANT)) {
    for (const type of objectTypesOf(resource)) {
      if (type === canonicalKeyword(type) || !resource.provider.pinsBelow('2.18.0')) continue;
      const message = `The object type "${type}" passes the plan, but the provider then compares it in upper case.`;
      yield { resource, message, fix: `Write "${canonicalKeyword(type)}".` };
    }
  }
});
