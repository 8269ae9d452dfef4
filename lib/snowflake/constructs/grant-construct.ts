import { Construct } from 'constructs';
import { GrantProps, LedgerConstruct, LedgerKind } from '../../core/ledger/ledger-construct';
import {
  ACCOUNT_ROLE_GRANT,
  ACCOUNT_ROLE_MEMBERSHIP,
  DATABASE_ROLE_GRANT,
  DATABASE_ROLE_MEMBERSHIP,
} from '../facts/grant-model';
import { SHARE_GRANT } from '../facts/grant-reader';
import { AccountBook } from './account-book';
import { GrantLedger } from './grant-ledger';

const KIND: LedgerKind<GrantLedger> = {
  providerName: 'snowflake',
  rawTypes: [ACCOUNT_ROLE_GRANT, DATABASE_ROLE_GRANT, ACCOUNT_ROLE_MEMBERSHIP, DATABASE_ROLE_MEMBERSHIP, SHARE_GRANT],
  ledgerOf: (scope) => GrantLedger.of(scope),
};

/** A construct that asks the stack's Snowflake ledger for its grants. */
export abstract class GrantConstruct extends LedgerConstruct<GrantLedger> {
  /** The grants of this construct's account. */
  protected readonly book: AccountBook;

  protected constructor(scope: Construct, id: string, props: GrantProps, allowed: object) {
    super(scope, id, props, allowed, KIND);
    this.book = this.ledger.bookFor(props.provider);
  }
}
