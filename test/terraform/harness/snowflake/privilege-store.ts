// Snowflake's objects and who holds what on them. Nothing counts references: a privilege is held or it is not.
import type { Values } from '../stand-in/values';
import { ACCOUNT, describe, type ObjectName } from './names';
import { describeTarget, type Target } from './target';

export interface Statement {
  readonly verb: 'GRANT' | 'REVOKE';
  /** Such as `REVOKE USAGE ON WAREHOUSE ETL FROM ROLE ANALYST`. */
  readonly sql: string;
  /** The lines of the dump that it added and removed. */
  readonly added: string[];
  readonly removed: string[];
}

/** Rows point at these, so that grants follow a rename. */
export interface StoredObject extends ObjectName {
  path: readonly string[];
  /** The state of the Terraform resource that manages it, if any. */
  attributes: Values;
  /** Made up because `everythingExists` is on. */
  assumed?: boolean;
}

export interface Row {
  readonly grantee: StoredObject;
  readonly privilege: string;
  /** Never a bulk of kind 'all', which is expanded when granted. */
  readonly on: Target;
  readonly grantOption: boolean;
}

export const ALL = 'ALL PRIVILEGES';
export const OWNERSHIP = 'OWNERSHIP';

const WAREHOUSE_PRIVILEGES = ['APPLYBUDGET', 'MODIFY', 'MONITOR', 'OPERATE', 'USAGE'];
/** The common privileges of each type. For other types, ALL PRIVILEGES is stored as it is. */
const EXPANSION_OF_ALL: Record<string, string[] | undefined> = {
  WAREHOUSE: WAREHOUSE_PRIVILEGES,
  DATABASE: ['CREATE DATABASE ROLE', 'CREATE SCHEMA', 'MODIFY', 'MONITOR', 'USAGE'],
  SCHEMA: ['CREATE FUNCTION', 'CREATE STAGE', 'CREATE TABLE', 'CREATE VIEW', 'MODIFY', 'MONITOR', 'USAGE'],
  TABLE: ['DELETE', 'INSERT', 'REFERENCES', 'SELECT', 'TRUNCATE', 'UPDATE'],
  VIEW: ['REFERENCES', 'SELECT'],
};

export const isRole = ({ type }: ObjectName): boolean => type === 'ROLE' || type === 'DATABASE ROLE';

/** Snowflake shows a granted role as USAGE on that role. */
const clauseOf = (privileges: readonly string[], on: Target): string =>
  !on.bulk && isRole(on.object) && privileges[0] === 'USAGE'
    ? describe(on.object)
    : `${privileges.join(', ')} ON ${describeTarget(on)}`;

export const lineOf = ({ grantee, privilege, on, grantOption }: Row): string =>
  `${clauseOf([privilege], on)} TO ${describe(grantee)}${grantOption ? ' WITH GRANT OPTION' : ''}`;

function containersOf({ path }: ObjectName): ObjectName[] {
  const database = { type: 'DATABASE', path: path.slice(0, 1) };
  const schema = { type: 'SCHEMA', path: path.slice(0, 2) };
  return [database, schema].slice(0, Math.max(path.length - 1, 0));
}

const isInside = (object: ObjectName, container: ObjectName) =>
  containersOf(object).some((candidate) => describe(candidate) === describe(container));

const sameTarget = (a: Target, b: Target) =>
  a.object === b.object && a.bulk?.kind === b.bulk?.kind && a.bulk?.type === b.bulk?.type;

export class PrivilegeStore {
  everythingExists = false;
  readonly statements: Statement[] = [];
  rows: readonly Row[] = [];

  private objects = new Map<string, StoredObject>([[describe(ACCOUNT), { ...ACCOUNT, attributes: {} }]]);

  find(name: ObjectName): StoredObject | undefined {
    return this.objects.get(describe(name));
  }

  exists(name: ObjectName): boolean {
    return this.everythingExists || this.find(name) !== undefined;
  }

  /** Creates an object, and gives it what the future grants promise. */
  create(name: ObjectName, attributes: Values = {}): StoredObject {
    const existing = this.find(name);
    if (existing && !existing.assumed) throw new Error(`${describe(name)} already exists`);
    const containers = containersOf(name).map((container) => this.require(container));
    const object = Object.assign(existing ?? { ...name }, { attributes, assumed: false });
    this.objects.set(describe(name), object);

    // Any rule of the schema for this type hides all of the database's, whichever roles they name.
    const rules = containers
      .map((container) => this.rowsOn({ object: container, bulk: { kind: 'future', type: name.type } }))
      .findLast((found) => found.length > 0);
    for (const rule of rules ?? []) this.add({ ...rule, on: { object } });
    return object;
  }

  /** Creates an object and whatever should contain it, unless they exist. */
  ensure(name: ObjectName): void {
    for (const each of [...containersOf(name), name]) if (!this.find(each)) this.create(each);
  }

  rename(from: ObjectName, to: ObjectName): void {
    if (this.find(to)) throw new Error(`${describe(to)} already exists`);
    for (const object of this.withContents(this.require(from))) {
      object.path = [...to.path, ...object.path.slice(to.path.length)];
    }
    this.objects = new Map([...this.objects.values()].map((object) => [describe(object), object]));
  }

  /** Drops an object with its contents, and every grant to or on them. */
  drop(name: ObjectName): void {
    const object = this.find(name);
    const dropped: ObjectName[] = object ? this.withContents(object) : [];
    for (const each of dropped) this.objects.delete(describe(each));
    this.rows = this.rows.filter((row) => !dropped.includes(row.grantee) && !dropped.includes(row.on.object));
  }

  /** What SHOW GRANTS returns for one object or one kind of future grant. */
  rowsOn(target: Target, grantee?: ObjectName): Row[] {
    const [object, holder] = [this.find(target.object), grantee && this.find(grantee)];
    if (!object) return [];
    const on = { ...target, object };
    return this.rows.filter((row) => sameTarget(row.on, on) && (!grantee || row.grantee === holder));
  }

  grant(to: ObjectName, privileges: readonly string[], target: Target, grantOption = false): void {
    const names = privilegeNames(privileges, target);
    if (grantOption && names.includes('IMPORTED PRIVILEGES'))
      throw new Error('IMPORTED PRIVILEGES has no grant option');
    const expanded = names.includes(ALL) ? (EXPANSION_OF_ALL[(target.bulk ?? target.object).type] ?? names) : names;
    const [grantee, targets] = [this.require(to), this.resolve(target)];
    this.logged(
      'GRANT',
      `${clauseOf(names, target)} TO ${describe(to)}${grantOption ? ' WITH GRANT OPTION' : ''}`,
      () => {
        for (const on of targets) for (const privilege of expanded) this.add({ grantee, privilege, on, grantOption });
      },
    );
  }

  revoke(from: ObjectName, privileges: readonly string[], target: Target): void {
    const { clause, matches } = this.revocation(from, privileges, target);
    this.logged('REVOKE', clause, () => (this.rows = this.rows.filter((row) => !matches(row))));
  }

  revokeGrantOption(from: ObjectName, privileges: readonly string[], target: Target): void {
    const { clause, matches } = this.revocation(from, privileges, target);
    this.logged('REVOKE', `GRANT OPTION FOR ${clause}`, () => {
      this.rows = this.rows.map((row) => (row.grantOption && matches(row) ? { ...row, grantOption: false } : row));
    });
  }

  /** `outbound` says what becomes of the other grants on each object: COPY, REVOKE, or '' to be refused if any exist. */
  transferOwnership(to: ObjectName, target: Target, outbound: string): void {
    const [grantee, targets] = [this.require(to), this.resolve(target)];
    const isAffected = (row: Row) => targets.some((on) => sameTarget(row.on, on));
    const isOutbound = (row: Row) => isAffected(row) && !row.on.bulk && row.privilege !== OWNERSHIP;
    const blocker = outbound ? undefined : this.rows.find(isOutbound);
    if (blocker) throw new Error(`A dependent grant exists (${lineOf(blocker)}): copy or revoke current grants`);

    const clause = `${clauseOf([OWNERSHIP], target)} TO ${describe(to)}${outbound && ` ${outbound} CURRENT GRANTS`}`;
    const isLost = (row: Row) =>
      row.privilege === OWNERSHIP ? isAffected(row) : outbound === 'REVOKE' && isOutbound(row);
    this.logged('GRANT', clause, () => {
      this.rows = this.rows.filter((row) => !isLost(row));
      for (const on of targets) this.add({ grantee, privilege: OWNERSHIP, on, grantOption: false });
    });
  }

  private require(name: ObjectName): StoredObject {
    if (this.everythingExists && !this.find(name)) {
      this.objects.set(describe(name), { ...name, attributes: {}, assumed: true });
    }
    const object = this.find(name);
    if (!object) throw new Error(`${describe(name)} does not exist or not authorized`);
    return object;
  }

  private withContents(object: StoredObject): StoredObject[] {
    return [object, ...[...this.objects.values()].filter((other) => isInside(other, object))];
  }

  /** A target as rows name it. ALL means the objects there are now. */
  private resolve({ object: name, bulk }: Target): Target[] {
    const object = this.require(name);
    if (bulk?.kind !== 'all') return [{ object, bulk }];
    return this.withContents(object).flatMap((each) => (each.type === bulk.type ? [{ object: each }] : []));
  }

  /** Granting again never takes the grant option away. */
  private add(row: Row): void {
    const held = this.rows.find(
      ({ grantee, privilege, on }) => grantee === row.grantee && privilege === row.privilege && sameTarget(on, row.on),
    );
    if (!held || (row.grantOption && !held.grantOption))
      this.rows = [...this.rows.filter((other) => other !== held), row];
  }

  private revocation(from: ObjectName, privileges: readonly string[], target: Target) {
    const names = privilegeNames(privileges, target);
    const [grantee, targets] = [this.require(from), this.resolve(target)];
    const isNamed = (privilege: string) => (names.includes(ALL) ? privilege !== OWNERSHIP : names.includes(privilege));
    return {
      clause: `${clauseOf(names, target)} FROM ${describe(from)}`,
      matches: (row: Row) =>
        row.grantee === grantee && isNamed(row.privilege) && targets.some((on) => sameTarget(row.on, on)),
    };
  }

  private logged(verb: Statement['verb'], clause: string, change: () => unknown): void {
    const before = this.rows;
    change();
    const missing = (rows: readonly Row[], from: readonly Row[]) => {
      const kept = new Set(from);
      return rows.filter((row) => !kept.has(row)).map(lineOf);
    };
    this.statements.push({
      verb,
      sql: `${verb} ${clause}`,
      added: missing(this.rows, before),
      removed: missing(before, this.rows),
    });
  }
}

/** SQL ignores the case of a privilege. Only a warehouse's list is known in full, so only there are typos caught. */
function privilegeNames(privileges: readonly string[], target: Target): string[] {
  if (privileges.length === 0) throw new Error('exactly one of the privileges and ALL PRIVILEGES must be set');
  const names = privileges.map((privilege) => privilege.toUpperCase().replace(/^ALL$/, ALL));
  const typo =
    target.object.type === 'WAREHOUSE' && names.find((name) => ![ALL, ...WAREHOUSE_PRIVILEGES].includes(name));
  if (typo) throw new Error(`${typo} is not a privilege of a warehouse`);
  return names;
}
