import { App, TerraformStack } from 'cdktf';
import { stacksIn } from '../core/every-stack';
import { readInput } from '../inputs/read-input';
import { sortedOnce } from '../model/sorted-once';
import { PLATFORMS } from '../platforms';
import { Answer, DeclaredAccess, Question } from '../review/access/declared-access';
import { answerSentences } from '../review/report/access-answer';
import { nameOf } from '../review/report/phrases';
import { PLAIN } from '../review/report/style';
import { synthesize } from './synthesize';

/**
 * Questions about the access that stacks declare. An object is named as in `RAW.SALES` or `warehouse ETL`, and stands
 * for all that is in it too. Each method throws on a name that nothing declares, so that a misspelling fails the test.
 */
export interface Access {
  /**
   * The sorted names of all who have the privilege on the object, directly or through memberships. It also counts
   * grants on future objects, and those that lack their containers' USAGE, which may be granted elsewhere.
   */
  whoCan(privilege: string, object: string): string[];
  /** As `whoCan`, for any privilege. */
  whoReaches(object: string): string[];
  /** Whether the principal has the privilege on the object as it is now, with all that it takes to use it. */
  can(principal: string, privilege: string, object: string): boolean;
  /** The grants that the answers may miss, because only Terraform knows a name in them. Assert that it is empty. */
  readonly unclear: readonly string[];
  /** The lines that `access --on` prints. */
  on(object: string): string[];
  /** The lines that `access --for` prints. */
  for(principal: string): string[];
}

/** The access that a stack, or all stacks of an App, declare on Snowflake and Databricks. */
export function access(scope: TerraformStack | App): Access {
  const stacks = App.isApp(scope) ? stacksIn(scope) : [scope];
  const documents = stacks.map((stack) => ({ document: synthesize(stack), name: stack.node.path }));
  const declared = new DeclaredAccess(readInput(documents, PLATFORMS), PLATFORMS);
  const answer = (question: Question): Answer => {
    const found = declared.answer(question);
    if (!found.complete)
      throw new Error('There are too many memberships to follow; ask about one principal, or a narrower object');
    return found;
  };
  const lines = (question: Question): string[] => {
    const sentences = answerSentences(answer(question), PLAIN, { names: Infinity, lines: Infinity });
    return [...sentences.lines, ...sentences.notes];
  };
  const names = (question: Question): string[] => {
    const { entries, show, everyone } = answer(question);
    const holders = entries.flatMap((entry) => entry.holders.map(({ principal }) => principal));
    return sortedOnce([...holders, ...everyone].map(({ grantee }) => show(nameOf(grantee))));
  };
  return {
    whoCan: (privilege, on) => names({ on, privilege }),
    whoReaches: (on) => names({ on }),
    unclear: declared.unclear,
    can: (principal, privilege, on) =>
      answer({ on, for: principal, privilege }).entries.some(
        ({ rights, lacks }) => lacks.length === 0 && rights.some(({ target }) => target.kind !== 'future'),
      ),
    on: (on) => lines({ on }),
    for: (principal) => lines({ for: principal }),
  };
}
