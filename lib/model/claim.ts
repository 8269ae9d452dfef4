/** The bare names that identify an object or a grantee, outermost first: `['RAW', 'SALES', 'ORDERS']`. */
export type Path = readonly string[];

/** Stands for every privilege that a target has. */
export const ALL = 'ALL';
export const OWNERSHIP = 'OWNERSHIP';

/** What access is given on. */
export interface Target {
  /**
   * `all` (an "on-all" target) is each object of a type that a container holds when the grant is made, and `future`
   * each that is made later. `inherited` is both, as one grant that stays on the container.
   */
  readonly kind: 'account' | 'object' | 'all' | 'future' | 'inherited';
  /** Upper case; plural for `all`, `future` and `inherited`. */
  readonly type: string;
  /** The object, or the container to look in. Empty for the account. */
  readonly path: Path;
  /** For a function or procedure. */
  readonly argumentTypes?: readonly string[];
}

/** What one grantee is given on one target. */
export interface Claim {
  /** Equal for provider configurations that reach one account. Undefined if it may be any of them. */
  readonly account: string | undefined;
  /** The target of a membership is the role or group that the grantee joins. */
  readonly kind: 'privileges' | 'ownership' | 'membership';
  /** In lower case, such as `role` or `user`. */
  readonly granteeKind: string;
  readonly grantee: Path;
  /** As the platform spells them, or `[ALL]`. */
  readonly privileges: readonly string[];
  readonly withGrantOption: boolean;
  readonly target: Target;
  /** The on-all targets that include `target`. A revoke on any of them also revokes on `target`. */
  readonly enclosing: readonly Target[];
  /**
   * Set where the resource overwrites what it does not list: all that the `grantee` has on the target, or all that
   * anyone has on the `target`.
   */
  readonly overwrites?: 'grantee' | 'target';
}

// No name holds this character, so two different paths never join to one text.
const SEPARATOR = '\0';

export const pathKey = (path: Path): string => (path.length === 1 ? path[0] : path.join(SEPARATOR));

/** Equal for equal targets, and for no others. */
export const targetKey = ({ kind, type, path, argumentTypes }: Target): string =>
  `${kind} ${type}${SEPARATOR}${pathKey(path)}${argumentTypes ? `${SEPARATOR}(${argumentTypes.join()})` : ''}`;

export const granteeKey = ({ granteeKind, grantee }: Pick<Claim, 'granteeKind' | 'grantee'>): string =>
  `${granteeKind}${SEPARATOR}${pathKey(grantee)}`;

/** Equal for claims of one kind that one grantee has on one target, whatever their account and privileges. */
export const claimKey = (claim: Claim, target: Target = claim.target): string =>
  `${claim.kind} ${granteeKey(claim)}${SEPARATOR}${SEPARATOR}${targetKey(target)}`;

export const includesPrivilege = (privileges: readonly string[], privilege: string): boolean =>
  privileges.includes(privilege) || privileges.includes(ALL);

/** The privileges that both lists give. */
export function commonPrivileges(first: readonly string[], second: readonly string[]): readonly string[] {
  if (first.includes(ALL)) return second;
  if (second.includes(ALL)) return first;
  const listed = new Set(second);
  return first.filter((privilege) => listed.has(privilege));
}

/** The privileges of `first` that `second` does not give. */
export function privilegesBeyond(first: readonly string[], second: readonly string[]): readonly string[] {
  const listed = new Set(second);
  return listed.has(ALL) ? [] : first.filter((privilege) => !listed.has(privilege));
}
