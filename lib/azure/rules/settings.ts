// The checks that the constructs make, for raw databases, servers, pools and failover groups.
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { error, problemsOfType, Rule, Violation, violationOf, warning } from '../../review/rule';
import { databaseProblems } from '../facts/database-problems';
import { groupProblems } from '../facts/group-problems';
import { poolProblems } from '../facts/pool-problems';
import { ProblemEffect, SqlProblem } from '../facts/problem';
import { DATABASE, ENCRYPTION, FAILOVER_GROUP, POOL, SERVER } from '../facts/resource-types';
import { keyProblems, serverProblems } from '../facts/server-problems';

const FILTERS = [
  problemsOfType<SqlProblem>(DATABASE, databaseProblems),
  problemsOfType<SqlProblem>(SERVER, serverProblems),
  problemsOfType<SqlProblem>(POOL, poolProblems),
  problemsOfType<SqlProblem>(FAILOVER_GROUP, groupProblems),
];

const having =
  (wanted: ProblemEffect, applies: (resource: Resource) => boolean = () => true) =>
  (input: Input): Violation[] =>
    FILTERS.flatMap((filter) => filter(({ effect }, resource) => effect === wanted && applies(resource))(input));

const rejected: Rule['check'] = (input) => [
  // The provider has accepted what is in a plan, where a default can look like a setting.
  ...having('invalid', ({ file }) => file.kind !== 'plan')(input),
  ...having('fails-at-apply')(input),
  ...having('fails-at-creation', ({ exists }) => exists === false)(input),
  // Terraform JSON does not say whether the object is there already.
  ...having(
    'fails-at-creation',
    ({ exists }) => exists === undefined,
  )(input).map((violation): Violation => ({ ...violation, level: 'warning' })),
];

/** Only for Terraform JSON: `ignore_changes` ends this diff, and a plan does not show it. */
const keysSetTwice = (input: Input): Violation[] =>
  input.ofType(ENCRYPTION).flatMap((other) => {
    const server = other.sourceOf('server_id');
    if (server?.type !== SERVER || server.file.kind !== 'configuration') return [];
    return keyProblems(server, other).map((problem) => ({ ...violationOf(server, problem), other }));
  });

export const SETTINGS_RULES = {
  'azure-sql-rejected-setting': error(rejected),
  'azure-sql-provider-crash': error(having('crashes-provider')),
  'azure-sql-perpetual-diff': error((input) => [...having('perpetual-diff')(input), ...keysSetTwice(input)]),
  'azure-sql-ineffective-setting': error(having('no-effect')),
  'azure-sql-weak-tls': warning(having('insecure')),
};
