import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Arguments that make `node` run the command from its source, in any directory. */
export const CLI_ARGUMENTS = ['--require', require.resolve('tsx/cjs'), join(__dirname, '../../lib/cli/main.ts')];

/** Runs the command in a process of its own. `input` is its standard input. */
export function runCli(args: readonly string[], { input = '', cwd }: { input?: string | Buffer; cwd?: string } = {}) {
  const { status, stdout, stderr, error } = spawnSync(process.execPath, [...CLI_ARGUMENTS, ...args], {
    input,
    cwd,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (status === null) throw error ?? new Error(`the command was killed: ${stderr}`);
  return { status, stdout, stderr };
}

/** Call at the top of a test file. The function it returns makes a directory that is removed after the tests. */
export function scratchDirectories() {
  const root = mkdtempSync(join(tmpdir(), 'safe-defaults-'));
  afterAll(() => rmSync(root, { recursive: true, force: true }));
  return () => mkdtempSync(join(root, 'case-'));
}
