// What the helper resources of helpers.ts do in an apply. A plan identifies them only by their addresses.
import { Change, creates } from '../../model/change';
import { Claim } from '../../model/claim';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { grantClaim } from './grant-claims';
import { Helper, HELPER_WORDS, helperOf } from './helpers';
import { parseIdentifier } from './identifiers';

export const helperIn = ({ type, block }: Change): Helper | undefined => helperOf(type, block.split('.').at(-1)!);

/** A `snowflake_execute` that repeats a role's GRANTs, and the trigger that it waits for, which refers to each. */
export interface Regrant {
  readonly execute: Change;
  readonly trigger: Change;
}

/** Pairs each regrant with its trigger by name, because a plan leaves `replace_triggered_by` out. */
export function regrantsIn({ changes }: Input): Regrant[] {
  const triggers = new Map(
    changes.filter((change) => helperIn(change) === 'trigger').map((change) => [change.address, change]),
  );
  const word = new RegExp(`-${HELPER_WORDS.regrant}(?=(-via_[\\w-]+)?$)`);
  return changes
    .filter((change) => helperIn(change) === 'regrant')
    .flatMap((execute) => {
      const name = execute.block.split('.').at(-1)!.replace(word, `-${HELPER_WORDS.trigger}`);
      const trigger = triggers.get(`${execute.module && `${execute.module}.`}terraform_data.${name}`);
      return trigger ? { execute, trigger } : [];
    });
}

/** The grants that this apply sends again, by block, each with the change of the trigger that precedes the GRANT. */
export const repeatedGrantsIn = (input: Input): Map<string, Change> =>
  new Map(
    regrantsIn(input)
      .filter(({ execute }) => creates(execute))
      .flatMap(({ trigger }) => trigger.subject.declaration.waitsFor.map(({ address }) => [address, trigger] as const)),
  );

const NAME = '"[^"\\n]+"(?:\\."[^"\\n]+")?';
const REVOKE_ON_ALL = new RegExp(
  `^REVOKE ([A-Z_, ]+?) ON ALL ([A-Z ]+?) IN (DATABASE|SCHEMA) (${NAME}) FROM (DATABASE )?ROLE (${NAME});$`,
  'gm',
);

/** What a sweep revokes when it is destroyed: the inverse of `revokeLine`. */
export function sweptBy(sweep: Resource): Claim[] {
  return [...(sweep.text('revert') ?? '').matchAll(REVOKE_ON_ALL)].flatMap(
    ([, list, type, container, name, inDatabase, role]) => {
      const [path, grantee] = [
        parseIdentifier(name, container === 'SCHEMA' ? 2 : 1),
        parseIdentifier(role, inDatabase ? 2 : 1),
      ];
      if (!path || !grantee) return [];
      return grantClaim(
        { grantee, target: { kind: 'all', type, path }, privileges: list.split(', '), withGrantOption: false },
        sweep.account,
      );
    },
  );
}
