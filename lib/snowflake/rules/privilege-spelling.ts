import { ALL } from '../../model/claim';
import { likelyMeant } from '../../model/spelling';
import { isKnown } from '../../model/unknowns';
import { error } from '../../review/rule';
import { objectTypeOf } from '../facts/grant-model';
import { canonicalKeyword } from '../facts/privileges';
import { isForOtherTypes, privilegesOfType } from '../facts/type-privileges';
import { grantsIn, isOwnership, PRIVILEGE_GRANTS } from './declared-access';

/** The known privilege that `privilege` is a typo of. Each word must be close: CREATE AGENT is not CREATE ALERT. */
function typoOf(privilege: string, known: readonly string[]): string | undefined {
  const meant = likelyMeant(privilege, known);
  const [typed, right] = [privilege, meant ?? ''].map((text) => text.split(/[ _]/));
  const isNear = typed.length !== right.length || typed.every((word, at) => likelyMeant(word, [right[at]]));
  return isNear ? meant : undefined;
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/3239
export const privilegeSpelling = error(function* (input) {
  for (const resource of input.ofType(...PRIVILEGE_GRANTS)) {
    for (const privilege of resource.texts('privileges').filter(isKnown)) {
      const canonical = canonicalKeyword(privilege);
      if (canonical === privilege) continue;
      const message = `"${privilege}" is granted but never read back, so every plan shows a change and a destroy fails.`;
      yield { resource, message, fix: `Write "${canonical}".` };
    }
  }
  for (const grant of grantsIn(input)) {
    const type = objectTypeOf(grant.target);
    const known = privilegesOfType(type);
    // PrivilegeGrant is the way to grant a privilege that is newer than these lists.
    if (!known || isOwnership(grant) || grant.fromLedger) continue;
    for (const privilege of grant.privileges.filter((one) => isKnown(one) && one !== ALL && !known.includes(one))) {
      const meant = isForOtherTypes(privilege, type) ? undefined : typoOf(privilege, known);
      // Only a warehouse's list is known to be complete.
      if (!meant && type !== 'WAREHOUSE') continue;
      const message = `"${privilege}" cannot be granted on type ${type}, so the apply fails.`;
      yield { resource: grant.resource, message, fix: meant ? `Write "${meant}".` : `Use ${known.join(', ')}.` };
    }
  }
});
