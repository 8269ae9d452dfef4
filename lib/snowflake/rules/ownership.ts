import { nameOf, warning } from '../../review/rule';
import { describeTarget } from '../facts/grant-model';
import { accountsOf, Declared, grantsIn, isOwnership } from './declared-access';

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/3143
export const ownershipOutbound = warning(function* (input) {
  const fix = 'Set outbound_privileges to "COPY".';
  for (const { grants } of accountsOf(input)) {
    const transfers = grants.filter((grant) => isOwnership(grant) && grant.target.kind !== 'future');
    if (transfers.length === 0) continue;
    const reached = new Map<string, Declared>();
    for (const grant of grants) {
      if (isOwnership(grant) || !grant.certain) continue;
      for (const target of [grant.target, ...grant.enclosing]) reached.set(describeTarget(target), grant);
    }
    for (const { resource, on } of transfers) {
      const outbound = resource.text('outbound_privileges');
      const other = reached.get(on)?.resource;
      if (outbound === 'REVOKE' && other) {
        const message = `It revokes every grant on ${on}, now and again when destroyed, and ${nameOf(other)} declares one.`;
        yield { resource, other, message, fix };
      } else if (resource.isUnset('outbound_privileges') || outbound !== outbound?.toUpperCase()) {
        const cause = outbound
          ? 'The provider ignores outbound_privileges in lower case'
          : 'It has no outbound_privileges';
        yield {
          resource,
          message: `${cause}, so creating and destroying this resource both fail once anything is granted on ${on}.`,
          fix,
        };
      }
    }
  }
});

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/3317
export const futureOwnership = warning((input) =>
  grantsIn(input)
    .filter(
      (grant) =>
        isOwnership(grant) &&
        grant.target.kind === 'future' &&
        !grant.fromLedger &&
        grant.resource.provider.pinsBelow('2.18.0'),
    )
    .map(({ resource, on }) => ({
      resource,
      message: `Destroying it revokes nothing, so the ownership of ${on} stays and blocks any other owner.`,
      fix: 'Use provider 2.18.0 or later; in cdktf, call useCurrentProviders(stack). Or use the Ownership construct, which revokes it.',
    })),
);
