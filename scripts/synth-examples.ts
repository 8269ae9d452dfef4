import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { EXAMPLES, ROOT, synthesizeExample } from './examples';

function contentsOf(file: string): string {
  const { resource } = JSON.parse(readFileSync(file, 'utf8')) as { resource: Record<string, object> };
  return Object.entries(resource)
    .map(([type, blocks]) => `${Object.keys(blocks).length} ${type}`)
    .join('\n         ');
}

async function main(): Promise<void> {
  for (const name of EXAMPLES) {
    const { file, printed } = await synthesizeExample(name, join(ROOT, 'cdktf.out', name), 'package');
    const path = relative(ROOT, file);
    console.log(`examples/${name}.ts
  JSON:  ${path}
  Holds: ${contentsOf(file)}
  Next:  terraform -chdir=${dirname(path)} init
${printed}`);
  }
  console.log(
    "After init, run the same command with plan in place of init. That step needs the provider's credentials.",
  );
}

void main();
