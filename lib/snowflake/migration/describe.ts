// Claims in the words of SQL.
import { Claim } from '../../model/claim';
import { describeTarget } from '../facts/grant-model';
import { quote } from '../facts/identifiers';
import { HeldAccess } from './inventory';
import { ReviewItem } from './review-item';

export const describeGrantee = ({ granteeKind, grantee }: Claim): string =>
  `${granteeKind.toUpperCase()} ${quote(grantee)}`;

export function describeGranted({ kind, target, privileges, withGrantOption }: Claim): string {
  if (kind === 'membership') return describeTarget(target);
  return `${privileges.join(', ')} ON ${describeTarget(target)}${withGrantOption ? ' WITH GRANT OPTION' : ''}`;
}

/** The grantee and the target as text, from which the generated addresses and the order of the code follow. */
export const describeSlot = (claim: Claim): string =>
  `${describeGrantee(claim)} ${claim.kind === 'ownership' ? 'owns' : 'on'} ${describeTarget(claim.target)}`;

export const about = (code: ReviewItem['code'], access: HeldAccess, more?: string): ReviewItem => ({
  code,
  from: access.from,
  detail: `${describeGranted(access)} TO ${describeGrantee(access)}${more ? `: ${more}` : ''}`,
});
