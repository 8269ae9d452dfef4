// Whether a revoke leaves another resource without what it declares, once the whole apply is done.
import { compareAccounts } from '../../model/account';
import { Change, createsFirst } from '../../model/change';
import { ALL, granteeKey, privilegesBeyond, targetKey } from '../../model/claim';
import { Overlap } from '../../model/claim-index';
import { groupBy } from '../../model/multimap';
import { isKnown } from '../../model/unknowns';
import { ACCOUNT_UNKNOWN } from './advice';
import { orderOf } from './apply-order';
import { DeclaredClaims, declaredIn, planned, PlannedClaim } from './declared-claims';
import { PlatformPlan } from './platform-plan';
import { Revoke } from './revokes';

export interface Loss extends Overlap<PlannedClaim> {
  readonly revoke: Revoke;
  /** Why the loss may not happen, as a sentence with a leading space. Empty if it is certain. */
  readonly doubt: string;
}

const VALUES_UNKNOWN = ' That depends on values which only the apply will know.';

// These keep the work linear where thousands of resources declare the same access.
const FREE_COMPARISONS = 2;
const SHARED_COMPARISONS = { atLeast: 5000, forEachClaim: 2 };
const MOST_GRANTS_TRIED = 10;

const isAllKnown = (texts: Iterable<string>): boolean => [...texts].every(isKnown);

export class Losses {
  private readonly declared: DeclaredClaims;
  private readonly regrants: ReadonlyMap<string, Change>;
  /** By grantee and target, the claims whose privileges only the apply will know. */
  private readonly open: Map<string, PlannedClaim[]>;
  private comparisons: number;

  constructor(private readonly plan: PlatformPlan) {
    this.declared = declaredIn(plan);
    this.regrants = plan.platform.grants?.repeatedGrantsIn?.(plan.input) ?? new Map();
    const open = this.declared.all.filter(({ privileges }) => !privileges.every(isKnown));
    this.open = groupBy(open, (claim) => `${granteeKey(claim)} ${targetKey(claim.target)}`);
    this.comparisons = SHARED_COMPARISONS.atLeast + SHARED_COMPARISONS.forEachClaim * this.declared.all.length;
  }

  /** The first loss that is certain, or else the first that may happen. */
  public from(revoke: Revoke): Loss | 'too many to compare' | undefined {
    let doubtful: Loss | undefined;
    let compared = 0;
    for (const overlap of this.reachedBy(revoke)) {
      if (++compared > FREE_COMPARISONS && this.comparisons-- < 0) return doubtful ?? 'too many to compare';
      const loss = this.lossOf(revoke, overlap);
      if (loss && !loss.doubt) return loss;
      doubtful ??= loss;
    }
    return doubtful;
  }

  private *reachedBy({ revoke, onEveryObject, spares }: Revoke): Generator<Overlap<PlannedClaim>> {
    if (onEveryObject) {
      const claims = this.declared.to(revoke).filter(({ target }) => target.type === revoke.target.type);
      for (const claim of claims) yield { claim, lies: 'same', privileges: claim.privileges };
      return;
    }
    // An on-all grant loses nothing if the object is deleted, or if a resource overwrites that one object's access.
    const isExcepted = spares !== undefined || this.declared.deleted.has(targetKey(revoke.target));
    for (const overlap of this.declared.index.takenBy(revoke)) {
      if (overlap.lies === 'around' && isExcepted) break;
      yield overlap;
    }
    if (revoke.overwrites || this.open.size === 0) return;
    for (const claim of this.open.get(`${granteeKey(revoke)} ${targetKey(revoke.target)}`) ?? []) {
      if (claim.kind === revoke.kind) yield { claim, lies: 'same', privileges: revoke.privileges };
    }
  }

  private lossOf(revoke: Revoke, overlap: Overlap<PlannedClaim>): Loss | undefined {
    const { change, spares, ofDestroy } = revoke;
    const { claim: holder, lies } = overlap;
    if (revoke.onlyGrantOption && !holder.withGrantOption) return undefined;
    if (holder.change === change && !(ofDestroy && createsFirst(change))) return undefined;
    const accounts = compareAccounts(change.subject, holder.change.subject);
    if (accounts === 'different') return undefined;

    const spared = spares?.get(granteeKey(holder)) ?? [];
    // A claim whose privileges cannot be read is still overwritten.
    const taken = privilegesBeyond(overlap.privileges.length > 0 ? overlap.privileges : [ALL], spared);
    const narrower = lies === 'around' ? revoke.revoke : holder;
    const privileges = taken.filter((privilege) => {
      const lost = {
        ...planned(holder, holder.change, [privilege]),
        target: narrower.target,
        enclosing: narrower.enclosing,
      };
      return !this.isGrantedAgain(lost, revoke);
    });
    if (privileges.length === 0) return undefined;
    const isCertain = isAllKnown([...holder.privileges, ...spared]) && this.isKnownToRevoke(revoke, holder);
    const doubt = (accounts === 'unknown' ? ACCOUNT_UNKNOWN : '') + (isCertain ? '' : VALUES_UNKNOWN);
    return { claim: holder, lies, privileges, revoke, doubt };
  }

  /** False if the new values are partly unknown, because they may still include what seems to be revoked. */
  private isKnownToRevoke({ change, revoke, ofDestroy, spares }: Revoke, holder: PlannedClaim): boolean {
    if (ofDestroy) return true;
    if (!spares) return this.declared.claimsOf(change.after).every(({ privileges }) => privileges.every(isKnown));
    return revoke.grantee[0] !== '' && (spares.has(granteeKey(holder)) || isAllKnown(spares.keys()));
  }

  private isGrantedAgain(lost: PlannedClaim, { change, ofDestroy }: Revoke): boolean {
    const order = orderOf(this.plan.input);
    const comesLater = (later: Change): boolean =>
      ofDestroy ? order.appliesAfterDestroy(change, later) : later === change || order.appliesAfter(change, later);
    const regrant = this.regrants.get(lost.change.block);
    if (regrant && comesLater(regrant)) return true;
    let tried = 0;
    for (const grant of this.declared.granted.covering(lost)) {
      const isEnough = grant.withGrantOption || !lost.withGrantOption;
      if (isEnough && compareAccounts(grant.change.subject, lost.change.subject) === 'same' && comesLater(grant.change))
        return true;
      if (++tried === MOST_GRANTS_TRIED) break;
    }
    return false;
  }
}
