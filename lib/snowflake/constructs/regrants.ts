// The provider never reads an on-all grant back, and Terraform cannot order two updates by what they add and remove. So
// a `snowflake_execute`, the role's "regrant", sends its GRANTs again after any of its grants has changed. That revokes
// nothing. It also restores a lost on-all grant when the matching future grant, which is read back, was lost too.
import { TerraformResource } from 'cdktf';
import { literal } from '../../core/literal';
import { addressOf } from '../../core/references';
import { pathKey } from '../../model/claim';
import { append } from '../../model/multimap';
import { sortedOnce } from '../../model/sorted-once';
import { isInDatabase } from '../facts/grant-problems';
import { block, grantLine, NOTHING } from '../facts/statements';
import { regrantId } from './grant-address';
import { nameOfResource } from './object-name';
import type { PrivilegeBook } from './privilege-book';
import { byAddress, PrivilegeEntry } from './privilege-entry';

type Blocks = Record<string, object>;

/** An edit of a view or a function creates it anew, without its grants. */
const recreatable = (entry: PrivilegeEntry): TerraformResource[] =>
  entry.target.path.length === 3 ? entry.managers.filter((resource) => nameOfResource(resource).path.length === 3) : [];

function triggerFor(entries: readonly PrivilegeEntry[]): object {
  const ids = sortedOnce(entries.flatMap((entry) => [entry, ...entry.managers]).map((one) => `${addressOf(one)}.id`));
  return {
    triggers_replace: [
      `\${${entries[0].orderAddress}[*].id}`,
      // Always empty, but unknown while one of them is being created, which replace_triggered_by ignores.
      `\${substr(join("", [${ids.join(', ')}]), 0, 0)}`,
    ],
    lifecycle: { replace_triggered_by: sortedOnce([...entries, ...entries.flatMap(recreatable)].map(addressOf)) },
  };
}

/** Adds the regrant of each role that needs one to `executes`, and its trigger to `triggers`. */
export function emitRegrants(book: PrivilegeBook, executes: Blocks, triggers: Blocks): void {
  const byRole = new Map<string, PrivilegeEntry[]>();
  const inNeed = new Set<string>();
  for (const entry of book.entries) {
    const { target } = entry;
    const sharesTarget = book.beside(entry).length > 0;
    if (!(sharesTarget || isInDatabase(target)) || target.kind === 'inherited' || !entry.isHeld) continue;
    const role = pathKey(entry.grantee.path);
    append(byRole, role, entry);
    if (sharesTarget || target.kind === 'all' || recreatable(entry).length > 0) inNeed.add(role);
  }
  for (const role of inNeed) {
    const entries = byRole.get(role)!.sort(byAddress);
    const byAlias = new Map<string | undefined, PrivilegeEntry[]>();
    // A future grant needs no regrant unless another entry has the same target, as no other REVOKE can remove it.
    const repeated = entries.filter((entry) => entry.target.kind !== 'future' || book.beside(entry).length > 0);
    for (const entry of repeated) append(byAlias, entry.provider?.alias, entry);
    for (const [alias, own] of byAlias) {
      const [{ grantee, provider }] = own;
      const triggerId = regrantId('trigger', grantee.path, alias);
      triggers[triggerId] = triggerFor(entries);
      executes[regrantId('regrant', grantee.path, alias)] = {
        execute: literal(block(own.map(({ inSql }) => grantLine(inSql)).join(''))),
        revert: NOTHING,
        provider: provider?.fqn,
        // The regrant is destroyed before any grant changes, so if the apply fails midway, the next apply runs it.
        lifecycle: { replace_triggered_by: [`terraform_data.${triggerId}`] },
      };
    }
  }
}
