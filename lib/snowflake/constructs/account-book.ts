import type { GrantLedger } from './grant-ledger';
import { MembershipBook } from './membership-book';
import { PrivilegeBook } from './privilege-book';
import { Renames } from './renames';
import { ShareBook } from './share-book';

/**
 * The grants of a stack in one account, through any provider alias that reaches it. The fields are internal so that a
 * user's compiler need not load a dozen more declaration files.
 */
export class AccountBook {
  /** @internal */
  public readonly privileges = new PrivilegeBook(this);
  /** @internal */
  public readonly memberships = new MembershipBook(this);
  /** @internal */
  public readonly shares = new ShareBook(this);
  /** @internal */
  public readonly renames = new Renames();

  /** @param alias The first alias that reached the account. Undefined for the account of the default provider. */
  constructor(
    public readonly ledger: GrantLedger,
    public readonly alias: string | undefined,
  ) {}
}
