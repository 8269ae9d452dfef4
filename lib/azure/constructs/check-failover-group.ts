// What a failover group needs of its servers and databases, as far as it can be told before the apply.
import type { MssqlDatabase } from '@cdktf/provider-azurerm/lib/mssql-database';
import { Aspects, Fn, Op, Precondition, TerraformResource, Token } from 'cdktf';
import { Construct } from 'constructs';
import { fail, refuse, refuseProblems } from '../../core/errors';
import { isKnown } from '../../core/props';
import { dependency } from '../../core/references';
import { StackIndex } from '../../core/stack-index';
import { traceToken } from '../../core/token-source';
import { readElement } from '../../inputs/props';
import { LONG_TERM_PERIODS } from '../facts/database-settings';
import { groupProblems, regionOf, SAME_REGION } from '../facts/group-problems';
import { certainlyDiffer } from '../facts/identity';
import { POOL, SERVER } from '../facts/resource-types';
import { checkAtSynth } from './at-synth';
import { requirement } from './conditions';
import { inheritedPoolOf, poolNameOf, SecondaryProps } from './secondary';

export interface Pair {
  readonly primary: MssqlDatabase;
  readonly secondary: MssqlDatabase;
  readonly own: SecondaryProps;
}

const SAME_REGION_ADVICE = `${SAME_REGION.consequence}; ${SAME_REGION.fix}`;

/** Refuses a partner in the server's own region: at once if both regions are known, and otherwise at plan. */
export function regionsDiffer(scope: Construct, own?: string, theirs?: string): Precondition[] | undefined {
  if (own === undefined || theirs === undefined) return undefined;
  if (isKnown(own) && isKnown(theirs)) {
    if (regionOf(own) === regionOf(theirs)) refuse(scope, 'partner.location', theirs, SAME_REGION_ADVICE);
    return undefined;
  }
  const [one, other] = [own, theirs].map((location) => Fn.lower(Fn.replace(location, ' ', '')));
  return [requirement(scope, Token.asString(Op.neq(one, other)), `${SAME_REGION_ADVICE}.`)];
}

const nameInput = (resource?: TerraformResource): string | undefined => resource && readElement(resource).text('name');

/** A secondary's pool ID is built as text, so Terraform needs an explicit dependency on that pool. */
export function waitForPartnerPools(scope: Construct, pairs: readonly Pair[], partnerId: string): void {
  const pooled = pairs.filter(({ primary, own }) => inheritedPoolOf(primary, own));
  if (pooled.length === 0) return;
  const managed = (id: string, type: string): TerraformResource | undefined => {
    const { resource } = Token.isUnresolved(id) ? traceToken(scope, id) : {};
    return resource?.terraformResourceType === type ? resource : undefined;
  };
  // An Aspect runs when the stack is complete, so the pool may be declared after the group.
  const visit = (construct: unknown): void => {
    if (construct !== scope) return;
    const partner = managed(partnerId, SERVER);
    const pools = StackIndex.of(scope)
      .ofType(POOL)
      .map((pool) => ({ pool, name: nameInput(pool) }));
    for (const { primary, secondary } of pooled) {
      const home = managed(primary.elasticPoolIdInput!, POOL);
      const name = nameInput(home) ?? poolNameOf(primary);
      const twins = pools.filter(
        (other) => other.pool !== home && !(isKnown(name) && certainlyDiffer(other.name, name)),
      );
      if (twins.length === 0 && home && partner?.cdktfStack === secondary.cdktfStack) {
        const fix = 'declare one there, or give its ID as secondary.elasticPoolId';
        fail(scope, 'conflict', `the partner needs a pool with the name of ${home.node.path}; ${fix}`);
      }
      secondary.dependsOn = [
        ...new Set([...(secondary.dependsOn ?? []), ...twins.map(({ pool }) => dependency(pool))]),
      ];
    }
  };
  Aspects.of(scope).add({ visit });
}

/** Checks the group, its servers and its databases at synth, when their settings are final. */
export function checkGroupAtSynth(scope: Construct, group: TerraformResource, pairs: readonly Pair[]): void {
  checkAtSynth(scope, ({ read }) => {
    refuseProblems(scope, groupProblems(read(group)));
    for (const { primary, secondary, own } of pairs) {
      const [live, standby] = [primary, secondary].map(read);
      const copied = [
        ...((own.skuName ?? own.elasticPoolId) ? [] : ['sku_name']),
        ...(own.longTermRetentionPolicy ? [] : LONG_TERM_PERIODS),
      ];
      const missed = copied.find(
        (path) => live.text(path) && !live.ignores(path) && live.text(path) !== standby.text(path),
      );
      if (missed) {
        const fix = 'give it as a prop of that database, so that the secondary gets it too';
        fail(scope, 'conflict', `${missed} of ${primary.node.path} was set after the group read it; ${fix}`);
      }
    }
  });
}
