import { join } from 'node:path';
import { Command } from 'commander';
import { counted } from '../review/finding';
import { migrateGrants } from '../snowflake/migration/migrate-grants';
import { importsOf, Migration } from '../snowflake/migration/migration';
import { writeNewFiles } from '../snowflake/migration/output-folder';
import { Outcome, REASONS } from '../snowflake/migration/review-item';
import { HOW_TO_MAKE_A_STATE } from '../snowflake/migration/state';
import { MAX_INPUT_MEBIBYTES } from './input-limits';
import { readJson } from './read-json';
import { Format, formatOption, printJson, printLines } from './report';

interface Options {
  readonly out: string;
  readonly format: Format;
}

const HELP = `
It changes nothing itself, overwrites nothing, and writes:
  grants.ts         the construct MigratedGrants, with an import for each grant
  migrated.tfstate  the state without the legacy entries; it holds your secrets
  REVIEW.md         every grantee, what to check, and the steps with a rollback

Example:
  terraform state pull | cdktf-safe-defaults migrate-grants - --out migration`;

function summary({ removed, grants, roles, review }: Migration, files: readonly string[]): string[] {
  if (files.length === 0)
    return ['The state holds no legacy Snowflake grant, role or provider address. Nothing was written.'];
  const count = (outcome: Outcome): number => review.filter(({ code }) => REASONS[code].outcome === outcome).length;
  return [
    `Read ${counted(removed.length, 'legacy instance')}: ${counted(grants.length, 'grant')} and ${counted(roles.length, 'role')} to import.`,
    `To review: ${count('not-imported')} not imported, ${count('imported')} imported with a caveat, ` +
      `${count('in-state')} still in the state and needing action.`,
    ...files.map((file) => `Wrote ${file}`),
    'Nothing else has changed. Read REVIEW.md and follow its steps.',
  ];
}

async function run(state: string, { out, format }: Options): Promise<void> {
  const { migration, files: outputs } = migrateGrants(await readJson(state, HOW_TO_MAKE_A_STATE), out);
  if (outputs.length > 0) writeNewFiles(out, outputs);
  const files = outputs.map(({ name }) => join(out, name));
  if (format === 'text') return printLines(summary(migration, files));
  printJson({
    files,
    removed: migration.removed,
    replacedProviders: Object.fromEntries(migration.replacedProviders),
    imports: importsOf(migration),
    review: migration.review.map((item) => ({ ...item, imported: REASONS[item.code].outcome === 'imported' })),
  });
}

export function addMigrateGrants(program: Command): void {
  program
    .command('migrate-grants')
    .summary('move off the legacy Snowflake grants without revoking any')
    .description(
      "Turns the legacy snowflake_*_grant and snowflake_role resources of a state into this library's constructs.",
    )
    .argument(
      '<state>',
      `the output of \`terraform state pull\`, or - for standard input; up to ${MAX_INPUT_MEBIBYTES} MiB`,
    )
    .requiredOption('--out <dir>', 'the folder to write to')
    .addOption(formatOption())
    .addHelpText('after', HELP)
    .action(run);
}
