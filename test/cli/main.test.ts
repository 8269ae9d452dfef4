import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI_ARGUMENTS, runCli, scratchDirectories } from '../support/cli';
import { largePlan } from '../support/large-inputs';

const scratch = scratchDirectories();
jest.setTimeout(60_000);

/** Runs `check-plan` on a plan with findings, after `script`. */
function checkPlanAfter(script: string) {
  const preload = join(scratch(), 'preload.js');
  writeFileSync(preload, script);
  const args = ['--require', preload, ...CLI_ARGUMENTS, 'check-plan', '-'];
  return spawnSync(process.execPath, args, { input: largePlan(100), encoding: 'utf8' });
}

test('--help names the commands and the exit statuses', () => {
  const { status, stdout } = runCli(['--help']);
  expect(status).toBe(0);
  expect(stdout).toMatch(/lint .*check-plan .*migrate-grants .*Exit status/s);
});

test("--version is the package's", () => {
  const { version } = JSON.parse(readFileSync(join(__dirname, '../../package.json'), 'utf8'));
  expect(runCli(['--version'])).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
});

test.each([
  [[], 'Usage:'],
  [['checkplan'], 'Did you mean check-plan?'],
  [['check-plan'], "missing required argument 'file'"],
  [['check-plan', 'a.json', 'b.json'], 'too many arguments'],
  [['check-plan', '-', '--format', 'xml'], 'Allowed choices are text, json'],
  [['migrate-grants', '-'], "required option '--out <dir>'"],
])('%j is a usage error', (args, message) => {
  expect(runCli(args)).toEqual({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test('a crash is not taken for a verdict', () => {
  const { status, stderr } = checkPlanAfter('process.stdout.write = () => { throw new Error("broken"); };');
  expect(status).toBe(3);
  expect(stderr).toMatch(/failed unexpectedly.*broken/s);
});

test('the command loads no cdktf and no binding', () => {
  const { status, stderr } = checkPlanAfter(
    'process.on("exit", () => console.error(Object.keys(require.cache).join()));',
  );
  expect(status).toBe(1);
  expect(stderr).toContain('commander');
  expect(stderr).not.toMatch(/node_modules.(@?cdktf|constructs)\b/);
});

test('a closed pipe is quiet, and keeps the verdict', async () => {
  const child = spawn(process.execPath, [...CLI_ARGUMENTS, 'check-plan', '-']);
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  child.stdout.destroy();
  child.stdin.end(largePlan(100));
  const [status] = await once(child, 'close');
  expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
});
