// The rules of --imports-only, which checks that the plan of a grant migration changes nothing.
import { isDeepStrictEqual } from 'node:util';
import { Change } from '../../model/change';
import { guardId } from '../../model/guard-names';
import { Rules, Violation } from '../../model/rule';
import { planRule } from '../rule';
import { allowFlag } from './advice';

const VERBS = { 'no-op': 'moves', create: 'creates', update: 'updates', delete: 'deletes', forget: 'forgets' };

/** The `terraform_data` of deletion protection exists only in state, and is created with each protected import. */
const isNewGuard = ({ type, block, actions, subject }: Change): boolean =>
  type === 'terraform_data' &&
  actions.join() === 'create' &&
  block.endsWith(guardId('')) &&
  subject.text('triggers_replace') !== undefined;

function changedAttributes({ actions, before, after }: Change): string[] {
  if (actions[0] !== 'update' || !before || !after) return [];
  // To most providers, unset and false are one value.
  return Object.keys({ ...before.values, ...after.values }).filter(
    (name) => !after.isInferred(name) && !isDeepStrictEqual(before.values[name] || null, after.values[name] || null),
  );
}

function violationOf(change: Change): Violation {
  const { actions, importing } = change;
  const changed = changedAttributes(change);
  const verb = actions.length > 1 ? 'replaces' : VERBS[actions[0]];
  const cure = importing
    ? 'The existing object differs from the code, so change the code to match it'
    : 'Leave this change for an apply of its own';
  return {
    resource: change.subject,
    message: `The plan ${importing ? 'imports it and then ' : ''}${verb} it${changed.length > 0 ? ` (${changed.join(', ')})` : ''}.`,
    fix: `${cure}. If the change is wanted, pass ${allowFlag(change)}.`,
  };
}

export const IMPORTS_ONLY_RULES: Rules = {
  'not-an-import': planRule('error', (input, platforms) => {
    const tests = [isNewGuard, ...platforms.flatMap(({ changes }) => changes.goesWithImports?.(input) ?? [])];
    const passes = (change: Change): boolean =>
      change.actions[0] === 'no-op' ? !change.previousAddress : tests.some((test) => test(change));
    return input.changes.filter((change) => !passes(change)).map(violationOf);
  }),
  'no-imports': planRule('warning', function* ({ changes }) {
    if (changes.some(({ importing }) => importing)) return;
    yield {
      message: 'The plan imports nothing.',
      fix: 'If the imports have not been applied yet, check that MigratedGrants is in this stack.',
    };
  }),
};
