/** What the migration does with an item. Each outcome has its own section in REVIEW.md. */
export type Outcome = 'in-state' | 'not-imported' | 'imported';

interface Reason {
  readonly outcome: Outcome;
  readonly title: string;
  /** Markdown: why, and what to do. */
  readonly why: string;
}

const inState = (title: string, why: string): Reason => ({ outcome: 'in-state', title, why });
const left = (title: string, why: string): Reason => ({ outcome: 'not-imported', title, why });
const taken = (title: string, why: string): Reason => ({ outcome: 'imported', title, why });

const BINDING = 'It is written as a plain provider resource instead of a construct, and `Guardrails` may report it.';

/** Everything that a migration can ask a person to look at, in the order of REVIEW.md. */
export const REASONS = {
  'schema-setting': inState(
    'Schemas that now need a setting in their code',
    'These stay in the state. Give each the prop that is named, as text: without it, the plan replaces a transient ' +
      'schema and loses its data, or switches managed access off.',
  ),
  'blocks-plan': inState(
    'Other resources that the provider can no longer read',
    'These stay in the state, and no plan works until they are gone. After the push, run `terraform state rm` on each, ' +
      "and import the object into its successor as the provider's migration guide says.",
  ),
  'other-provider-address': inState(
    'Provider addresses that were left as they are',
    'These are on another registry, or from Terraform 0.12. If `terraform init` refuses one, ' +
      'run `terraform state replace-provider` for it after the push.',
  ),

  'no-grantees': left(
    'No grantees in the state',
    'The grant may exist all the same: old releases did not record a lower-case privilege, nor, up to 0.18, a role that ' +
      'held every privilege. Compare with the old code and `SHOW GRANTS`, and add what is missing.',
  ),
  'odd-value': left(
    'Values that cannot be used',
    'Look the grant up with `SHOW GRANTS`, and add it by hand if it exists.',
  ),
  sensitive: left(
    'Sensitive values',
    'Code would disclose them. Add these by hand, with the values from their variables.',
  ),
  deposed: left(
    'Deposed objects',
    'A failed replacement left these for the next apply to revoke. Revoke by hand what should not stay.',
  ),
  'public-role': left(
    'PUBLIC as the granted role',
    'Everyone holds it already, and the provider fails on such a grant.',
  ),
  'share-target': left(
    'Grants to shares that the provider cannot manage',
    'The provider cannot grant this target or privilege to a share. Manage these in SQL.',
  ),
  'several-owners': left(
    'Several owners for one target',
    'Only one can be right. Find it with `SHOW GRANTS ON`, and add a `GrantOwnership` for it.',
  ),
  'already-managed': left(
    'Already managed by a current resource',
    'A second resource would revoke it for both when destroyed. Where the legacy grant gave more, as with ALL or the ' +
      'grant option, add that to the current resource.',
  ),
  covered: left(
    'Covered by a wider grant',
    'The same grantee has this on the same target through ALL or with the grant option. Snowflake holds it once, ' +
      'so only the wider grant is imported.',
  ),

  'granted-again': taken(
    'Grants on all objects that are sent again',
    'Nothing can check the import of a grant on all objects, so the apply sends these GRANTs once more. A future ' +
      'grant has covered each new object, so that gives nothing new, unless somebody has revoked the privilege from ' +
      'one object by hand. If so, delete the grant from `grants.ts`, and name the objects.',
  ),
  unverifiable: taken(
    'Imports that nothing verifies',
    'The provider never reads back a grant on all objects, nor ALL, so the plan is empty whatever Snowflake holds. ' +
      'They are written as plain provider resources, because a construct would grant them again, also on objects that never had them. ' +
      'Check with `SHOW GRANTS TO`. Destroying one later revokes from every object then in its scope.',
  ),
  tainted: taken(
    'Tainted resources',
    'Their last apply failed, so Snowflake may hold only part. The plan will show what is missing.',
  ),
  'future-cancelled': taken(
    'Roles that get no access to new objects in some schemas',
    'A future grant in a schema cancels the database-level ones on that type there, for every role. That is already the case, ' +
      'and `repeatInSchemas: false` leaves it unchanged. To give these roles the new objects, remove that prop from both grants after the migration.',
  ),
  'inside-on-all': taken(
    'Grants that overlap a grant on all objects',
    `Revoking either takes the privileges from both, so the constructs do not keep both. ${BINDING} ` +
      'To drop one later, use `terraform state rm`.',
  ),
  'refused-by-constructs': taken('Other grants that the constructs refuse', BINDING),
  'beside-construct': taken(
    'Grants with the same grantee and target as one of your constructs',
    'A construct of yours has the resource for this grantee and target, and a resource cannot be imported twice. ' +
      'This one is written as a plain provider resource; after the migration, `terraform state rm` it and add its privileges to yours.',
  ),
  'two-providers': taken(
    'The same access under two providers',
    'Each provider keeps its own resource. If both reach one account, destroying either resource revokes for both, so delete one ' +
      'from `grants.ts` before the import.',
  ),
  'role-setting': taken('Role settings that are not carried over', 'They stay as they are in Snowflake.'),
} as const;

export interface ReviewItem {
  readonly code: keyof typeof REASONS;
  /** Addresses in the old state. */
  readonly from: readonly string[];
  /** Plain text. */
  readonly detail?: string;
}
