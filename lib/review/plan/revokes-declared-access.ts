import { creates, destroys, remains } from '../../model/change';
import { ALL, claimKey } from '../../model/claim';
import { firstFew } from '../../model/quoting';
import { Violation } from '../../model/rule';
import { isKnown } from '../../model/unknowns';
import { planRule } from '../rule';
import { movedFix, wayToForget } from './advice';
import { Loss, Losses } from './losses';
import { byPlatform } from './platform-plan';
import { revokesOf } from './revokes';

const WHERE = { same: '', inside: ' on a narrower target', around: ' through a grant on all objects' };

function whatIsLost({ revoke, claim, privileges }: Loss): string {
  const named = privileges.every((privilege) => isKnown(privilege) && privilege !== ALL);
  const what = {
    privileges: named ? firstFew(privileges, 10) : 'privileges',
    ownership: 'the ownership',
    membership: `the ${claim.target.type.toLowerCase()} membership`,
  }[claim.kind];
  return revoke.onlyGrantOption ? `the grant option for ${what}` : what;
}

function fixFor({ revoke: { change: from, revoke, fix, spares }, claim }: Loss): Pick<Violation, 'fix' | 'moved'> {
  const to = claim.change;
  if (fix) return { fix };
  if (spares)
    return {
      fix: `It overwrites what it does not list. Keep one of the two, and remove the other from the state with \`terraform state rm\` or a \`removed\` block that has \`destroy = false\`.`,
    };
  if (from === to) return { fix: 'Drop create_before_destroy, here and on whatever depends on this resource.' };
  if (from.deposed)
    return { fix: `Accept this finding with --allow, then apply again with -replace on ${to.address}.` };
  if (remains(from)) {
    return {
      fix: 'Let one resource hold this access. To move it, make the resource that gains it depend on the one that drops it, or use two applies.',
    };
  }
  // A resource that lists all grantees is the same one whichever it lists first. A new owner is not a move.
  const isWholeList = revoke.overwrites === 'target' && revoke.kind === 'privileges';
  const isSame =
    (isWholeList || claimKey(revoke) === claimKey(claim)) && revoke.withGrantOption === claim.withGrantOption;
  const arrives = to.importing || (creates(to) && !destroys(to));
  if (isSame && arrives && from.type === to.type) return movedFix(from, to);
  return { fix: `Remove it from the state without revoking anything, with ${wayToForget(from)}.` };
}

function violationOf(loss: Loss): Violation {
  const { revoke, claim, lies, doubt } = loss;
  const { change } = revoke;
  const verb = destroys(change)
    ? creates(change)
      ? 'Replacing'
      : 'Destroying'
    : creates(change)
      ? 'Creating'
      : 'Updating';
  const declarer = claim.change.address === change.address ? 'its replacement' : claim.change.address;
  return {
    resource: change.subject,
    other: claim.change.subject,
    level: doubt ? 'warning' : 'error',
    message: `${verb} ${change.deposed ? 'its deposed object' : 'it'} revokes ${whatIsLost(loss)}, which ${declarer} still declares${WHERE[lies]}.${doubt}`,
    ...fixFor(loss),
  };
}

/** Reports at most one finding for each change. */
export const revokesDeclaredAccess = planRule(
  'error',
  byPlatform(function* (plan) {
    const { grants } = plan.platform;
    let losses: Losses | undefined;
    for (const change of grants ? plan.changes : []) {
      const results = revokesOf(change, grants!).map((revoke) => (losses ??= new Losses(plan)).from(revoke));
      const found = results.filter((result) => typeof result === 'object');
      if (found.length > 0) yield violationOf(found.find(({ doubt }) => !doubt) ?? found[0]);
      else if (results.includes('too many to compare')) {
        yield {
          resource: change.subject,
          level: 'warning',
          message: 'It revokes access that too many other resources declare, so not all of them were checked.',
          fix: 'Let one resource hold this access.',
        };
      }
    }
  }),
);
