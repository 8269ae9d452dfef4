import { compareAccounts } from '../../../model/account';
import { lossOf } from '../../../model/catalogue';
import { Change, destroys } from '../../../model/change';
import { groupBy } from '../../../model/multimap';
import { causeAndCure } from '../../../review/plan/data-loss';
import { planRule } from '../../../review/rule';
import { AZURE_TYPES } from '../../facts/types';

const GROUP = 'azurerm_resource_group';

const groupOf = ({ before }: Change): string | undefined =>
  /\/resourceGroups\/([^/]+)\//i.exec(before?.text('id') ?? '')?.[1].toLowerCase();

/**
 * Deleting a group deletes what is in it. The plan does not show that for a resource that is being forgotten, or that
 * names the group in plain text.
 */
export const groupTakesData = planRule('error', function* ({ changes }) {
  const groups = changes.filter((change) => change.type === GROUP && destroys(change));
  if (groups.length === 0) return;
  const stays = (change: Change): boolean =>
    !destroys(change) &&
    change.before !== undefined &&
    lossOf(AZURE_TYPES, change.type, change.before.values) !== undefined;
  const byGroup = groupBy(changes.filter(stays), groupOf);
  for (const group of groups) {
    const inside = byGroup
      .get(group.before?.text('name')?.toLowerCase() ?? '')
      ?.find(({ subject }) => compareAccounts(group.subject, subject) !== 'different');
    if (!inside) continue;
    const [cause, cure] = causeAndCure(group);
    yield {
      resource: group.subject,
      other: inside.subject,
      message: `The plan ${cause}, and ${inside.address} is in it. The provider either refuses that at apply, or deletes all that the group holds.`,
      fix: `${cure}.`,
    };
  }
});
