// Reads the provider's grant resources, current or legacy, as claims of access.
import { Claim } from '../../model/claim';
import { Values } from '../../model/json-values';
import type { Resource } from '../../model/resource';
import { isKnown } from '../../model/unknowns';
import { grantClaim, membershipClaim, ownershipClaim } from './grant-claims';
import {
  ACCOUNT_ROLE_GRANT,
  ACCOUNT_ROLE_MEMBERSHIP,
  DATABASE_ROLE_GRANT,
  DATABASE_ROLE_MEMBERSHIP,
  Grant,
} from './grant-model';
import {
  canonicalPrivilege,
  OWNERSHIP_GRANT,
  PathReader,
  readGrant,
  readMembership,
  readOwnership,
  readShareGrant,
  SHARE_GRANT,
} from './grant-reader';
import { parseIdentifier } from './identifiers';
import { isLegacyGrant, readLegacyGrant } from './legacy-grants';

const PART_NAMES = ['database', 'schema', 'name'];

/** An unknown identifier gets placeholder parts, which are equal wherever the same expression is used. */
const readPath: PathReader = (identifier, length) =>
  parseIdentifier(identifier, length) ??
  (isKnown(identifier) ? undefined : PART_NAMES.slice(0, length).map((part) => `<${part} of ${identifier}>`));

/** The expression behind a placeholder part from `readPath`; undefined for any other name. */
export const expressionBehind = (part: string): string | undefined =>
  isKnown(part) ? undefined : /^<(?:database|schema|name) of (.*)>$/s.exec(part)?.[1];

type Reader = (values: Values, account: string | undefined) => Claim | undefined;

const canonical = ({ grantee, target, withGrantOption, privileges }: Grant): Grant => ({
  grantee,
  target,
  withGrantOption,
  privileges: privileges.map(canonicalPrivilege),
});

const reader =
  <T>(read: (values: Values, path: PathReader) => T | undefined, claim: (it: T, account?: string) => Claim): Reader =>
  (values, account) => {
    const found = read(values, readPath);
    return found && claim(found, account);
  };

const toRole = reader(readGrant, (grant, account) => grantClaim(canonical(grant), account));
const ofRole = reader(readMembership, membershipClaim);

const ofApplicationRole: Reader = (values, account) => {
  const edge = readMembership(
    { database_role_name: values.application_role_name, parent_role_name: values.parent_account_role_name },
    readPath,
  );
  const claim = edge && membershipClaim(edge, account);
  return claim && { ...claim, target: { ...claim.target, type: 'APPLICATION ROLE' } };
};

const READERS = new Map<string, Reader>([
  [ACCOUNT_ROLE_GRANT, toRole],
  [DATABASE_ROLE_GRANT, toRole],
  [ACCOUNT_ROLE_MEMBERSHIP, ofRole],
  [DATABASE_ROLE_MEMBERSHIP, ofRole],
  ['snowflake_grant_application_role', ofApplicationRole],
  [OWNERSHIP_GRANT, reader(readOwnership, ownershipClaim)],
  [SHARE_GRANT, reader(readShareGrant, (grant, account) => grantClaim(canonical(grant), account, 'share'))],
]);

/** What one of today's grant resources claims; undefined for any other type, and where a name cannot be read. */
export const currentClaim = (type: string, values: Values, account: string | undefined): Claim | undefined =>
  READERS.get(type)?.(values, account);

export const givesAccess = (type: string): boolean => READERS.has(type) || isLegacyGrant(type);

const claimsByResource = new WeakMap<Resource, readonly Claim[]>();

/** None for a resource that grants nothing, or whose grantee or target cannot be read. Privileges are canonical. */
export function claimsOf(resource: Resource): readonly Claim[] {
  const { type } = resource;
  if (!givesAccess(type)) return [];
  if (!claimsByResource.has(resource)) {
    const { values, account } = resource;
    const claims = isLegacyGrant(type)
      ? readLegacyGrant(type, values, account).claims
      : [currentClaim(type, values, account)];
    claimsByResource.set(
      resource,
      claims.filter((claim) => claim !== undefined),
    );
  }
  return claimsByResource.get(resource)!;
}
