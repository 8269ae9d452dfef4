// The plural of an object type, in a grant and in a report.
import { objectTypeOf, pluralOf } from '../../lib/snowflake/facts/grant-model';
import { SNOWFLAKE_TYPES } from '../../lib/snowflake/facts/types';
import { answerLines, grant, stackOf } from './support';

const PLURALS = [
  ['GATEWAY', 'GATEWAYS'],
  ['MASKING POLICY', 'MASKING POLICIES'],
  ['GIT REPOSITORY', 'GIT REPOSITORIES'],
  ['SEQUENCE', 'SEQUENCES'],
  ['TABLE', 'TABLES'],
];
const singularOf = (type: string) => objectTypeOf({ kind: 'all', type, path: ['D'] });

test.each(PLURALS)('a grant has %s in the plural as %s', (one, many) => {
  expect([pluralOf(one), singularOf(many)]).toEqual([many, one]);
});

test.each(PLURALS)('a report has %s in the plural as %s', (one, many) => {
  const stack = stackOf(grant('R', 'USAGE', `${one} D.S.A`), grant('R', 'USAGE', `${one} D.S.B`));
  expect(answerLines(stack, { for: 'R' }).join()).toContain(`on ${many.toLowerCase()} D.S.A and D.S.B`);
});

test('every type in the catalogue comes back from its plural', () => {
  const kinds = [...SNOWFLAKE_TYPES.values()].flatMap(({ kind }) => kind ?? []);
  expect(kinds.map((kind) => singularOf(pluralOf(kind)))).toEqual(kinds);
});
