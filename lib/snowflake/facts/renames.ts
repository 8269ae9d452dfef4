import { creates, touches } from '../../model/change';
import { Claim, Path, pathKey } from '../../model/claim';
import { Input } from '../../model/input';
import { isKnown } from '../../model/unknowns';
import { CONTAINERS, namesOf } from './names';

/** The new name of each object that a plan renames in place, by its type and old name. */
export function renamesIn({ changes }: Input): Map<string, Path> {
  const renames = new Map<string, Path>();
  for (const { actions, before, after } of changes) {
    const [from, to] = actions[0] === 'update' ? [before, after].map((it) => it && namesOf(it)?.targets[0]) : [];
    if (from && to && pathKey(from.path) !== pathKey(to.path))
      renames.set(`${from.type} ${pathKey(from.path)}`, to.path);
  }
  return renames;
}

const granteeTypeOf = ({ granteeKind, grantee }: Claim): string =>
  grantee.length === 2 ? 'DATABASE ROLE' : granteeKind.toUpperCase();

/** The type of what a claim's target names: the object, or the container of many. */
const namedTypeOf = ({ target }: Claim): string =>
  target.kind === 'object' ? target.type : CONTAINERS[target.path.length - 1];

/** The claim under the names that hold after the renames, since grants stay with a renamed object. */
export function renamed(claim: Claim, renames: ReadonlyMap<string, Path>): Claim {
  const newPath = (type: string, path: Path): Path => {
    const own = renames.get(`${type} ${pathKey(path)}`);
    if (own || path.length < 2) return own ?? path;
    return [...newPath(CONTAINERS[path.length - 2], path.slice(0, -1)), path.at(-1)!];
  };
  const { grantee, target } = claim;
  return {
    ...claim,
    grantee: newPath(granteeTypeOf(claim), grantee),
    target: { ...target, path: newPath(namedTypeOf(claim), target.path) },
  };
}

/** The types of which a plan creates an object or renames several, so that an unknown name may be that of any. */
export function ambiguousTypesIn({ changes }: Input): Set<string> {
  const [seen, ambiguous] = [new Set<string>(), new Set<string>()];
  for (const change of changes.filter(touches)) {
    const [from, to] = [change.before, change.after].map((it) => it && namesOf(it)?.targets[0]);
    if (!to || (from && !creates(change) && pathKey(from.path) === pathKey(to.path))) continue;
    (creates(change) || seen.has(to.type) ? ambiguous : seen).add(to.type);
  }
  return ambiguous;
}

/**
 * A grant that reads the full name of a renamed object through a local has an unknown name in the plan. This gives it
 * the new name, if `former`, the claim that the same resource had, named that object and no other fits.
 */
export function followingRename(
  claim: Claim,
  former: Claim | undefined,
  renames: ReadonlyMap<string, Path>,
  ambiguous: ReadonlySet<string>,
): Claim {
  if (!former) return claim;
  const moved = renamed(former, renames);
  const chosen = (typeOf: (claim: Claim) => string, pathOf: (claim: Claim) => Path): Path => {
    const isOpen = typeOf(claim) === typeOf(former) && !ambiguous.has(typeOf(claim)) && !pathOf(claim).every(isKnown);
    return pathOf(isOpen && pathKey(pathOf(former)) !== pathKey(pathOf(moved)) ? moved : claim);
  };
  return {
    ...claim,
    grantee: chosen(granteeTypeOf, ({ grantee }) => grantee),
    target: { ...claim.target, path: chosen(namedTypeOf, ({ target }) => target.path) },
  };
}
