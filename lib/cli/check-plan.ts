import { Command } from 'commander';
import { InputError } from '../model/input-error';
import { PLATFORMS } from '../platforms';
import { AllowEntry, HOW_TO_WRITE_AN_ALLOW_FILE, readAllowList } from '../review/plan/allow-list';
import { allowableRules, checkPlan } from '../review/plan/check-plan';
import { planJson, planMarkdown, planText } from '../review/report/plan-report';
import { EXIT } from './exit-status';
import { readFiles } from './read-files';
import { readJson } from './read-json';
import { Format, formatOption, printJson, printLines } from './report';

interface Options {
  readonly allow?: string[];
  readonly allowFile?: string[];
  readonly importsOnly?: boolean;
  readonly format: Format | 'markdown';
}

const HELP = `
It runs every rule that works on a plan, and says who gains or loses access. It fails when the plan would:
  - delete, replace or overwrite something that holds data on Databricks, Snowflake or Azure SQL
  - weaken its backups, or lower its size limit
  - revoke access that another resource still declares
  - create or change a resource in a way that fails at apply, or makes every later plan show a change

Example:
  terraform plan -out=tfplan
  terraform show -json tfplan | cdktf-safe-defaults check-plan -`;

async function readAllowFiles(files: readonly string[]): Promise<AllowEntry[]> {
  let entries: AllowEntry[] = [];
  for (const file of new Set(files)) {
    if (file === '-') throw new InputError('--allow-file cannot read standard input; give the path of a file');
    const { name, value } = await readJson(file, HOW_TO_WRITE_AN_ALLOW_FILE);
    entries = entries.concat(readAllowList(value, name, allowableRules(PLATFORMS)));
  }
  return entries;
}

async function run(file: string, { allow, allowFile = [], importsOnly, format }: Options): Promise<void> {
  const allowList = await readAllowFiles(allowFile);
  const review = checkPlan(await readFiles([file], ['plan']), PLATFORMS, { allow, allowList, importsOnly });
  process.exitCode = review.findings.some(({ level }) => level === 'error') ? EXIT.errorsFound : EXIT.clean;
  if (format === 'json') printJson(planJson(review));
  else printLines(format === 'markdown' ? planMarkdown(review) : planText(review));
}

const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addCheckPlan(program: Command): void {
  program
    .command('check-plan')
    .summary('check a plan for data loss and known provider problems, and say whose access it changes')
    .description('Checks a plan of any Terraform or OpenTofu project, and says whose access it changes.')
    .argument('<file>', 'the output of `terraform show -json PLAN`, or - for standard input')
    .option('--allow <address>', 'accept the change to this resource instance (repeatable)', collect)
    .option(
      '--allow-file <file>',
      'accept the findings that a JSON file lists, each with a reason (repeatable)',
      collect,
    )
    .option('--imports-only', 'also fail on any change but an import; use it to check a grant migration')
    .addOption(formatOption('markdown'))
    .addHelpText('after', HELP)
    .action(run);
}
