// Checks on grants that need the finished stack.
import { TerraformProvider, Token } from 'cdktf';
import { fail } from '../../core/errors';
import { privilegesBeyond } from '../../model/claim';
import { textsOf } from '../../model/json-values';
import { isInDatabase, sharedDatabaseProblem } from '../facts/grant-problems';
import { nameOfResource } from './object-name';
import { ManagedObjects } from './objects-in-stack';
import { described } from './overlaps';
import { PrivilegeEntry } from './privilege-entry';
import type { ShareEntry } from './share-entry';
import { settingsOf } from './providers';

/** Throws if a resource that other constructs keep would revoke a privilege that one construct wants to `forget`. */
export function checkForgotten(entry: PrivilegeEntry | ShareEntry): void {
  const { forgotten, requested, forgottenBy } = entry;
  if (!forgottenBy || !entry.isHeld) return;
  const lost = [
    ...privilegesBeyond(forgotten.known, requested.known),
    ...(forgotten.computed.length > 0 ? ['its privileges'] : []),
  ];
  if (lost.length === 0) return;
  fail(
    forgottenBy.scope,
    'conflict',
    `it shares a resource with ${described(entry)}, which would revoke ${lost.join(', ')}; ` +
      'set forget on both constructs and apply, then remove forget from the one that stays',
  );
}

/** Tables and views of every kind share the names of a schema. */
const isRelation = (type: string): boolean => /(^| )(TABLE|VIEW)$/.test(type);

export function checkManagedTarget(entry: PrivilegeEntry, objects: ManagedObjects): void {
  const { target, name, grantee, withGrantOption } = entry;
  if (!isInDatabase(target)) return;
  const { scope } = entry.requesters[0];
  const databases = [name.resource ?? [], objects.find('DATABASE', target.path.slice(0, 1))].flat();
  if (databases.some(({ terraformResourceType }) => terraformResourceType === 'snowflake_shared_database')) {
    const problem = sharedDatabaseProblem({
      grantee: grantee.path,
      target,
      withGrantOption,
      privileges: entry.requested.known,
    });
    if (problem) fail(scope, 'invalid-prop', `${entry.describe()}: ${problem.consequence}; ${problem.fix}`);
  }
  // https://github.com/snowflakedb/terraform-provider-snowflake/issues/4392
  if (target.kind !== 'object' || !isRelation(target.type)) return;
  const types = objects
    .named(target.path)
    .map((resource) => nameOfResource(resource).type!)
    .filter(isRelation);
  if (types.length === 0 || types.includes(target.type)) return;
  const reason = `this stack manages that object as a ${types[0]}, and a grant under another type is never read back`;
  fail(scope, 'invalid-prop', `${entry.describe()}: ${reason}; use the type ${types[0]}`);
}

const EXPERIMENT = 'INHERITED_GRANTS';

export function checkInheritedIsOn(entry: PrivilegeEntry, provider: TerraformProvider): void {
  const given = settingsOf(provider).experimental_features_enabled;
  const experiments = textsOf(given);
  if (
    Token.isUnresolved(given) ||
    experiments.some((one) => Token.isUnresolved(one) || one.toUpperCase() === EXPERIMENT)
  )
    return;
  const fix = `add experimentalFeaturesEnabled: ['${EXPERIMENT}'] to ${provider.node.path}`;
  fail(
    entry.requesters[0].scope,
    'invalid-prop',
    `inherited is set, and the provider has such grants switched off; ${fix}`,
  );
}
