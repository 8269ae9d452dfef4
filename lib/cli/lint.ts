import { Command } from 'commander';
import { InputFile } from '../model/input';
import { append } from '../model/multimap';
import { PLATFORMS } from '../platforms';
import { check } from '../review/check';
import { counted, countOf, fails, Finding, findingLines, tally } from '../review/finding';
import { EXIT } from './exit-status';
import { readFiles } from './read-files';
import { Format, formatOption, printJson, printLines } from './report';

interface Options {
  readonly failOnWarnings?: boolean;
  readonly format: Format;
}

const HELP = `
It runs the rules of Guardrails on all the files together, and honours the waivers in each. To waive a rule, in any
language of cdktf:
  resource.addOverride("//.waivers", [{ "rule": "<rule ID>", "reason": "<why>" }])

Examples:
  cdktf synth
  cdktf-safe-defaults lint cdktf.out/stacks/*/cdk.tf.json

  terraform plan -out=tfplan
  terraform show -json tfplan | cdktf-safe-defaults lint -`;

function linesOf(findings: readonly Finding[], files: readonly InputFile[]): string[] {
  const byFile = new Map<string, Finding[]>();
  for (const finding of findings) append(byFile, finding.file, finding);
  const linesOfFinding = (finding: Finding): string[] => [
    ...findingLines(finding),
    ...(finding.relatedFile ? [`  The other resource is in ${finding.relatedFile}.`] : []),
    '',
  ];
  return files.flatMap(({ name: file }) =>
    byFile.has(file) ? [`${file}:`, '', ...byFile.get(file)!.flatMap(linesOfFinding)] : [],
  );
}

async function run(files: readonly string[], { failOnWarnings = false, format }: Options): Promise<void> {
  const input = await readFiles(files, ['configuration', 'plan']);
  const { findings, waived, resources } = check(input, PLATFORMS);
  process.exitCode = fails(findings, failOnWarnings) ? EXIT.errorsFound : EXIT.clean;
  if (format === 'json') {
    const [errors, warnings] = [countOf(findings, 'error'), countOf(findings, 'warning')];
    return printJson({ resources, errors, warnings, findings, waived });
  }
  const totals = `${tally(findings)}${waived.length > 0 ? `, ${waived.length} waived` : ''}`;
  const summary = `Checked ${counted(resources, 'resource')} in ${counted(input.files.length, 'file')}: ${totals}.`;
  printLines([...linesOf(findings, input.files), summary]);
}

export function addLint(program: Command): void {
  program
    .command('lint')
    .summary('check synthesized stacks, or a plan, for known provider problems')
    .description(
      'Checks the JSON that cdktf synthesized, or a plan of any project, for settings that fail at apply or make every plan show a change.',
    )
    .argument('<files...>', 'cdk.tf.json files, or the output of `terraform show -json PLAN`; - for standard input')
    .option('--fail-on-warnings', 'exit with 1 on warnings too')
    .addOption(formatOption())
    .addHelpText('after', HELP)
    .action(run);
}
