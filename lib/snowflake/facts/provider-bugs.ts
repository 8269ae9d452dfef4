// What some versions of the provider get wrong. Each is in its MIGRATION_GUIDE.md, or in pkg/sdk/grants_validations.go.
import { ProviderBug } from '../../model/versions';
import { columnsOf } from './argument-types';
import { Grant, Membership, objectTypeOf, Target } from './grant-model';
import { SNOWFLAKE_DATABASE } from './grant-problems';

const bug = (fails: boolean, fixedIn: string, consequence: string, from?: string): ProviderBug => ({
  provider: 'snowflake',
  from,
  fixedIn,
  fails,
  consequence,
});
const notReadBack = (what: string): string => `a grant on ${what} is not read back, so every plan shows a change`;

const CONNECTION = bug(true, '2.17.0', 'a grant on a CONNECTION passes the plan and fails at apply');
const INHERITED = bug(true, '2.19.0', 'there are no inherited grants');
const MODEL_MONITORS = bug(false, '2.18.0', notReadBack('model monitors'));
// https://github.com/snowflakedb/terraform-provider-snowflake/issues/4524
const AGENTS = bug(false, '2.15.0', notReadBack('agents or MCP servers'), '2.14.0');
const TABLE_ARGUMENT = bug(true, '2.20.0', 'an argument type such as TABLE(DATE) crashes the provider');
const DECFLOAT_ARGUMENT = bug(
  true,
  '2.14.0',
  'the argument type DECFLOAT is sent as NUMBER, which names another function',
);
const FUTURE_REPOSITORIES = bug(true, '2.15.0', 'a grant on future image repositories is refused');
const BULK_WORKSPACES = bug(true, '2.19.0', 'a grant on all or future workspaces is refused');

const DOTTED_DATABASE_ROLE = bug(
  true,
  '2.19.0',
  'the name of a database role is split at every dot, so another role gets the grant',
);

const NEWER_TYPES = new Map(
  Object.entries({
    '2.14.0': ['AGENT', 'EXPERIMENT', 'GATEWAY', 'MCP SERVER', 'NOTEBOOK PROJECT'],
    '2.19.0': ['INTERACTIVE TABLE', 'SNOWFLAKE INTELLIGENCE'],
  }).flatMap(([version, types]) => types.map((type) => [type, bug(true, version, `the type ${type} is refused`)])),
);

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/4284
const ROLE_OF_APPLICATION = bug(
  true,
  '2.12.0',
  "a database role that an application also holds, as Snowflake's own roles can be, is not read back, and the apply fails",
);
const NESTED_DATABASE_ROLE = bug(
  false,
  '2.20.0',
  "a grant to a database role is not read back once Snowflake's 2026_06 bundle is on, and the apply fails",
);

/** The provider bugs that affect a privilege grant on `target`. */
export function bugsOfTarget(target: Target): ProviderBug[] {
  const { kind, argumentTypes } = target;
  const type = objectTypeOf(target);
  const isReadBack = kind !== 'all';
  return [
    NEWER_TYPES.get(type),
    kind === 'inherited' && INHERITED,
    type === 'CONNECTION' && CONNECTION,
    type === 'MODEL MONITOR' && isReadBack && MODEL_MONITORS,
    (type === 'AGENT' || type === 'MCP SERVER') && isReadBack && AGENTS,
    type === 'IMAGE REPOSITORY' && kind === 'future' && FUTURE_REPOSITORIES,
    type === 'WORKSPACE' && kind !== 'object' && BULK_WORKSPACES,
    argumentTypes?.some((argument) => columnsOf(argument)?.length) && TABLE_ARGUMENT,
    argumentTypes?.includes('DECFLOAT') && DECFLOAT_ARGUMENT,
  ].filter((met) => typeof met === 'object');
}

export const bugsOfGrant = ({ grantee, target }: Pick<Grant, 'grantee' | 'target'>): ProviderBug[] => [
  ...bugsOfTarget(target),
  // A part that only Terraform knows is an expression, whose own dots say nothing.
  ...(grantee.length === 2 && grantee.some((part) => part.includes('.') && !part.includes('${'))
    ? [DOTTED_DATABASE_ROLE]
    : []),
];

export function bugsOfMembership({ role, member }: Membership): ProviderBug[] {
  return [
    role.length === 2 && role[0] === SNOWFLAKE_DATABASE && ROLE_OF_APPLICATION,
    member.length === 2 && NESTED_DATABASE_ROLE,
  ].filter((met) => typeof met === 'object');
}
