import { append } from '../../core/multimap';
import { describeTarget, Target } from '../../snowflake/grant-model';
import { quote } from '../../snowflake/identifiers';
import { isKnown } from '../json';
import { Account, ALL, OWNERSHIP } from './snowflake-access';

const PUBLIC = quote(['PUBLIC']);
const ADMINS = ['ACCOUNTADMIN', 'SECURITYADMIN', 'SYSADMIN', 'USERADMIN'].map((name) => quote([name]));
const ANYONE = '*';
// A larger family is not followed, which keeps the rules linear.
const MOST_ROLES = 100;

/** `roles` and all that `edges` lead to; undefined if that is too many to follow. */
function closure(roles: Iterable<string>, edges: ReadonlyMap<string, readonly string[]>): Set<string> | undefined {
  const found = new Set(roles);
  for (const role of found) {
    for (const next of edges.get(role) ?? []) if (found.add(next).size > MOST_ROLES) return undefined;
  }
  return found;
}

/** What roles may hold. Whatever is not known counts as held, so that only a certain gap is reported. */
export class Reach {
  private readonly inherits = new Map<string, string[]>();
  private readonly grantedTo = new Map<string, string[]>();
  private readonly held = new Map<string, Map<string, Set<string>>>();
  /** What is known of each grant with a name that is not: its target, or else its grantee, kind and type. */
  private readonly vague = new Set<string>();
  private readonly inheritanceIsKnown: boolean;

  constructor(private readonly account: Account) {
    for (const { role, memberKind, member } of account.memberships) {
      const holder = memberKind === 'role' ? quote(member) : `${memberKind} ${quote(member)}`;
      append(this.inherits, holder, quote(role));
      // An admin is given every role, and so says nothing about which are used together.
      if (!ADMINS.includes(holder)) append(this.grantedTo, quote(role), holder);
    }
    // An edge under a for_each that is not known could join any two roles.
    this.inheritanceIsKnown = account.memberships.every(
      ({ block, memberKind }) => block.certain || memberKind !== 'role',
    );
    for (const { role, on, target, privileges } of account.grants) {
      const holders = this.held.get(on) ?? new Map<string, Set<string>>();
      const held = holders.get(role) ?? new Set();
      this.held.set(on, holders.set(role, held));
      for (const privilege of privileges) held.add(isKnown(privilege) && privilege !== OWNERSHIP ? privilege : ALL);
      if (isKnown(role) && isKnown(on)) continue;
      const type = isKnown(target.type) ? target.type : ANYONE;
      this.vague.add(isKnown(on) ? on : `${isKnown(role) ? role : ANYONE} ${target.kind} ${type}`);
    }
  }

  /** `role` and those it inherits from; undefined if they cannot all be seen. */
  public sourcesOf(role: string): ReadonlySet<string> | undefined {
    return this.account.readable && this.inheritanceIsKnown ? closure([role, PUBLIC], this.inherits) : undefined;
  }

  /** Every role that some holder of `role` has as well; undefined if they cannot all be seen. */
  public companionsOf(role: string): ReadonlySet<string> | undefined {
    const holders = this.sourcesOf(role) && closure([role], this.grantedTo);
    const all = holders && closure([...holders, PUBLIC], this.inherits);
    const roles = [...(all ?? [])].filter((one) => one.startsWith('"'));
    // A role that is created elsewhere has its grants there.
    const isManaged = (one: string): boolean =>
      one === PUBLIC || this.account.objects.has(`ROLE ${one}`) || this.account.objects.has(`DATABASE ROLE ${one}`);
    return role !== PUBLIC && all && roles.every(isManaged) ? new Set(roles) : undefined;
  }

  /** Those of `privileges` that none of `roles` can hold on any of `targets`. */
  public missing(roles: ReadonlySet<string>, privileges: readonly string[], targets: readonly Target[]): string[] {
    let missing = privileges.filter(isKnown);
    for (const target of targets) {
      const on = describeTarget(target);
      const mayBeOn = (role: string): boolean =>
        this.vague.has(`${role} ${target.kind} ${target.type}`) || this.vague.has(`${role} ${target.kind} ${ANYONE}`);
      if (this.vague.has(on) || mayBeOn(ANYONE)) return [];
      for (const role of roles) {
        const held = this.held.get(on)?.get(role);
        if (held?.has(ALL) || (this.vague.size > 0 && mayBeOn(role))) return [];
        if (held) missing = missing.filter((privilege) => !held.has(privilege));
      }
    }
    return missing;
  }
}
