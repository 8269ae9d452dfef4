import type { Change } from './change';
import type { Claim, Path, Target } from './claim';
import type { Input } from './input';
import type { Resource } from './resource';

export type Grantee = Pick<Claim, 'granteeKind' | 'grantee'>;

/** How claims name the object that a resource manages. */
export interface Names {
  readonly targets: readonly Target[];
  readonly grantees: readonly Grantee[];
  /** The on-all targets that include the object. */
  readonly enclosing?: readonly Target[];
  /** Whether claims under any provider configuration can name the object, as with a Databricks account group. */
  readonly everywhere?: boolean;
}

/** Access that a change revokes, besides what the resource itself stops declaring. */
export interface SideEffect {
  readonly revoke: Claim;
  readonly onlyGrantOption?: boolean;
  /** Whether the grantee loses the access on every object of the target's type. */
  readonly onEveryObject?: boolean;
  /** Whether a destroy causes the revoke, rather than a create or an update. */
  readonly ofDestroy?: boolean;
  readonly fix?: string;
}

/** An update that drops the object and makes it anew, without its grants. */
export interface Recreation {
  /** How to keep the grants. */
  readonly cure: string;
  /** Why the object may keep its grants anyway, as a sentence. */
  readonly doubt?: string;
}

/** How a platform's provider gives access and takes it away. */
export interface GrantFacts {
  claimsOf(resource: Resource): readonly Claim[];
  /** Undefined for a resource that no claim can name. */
  namesOf(resource: Resource): Names | undefined;
  /** For a resource whose destroy leaves the access as it is. */
  outlivesDestroy?(resource: Resource): boolean;
  sideEffectsOf(change: Change): SideEffect[];
  recreationBy?(update: Change): Recreation | undefined;
  /** By block address, the grants that another resource sends again in this apply, each with a change before that. */
  repeatedGrantsIn?(input: Input): ReadonlyMap<string, Change>;
}

/** One privilege on one target. */
export interface Right {
  readonly privilege: string;
  readonly target: Target;
}

/** A privilege on a container, without which a right cannot be used. */
export interface Need {
  /** Keys of the container, as `AccessFacts.doorsOpenedBy` gives them. Any one of them meets the need. */
  readonly doors: readonly string[];
  readonly right: Right;
}

/** A claim under the names that people know. */
export interface NamedClaim extends Claim {
  /** The role or group whose access a membership passes on. */
  readonly joins?: Grantee;
  /** Whether it is a membership that the platform always has. It passes access on, but is not reported. */
  readonly builtIn?: boolean;
  /** Another name under which the grantee can be asked about. */
  readonly alias?: string;
}

/** An object whose access the user asks about. */
export interface Subject {
  readonly path: Path;
  /** The types that it is known to have; empty if nothing declares it. */
  readonly types: readonly string[];
}

/** How a platform passes access on, for the report of who can do what. */
export interface AccessFacts {
  /** What each list of resources gives, under the names that hold once `input` is applied. */
  namedClaims(sides: readonly (readonly Resource[])[], input: Input): NamedClaim[][];
  /** The roles, groups and users that the input manages or looks up, whether or not they are given anything. */
  declaredPrincipals(input: Input): (readonly [account: string | undefined, name: Grantee])[];
  /** Whether resources of this type give access. If such a resource has no claims, it could not be read. */
  givesAccess(type: string): boolean;
  /** A privilege as claims spell it. */
  canonical(privilege: string): string;
  /** The other rights that include this one. */
  widerThan(right: Right): Right[];
  /** Whether a right on a container, or on the objects in one, applies to `subject`, which lies inside. */
  reaches(right: Right, subject: Subject): boolean;
  /** The types of the objects that hold others. */
  readonly containers: readonly string[];
  /** A key (a "door") for each container that the claim lets its grantee use. */
  doorsOpenedBy(claim: Claim): string[];
  /** The privileges on containers that using `right` requires. `path` is the right's target, or lies inside it. */
  needsOf(right: Right, path: Path): Need[];
  /** The target of the grants that make the platform ignore `right` inside `path`, if any can. */
  cancelledBy?(right: Right, path: Path): Target | undefined;
  /** Whether everybody has what this grantee has. */
  isEveryone(grantee: Grantee): boolean;
  isAdministrator(grantee: Grantee): boolean;
}
