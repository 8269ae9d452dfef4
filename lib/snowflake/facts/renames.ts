import { Claim, Path, pathKey } from '../../model/claim';
import { Input } from '../../model/input';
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
