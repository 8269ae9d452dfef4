// A schema-level future grant cancels the database-level ones on that type, for every role, so each of those is copied
// into the schema: https://github.com/snowflakedb/terraform-provider-snowflake/issues/2302
// The code calls such a copy a repeat.
import { Requester } from '../../core/ledger/ledger-entry';
import { RemovalOrder, Watched, watching } from '../../core/ledger/removal-order';
import { addressOf } from '../../core/references';
import { pathKey, privilegesBeyond, targetKey } from '../../model/claim';
import { sortedOnce } from '../../model/sorted-once';
import { cancelledTarget } from '../facts/grant-model';
import { futureOrderId } from './grant-address';
import type { NamedTarget } from './grant-target';
import type { PrivilegeBook } from './privilege-book';
import { PrivilegeEntry, PrivilegeRequest } from './privilege-entry';

/** A future grant, of privileges or of ownership. */
export interface FutureRequest extends NamedTarget {
  readonly requester: Requester;
}

/** The fields in which a copy differs from the database-level request. */
export interface Repeat extends FutureRequest {
  readonly repeatedFor: Requester;
}

/** The future grants on one type of object in one database, to any grantee. */
interface Group {
  /** For each database-level request, a function that copies it into the schema of `cause`. */
  readonly inDatabase: ((cause: FutureRequest) => void)[];
  /** One request for each schema: the first that is not forgotten, if there is one. */
  readonly inSchemas: Map<string, FutureRequest>;
}

interface SchemaRepeats {
  readonly order: RemovalOrder;
  readonly repeats: Set<PrivilegeEntry>;
}

/** Copies the database-level future grants of one account into each schema where Snowflake would ignore them. */
export class FutureRepeats {
  private readonly groups = new Map<string, Group>();
  private readonly bySchema = new Map<string, SchemaRepeats>();

  constructor(private readonly book: PrivilegeBook) {}

  public add(request: PrivilegeRequest): void {
    if (request.target.path.length === 2) this.addInSchema(request);
    else if (request.repeatInSchemas !== false)
      this.addInDatabase(request, (one) => this.repeat({ ...request, ...one }));
  }

  /** Calls `enter` for each schema in which a schema-level request, earlier or later, cancels this one. */
  public addInDatabase(request: FutureRequest, enter: (repeat: Repeat) => void): void {
    const repeat = ({ target, name, requester: cause }: FutureRequest): void => {
      // A grant with `forget` stays in Snowflake, and so must the copies that it made necessary.
      const requester = cause.forget ? { ...request.requester, scope: cause.scope, forget: true } : request.requester;
      enter({ requester, target, name, repeatedFor: cause });
    };
    const group = this.groupOf(request);
    group.inDatabase.push(repeat);
    for (const inSchema of group.inSchemas.values()) repeat(inSchema);
  }

  public addInSchema(request: FutureRequest): void {
    const { target, requester } = request;
    const group = this.groupOf(request);
    const earlier = group.inSchemas.get(target.path[1]);
    if (earlier && (requester.forget || !earlier.requester.forget)) return;
    group.inSchemas.set(target.path[1], request);
    for (const repeat of group.inDatabase) repeat(request);
  }

  private groupOf({ target }: FutureRequest): Group {
    const key = targetKey(cancelledTarget(target) ?? target);
    if (!this.groups.has(key)) this.groups.set(key, { inDatabase: [], inSchemas: new Map() });
    return this.groups.get(key)!;
  }

  private repeat(request: PrivilegeRequest): void {
    const { requester, target } = request;
    const entry = this.book.add(request);
    if (requester.forget) return;
    const key = pathKey(target.path);
    let schema = this.bySchema.get(key);
    if (!schema) {
      const repeats = new Set<PrivilegeEntry>();
      const order = new RemovalOrder(entry, futureOrderId(target.path, entry.book.alias), () => this.watch(repeats));
      this.bySchema.set(key, (schema = { order, repeats }));
    }
    schema.repeats.add(entry);
  }

  /**
   * The future grants of a schema depend on one `RemovalOrder`. So when a role's copy is removed, its GRANTs are sent
   * again (see `regrants.ts`) only after all of those are gone, which covers the objects created in between.
   */
  private watch(repeats: ReadonlySet<PrivilegeEntry>): Watched {
    const types = sortedOnce([...repeats].map(({ target }) => target.type));
    const first = [...repeats].filter((repeat) => this.goesFirst(repeat)).map(addressOf);
    return { ...watching(types.map((type) => [type, []])), after: first.length > 0 ? first.sort() : undefined };
  }

  /** Whether a copy must be created first and destroyed last, because no on-all grant would cover a missed object. */
  private goesFirst(entry: PrivilegeEntry): boolean {
    if (!entry.holdsRepeat) return false;
    const inDatabase = cancelledTarget(entry.target)!;
    const privilegesOn = (kind: 'all' | 'future'): string[] =>
      this.book.on(entry, { ...inDatabase, kind }).flatMap(({ requested }) => requested.known);
    const onAll = privilegesOn('all');
    return onAll.length === 0 || privilegesBeyond(privilegesOn('future'), onAll).length > 0;
  }

  /** The entries of `depends_on` that a future grant needs. */
  public ordersBefore(entry: PrivilegeEntry): string[] {
    const schema = this.bySchema.get(pathKey(entry.target.path));
    return schema && !this.goesFirst(entry) ? [schema.order.address] : [];
  }
}
