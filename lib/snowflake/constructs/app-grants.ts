// The grants that a ledger does not hold, and that can undo its own: raw future grants, and those of other stacks.
import { TerraformProvider, TerraformResource, TerraformStack, Token } from 'cdktf';
import { IConstruct } from 'constructs';
import { addressablesIn } from '../../core/stack-index';
import { Claim, Path } from '../../model/claim';
import { blockOf } from '../../model/json-values';
import { isKnown } from '../../model/unknowns';
import { grantClaim, ownershipClaim } from '../facts/grant-claims';
import { ACCOUNT_ROLE_GRANT, DATABASE_ROLE_GRANT, Grant } from '../facts/grant-model';
import { canonicalPrivilege, OWNERSHIP_GRANT, readGrant, readOwnership } from '../facts/grant-reader';
import { parseIdentifier } from '../facts/identifiers';
import { accountKey } from './account-key';
import { GrantEntry } from './grant-entry';
import { fromToken } from './object-name';
import { OwnershipEntry } from './ownership-entry';
import { PrivilegeEntry } from './privilege-entry';
import { isEmpty } from './privilege-set';
import { defaultProviderOf } from './providers';

export interface AppGrant extends Claim {
  readonly stack: TerraformStack;
  /** The construct that the user wrote. */
  readonly scope: IConstruct;
  /** Set for a ledger's grant of privileges. */
  readonly entry?: PrivilegeEntry;
  readonly isRaw?: true;
  /** Whether its constructs accept that future grants cancel each other. */
  readonly acceptsCancelling?: boolean;
}

const READERS = new Map([
  [ACCOUNT_ROLE_GRANT, readGrant],
  [DATABASE_ROLE_GRANT, readGrant],
  [OWNERSHIP_GRANT, readOwnership],
]);

/** Stands for a part of a name that synth cannot know. `ObjectName.path` has the same prefix on an expression. */
const UNTOLD = '|';

function pathIn(resource: TerraformResource, identifier: string, length: number): Path {
  const traced = (text: string): Path => (Token.isUnresolved(text) ? fromToken(resource, 'a name', text).path : [text]);
  const whole = Token.isUnresolved(identifier) && !identifier.includes('"') ? traced(identifier) : [];
  const path =
    whole.length === length ? whole : parseIdentifier(identifier, length)?.map((part) => traced(part).at(-1)!);
  return path?.length === length && !path.some((part) => part.includes('${') && !part.startsWith(UNTOLD))
    ? path
    : Array(length).fill(UNTOLD);
}

function rawFutureGrant(resource: TerraformResource): Grant | undefined {
  const { terraformResourceType: type } = resource;
  const read = READERS.get(type);
  if (!read || resource instanceof GrantEntry) return undefined;
  const [body] = Object.values(blockOf(resource.toTerraform().resource?.[type])).map(blockOf);
  if (!body || !blockOf(body.on ?? body.on_schema_object).future) return undefined;
  const isRepeated = resource.forEach !== undefined || resource.count !== undefined;
  const grant = read(body, (identifier, length) =>
    isRepeated && identifier.includes('${') ? Array(length).fill(UNTOLD) : pathIn(resource, identifier, length),
  );
  return (
    grant && {
      ...grant,
      privileges: grant.privileges.filter((one) => !Token.isUnresolved(one)).map(canonicalPrivilege),
    }
  );
}

/** The entries that a stack's ledger emits, with its future ownerships and the stack's raw future grants. */
function grantsOf(stack: TerraformStack, entries: Iterable<PrivilegeEntry>): AppGrant[] {
  const accounts = new Map<TerraformProvider | undefined, string>();
  const accountOf = ({ provider }: TerraformResource): string => {
    if (!accounts.has(provider)) {
      const key = accountKey(provider ?? defaultProviderOf(stack));
      // A variable may have another value in each stack.
      accounts.set(provider, isKnown(key) ? key : `${key} in ${stack.node.path}`);
    }
    return accounts.get(provider)!;
  };
  const grants: AppGrant[] = [];
  for (const entry of entries) {
    const { grantee, target, withGrantOption, privileges, uncancelled } = entry;
    if (!entry.isHeld) continue;
    const claim = grantClaim(
      { grantee: grantee.path, target, withGrantOption, privileges: privileges.known },
      accountOf(entry),
    );
    grants.push({ ...claim, stack, scope: entry.requesters[0].scope, entry, acceptsCancelling: isEmpty(uncancelled) });
  }
  for (const resource of addressablesIn(stack).filter(TerraformResource.isTerraformResource)) {
    const grant = rawFutureGrant(resource);
    if (grant) grants.push({ ...grantClaim(grant, accountOf(resource)), stack, scope: resource, isRaw: true });
    if (!(resource instanceof OwnershipEntry && resource.isHeld && resource.target.kind === 'future')) continue;
    const { chosen, target, held } = resource;
    const claim = ownershipClaim({ grantee: chosen.owner.path, target }, accountOf(resource));
    const acceptsCancelling = held.every(({ repeatInSchemas }) => !repeatInSchemas);
    grants.push({ ...claim, stack, scope: chosen.requester.scope, acceptsCancelling });
  }
  return grants;
}

export function grantsThatMayConflict(stacks: ReadonlyMap<TerraformStack, readonly PrivilegeEntry[]>): AppGrant[] {
  // A ledger has checked its own entries. If there is only one, just its future grants can conflict, with raw grants.
  const isAlone = [...stacks.values()].filter((entries) => entries.length > 0).length === 1;
  return [...stacks].flatMap(([stack, entries]) =>
    grantsOf(stack, isAlone ? entries.filter(({ target }) => target.kind === 'future') : entries),
  );
}
