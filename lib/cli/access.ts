import { Command } from 'commander';
import { PLATFORMS } from '../platforms';
import { DeclaredAccess, Question } from '../review/access/declared-access';
import { answerJson, answerMarkdown, answerText } from '../review/report/access-answer';
import { mermaidLines } from '../review/report/mermaid';
import { readFiles } from './read-files';
import { Format, formatOption, printJson, printLines } from './report';

interface Options extends Question {
  readonly format: Format | 'markdown' | 'mermaid';
}

const HELP = `
It follows role and group memberships, and grants on the database, catalog or schema that an object is in. It sees
only what Terraform declares in the files. For a plan, it answers for the time after the apply.

Examples:
  terraform show -json | cdktf-safe-defaults access - --on RAW.SALES
  cdktf-safe-defaults access cdktf.out/stacks/*/cdk.tf.json --for ANALYST --format mermaid`;

const LINES = { text: answerText, markdown: answerMarkdown, mermaid: mermaidLines };

async function run(files: readonly string[], { format, ...question }: Options): Promise<void> {
  const input = await readFiles(files, ['plan', 'state', 'configuration']);
  const answer = new DeclaredAccess(input, PLATFORMS).answer(question);
  if (format === 'json') printJson(answerJson(answer));
  else printLines(LINES[format](answer, question));
}

export function addAccess(program: Command): void {
  program
    .command('access')
    .summary('say who can reach an object, and what a role can do')
    .description('Says who has what on Snowflake and Databricks, as far as Terraform declares it.')
    .argument('<files...>', 'plans, states or cdk.tf.json files, read together; - for standard input')
    .option('--on <object>', 'only access to this object and what is in it, such as RAW.SALES or "warehouse ETL"')
    .option('--for <principal>', 'only the access of this role, group, user or service principal')
    .addOption(formatOption('markdown', 'mermaid'))
    .addHelpText('after', HELP)
    .action(run);
}
