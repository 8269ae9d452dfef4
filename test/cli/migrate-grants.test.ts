import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resource, stateOf } from '../migration/support';
import { runCli, scratchDirectories } from '../support/cli';

const scratch = scratchDirectories();
jest.setTimeout(60_000);

const STATE = JSON.stringify(
  stateOf([
    resource('role_grants', { role_name: 'R', roles: ['SYSADMIN'] }, { name: 'r' }),
    resource('role_grants', { role_name: 'EMPTY' }, { name: 'empty' }),
    resource('user', { name: 'U', password: 'SECRET' }),
  ]),
);
const migrate = (cwd: string, input = STATE, ...args: string[]) =>
  runCli(['migrate-grants', '-', '--out', 'out', ...args], { cwd, input });

test('writes three files, the state for its owner only, and leaves its input alone', () => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'state'), STATE);
  const { status, stdout, stderr } = runCli(['migrate-grants', 'state', '--out', 'a/b'], { cwd });
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  expect(stdout).toContain('1 grant and 0 roles to import.\nTo review: 1 not imported');
  const out = join(cwd, 'a/b');
  expect(readdirSync(out).sort()).toEqual(['REVIEW.md', 'grants.ts', 'migrated.tfstate']);
  expect(readdirSync(out).filter((name) => readFileSync(join(out, name), 'utf8').includes('SECRET'))).toEqual([
    'migrated.tfstate',
  ]);
  expect(statSync(join(out, 'migrated.tfstate')).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(cwd, 'state'), 'utf8')).toBe(STATE);
});

test('--format json gives the imports and the review', () => {
  expect(JSON.parse(migrate(scratch(), STATE, '--format', 'json').stdout)).toEqual({
    files: ['out/grants.ts', 'out/migrated.tfstate', 'out/REVIEW.md'],
    removed: ['snowflake_role_grants.r', 'snowflake_role_grants.empty'],
    replacedProviders: {
      'registry.terraform.io/snowflake-labs/snowflake': 'registry.terraform.io/snowflakedb/snowflake',
    },
    imports: [
      {
        type: 'snowflake_grant_account_role',
        id: '"R"|ROLE|"SYSADMIN"',
        provider: '',
        from: ['snowflake_role_grants.r'],
      },
    ],
    review: [{ code: 'no-grantees', imported: false, from: ['snowflake_role_grants.empty'] }],
  });
});

test('a schema that stays in the state is not counted as imported', () => {
  const state = JSON.stringify(
    stateOf([resource('role', { name: 'R' }), resource('schema', { is_transient: true }, { name: 's' })]),
  );
  expect(migrate(scratch(), state).stdout).toContain(
    'To review: 0 not imported, 0 imported with a caveat, 1 still in the state and needing action.',
  );
  expect(JSON.parse(migrate(scratch(), state, '--format', 'json').stdout).review).toMatchObject([
    { code: 'schema-setting', imported: false },
  ]);
});

test.each([
  ['REVIEW.md', (path: string) => writeFileSync(path, 'mine')],
  ['migrated.tfstate', (path: string) => symlinkSync('../elsewhere', path)],
])('writes nothing if %s is there', (name, make) => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'out'));
  make(join(cwd, 'out', name));
  expect(migrate(cwd)).toMatchObject({ status: 2, stderr: expect.stringContaining(`${name} exists already`) });
  expect(readdirSync(cwd, { recursive: true }).sort()).toEqual(['out', `out/${name}`]);
});

test.each([
  [STATE.slice(0, -40), 'is cut off'],
  ['{"format_version":"1.2","planned_values":{}}', 'is a plan, not a state'],
])('bad input %# exits 2 and writes nothing', (input, cause) => {
  const cwd = scratch();
  expect(migrate(cwd, input)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
  expect(existsSync(join(cwd, 'out'))).toBe(false);
});

test('a state that is migrated already needs nothing', () => {
  const [first, second] = [scratch(), scratch()];
  migrate(first);
  const again = migrate(second, readFileSync(join(first, 'out/migrated.tfstate'), 'utf8'));
  expect(again).toMatchObject({ status: 0, stdout: expect.stringContaining('Nothing was written') });
  expect(readdirSync(second)).toEqual([]);
});
