import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { literal } from '../../core/literal';
import { isKnown } from '../../core/props';
import { pinsBelow } from '../../core/provider-version';
import { Addressable, addressOf, deferred, expressionOf } from '../../core/references';
import { CommonProps } from '../../core/safe-construct';
import { Derivation, StackIndex } from '../../core/stack-index';
import { ACL_IGNORES_CASE_FROM } from '../facts/bugs';
import { Lookup } from './lookup';
import { lowerCased } from './lower-case';
import { byName, PrincipalKind } from './principals';
import { managerOf } from './principals-in-stack';

const aclIgnoresCase: Derivation<boolean> = (index) => pinsBelow(index, 'databricks', '2.0.0', ACL_IGNORES_CASE_FROM);

/**
 * The user's name as Databricks stores it. `user_name` would not do, because a plan takes it from the configuration.
 */
export const spellingIn = (user: Addressable): string =>
  `\${trimprefix(${addressOf(user)}.acl_principal_id, "users/")}`;

/**
 * A user's name as Databricks has it, which is in lower case for all but old users. Older providers see any other
 * spelling in an ACL as a change, so a name that may have capitals is looked up.
 * https://github.com/databricks/terraform-provider-databricks/issues/5183
 */
function storedUserName(scope: Construct, user: string, { provider, dependsOn }: CommonProps): string {
  const lower = literal(lowerCased(user));
  if (isKnown(user) ? user === lower : literal(user) !== user) return lower;
  const principal = byName(scope, 'user', 'user', { name: user });
  const anySpellingDoes = (): boolean => StackIndex.of(scope).once(aclIgnoresCase);
  const manager = (): TerraformResource | undefined => managerOf(scope, principal, provider);
  const isNeeded = (): boolean => !anySpellingDoes() && !manager();
  const lookup =
    (scope.node.tryFindChild(`lookup_${principal.key}`) as Lookup | undefined) ??
    new Lookup(scope, { ...principal, name: principal.name!, provider, dependsOn, isNeeded });
  return deferred(() => (anySpellingDoes() ? expressionOf(scope, lower, true) : spellingIn(manager() ?? lookup)));
}

/** How an ACL has to spell a principal. Any lookup that this takes is put in `scope`. */
export function aclSpelling(scope: Construct, kind: PrincipalKind, name: string, common: CommonProps): string {
  if (kind === 'user') return storedUserName(scope, name, common);
  return literal(kind === 'group' ? name : lowerCased(name));
}
