import { describe, parseDescription, parseName, type ObjectName } from './names';
import { ALL, isRole, lineOf, PrivilegeStore, type Row, type Statement } from './privilege-store';
import { describeTarget, parseTarget, type Target } from './target';

const SYSTEM_ROLES = ['ACCOUNTADMIN', 'ORGADMIN', 'PUBLIC', 'SECURITYADMIN', 'SYSADMIN', 'USERADMIN'];

const parseGrantee = (text: string): ObjectName =>
  /^(ROLE|DATABASE ROLE|USER|SHARE) /.test(text) ? parseDescription(text) : parseName('ROLE', text);

/**
 * A Snowflake account, for tests to set up and question. Everything is named as in SQL, but with case kept:
 *
 * - objects: 'ACCOUNT', 'WAREHOUSE ETL', 'TABLE RAW.SALES.ORDERS', 'FUNCTION RAW.SALES.F(VARCHAR)'
 * - targets: an object, 'FUTURE TABLES IN SCHEMA RAW.SALES' or, in grant and revoke, 'ALL VIEWS IN DATABASE RAW'
 * - grantees: 'ANALYST' (a role), 'DATABASE ROLE RAW.READER', 'USER SVC_BI', 'SHARE PARTNERS'
 */
export class SnowflakeAccount {
  readonly store = new PrivilegeStore();

  private revokeDelayMs = 0;
  private readonly heldRevokes = new Set<{ key: string; release(): void }>();

  constructor() {
    this.seed(...SYSTEM_ROLES.map((role) => `ROLE ${role}`));
  }

  /** True lets a grant name any role or object, seeded or not. */
  get everythingExists(): boolean {
    return this.store.everythingExists;
  }

  set everythingExists(value: boolean) {
    this.store.everythingExists = value;
  }

  /** Every GRANT and REVOKE so far, in order. `statements.length = 0` starts afresh. */
  get statements(): Statement[] {
    return this.store.statements;
  }

  /** Creates objects outside Terraform, with the databases and schemas they lack. Future grants apply to them. */
  seed(...objects: string[]): void {
    for (const object of objects) this.store.ensure(parseDescription(object));
  }

  drop(object: string): void {
    this.store.drop(parseDescription(object));
  }

  /** Grants by hand. */
  grant(grantee: string, privileges: string | readonly string[], on: string, { withGrantOption = false } = {}): void {
    this.store.grant(parseGrantee(grantee), [privileges].flat(), parseTarget(on), withGrantOption);
  }

  /** Revokes by hand. */
  revoke(grantee: string, privileges: string | readonly string[], on: string): void {
    this.store.revoke(parseGrantee(grantee), [privileges].flat(), parseTarget(on));
  }

  grantRole(grantee: string, role: string): void {
    this.grant(grantee, 'USAGE', describe(parseGrantee(role)));
  }

  revokeRole(grantee: string, role: string): void {
    this.revoke(grantee, 'USAGE', describe(parseGrantee(role)));
  }

  /** Whether the privilege was granted to this very grantee. */
  holds(grantee: string, privilege: string, on: string, { withGrantOption = false } = {}): boolean {
    const matches = (row: Row) => [privilege, ALL].includes(row.privilege) && (row.grantOption || !withGrantOption);
    return this.rowsOf(grantee, on).some(matches);
  }

  hasRole(grantee: string, role: string): boolean {
    return this.holds(grantee, 'USAGE', describe(parseGrantee(role)));
  }

  /** Whether the grantee holds the privilege itself or through the roles it has. */
  can(grantee: string, privilege: string, on: string): boolean {
    const reached = new Set([describe(parseGrantee(grantee)), 'ROLE PUBLIC']);
    for (const holder of reached) {
      for (const row of this.store.rows) {
        const isMembership = row.privilege === 'USAGE' && isRole(row.on.object);
        if (isMembership && describe(row.grantee) === holder) reached.add(describe(row.on.object));
      }
    }
    return [...reached].some((holder) => this.holds(holder, privilege, on));
  }

  /** Sorted. */
  privilegesOf(grantee: string, on: string): string[] {
    return this.rowsOf(grantee, on)
      .map(({ privilege }) => privilege)
      .sort();
  }

  /** Every grant, sorted: 'ROLE ANALYST TO USER BOB', 'USAGE ON WAREHOUSE ETL TO ROLE ANALYST WITH GRANT OPTION'. */
  dump(): string[] {
    return this.store.rows.map(lineOf).sort();
  }

  /**
   * Makes a racing REVOKE land last: each one from Terraform waits until something is granted to the same grantee
   * on the same target, or for `atMostMs` if nothing is. 0 switches the delay off.
   */
  delayRevokes(atMostMs = 2000): void {
    this.revokeDelayMs = atMostMs;
  }

  /** A GRANT sent by the provider. */
  sendGrant(grantee: ObjectName, privileges: readonly string[], target: Target, grantOption = false): void {
    this.store.grant(grantee, privileges, target, grantOption);
    for (const held of this.heldRevokes) if (held.key === raceKey(grantee, target)) held.release();
  }

  /** A REVOKE sent by the provider. */
  async sendRevoke(grantee: ObjectName, privileges: readonly string[], target: Target): Promise<void> {
    if (this.revokeDelayMs > 0) await this.hold(raceKey(grantee, target));
    this.store.revoke(grantee, privileges, target);
  }

  private hold(key: string): Promise<void> {
    return new Promise((resolve) => {
      const release = () => {
        clearTimeout(timer);
        this.heldRevokes.delete(held);
        resolve();
      };
      const held = { key, release };
      const timer = setTimeout(release, this.revokeDelayMs);
      this.heldRevokes.add(held);
    });
  }

  private rowsOf(grantee: string, on: string): Row[] {
    const target = parseTarget(on);
    if (target.bulk?.kind === 'all') throw new Error(`stand-in: nobody holds anything on ${on}; ask about one object`);
    return this.store.rowsOn(target, parseGrantee(grantee));
  }
}

const raceKey = (grantee: ObjectName, target: Target) => `${describe(grantee)} ${describeTarget(target)}`;
