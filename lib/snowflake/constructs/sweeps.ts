// A sweep is a `snowflake_execute` that revokes one privilege when it is destroyed: before an update that drops the
// privilege, or after the on-all and future grants are both gone. Terraform retries a destroy until it succeeds.
// The on-all grant's own REVOKE is not enough. If it fails in an update, the provider still stores the new privileges
// and never retries. In a destroy it runs before the future grant's, so an object created in between keeps its
// privileges.
import { literal } from '../../core/literal';
import { append } from '../../model/multimap';
import { EXECUTE } from '../facts/helpers';
import { restingOn } from '../facts/privileges';
import { block, IGNORE_MISSING, NOTHING, revokeLine } from '../facts/statements';
import { sweepId } from './grant-address';
import { byAddress, PrivilegeEntry } from './privilege-entry';

interface Sweep {
  readonly id: string;
  readonly privilege: string;
  /** The on-all grants, one for each type, that were asked for with the privilege. */
  readonly entries: PrivilegeEntry[];
}

const holds = ({ privileges }: PrivilegeEntry, privilege: string): boolean => privileges.known.includes(privilege);

/** The dependencies that all of a sweep's grants share. The provider may need them in order to revoke. */
function sharedWaits(onAll: readonly PrivilegeEntry[]): string[] {
  const [first, ...others] = onAll.flatMap((entry) => [entry, ...entry.twins]);
  return [...new Set(first.awaited)].filter((wait) => others.every(({ awaited }) => awaited.includes(wait)));
}

/** The privileges for which an entry may have sweeps. */
export const sweptPrivileges = ({ target, requested, forgotten }: PrivilegeEntry): string[] =>
  target.kind === 'all' ? [...requested.known, ...forgotten.known] : [];

/** One `snowflake_execute` for each role, each database or schema, and each privilege of its on-all grants there. */
export class Sweeps {
  private readonly byId = new Map<string, Sweep>();
  private readonly byEntry = new Map<PrivilegeEntry, Sweep[]>();

  public add(onAll: PrivilegeEntry, privileges: readonly string[]): void {
    const { grantee, target, provider } = onAll;
    for (const privilege of privileges) {
      const id = sweepId(grantee.path, target.path, privilege, provider?.alias);
      const sweep = this.byId.get(id) ?? { id, privilege, entries: [] };
      this.byId.set(id, sweep);
      if (sweep.entries.includes(onAll)) continue;
      sweep.entries.push(onAll);
      append(this.byEntry, onAll, sweep);
    }
  }

  /** The sweeps that an on-all grant, or the future grant beside it, must depend on. */
  public addressesBefore(entry: PrivilegeEntry): string[] {
    const addresses: string[] = [];
    for (const onAll of entry.target.kind === 'all' ? [entry] : entry.twins) {
      for (const { id, privilege } of this.byEntry.get(onAll) ?? [])
        if (holds(onAll, privilege)) addresses.push(`${EXECUTE}.${id}`);
    }
    return addresses.sort();
  }

  /** Adds the sweeps' blocks to `executes`. A sweep whose grants all have `forget` goes into `forgotten` instead. */
  public emit(executes: Record<string, object>, forgotten: string[]): void {
    for (const { id, privilege, entries } of this.byId.values()) {
      const held = entries.filter((entry) => holds(entry, privilege)).sort(byAddress);
      if (held.length === 0) {
        if (entries.some((entry) => entry.forgotten.known.includes(privilege))) forgotten.push(`${EXECUTE}.${id}`);
        continue;
      }
      const [{ orderAddress, provider, values }] = held;
      const revokes = held.map(({ inSql, privileges, target }) =>
        revokeLine({ ...inSql, privileges: [...restingOn(privilege, privileges.known, target), privilege] }),
      );
      executes[id] = {
        // A new value replaces the grants, and so must replace the sweep.
        execute: values.length > 0 ? `${NOTHING} -- ${values.join(' ')}` : NOTHING,
        revert: literal(block(revokes.join('') + IGNORE_MISSING)),
        provider: provider?.fqn,
        depends_on: [orderAddress, ...sharedWaits(held)],
      };
    }
  }
}
