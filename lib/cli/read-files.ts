import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { howToMake } from '../inputs/kinds';
import { NamedDocument, readInput } from '../inputs/read-input';
import { Input, InputKind } from '../model/input';
import { InputError } from '../model/input-error';
import { shellWord } from '../model/quoting';
import { PLATFORMS } from '../platforms';
import { InputMeter } from './input-limits';
import { readJson } from './read-json';

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    // `readJson` reports why the path cannot be read.
    return false;
  }
}

/** HCL is not read, because its variables, modules and `for_each` are worked out only in a plan. */
function refuseSource(file: string, kinds: readonly InputKind[]): void {
  const isHcl = /\.(tf|tofu|hcl|tfvars)$/i.test(file);
  if (file === '-' || !(isHcl || isFolder(file))) return;
  const folder = isFolder(file) ? file : dirname(file);
  const stacks = ['cdktf.out/stacks', 'stacks'].map((below) => join(folder, below)).find(existsSync);
  const terraform = `${/\.tofu$/i.test(file) ? 'tofu' : 'terraform'}${folder === '.' ? '' : ` -chdir=${shellWord(folder)}`}`;
  const commands = `\`${terraform} init\`, \`${terraform} plan -out=tfplan\` and \`${terraform} show -json tfplan > plan.json\``;
  const synthesized =
    stacks && kinds.includes('configuration') ? `; for cdktf, give ${shellWord(stacks)}/*/cdk.tf.json` : '';
  const what = folder === file ? 'a folder' : 'HCL';
  throw new InputError(
    `${file} is ${what}, and HCL is checked through its plan; run ${commands}, then give plan.json${synthesized}`,
  );
}

/** Reads files of the given kinds as one input. `-` is standard input, and a file that is named twice counts once. */
export async function readFiles(files: readonly string[], kinds: readonly InputKind[]): Promise<Input> {
  const meter = new InputMeter();
  const documents = new Map<string, NamedDocument>();
  for (const file of files) {
    const key = file === '-' ? file : resolve(file);
    if (documents.has(key)) continue;
    refuseSource(file, kinds);
    const { name, value } = await readJson(file, howToMake(kinds), meter);
    documents.set(key, { name, document: value });
  }
  return readInput([...documents.values()], PLATFORMS, kinds);
}
