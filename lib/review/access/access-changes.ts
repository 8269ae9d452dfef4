// Who gains and who loses what when a plan is applied.
import { Input } from '../../model/input';
import { joined } from '../../model/json-values';
import { Platform } from '../../model/platform';
import { AccessReport, Entry, reportOf } from './access-report';
import { AccessGraph, Principal } from './graph';
import { Bundle, Bundles, commonTo, findHolders } from './holders';
import { accessByPlatform, resourcesAfter, resourcesBefore, resourcesLeftBehind } from './platform-access';
import { Allowance, walk } from './walk';

/** The access that `graph` gives and `other` does not give in any way. */
function onlyIn(graph: AccessGraph, other: AccessGraph, allowance: Allowance): Bundle[] {
  const holdings = [...graph.holdings.values()];
  const newHolders = new Map(
    holdings.map((holding) => {
      const had = other.holdings.get(holding.key)?.holders;
      return [holding, [...holding.holders].filter((holder) => !had?.has(holder))] as const;
    }),
  );
  const joinedRoles = holdings.flatMap((holding) => (newHolders.get(holding)!.length > 0 && holding.role) || []);
  const withNewMembers = walk(graph.rolesOf, joinedRoles);
  const common = new Set(commonTo(other));
  const areCommon = new Map<ReadonlySet<Principal>, boolean>();
  const isCommon = (set: ReadonlySet<Principal>): boolean => {
    if (!areCommon.has(set)) areCommon.set(set, common.size > 0 && [...set].some((one) => common.has(one)));
    return areCommon.get(set)!;
  };

  const bundles = new Bundles(graph);
  for (const holding of holdings) {
    const same = other.holdings.get(holding.key)?.holders;
    const sources = [...holding.holders].filter((holder) => withNewMembers.has(holder) || !same?.has(holder));
    if (sources.length === 0) continue;
    const excused = [...(same ? [same] : []), ...other.widerHolders(holding)];
    if (!excused.some(isCommon)) bundles.add(holding, sources, { excused });
  }
  const candidates = [...walk(graph.membersOf, joined(newHolders.values())).keys()];
  return findHolders(bundles.all, { graph, other, candidates, allowance });
}

/** Reports who gains and loses access. Moves, imports and grants of what somebody already has are left out. */
export function accessChanges(input: Input, platforms: readonly Platform[]): AccessReport {
  const sides = [resourcesBefore(input), resourcesAfter(input).concat(resourcesLeftBehind(input, platforms))];
  const accesses = accessByPlatform(input, platforms, sides);
  const entries = accesses.flatMap(({ platform, facts, principals, sides: claims, allowance }) => {
    const [before, after] = claims.map((side) => new AccessGraph(facts, principals, side));
    const entriesOf = (verb: Entry['verb'], bundles: Bundle[]): Entry[] =>
      bundles.map(({ holdings, holders }) => ({
        verb,
        platform: platform.provider.name,
        rights: holdings,
        holders,
        lacks: [],
      }));
    return entriesOf('gains', onlyIn(after, before, allowance)).concat(
      entriesOf('loses', onlyIn(before, after, allowance)),
    );
  });
  return reportOf(entries, accesses, input);
}
