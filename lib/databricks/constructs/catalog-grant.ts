import { Construct } from 'constructs';
import { refuse, refuseProblems } from '../../core/errors';
import { GRANT_PROPS, GrantProps, LedgerConstruct, LedgerKind } from '../../core/ledger/ledger-construct';
import { flag, isKnown, KeysOf, listOf, text } from '../../core/props';
import { canonicalPrivilege } from '../facts/claims';
import { grantProblems, NAME_PARTS, prerequisitesOf, principalProblems } from '../facts/privileges';
import { GrantLedger } from './grant-ledger';
import { DatabricksPrincipal, Grantee, granteeOf } from './grantee';
import { containerOf, Securable, securableOf } from './securable';

export interface CatalogGrantProps extends GrantProps {
  /** Who gets the privileges. On a share, name each recipient as `{ group }`. */
  readonly to: readonly DatabricksPrincipal[];
  /** Privileges as plain text, such as `'SELECT'`. */
  readonly privileges: readonly string[];
  /** The securable that the privileges are granted on. */
  readonly on: Securable;
  /**
   * Also grants USE_CATALOG and USE_SCHEMA, without which the privileges cannot be used. Pass false if something
   * outside this stack manages these principals' grants on the catalog or the schema.
   * @default true
   */
  readonly addUse?: boolean;
}

const PROPS: KeysOf<CatalogGrantProps> = { to: true, privileges: true, on: true, addUse: true, ...GRANT_PROPS };
const KIND: LedgerKind<GrantLedger> = {
  providerName: 'databricks',
  rawTypes: ['databricks_grant', 'databricks_grants'],
  ledgerOf: GrantLedger.of,
};

function privilegesOf(scope: Construct, securable: string, given: readonly string[]): string[] {
  const privileges = listOf(scope, 'privileges', given).map((privilege, at) => {
    const place = `privileges[${at}]`;
    if (!isKnown(text(scope, place, privilege)))
      refuse(scope, place, privilege, 'it decides what else is granted, so use plain text');
    return canonicalPrivilege(privilege);
  });
  if (privileges.length === 0) refuse(scope, 'privileges', given, 'list at least one');
  refuseProblems(scope, grantProblems(securable, undefined, given));
  return privileges;
}

/** Reads a list of principals that Unity Catalog can take. */
export const catalogGrantees = (
  scope: Construct,
  prop: string,
  principals?: readonly DatabricksPrincipal[],
): Grantee[] =>
  listOf(scope, prop, principals).map((principal, at) => {
    const grantee = granteeOf(scope, `${prop}[${at}]`, principal);
    refuseProblems(scope, principalProblems(`${prop}[${at}]`, grantee.name));
    return grantee;
  });

/** Grants privileges on one Unity Catalog securable. Several constructs may declare overlapping grants. */
export class CatalogGrant extends LedgerConstruct<GrantLedger> {
  constructor(scope: Construct, id: string, props: CatalogGrantProps) {
    super(scope, id, props, PROPS, KIND);
    const { securable, stacks } = securableOf(this, props.on);
    for (const stack of stacks) this.ledger.neighbours.add(stack);
    const privileges = privilegesOf(this, securable.attribute, props.privileges);
    const grantees = catalogGrantees(this, 'to', props.to);
    if (grantees.length === 0) refuse(this, 'to', props.to, 'name at least one principal');

    const addUse = flag(this, 'addUse', props.addUse, true);
    const uses = [...new Set(privileges.flatMap((privilege) => prerequisitesOf(securable.attribute, privilege)))]
      .map((use) => {
        const inSchema = use === 'USE_SCHEMA' && NAME_PARTS[securable.attribute]! > 1;
        return { use, container: containerOf(this, securable, inSchema ? 'schema' : 'catalog') };
      })
      .filter(({ container }) => addUse || container.key === securable.key);
    for (const grantee of grantees) {
      this.ledger.grant(this.requester, grantee, securable, privileges);
      for (const { use, container } of uses) this.ledger.grant(this.requester, grantee, container, [use]);
    }
  }
}
