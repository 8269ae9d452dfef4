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

/** The claim under the names that hold after the renames, since grants stay with a renamed object. */
export function renamed(claim: Claim, renames: ReadonlyMap<string, Path>): Claim {
  const newPath = (type: string, path: Path): Path => {
    const own = renames.get(`${type} ${pathKey(path)}`);
    if (own || path.length < 2) return own ?? path;
    return [...newPath(CONTAINERS[path.length - 2], path.slice(0, -1)), path.at(-1)!];
  };
  const { granteeKind, grantee, target } = claim;
  const type = target.kind === 'object' ? target.type : CONTAINERS[target.path.length - 1];
  return {
    ...claim,
    grantee: newPath(grantee.length === 2 ? 'DATABASE ROLE' : granteeKind.toUpperCase(), grantee),
    target: { ...target, path: newPath(type, target.path) },
  };
}

/**
 * A grant that reads the full name of a renamed object has an unknown name in the plan. This gives it the new name, if
 * `former`, the claim that the same resource had, was on a renamed object or to one.
 */
export function followingRename(claim: Claim, former: Claim | undefined, renames: ReadonlyMap<string, Path>): Claim {
  if (!former) return claim;
  const moved = renamed(former, renames);
  const chosen = (planned: Path, before: Path, after: Path): Path =>
    planned.length === after.length && !planned.every(isKnown) && pathKey(before) !== pathKey(after) ? after : planned;
  return {
    ...claim,
    grantee: chosen(claim.grantee, former.grantee, moved.grantee),
    target: { ...claim.target, path: chosen(claim.target.path, former.target.path, moved.target.path) },
  };
}
