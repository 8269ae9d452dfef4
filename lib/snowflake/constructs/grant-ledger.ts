import { TerraformProvider, TerraformStack } from 'cdktf';
import { Ledger, LedgerExtras } from '../../core/ledger/ledger';
import { StackIndex } from '../../core/stack-index';
import { SHARED_ORDER_ID } from '../facts/grant-model';
import { EXECUTE } from '../facts/helpers';
import { AccountBook } from './account-book';
import { accountKey } from './account-key';
import { AppComparison } from './app-comparison';
import { orderId } from './grant-address';
import { GrantEntry } from './grant-entry';
import { managedObjects, ManagedObjects } from './objects-in-stack';
import { PrivilegeEntry } from './privilege-entry';
import { defaultProvider, defaultProviderOf } from './providers';
import { emitRegrants } from './regrants';
import { checkForgotten, checkInheritedIsOn, checkManagedTarget } from './stack-checks';
import { OnePerStack, onePerStack } from '../../core/one-per-stack';

const ID = 'cdktf-safe-defaults-grants';
const CONFIG = { providerName: 'snowflake', sharedOrderId: SHARED_ORDER_ID, orderIdOf: orderId };

/**
 * Holds every Snowflake grant resource of a stack, one for each distinct grant:
 * https://github.com/snowflakedb/terraform-provider-snowflake/issues/4695
 */
export class GrantLedger extends Ledger {
  public static readonly of: OnePerStack<GrantLedger> = onePerStack(ID, (stack) => new GrantLedger(stack));

  private readonly index: StackIndex;
  private readonly comparison: AppComparison;
  private readonly defaultBook = new AccountBook(this, undefined);
  private readonly books = new Set([this.defaultBook]);
  private readonly booksByAlias = new Map<string, AccountBook>();
  private readonly booksByAccount = new Map<string, AccountBook>();

  private constructor(stack: TerraformStack) {
    // The index must come first in the stack, so that it is fresh when a pass reaches the ledger.
    const index = StackIndex.of(stack);
    super(stack, ID, CONFIG);
    this.index = index;
    this.comparison = AppComparison.join(index, () => this.privilegeEntries);
    this.node.addValidation({ validate: () => this.check() });
  }

  /** Ask only during a synth. */
  public get managedObjects(): ManagedObjects {
    return this.index.once(managedObjects);
  }

  /** The `AccountBook` for `provider`. Callers add grants to it, so this clears the cached comparison of stacks. */
  public bookFor(provider: TerraformProvider | undefined): AccountBook {
    this.comparison.outdate();
    const alias = provider?.alias;
    if (!alias) return this.defaultBook;
    let book = this.booksByAlias.get(alias);
    if (!book) {
      const account = accountKey(provider);
      const isDefault = account === accountKey(defaultProviderOf(this.cdktfStack));
      book = this.booksByAccount.get(account) ?? (isDefault ? this.defaultBook : new AccountBook(this, alias));
      this.books.add(book);
      this.booksByAlias.set(alias, book);
      this.booksByAccount.set(account, book);
    }
    return book;
  }

  /** Throws if a grant conflicts with a raw one, or with one of another stack. Call it only during a synth. */
  public compareWithOthers(): void {
    this.comparison.check(this.cdktfStack);
  }

  private get privilegeEntries(): PrivilegeEntry[] {
    return [...this.books].flatMap(({ privileges }) => [...privileges.entries]);
  }

  private entriesIn(book: AccountBook): GrantEntry[] {
    return ([...this.entries] as GrantEntry[]).filter((entry) => entry.book === book);
  }

  private check(): string[] {
    const withInherited = new Set<TerraformProvider>();
    let meetsOthers = false;
    for (const entry of this.privilegeEntries) {
      const { kind } = entry.target;
      checkForgotten(entry);
      checkManagedTarget(entry, this.managedObjects);
      meetsOthers ||= kind === 'all' || kind === 'future' || entry.withGrantOption;
      const provider = kind === 'inherited' ? (entry.provider ?? this.index.once(defaultProvider)) : undefined;
      if (!provider || withInherited.has(provider)) continue;
      withInherited.add(provider);
      checkInheritedIsOn(entry, provider);
    }
    for (const book of this.books) if (!book.renames.isEmpty) book.renames.check(this.entriesIn(book));
    for (const { shares } of this.books) shares.check();
    if (meetsOthers) this.compareWithOthers();
    return [];
  }

  protected override extras(): LedgerExtras {
    const [executes, triggers]: Record<string, object>[] = [{}, {}];
    const forgotten: string[] = [];
    for (const book of this.books) {
      const { privileges, renames } = book;
      privileges.sweeps.emit(executes, forgotten);
      emitRegrants(privileges, executes, triggers);
      if (renames.isEmpty) continue;
      for (const entry of this.entriesIn(book)) forgotten.push(...renames.formerAddresses(entry));
    }
    const resources = Object.keys(executes).length > 0 ? { [EXECUTE]: executes, terraform_data: triggers } : undefined;
    return { resources, forgotten };
  }
}
