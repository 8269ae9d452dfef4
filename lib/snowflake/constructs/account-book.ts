import type { GrantLedger } from './grant-ledger';
import { MembershipBook } from './membership-book';
import { PrivilegeBook } from './privilege-book';
import { Renames } from './renames';
import { ShareBook } from './share-book';

/**
 * What a stack grants in one account, through any of the provider aliases that reach it. Its parts are left out of the
 * declaration files, which spares a user's compiler a dozen more of them.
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
