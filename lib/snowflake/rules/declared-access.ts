// The grants of an input as claims of access, for the Snowflake rules to share.
import { Claim, Path, Target } from '../../model/claim';
import { joined } from '../../model/json-values';
import { Resource } from '../../model/resource';
import { isTouched, shared, withFirst } from '../../review/rule';
import { currentClaim } from '../facts/claims';
import {
  ACCOUNT_ROLE_GRANT,
  ACCOUNT_ROLE_MEMBERSHIP,
  DATABASE_ROLE_GRANT,
  DATABASE_ROLE_MEMBERSHIP,
  describeTarget,
} from '../facts/grant-model';
import { OWNERSHIP_GRANT } from '../facts/grant-reader';
import { helperOf } from '../facts/helpers';
import { quote } from '../facts/identifiers';
import { managedPathOf } from '../facts/provider';
import { SNOWFLAKE_TYPES } from '../facts/types';

export const PRIVILEGE_GRANTS = [ACCOUNT_ROLE_GRANT, DATABASE_ROLE_GRANT];
export const MEMBERSHIPS = [ACCOUNT_ROLE_MEMBERSHIP, DATABASE_ROLE_MEMBERSHIP];

/** A grant of privileges, a transfer of ownership or a membership, with the resource that declares it. */
export interface Declared extends Claim {
  readonly resource: Resource;
  /** The grantee, quoted. */
  readonly role: string;
  /** The target in the words of SQL. */
  readonly on: string;
  /** Whether it is certain to exist, and in a known account. Only such claims conflict with others. */
  readonly certain: boolean;
  /** Whether a grant construct made it. The constructs of one stack share a ledger, which resolves their overlaps. */
  readonly fromLedger: boolean;
}

export interface ManagedObject extends Target {
  readonly resource: Resource;
}

/** A plan has no metadata, but every grant of a construct depends on the helper that puts REVOKEs first. */
const isFromLedger = ({ file, requestedBy, declaration }: Resource): boolean =>
  file.kind === 'plan'
    ? declaration.waitsFor.some(({ type, address }) => helperOf(type, address.slice(type.length + 1)) === 'order')
    : requestedBy.length > 0;

export const shareLedger = (first: Declared, second: Declared): boolean =>
  first.fromLedger && second.fromLedger && first.resource.file === second.resource.file;

export const isOwnership = ({ kind }: Claim): boolean => kind === 'ownership';

export const declaredBy = (resource: Resource, claim: Claim): Declared =>
  Object.assign(claim, {
    resource,
    role: quote(claim.grantee),
    on: describeTarget(claim.target),
    certain: resource.certain && claim.account !== undefined,
    fromLedger: isFromLedger(resource),
  });

/** What is declared in one account, by any file and through any provider alias. */
export class Account {
  /** Grants of privileges, and transfers of ownership. */
  public readonly grants: Declared[] = [];
  public readonly memberships: Declared[] = [];
  /** The objects that the input manages, by their names in the words of SQL. */
  public readonly objects = new Map<string, ManagedObject>();
  /** The grants and memberships with a dynamic block, a missing attribute or a malformed name. */
  public readonly unreadable: Resource[] = [];

  /** `key` is undefined for the resources whose account cannot be told. */
  constructor(public readonly key: string | undefined) {}

  public managed(type: string, path: Path): Resource | undefined {
    return this.objects.get(describeTarget({ kind: 'object', type, path }))?.resource;
  }

  public add(resource: Resource): void {
    const type = SNOWFLAKE_TYPES.get(resource.type)?.kind;
    if (type) return this.addObject(type, resource);
    const claim = currentClaim(resource.type, resource.values, this.key);
    if (!claim) return void this.unreadable.push(resource);
    (claim.kind === 'membership' ? this.memberships : this.grants).push(declaredBy(resource, claim));
  }

  private addObject(type: string, resource: Resource): void {
    const path = managedPathOf(resource);
    const object = path && { kind: 'object' as const, type, path, resource };
    if (object) this.objects.set(describeTarget(object), object);
  }
}

const OBJECT_TYPES = [...SNOWFLAKE_TYPES].flatMap(([type, { kind }]) => (kind ? type : []));

export const accountsOf = shared((input): readonly Account[] => {
  const accounts = new Map<string | undefined, Account>();
  for (const resource of input.ofType(...OBJECT_TYPES, ...MEMBERSHIPS, ...PRIVILEGE_GRANTS, OWNERSHIP_GRANT)) {
    const { account } = resource;
    if (!accounts.has(account)) accounts.set(account, new Account(account));
    accounts.get(account)!.add(resource);
  }
  return [...accounts.values()];
});

export const grantsIn = shared((input): readonly Declared[] => joined(accountsOf(input).map(({ grants }) => grants)));

export const membershipsIn = shared((input): readonly Declared[] =>
  joined(accountsOf(input).map(({ memberships }) => memberships)),
);

/**
 * The claims that can conflict. A finding goes on the later of two, so new and raw ones, the easiest to change, come
 * last.
 */
export const inOrderOfBlame = (claims: readonly Declared[]): Declared[] =>
  withFirst(
    withFirst(
      claims.filter(({ certain }) => certain),
      ({ resource }) => !isTouched(resource),
    ),
    ({ fromLedger }) => fromLedger,
  );
