import { TerraformElement, TerraformResource } from 'cdktf';
import { fail } from '../../core/errors';
import { Requester } from '../../core/ledger/ledger-entry';
import { selfResolving } from '../../core/speed/fast-resolution';
import { postponed } from '../../core/speed/postponed';
import { Path, pathKey, targetKey } from '../../model/claim';
import { enclosingTargets, Target } from '../facts/grant-model';
import type { AccountBook } from './account-book';
import { containerTarget, namedTarget } from './grant-target';
import { nameOfResource } from './object-name';
import { described } from './overlaps';
import { OwnershipBlocks } from './ownership-blocks';
import { OwnershipEntry, OwnershipRequest } from './ownership-entry';

/** A governed database or schema. */
export interface Container {
  readonly resource: TerraformResource;
  readonly isManagedAccess: boolean;
  /** Whether it leaves the state. */
  readonly forget: boolean;
  /** The name that it had before a rename in place. */
  readonly formerPath?: Path;
}

const books = new WeakMap<AccountBook, OwnershipBook>();

/** Who owns what in one account, with one entry for each target. */
export class OwnershipBook extends TerraformElement {
  public static of(book: AccountBook): OwnershipBook {
    if (!books.has(book)) books.set(book, new OwnershipBook(book));
    return books.get(book)!;
  }

  public readonly entries = new Map<string, OwnershipEntry>();
  public readonly containers = new Map<string, Container>();
  private readonly inDatabases: OwnershipRequest[] = [];

  private constructor(public readonly book: AccountBook) {
    super(book.ledger, `owners ${book.alias ?? ''}`);
    this.node.addValidation({ validate: () => this.check() });
  }

  public add(request: OwnershipRequest): OwnershipEntry {
    const { target } = request;
    const entry = this.entries.get(targetKey(target)) ?? new OwnershipEntry(this.book, request);
    this.entries.set(targetKey(target), entry);
    entry.add(request);
    if (target.kind !== 'future' || request.repeatedFor) return entry;
    const { futures } = this.book.privileges;
    if (target.path.length === 2) futures.addInSchema(request);
    else if (request.repeatInSchemas) {
      futures.addInDatabase(request, (repeat) => this.add({ ...request, ...repeat }));
      this.inDatabases.push(request);
      for (const container of this.containers.values()) this.reachInto(container, request);
    }
    return entry;
  }

  public addContainer(container: Container): void {
    this.containers.set(pathKey(nameOfResource(container.resource).path), container);
    for (const request of this.inDatabases) this.reachInto(container, request);
  }

  /** A database's future ownership does not apply in a managed-access schema, so it needs a copy there. */
  private reachInto({ resource, isManagedAccess, forget }: Container, { target, requester }: OwnershipRequest): void {
    const name = nameOfResource(resource);
    if (!isManagedAccess || target.type === 'SCHEMAS' || name.path[0] !== target.path[0]) return;
    const cause: Requester = { ...requester, forget: forget || requester.forget };
    this.book.privileges.futures.addInSchema({ ...namedTarget('future', target.type, name), requester: cause });
  }

  /** The entry for a target, if the stack emits it. */
  public heldOn(target: Target): OwnershipEntry | undefined {
    const entry = this.entries.get(targetKey(target));
    return entry?.isHeld ? entry : undefined;
  }

  /** The entry for a database or schema, if the stack emits it. */
  public heldOnContainer(path: Path): OwnershipEntry | undefined {
    return this.heldOn(containerTarget({ path, texts: path }).target);
  }

  public get held(): OwnershipEntry[] {
    return [...this.entries.values()].filter(({ isHeld }) => isHeld);
  }

  private check(): string[] {
    for (const entry of this.held) {
      const wide = enclosingTargets(entry.target)
        .flatMap((target) => this.heldOn(target) ?? [])
        .find(({ chosen }) => pathKey(chosen.owner.path) !== pathKey(entry.chosen.owner.path));
      if (!wide) continue;
      const fix = 'give both the same owner, or apply the wider one first and then set forget: true on it';
      const message = `${described(entry)} lies inside ${described(wide)}, so the later transfer would win; ${fix}`;
      fail(entry.requesters[0].scope, 'conflict', message);
    }
    if (this.held.some(({ target }) => target.kind === 'future')) this.book.ledger.compareWithOthers();
    return [];
  }

  public override toTerraform(): unknown {
    return postponed(this, () => selfResolving(new OwnershipBlocks(this).toTerraform()));
  }
}
