import { IConstruct } from 'constructs';
import { fail } from '../../core/errors';
import { Path, pathKey } from '../../model/claim';
import { EXECUTE } from '../facts/helpers';
import { sweepId } from './grant-address';
import { GrantEntry, Subject } from './grant-entry';
import { shownPath } from './object-name';
import { described } from './overlaps';
import { PrivilegeEntry } from './privilege-entry';
import { sweptPrivileges } from './sweeps';

export interface Rename {
  readonly scope: IConstruct;
  readonly type: string;
  readonly path: Path;
  /** What the last part of the path was. */
  readonly from: string;
}

const keyOf = (type: string, path: Path): string => `${type} ${pathKey(path)}`;

/** The keys of the subject's database, of its schema and of itself, as far as it has them. */
const keysOf = ([type, { path }]: Subject): string[] =>
  path.map((_, at) => keyOf(at === path.length - 1 ? type : ['DATABASE', 'SCHEMA'][at], path.slice(0, at + 1)));

/**
 * The objects of one account that were renamed in place. Snowflake keeps their grants, so the resources with the old
 * names leave the state without a REVOKE, and new resources grant the same again.
 */
export class Renames {
  private readonly byNewName = new Map<string, Rename>();
  private readonly byOldName = new Map<string, Rename>();

  public get isEmpty(): boolean {
    return this.byNewName.size === 0;
  }

  public add(rename: Rename): void {
    const { scope, type, path, from } = rename;
    const earlier = this.byNewName.get(keyOf(type, path));
    if (earlier) fail(scope, 'conflict', `${earlier.scope.node.path} renames ${shownPath(path)} too; keep the latest`);
    this.byNewName.set(keyOf(type, path), rename);
    this.byOldName.set(keyOf(type, [...path.slice(0, -1), from]), rename);
  }

  /** Any of the renames may have been applied already, so this gives every mix of old and new parts. */
  private pathsOf(subject: Subject): Path[] {
    let paths: Path[] = [[]];
    keysOf(subject).forEach((key, at) => {
      const [part, rename] = [subject[1].path[at], this.byNewName.get(key)];
      paths = paths.flatMap((path) => (rename ? [part, rename.from] : [part]).map((name) => [...path, name]));
    });
    return paths;
  }

  /** The addresses that `entry`, and the sweeps of an on-all grant, may have had. */
  public formerAddresses(entry: GrantEntry): string[] {
    const [grantees, targets] = entry.subjects.map((subject) => this.pathsOf(subject));
    const former = grantees
      .flatMap((grantee) => targets.map((target) => [grantee, target]))
      .filter(([grantee, target]) => entry.logicalIdWith(grantee, target) !== entry.node.id);
    const swept = entry instanceof PrivilegeEntry ? sweptPrivileges(entry) : [];
    return former.flatMap(([grantee, target]) => [
      `${entry.terraformResourceType}.${entry.logicalIdWith(grantee, target)}`,
      ...swept.map((privilege) => `${EXECUTE}.${sweepId(grantee, target, privilege, entry.provider?.alias)}`),
    ]);
  }

  /** Throws for a rename that would forget grants that are still declared, or that matches none. */
  public check(entries: readonly GrantEntry[]): void {
    const unused = new Map(this.byNewName);
    for (const entry of entries) {
      for (const key of entry.subjects.flatMap(keysOf)) {
        unused.delete(key);
        const reused = entry.isHeld ? this.byOldName.get(key) : undefined;
        if (!reused) continue;
        const fix =
          'use the new name there, or apply the rename and remove this construct before you reuse the old one';
        fail(reused.scope, 'conflict', `${described(entry)} still has the old name "${reused.from}"; ${fix}`);
      }
    }
    for (const { scope, type, path } of unused.values()) {
      const fix = 'give the new name as the grants do, and their provider; or remove this construct';
      fail(scope, 'invalid-prop', `no grant construct of this stack names the ${type} ${shownPath(path)}; ${fix}`);
    }
  }
}
