import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Guardrails } from 'cdktf-safe-defaults';
import { kindOf } from '../../lib/inputs/kinds';
import { bareDatabase, rawGrant, snowflakeStack, SPELLING, UNPROTECTED } from '../guardrails/stacks';
import { runCli, scratchDirectories } from '../support/cli';
import { synthApp } from '../support/synth';

const cwd = scratchDirectories()();
const stacks = synthApp((app) => {
  rawGrant(snowflakeStack(app, 'broken'), 'grant', 'usage\u001b');
  bareDatabase(snowflakeStack(app, 'risky'));
  Guardrails.waive(rawGrant(snowflakeStack(app, 'waived'), 'grant', 'usage'), SPELLING, 'Fixed next week.');
});
for (const [name, json] of Object.entries(stacks)) writeFileSync(join(cwd, `${name}.json`), JSON.stringify(json));
const lint = (args: string[], input?: string) => runCli(['lint', ...args], { cwd, input });

test('errors give status 1, under the name of their file and with control characters escaped', () => {
  const { status, stdout } = lint(['risky.json', 'broken.json', 'waived.json', 'risky.json']);
  expect(status).toBe(1);
  expect(stdout).toContain(`broken.json:\n\nerror [${SPELLING}] broken/grant`);
  expect(stdout).toContain('"usage\\u001b"');
  expect(stdout).toMatch(/\nChecked 3 resources in 3 files: 2 errors and 1 warning, 1 waived\.\n$/);
});

test('warnings fail only with --fail-on-warnings', () => {
  expect(lint(['-'], JSON.stringify(stacks.risky))).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(UNPROTECTED),
  });
  expect(lint(['risky.json', '--fail-on-warnings']).status).toBe(1);
});

test('--format json lists the findings and what was waived', () => {
  const { status, stdout } = lint(['--format', 'json', 'risky.json', 'waived.json']);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    resources: 2,
    errors: 0,
    warnings: 1,
    findings: [
      { file: 'risky.json', rule: UNPROTECTED, level: 'warning', path: 'risky/db', address: 'snowflake_database.db' },
    ],
    waived: [{ file: 'waived.json', rule: SPELLING, reason: 'Fixed next week.' }],
  });
});

test.each([
  [[], /missing required argument/],
  [['risky.json', 'absent.json'], /absent\.json cannot be read/],
  [['-'], /standard input is a state, not Terraform JSON or a plan; run `cdktf synth`/],
])('%j is bad input, and prints no result', (args, message) => {
  expect(lint(args, '{"lineage": "x"}')).toEqual({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test.each([
  [[stacks.risky], 'is JSON, but not an object'],
  [{}, 'holds no Terraform configuration'],
  [{ format_version: '1.2', values: {} }, 'given no plan file'],
  [{ version: '0.21.0', stacks: {} }, 'manifest'],
  [{ language: 'python', app: 'python main.py' }, 'configuration of cdktf'],
  [{ terraform: {}, Resource: {} }, 'misspells "resource"'],
  [{ resource: 'none' }, 'holds no blocks'],
])('wrong file %# does not pass for a clean stack', (value, message) => {
  expect(() => kindOf(value, 'file', ['configuration', 'plan'])).toThrow(message);
});

test.each([
  ['lib/cli/lint.ts', /node_modules.(@cdktf|cdktf|constructs)[\\/]/],
  ['lib/index.ts', /node_modules.@cdktf/],
  ['lib/testing/index.ts', /node_modules.@cdktf/],
])('%s loads nothing like %p', (entry, unwanted) => {
  const script = `require(${JSON.stringify(join(__dirname, '../..', entry))}); Object.keys(require.cache).join('\\n')`;
  const { stdout } = spawnSync(process.execPath, ['--require', require.resolve('tsx/cjs'), '-p', script], {
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/review.check\.ts/);
  expect(stdout).not.toMatch(unwanted);
});

test('files are judged together, and a conflict names the other file', () => {
  writeFileSync(join(cwd, 'copy.json'), JSON.stringify(stacks.broken));
  expect(lint(['broken.json', './broken.json']).stdout).not.toContain('snowflake-grants-overlap');
  expect(lint(['broken.json', 'copy.json']).stdout).toMatch(
    /\[snowflake-grants-overlap\].*\n.*\n.*\n {2}The other resource is in broken\.json\./,
  );
});

test('a plan is judged whole, also where it changes nothing', () => {
  const values = stacks.waived.resource.snowflake_grant_privileges_to_account_role.grant;
  const change = { actions: ['no-op'], before: values, after: values };
  const type = 'snowflake_grant_privileges_to_account_role';
  const plan = { format_version: '1.2', resource_changes: [{ address: `${type}.a`, type, change }] };
  expect(lint(['-'], JSON.stringify(plan))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`error [${SPELLING}] ${type}.a`),
  });
});

test.each([
  ['main.tf', '`terraform plan -out=tfplan` and `terraform show -json tfplan > plan.json`'],
  ['my infra', "`terraform -chdir='my infra' plan -out=tfplan`"],
  ['my infra/main.tofu', "`tofu -chdir='my infra' show -json tfplan > plan.json`"],
])('%s gets the commands that make a plan', (path, commands) => {
  mkdirSync(join(cwd, 'my infra'), { recursive: true });
  expect(lint([path])).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(commands) });
});
