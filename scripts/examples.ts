import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';

export const ROOT = join(__dirname, '..');

/** The examples that are whole apps. Each has one stack, named like its file. */
export const EXAMPLES: string[] = readdirSync(join(ROOT, 'examples'))
  .filter((file) => file.endsWith('.ts'))
  .map((file) => basename(file, '.ts'));

/**
 * Runs an example as a user would, and gives the path of its cdk.tf.json and what it printed.
 * It imports the built package, or with `from: 'source'` the files under lib/.
 */
export async function synthesizeExample(
  name: string,
  outdir: string,
  from: 'package' | 'source',
): Promise<{ file: string; printed: string }> {
  await mkdir(outdir, { recursive: true });
  const env = {
    ...process.env,
    CDKTF_OUTDIR: outdir,
    TSX_TSCONFIG_PATH: join(ROOT, from === 'source' ? 'test' : '', 'tsconfig.json'),
  };
  const args = ['--import', 'tsx', join('examples', `${name}.ts`)];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: ROOT, env });
  return { file: join(outdir, 'stacks', name, 'cdk.tf.json'), printed: stdout + stderr };
}
