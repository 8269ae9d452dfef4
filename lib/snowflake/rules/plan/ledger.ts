// Edits of the grant constructs that Terraform cannot apply safely. facts/helpers.ts defines regrant and sweep.
import { creates, destroys, touches } from '../../../model/change';
import { claimKey, privilegesBeyond } from '../../../model/claim';
import { ClaimIndex } from '../../../model/claim-index';
import { Input } from '../../../model/input';
import { firstFew, shellWord } from '../../../model/quoting';
import { Violation } from '../../../model/rule';
import { planned, privilegesByKey } from '../../../review/plan/declared-claims';
import { planRule } from '../../../review/rule';
import { claimsOf } from '../../facts/claims';
import { helperIn, regrantsIn, repeatedGrantsIn, sweptBy } from '../../facts/helper-changes';
import { renamed, renamesIn } from '../../facts/renames';

/** Plans that change a future grant but skip its regrant. Afterwards nothing shows that existing objects lack it. */
function* futuresWithoutRegrant(input: Input): Iterable<Violation> {
  const mendsFuture = input.changes.filter(
    (change) =>
      touches(change) && change.after && claimsOf(change.after).some(({ target }) => target.kind === 'future'),
  );
  const byBlock = new Map(mendsFuture.map((change) => [change.block, change]));
  for (const { execute, trigger } of regrantsIn(input)) {
    const block = trigger.subject.declaration.waitsFor.find(({ address }) => byBlock.has(address));
    if (touches(execute) || !execute.after || !block) continue;
    yield {
      resource: byBlock.get(block.address)!.subject,
      other: execute.subject,
      message: `The plan leaves out ${execute.address}, which gives the same privileges on the existing objects. No later plan would show that those grants are missing.`,
      fix: `Plan without -target, or add -target=${shellWord(execute.address)}.`,
    };
  }
}

/** Plans that run a regrant but put off a REVOKE. The regrant runs only once, so it cannot undo the later REVOKE. */
function* revokesAfterRegrant(input: Input): Iterable<Violation> {
  const repeated = repeatedGrantsIn(input);
  const granted = new ClaimIndex(
    input.changes.flatMap((change) =>
      change.after && repeated.has(change.block) ? claimsOf(change.after).map((claim) => planned(claim, change)) : [],
    ),
  );
  for (const change of input.changes) {
    const { before, subject } = change;
    if (!before || touches(change) || !subject.declaration.isRemoved) continue;
    const revokes = helperIn(change) === 'sweep' ? sweptBy(before) : claimsOf(before);
    const [taken] = revokes.flatMap((revoke) => granted.takenBy(revoke).next().value ?? []);
    if (!taken) continue;
    yield {
      resource: subject,
      other: taken.claim.change.subject,
      message: `The plan leaves this resource for a later apply to destroy, which would revoke what ${taken.claim.change.address} grants. The GRANTs that would restore that access run only in this apply.`,
      fix: `Plan without -target, or add -target=${shellWord(change.address)}.`,
    };
  }
}

/** `-target` can separate a regrant from the change that it must follow. */
export const regrantLeftOut = planRule('error', (input) =>
  input.files.some(({ partial }) => partial) ? [...futuresWithoutRegrant(input), ...revokesAfterRegrant(input)] : [],
);

const forgets = (actions: readonly string[]): boolean => actions.includes('forget');

/**
 * A destroyed sweep revokes an on-all grant that the plan forgets. If the grant stays in the code,
 * `revokes-declared-access` reports it instead.
 */
export const sweepsForgottenGrant = planRule('error', function* ({ changes }) {
  const sweeps = changes.filter((change) => destroys(change) && change.before && helperIn(change) === 'sweep');
  if (sweeps.length === 0) return;
  const forgotten = new ClaimIndex(
    changes.flatMap((change) =>
      forgets(change.actions) ? claimsOf(change.before!).map((claim) => planned(claim, change)) : [],
    ),
  );
  for (const { before, subject } of sweeps) {
    const [taken] = sweptBy(before!).flatMap((revoke) => forgotten.covering(revoke).next().value ?? []);
    if (!taken) continue;
    yield {
      resource: subject,
      other: taken.change.subject,
      message: `Destroying it revokes what ${taken.change.address} grants, although the plan only removes that grant from the state, so that the access stays.`,
      fix: 'Use forget: true on the construct, or name this resource in a `removed` block that has `destroy = false` too.',
    };
  }
});

/** A rename forgets the grants under the old name, so a privilege that the same edit removes is never revoked. */
export const renameKeepsPrivileges = planRule('warning', function* (input) {
  const renames = renamesIn(input);
  if (renames.size === 0) return;
  const granted = privilegesByKey(
    input.changes.flatMap((change) => (change.after && creates(change) ? claimsOf(change.after) : [])),
  );
  for (const { actions, before } of input.changes) {
    const [claim] = forgets(actions) ? claimsOf(before!) : [];
    const key = claim && claimKey(renamed(claim, renames));
    const kept =
      claim && key !== claimKey(claim) && granted.has(key) ? privilegesBeyond(claim.privileges, granted.get(key)!) : [];
    if (kept.length === 0) continue;
    yield {
      resource: before,
      message: `Because of a rename, the plan removes it from the state without revoking it. The grant under the new name lacks ${firstFew(kept, 10)}, so that access stays, with nothing to manage it.`,
      fix: 'Apply the rename first, and change the privileges in a second edit.',
    };
  }
});
