import { append } from '../../model/multimap';
import { error } from '../../review/rule';
import { quote } from '../facts/identifiers';
import { accountsOf, Declared, inOrderOfBlame } from './declared-access';

// One wrong grant can close a great many cycles, and each takes time to spell out.
const MOST_CYCLES = 20;
const MOST_NAMED = 10;

const grantedRole = ({ target }: Declared): string => quote(target.path);

/** Each cycle that one depth-first search meets, as its edges in order. */
function* cyclesIn(edges: readonly Declared[]): Iterable<Declared[]> {
  const unvisited = new Map<string, Declared[]>();
  for (const edge of edges.toReversed()) append(unvisited, grantedRole(edge), edge);
  for (const start of unvisited.keys()) {
    const way: Declared[] = [];
    const depths = new Map([[start, 0]]);
    for (let role: string | undefined = start; role !== undefined;) {
      const edge: Declared | undefined = unvisited.get(role)?.pop();
      if (!edge) {
        depths.delete(role);
        const last = way.pop();
        role = last && grantedRole(last);
      } else if (depths.has(edge.role)) {
        yield [...way.slice(depths.get(edge.role)), edge];
      } else {
        depths.set((role = edge.role), way.push(edge));
      }
    }
  }
}

export const roleCycle = error(function* (input) {
  for (const { memberships } of accountsOf(input)) {
    const edges = inOrderOfBlame(memberships).filter(({ granteeKind }) => granteeKind === 'role');
    const blame = new Map(edges.map((edge, at) => [edge, at]));
    const reported = new Set<Declared>();
    let met = 0;
    for (const cycle of cyclesIn(edges)) {
      if (++met > MOST_CYCLES) break;
      if (cycle.some((edge) => reported.has(edge))) continue;
      const closing = cycle.reduce((latest, edge) => (blame.get(edge)! > blame.get(latest)! ? edge : latest));
      reported.add(closing);
      const at = cycle.indexOf(closing);
      const roles = [...cycle.slice(at), ...cycle.slice(0, at)].map(grantedRole);
      const named = roles.length > MOST_NAMED ? [...roles.slice(0, MOST_NAMED), '...'] : roles;
      yield {
        resource: closing.resource,
        message: `It closes the cycle ${[...named, roles[0]].join(' -> ')}, which Snowflake refuses at apply.`,
        fix: 'Remove one of these grants. In each, role_name is the role that is granted, and parent_role_name receives it.',
      };
    }
  }
});
