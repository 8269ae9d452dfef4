import { lossOf } from '../../model/catalogue';
import { Change, creates, destroys } from '../../model/change';
import { Violation } from '../../model/rule';
import { planRule } from '../rule';
import { allowFlag, wayToForget } from './advice';
import { byPlatform } from './platform-plan';
import { renamesIn } from './renames';

/** Why the plan destroys an object, and how to stop it. */
export function causeAndCure(change: Change): [cause: string, cure: string] {
  if (change.deposed)
    return ['deletes an old object that a failed replacement left behind', 'Save what it holds first'];
  if (!creates(change)) {
    return ['deletes it', `Put it back, or keep the object with ${wayToForget(change)}`];
  }
  const attributes = change.replacePaths.join(', ');
  if (attributes) return [`replaces it, because of a change to ${attributes}`, 'Undo that change'];
  switch (change.actionReason) {
    case 'replace_because_tainted':
      return ['replaces it, because it is tainted', 'If the object is intact, run `terraform untaint` on it'];
    case 'replace_by_request':
      return ['replaces it, as -replace asked', 'Plan without -replace'];
    case 'replace_by_triggers':
      return ['replaces it, because of its replace_triggered_by', 'Undo the change that triggers it'];
    default:
      return ['replaces it', 'Undo the change that forces this'];
  }
}

const violationOf = (change: Change, message: string, cure: string): Violation => ({
  resource: change.subject,
  message,
  fix: `${cure}. If you can afford to lose the data, pass ${allowFlag(change)}.`,
});

export const dataLoss = planRule(
  'error',
  byPlatform(function* (plan) {
    const { types, changes: facts } = plan.platform;
    for (const change of plan.changes) {
      const { type, actions, before, after } = change;
      const isAtRisk = before && types.has(type) && (destroys(change) || actions[0] === 'update');
      const loss = isAtRisk && lossOf(types, type, before.values);
      if (!loss || renamesIn(plan).has(change)) continue;
      if (destroys(change)) {
        const [cause, cure] = causeAndCure(change);
        yield violationOf(change, `The plan ${cause}. That loses ${loss}.`, cure);
        continue;
      }
      const dropped = after && facts.droppedColumns?.(before, after);
      if (!dropped) continue;
      const message = `The plan drops ${dropped} of its columns, and the data in them.`;
      yield violationOf(change, message, 'Keep each column under its name; to rename one, do so in SQL first');
    }
  }),
);
