import { PLATFORMS } from '../../../lib/platforms';
import { readAllowList } from '../../../lib/review/plan/allow-list';
import { allowableRules } from '../../../lib/review/plan/check-plan';
import { deleted, findingsOf, planOf, updated, verdict } from './support';

const read = (document: unknown) => readAllowList(document, 'allow.json', allowableRules(PLATFORMS));
const allowing = (...entries: object[]) => ({
  allowList: read(entries.map((entry) => ({ reason: 'Agreed', ...entry }))),
});

const PLAN = [
  deleted('module.m["a"].snowflake_table.t', { name: 'A' }),
  deleted('module.m["b"].snowflake_table.t', { name: 'B' }),
  updated('snowflake_database.d', { data_retention_time_in_days: 7 }, { data_retention_time_in_days: 1 }),
];

test.each([
  [{ rule: 'data-loss', address: 'module.m["a"].snowflake_table.t' }, 'allowed error error'],
  [{ address: ' snowflake_database.d ' }, 'error error allowed'],
  [{ rule: 'data-loss', pattern: 'module.m[*].snowflake_table.*' }, 'allowed allowed error'],
  [{ pattern: '*["b"]*' }, 'error allowed error'],
  [{ rule: 'weakens-backups' }, 'error error allowed'],
  [{ rule: 'cuts-size', address: 'snowflake_database.d' }, 'error error error warning'],
  [{ pattern: 'module.m' }, 'error error error warning'],
  [{ pattern: 'snowflake?database.d*' }, 'error error error warning'],
  [{ pattern: 'snowflake_database.d*d' }, 'error error error warning'],
])('%j gives %s', (entry, levels) => {
  expect(findingsOf(PLAN, allowing(entry)).map(({ level }) => level)).toEqual(levels.split(' '));
});

test('an accepted finding has its reason, and an unused entry is named', () => {
  expect(findingsOf(PLAN.slice(2), allowing({ rule: 'weakens-backups' }, { pattern: 'gone.*' }))).toMatchObject([
    { level: 'allowed', reason: 'Agreed' },
    { rule: 'unused-allow', message: 'No finding matches entry 2 of allow.json.' },
  ]);
});

test('a pattern is for addresses, and nothing accepts a plan that errored', () => {
  const options = allowing({ pattern: '*e*' });
  expect(verdict({ ...planOf([]), complete: false }, options)).toEqual([
    'warning plan-partial',
    'warning unused-allow',
  ]);
  expect(() => allowing({ rule: 'plan-errored' })).toThrow('not a rule that can be allowed');
});

test.each([
  [{ allow: [] }, 'allow.json is not a list; write a JSON list such as'],
  [['snowflake_table.t'], 'entry 1 of allow.json is not an object'],
  [[{ rule: 'data-loss' }], 'has no "reason"'],
  [[{ rule: 'data-loss', reason: ' ' }], 'has no text for "reason"'],
  [[{ rule: ['data-loss'], reason: 'r' }], 'has no text for "rule"'],
  [[{ rule: 'data-loss', adress: 'a.b', reason: 'r' }], 'has the key "adress"; write "address"'],
  [[{ rule: 'dataloss', reason: 'r' }], 'write "data-loss"'],
  [[{ reason: 'r' }], 'would accept every finding'],
  [[{ pattern: '**', reason: 'r' }], 'would accept every finding'],
  [[{ address: 'a.b[*]', reason: 'r' }], 'give that as "pattern"'],
  [[{ address: 'a.b', pattern: 'a.*', reason: 'r' }], 'keep one'],
  [Array(1001).fill({ pattern: 'a*', reason: 'r' }), 'over the limit of 1000'],
])('refuses file %#', (document, cause) => {
  expect(() => read(document)).toThrow(cause);
});
