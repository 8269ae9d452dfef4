import { includesPrivilege, Target } from '../../model/claim';
import { ClaimIndex } from '../../model/claim-index';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { isKnown } from '../../model/unknowns';
import { error, sentence, shared, Violation } from '../../review/rule';
import { canonicalArgumentType, isParsedByProvider } from '../facts/argument-types';
import { ACCOUNT_ROLE_MEMBERSHIP, grantedAs } from '../facts/grant-model';
import {
  argumentTypeProblem,
  GrantProblem,
  grantProblem,
  isInDatabase,
  sharedDatabaseProblem,
  typeProblem,
} from '../facts/grant-problems';
import { unquote } from '../facts/identifiers';
import { Account, accountsOf, Declared, grantsIn, isOwnership } from './declared-access';

const SAFE_PUBLIC_EXPERIMENT = 'GRANT_ACCOUNT_ROLE_SAFE_PUBLIC_ROLE';
/** These share one namespace in a schema. */
const LIKE_TABLES = [
  'TABLE',
  'HYBRID TABLE',
  'DYNAMIC TABLE',
  'EXTERNAL TABLE',
  'VIEW',
  'MATERIALIZED VIEW',
  'SEMANTIC VIEW',
];

const stageReaders = shared(
  (input) =>
    new ClaimIndex(
      grantsIn(input).filter(
        ({ target, privileges }) =>
          /^STAGES?$/.test(target.type) && (includesPrivilege(privileges, 'READ') || !privileges.every(isKnown)),
      ),
    ),
);

/** Whether READ on a stage may come from another resource, and before this one. */
function mayReadAlready(input: Input, account: Account, grant: Declared): boolean {
  if (!grant.privileges.includes('WRITE')) return false;
  const { declaration, exists } = grant.resource;
  const mayWait = exists || declaration.hasDependsOn || declaration.address.startsWith('module.');
  const [reader] = stageReaders(input).same(grant);
  const [widerReader] = stageReaders(input).around(grant);
  const others = [reader, widerReader].filter((other) => other !== undefined);
  if (others.some(({ resource }) => resource.exists || resource.file !== grant.resource.file)) return true;
  return mayWait && (others.length > 0 || account.unreadable.length > 0);
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/3001
function* grantsOfPublic(input: Input): Iterable<Violation> {
  for (const resource of input.ofType(ACCOUNT_ROLE_MEMBERSHIP)) {
    if (unquote(resource.text('role_name') ?? '') !== 'PUBLIC') continue;
    const experiments = resource.provider.settings?.texts('experimental_features_enabled') ?? [];
    if (experiments.some((name) => !isKnown(name) || name.toUpperCase() === SAFE_PUBLIC_EXPERIMENT)) continue;
    const message = 'Snowflake never lists a grant of PUBLIC, so the apply fails with an inconsistent result.';
    yield { resource, message, fix: 'Remove it: every role and user holds PUBLIC already.' };
  }
}

/** An argument's type, without the name that the provider allows before it. */
const withoutName = (argument: string): string => canonicalArgumentType(argument.replace(/^(DEFAULT )?([^ (]+ )?/, ''));

/** A type of several words, such as DOUBLE PRECISION, that is written with no name before it. */
function typeTakenForName(grant: Resource): GrantProblem | undefined {
  const [name = ''] = [...grant.texts('on_schema_object.object_name'), ...grant.texts('on.object_name')];
  const signature = name.slice(name.indexOf('(')).split(/[(,)]/);
  const value = signature
    .map((part) => part.trim())
    .find((type) => type.includes(' ') && isParsedByProvider(canonicalArgumentType(type)));
  if (value === undefined) return undefined;
  const consequence = `the provider takes the first word of ${value} for the argument's name`;
  const fix = `write ${canonicalArgumentType(value)}`;
  return { kind: 'argument-type', attribute: 'object_name', value, consequence, fix };
}

/** Why a grant cannot work, from the grant itself and from the database that it lies in. */
function problemOf(input: Input, account: Account, grant: Declared): GrantProblem | undefined {
  const { privileges } = grant;
  const target = grant.target.argumentTypes
    ? { ...grant.target, argumentTypes: grant.target.argumentTypes.map(withoutName) }
    : grant.target;
  const longType = target.argumentTypes && typeTakenForName(grant.resource);
  if (longType) return longType;
  if (!isKnown(target.type) || target.argumentTypes?.every(isKnown) === false) return undefined;
  if (isOwnership(grant)) return target.argumentTypes?.map(argumentTypeProblem).find(Boolean);
  if (!privileges.every(isKnown)) return typeProblem(target);
  const held = mayReadAlready(input, account, grant) ? [...privileges, 'READ'] : privileges;
  const problem = grantProblem({ ...grant, target, privileges: held });
  // snowflake-privilege-spelling reports what a warehouse does not take.
  if (problem) return problem.kind === 'privilege' && target.type === 'WAREHOUSE' ? undefined : problem;
  const database = isInDatabase(target) ? account.managed('DATABASE', target.path.slice(0, 1)) : undefined;
  return database?.type === 'snowflake_shared_database' ? sharedDatabaseProblem(grant) : undefined;
}

/**
 * The type of the managed object that a grant names under another type. Snowflake accepts that, and then lists the
 * grant under the object's own type: https://github.com/snowflakedb/terraform-provider-snowflake/issues/4392
 */
function realTypeOf(account: Account, { kind, type, path }: Target): string | undefined {
  if (kind !== 'object' || !LIKE_TABLES.includes(type) || account.managed(type, path)) return undefined;
  const real = LIKE_TABLES.find((other) => account.managed(other, path));
  return real && grantedAs(real) !== type ? grantedAs(real) : undefined;
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/2803
export const rejectedGrant = error(function* (input) {
  for (const account of accountsOf(input)) {
    for (const grant of account.grants) {
      const { resource, target, privileges, on } = grant;
      const problem = problemOf(input, account, grant);
      const realType = problem ? undefined : realTypeOf(account, target);
      if (problem) {
        const message = `It cannot grant ${privileges.join(', ')} on ${on}: ${problem.consequence}.`;
        yield { resource, message, fix: sentence(problem.fix) };
      } else if (realType && !isOwnership(grant)) {
        const message = `${on} is of the type ${realType}, so the grant is never read back and every plan shows a change.`;
        yield { resource, message, fix: `Use the object type ${realType}.` };
      }
    }
  }
  yield* grantsOfPublic(input);
});
