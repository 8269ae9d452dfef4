// A guard is a `terraform_data` that one resource depends on. Its `triggers_replace` is that resource's type, and its
// `input` says whether protection is on.

/** The logical ID of a resource's guard. */
export const guardId = (logicalId: string): string => `${logicalId}_guard`;

/** The provider alias of an enabled guard. It spells out the fix, because Terraform's error quotes nothing else. */
export const guardAlias = (logicalId: string): string =>
  `${logicalId}_is_protected__set_movedFrom_or_first_apply_deletionProtection_false`;

/** In state format 1, the one block that had a key for each protected address. */
export const GUARD_NAME =
  'deletion_protection__to_rename_set_movedFrom__to_delete_first_apply_deletionProtection_false';
/** In state format 1, the block that had a key for each address whose protection was off. */
export const RELEASED_NAME = 'deletion_protection_off';
