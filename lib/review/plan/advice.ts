// Sentences that several rules about a plan share.
import { Change } from '../../model/change';
import { shellWord } from '../../model/quoting';
import { Violation } from '../../model/rule';

export const allowFlag = ({ address }: Change): string => `\`--allow ${shellWord(address)}\``;

/** How to drop an object from the state and leave it in place. A `removed` block cannot name one instance. */
export const wayToForget = ({ address, block, subject }: Change): string =>
  address === block || subject.declaration.isRemoved
    ? 'a `removed` block that has `destroy = false`'
    : `\`terraform state rm ${shellWord(address)}\``;

export const ACCOUNT_UNKNOWN =
  ' That holds only if both are in one account, and the plan does not say which provider a removed resource had.';

export function movedFix(from: Change, to: Change): Pick<Violation, 'fix' | 'moved'> {
  const drop = to.importing ? ' in place of the import' : '';
  return {
    fix: `Add this block${drop}. In cdktf, use the construct's movedFrom or takeOver, or the resource's moveFromId.`,
    moved: { from: from.address, to: to.address },
  };
}
