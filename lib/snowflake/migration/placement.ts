// Decides which access the constructs can manage unchanged. The rest is written as raw bindings.
import { ALL, privilegesBeyond, targetKey } from '../../model/claim';
import { ClaimIndex } from '../../model/claim-index';
import { cancelledTarget } from '../facts/grant-model';
import { grantProblem } from '../facts/grant-problems';
import { quote } from '../facts/identifiers';
import { IMPORTED_PRIVILEGES } from '../facts/privileges';
import { RoleGraph } from '../facts/role-graph';
import { about } from './describe';
import { HeldAccess, Inventory } from './inventory';
import { ReviewItem } from './review-item';

export interface Placed {
  readonly access: HeldAccess;
  readonly raw: boolean;
  /** False for an on-all grant in a construct, which grants it again. */
  readonly imported: boolean;
}

/**
 * Predicts what the grant constructs of the migrated stack would refuse. `theirs` is the access that the user's own
 * constructs already manage. A state does not say which aliases share an account, so all are assumed to.
 */
class LedgerPreview {
  private readonly all: ClaimIndex<HeldAccess>;
  /** The user's own access, and the imports given to constructs so far. */
  private readonly held: ClaimIndex<HeldAccess>;
  private readonly theirs: ReadonlySet<HeldAccess>;
  private readonly theirFutures: ReadonlySet<string>;
  private readonly roles = new RoleGraph();

  constructor(imports: readonly HeldAccess[], theirs: readonly HeldAccess[]) {
    this.all = new ClaimIndex([...theirs, ...imports]);
    this.held = new ClaimIndex(theirs);
    this.theirs = new Set(theirs);
    this.theirFutures = new Set(
      theirs.filter(({ target }) => target.kind === 'future').map(({ target }) => targetKey(target)),
    );
    for (const access of theirs) if (access.kind === 'membership') this.addEdge(access);
  }

  public hold(access: HeldAccess): void {
    this.held.add(access);
  }

  /** Why a construct would refuse `access`, or would not import it. */
  public objectionTo(access: HeldAccess): ReviewItem | undefined {
    const refused = (why: string): ReviewItem => about('refused-by-constructs', access, why);
    for (const { claim, lies } of this.held.takenBy(access)) {
      if (lies === 'same' && claim.provider !== access.provider)
        return refused(`${claim.from[0]} has it under another provider`);
    }
    if (access.kind === 'membership') {
      return this.addEdge(access)
        ? undefined
        : refused(
            'it completes a cycle of role grants, which Snowflake does not allow, so one of them in the state is out of date',
          );
    }
    const problem = grantProblem(access);
    if (problem) return refused(problem.kind === 'combination' ? problem.fix : problem.consequence);
    const cancelled = cancelledTarget(access.target);
    if (cancelled && this.theirFutures.has(targetKey(cancelled))) {
      return refused(
        'a construct would repeat your own database-level future grants in this schema, so give those repeatInSchemas: false',
      );
    }
    for (const other of this.all.same(access)) {
      if (other.withGrantOption !== access.withGrantOption || other.provider !== access.provider) continue;
      if (this.theirs.has(other)) return about('beside-construct', access, `see ${other.from[0]}`);
      if (other.privileges[0] === IMPORTED_PRIVILEGES)
        return refused(`a shared database takes ${IMPORTED_PRIVILEGES} alone`);
    }
    return this.overlapOf(access);
  }

  /** Of two imports that overlap, the narrower one is reported. */
  public overlapOf(access: HeldAccess): ReviewItem | undefined {
    for (const { claim, lies } of this.all.takenBy(access)) {
      if (lies === 'around' || (lies === 'inside' && this.theirs.has(claim)))
        return about('inside-on-all', access, `see ${claim.from[0]}`);
    }
    return undefined;
  }

  /** Adds a membership to the role graph. False if it would close a cycle. */
  private addEdge({ target, granteeKind, grantee }: HeldAccess): boolean {
    return granteeKind !== 'role' || !this.roles.add(quote(target.path), quote(grantee));
  }
}

/**
 * Adds to `review` what is imported with a caveat. `blind` are the future grants that miss some schema's new objects.
 *
 * The constructs never import an on-all grant: they grant it again. That gives nothing new only if a future grant has
 * covered each object made since, so any other on-all grant stays raw, and is imported.
 */
export function placeAccess(
  imports: readonly HeldAccess[],
  blind: ReadonlySet<HeldAccess>,
  { current, review }: Inventory,
): Placed[] {
  const ledger = new LedgerPreview(
    imports,
    current.filter(({ inLedger }) => inLedger),
  );
  const futures = new ClaimIndex(imports.filter((access) => access.target.kind === 'future' && !blind.has(access)));
  const hasFutureTwin = (access: HeldAccess): boolean => {
    const twins = [...futures.same(access, { ...access.target, kind: 'future' })];
    const sufficient = twins.filter(({ withGrantOption }) => withGrantOption || !access.withGrantOption);
    return (
      privilegesBeyond(
        access.privileges,
        sufficient.flatMap(({ privileges }) => privileges),
      ).length === 0
    );
  };
  return imports.map((access) => {
    const [isAll, isOnAll] = [access.privileges[0] === ALL, access.target.kind === 'all'];
    const hasConstruct = access.kind !== 'ownership' && access.granteeKind !== 'share';
    const fits = hasConstruct && !isAll && (!isOnAll || hasFutureTwin(access));
    const objection = fits ? ledger.objectionTo(access) : hasConstruct ? ledger.overlapOf(access) : undefined;
    const raw = !fits || objection !== undefined;
    if (isAll || isOnAll) review.push(about(raw ? 'unverifiable' : 'granted-again', access));
    if (objection) review.push(objection);
    if (!raw) ledger.hold(access);
    return { access, raw, imported: raw || !isOnAll };
  });
}
