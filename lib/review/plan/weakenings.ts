import { Weakening } from '../../model/change-facts';
import { Resource } from '../../model/resource';
import { Rule } from '../../model/rule';
import { planRule } from '../rule';
import { allowFlag } from './advice';
import { byPlatform } from './platform-plan';

function described({ attribute, inDoubt }: Weakening, before: Resource, after: Resource): string {
  if (inDoubt) return `${attribute} to an inherited value, which may be lower`;
  const [from, to] = [before.value(attribute), after.value(attribute)];
  const isPrintable =
    !after.isSensitive(attribute) && [from, to].every((value) => value !== undefined && typeof value !== 'object');
  return isPrintable ? `${attribute} from ${from} to ${to}` : attribute;
}

const weakens = (of: Weakening['of'], consequence: string): Rule & { needs: 'plan' } =>
  planRule(
    'error',
    byPlatform(function* ({ changes, platform }) {
      for (const change of changes) {
        const { actions, before, after } = change;
        if (actions[0] !== 'update' || !before || !after) continue;
        const found = platform.changes.weakenings(before, after).filter((weakening) => weakening.of === of);
        if (found.length === 0) continue;
        yield {
          resource: after,
          level: found.every(({ inDoubt }) => inDoubt) ? 'warning' : 'error',
          message: `The plan changes ${found.map((one) => described(one, before, after)).join(', and ')}. ${consequence}`,
          fix: `Write the present value into the code. If the change is meant, pass ${allowFlag(change)}.`,
        };
      }
    }),
  );

export const weakensBackups = weakens(
  'backups',
  'Less data can then be restored, and undoing the change does not bring the lost backups back.',
);

export const cutsSize = weakens('size', 'Writes fail once the data reaches the lower limit.');
