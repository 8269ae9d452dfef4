// Dropping a role or an object drops its grants, but a grant resource whose names stay the same plans no change.
import { Names, Recreation } from '../../model/access-facts';
import { compareAccounts } from '../../model/account';
import { Change, creates, destroys, remains } from '../../model/change';
import { Claim, granteeKey, privilegesBeyond, Target, targetKey } from '../../model/claim';
import { joined } from '../../model/json-values';
import { Violation } from '../../model/rule';
import { planRule } from '../rule';
import { ACCOUNT_UNKNOWN, allowFlag } from './advice';
import { orderOf } from './apply-order';
import { causeAndCure } from './data-loss';
import { DeclaredClaims, declaredIn, PlannedClaim } from './declared-claims';
import { byPlatform, PlatformPlan } from './platform-plan';
import { renamesIn } from './renames';

/** The most claims that are checked for one object, to limit the time. */
const MOST_CLAIMS = 10_000;

const keysOf = ({ targets, grantees }: Names): string[] => [...targets.map(targetKey), ...grantees.map(granteeKey)];

/** Whether a future or an inherited grant gives a new object inside `enclosing` all that `claim` does. */
function comesBack(claim: Claim, enclosing: readonly Target[], declared: DeclaredClaims): boolean {
  const twins = enclosing.flatMap((target) =>
    (['future', 'inherited'] as const).flatMap((kind) => [...declared.index.same(claim, { ...target, kind })]),
  );
  const given = twins
    .filter((twin) => twin.withGrantOption || !claim.withGrantOption)
    .map(({ privileges }) => privileges);
  return twins.length > 0 && privilegesBeyond(claim.privileges, joined(given)).length === 0;
}

/** Finds the grants that are still declared on, or to, an object that the plan drops. */
class Orphans {
  private readonly declared: DeclaredClaims;
  private readonly regrants: ReadonlyMap<string, Change>;
  /** On-all grants that no future grant would restore, cached by their target and the new object's container. */
  private readonly unbacked = new Map<string, PlannedClaim[]>();
  /** By key, the accounts in which a resource still manages an object of that name. */
  private readonly managed = new Map<string, Set<string | undefined>>();

  constructor(private readonly plan: PlatformPlan) {
    const grants = plan.platform.grants!;
    this.declared = declaredIn(plan);
    this.regrants = grants.repeatedGrantsIn?.(plan.input) ?? new Map();
    for (const { after } of plan.changes) {
      const names = after && grants.namesOf(after);
      for (const key of names ? keysOf(names) : [])
        this.managed.set(key, (this.managed.get(key) ?? new Set()).add(after!.account));
    }
  }

  /** A claim that names the object, and that the apply does not grant again. One in the same account is preferred. */
  public of(change: Change, names: Names): PlannedClaim | undefined {
    let doubtful: PlannedClaim | undefined;
    let seen = 0;
    for (const claim of this.naming(change, names)) {
      if (++seen > MOST_CLAIMS) break;
      const accounts = compareAccounts(change.subject, claim.change.subject);
      if (accounts === 'different' && !names.everywhere) continue;
      if (creates(claim.change) && remains(change)) continue;
      const regrant = remains(change) ? this.regrants.get(claim.change.block) : undefined;
      if (regrant && orderOf(this.plan.input).appliesAfter(change, regrant)) continue;
      if (accounts === 'same' || names.everywhere) return claim;
      doubtful ??= claim;
    }
    return doubtful;
  }

  private *naming(change: Change, names: Names): Generator<PlannedClaim> {
    const { grantees, targets, enclosing = [] } = names;
    const after = change.after && this.plan.platform.grants!.namesOf(change.after);
    const kept = new Set(after ? keysOf(after) : []);
    // If another resource manages an object of that name, the claim refers to that object and is not lost.
    const isOrphan = (key: string, { account }: Claim): boolean =>
      kept.has(key) || !this.managed.get(key)?.has(account);
    for (const grantee of grantees) {
      for (const claim of this.declared.to(grantee)) if (isOrphan(granteeKey(grantee), claim)) yield claim;
    }
    for (const target of targets) {
      const isBack = (claim: Claim): boolean =>
        kept.has(targetKey(target)) && comesBack(claim, enclosing, this.declared);
      for (const claim of this.declared.on(target))
        if (isOrphan(targetKey(target), claim) && !isBack(claim)) yield claim;
    }
    if (!targets.some((target) => kept.has(targetKey(target)))) return;
    for (const target of enclosing) {
      const key = `${targetKey(target)} ${targetKey(enclosing.at(-1)!)}`;
      if (!this.unbacked.has(key)) {
        const isLost = (claim: PlannedClaim): boolean =>
          !creates(claim.change) && !comesBack(claim, enclosing, this.declared);
        this.unbacked.set(key, this.declared.on(target).filter(isLost));
      }
      yield* this.unbacked.get(key)!;
    }
  }
}

function violationOf(change: Change, claim: PlannedClaim, names: Names, recreation?: Recreation): Violation {
  const { address, subject } = claim.change;
  const isElsewhere = !names.everywhere && compareAccounts(change.subject, subject) === 'unknown';
  const doubt = (isElsewhere ? ACCOUNT_UNKNOWN : '') + (recreation?.doubt ? ` ${recreation.doubt}` : '');
  const [cause, cure] = recreation ? ['updates it with CREATE OR REPLACE', recreation.cure] : causeAndCure(change);
  const isReplaced = remains(change);
  return {
    resource: change.subject,
    other: subject,
    level: doubt ? 'warning' : 'error',
    message:
      `The plan ${cause}. That ends the access that ${address} still declares` +
      `${isReplaced ? ', and the apply does not grant it again' : ''}.${doubt}`,
    fix: isReplaced
      ? `${cure}, or name it in the replace_triggered_by of each grant on it or to it. To go ahead, pass ${allowFlag(change)}.`
      : `${cure}. If you mean to delete it, remove the grants that name it too.`,
  };
}

export const destroysGrantedObject = planRule(
  'error',
  byPlatform(function* (plan) {
    const { grants } = plan.platform;
    let orphans: Orphans | undefined;
    for (const change of grants ? plan.changes : []) {
      const recreation = change.actions[0] === 'update' ? grants!.recreationBy?.(change) : undefined;
      const names =
        (recreation || (destroys(change) && !change.deposed)) && change.before && grants!.namesOf(change.before);
      if (!names || renamesIn(plan).has(change)) continue;
      const claim = (orphans ??= new Orphans(plan)).of(change, names);
      if (claim) yield violationOf(change, claim, names, recreation);
    }
  }),
);
