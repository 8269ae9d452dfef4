// Generates REVIEW.md. Every name from the state goes inside a code span, so that it is not read as Markdown.
import { resolve } from 'node:path';
import { groupBy } from '../../model/multimap';
import { describeGranted, describeGrantee } from './describe';
import { Migration, providerLabelsOf } from './migration';
import { firstFew, markdownCode as code, printable, shellWord } from '../../model/quoting';
import { Outcome, REASONS, ReviewItem } from './review-item';

const via = (provider: string): string => (provider ? ` via ${code(provider)}` : '');
const sources = (from: readonly string[]): string => firstFew(from.map(code), 10);

function summary({ roles, grants, removed, replacedProviders }: Migration): string[] {
  return [
    '# Review of the grant migration',
    'Nothing has changed yet, in Snowflake or in your state. None of the steps below revokes anything.',
    [
      `- Legacy instances that leave the state: ${removed.length}`,
      `- Grants to take over: ${grants.length}`,
      `- Roles to import: ${roles.length}`,
      ...[...replacedProviders].map(([from, to]) => `- Provider ${code(from)} becomes ${code(to)}`),
    ].join('\n'),
    '`migrated.tfstate` holds every secret that your state holds. Never commit it.',
  ];
}

function grantees({ roles, grants }: Migration): string[] {
  const byGrantee = groupBy(
    grants.map(({ access }) => access),
    describeGrantee,
  );
  const roleLines = roles.map(({ name, provider, from }) => `- ${code(name)}${via(provider)}, from ${sources(from)}`);
  return [
    '## Grantees',
    'State shows the last refresh, not your code. Unless `enable_multiple_grants` was set, it can list a grantee that ' +
      'another workspace or a person added. Delete those from `grants.ts`, or two places will manage one grant.',
    ...[...byGrantee.keys()].sort().flatMap((grantee) => [
      `### ${code(grantee)}`,
      byGrantee
        .get(grantee)!
        .map((access) => `- ${code(describeGranted(access))}${via(access.provider)}, from ${sources(access.from)}`)
        .join('\n'),
    ]),
    ...(roles.length > 0 ? ['## Roles', 'Each becomes a `snowflake_account_role`.', roleLines.join('\n')] : []),
  ];
}

const itemLine = ({ from, detail }: ReviewItem): string =>
  `- ${[sources(from), detail && code(detail)].filter(Boolean).join(': ')}`;

function reviewItems({ review }: Migration, outcome: Outcome): string[] {
  const byCode = groupBy(review, (item): string => item.code);
  const found = Object.entries(REASONS)
    .filter(([reason, it]) => it.outcome === outcome && byCode.has(reason))
    .flatMap(([reason, { title, why }]) => [`### ${title}`, why, byCode.get(reason)!.map(itemLine).join('\n')]);
  return found.length > 0 ? found : ['Nothing.'];
}

const PROVIDER_GUIDE = 'https://github.com/snowflakedb/terraform-provider-snowflake/blob/main/MIGRATION_GUIDE.md';

const SIGN_IN_CHANGES = `| Before | Now |
| --- | --- |
| \`account\` and \`region\`, or \`SNOWFLAKE_ACCOUNT\` | \`organization_name\` and \`account_name\`, or \`SNOWFLAKE_ORGANIZATION_NAME\` and \`SNOWFLAKE_ACCOUNT_NAME\`. The host may change with them |
| \`username\` | \`user\` |
| \`private_key_path\` | \`private_key\`, with the content of the file |
| A key with no \`authenticator\`, or with \`JWT\` | \`authenticator = "SNOWFLAKE_JWT"\` |
| \`browser_auth\` | \`authenticator = "EXTERNALBROWSER"\` |
| \`oauth_access_token\`, and the other \`oauth_*\` settings | \`token\`, and a \`token_accessor\` block |
| \`session_params\` | \`params\` |
| A TOML profile with keys such as \`accountname\` | Keys such as \`account_name\`, in a file that only its owner can read |`;

/** An indented code block: unlike a fenced one, no text inside can end it. */
const commands = (...lines: string[]): string => lines.map((line) => line && `    ${printable(line)}`).join('\n');

function steps(migration: Migration, folder: string): string[] {
  const file = (name: string): string => shellWord(resolve(folder, name));
  const labels = providerLabelsOf(migration);
  const providers =
    labels.length > 0
      ? ` Declare a Snowflake provider for each of ${labels.map(code).join(', ')} before it, with that alias, or pass them in \`providers\`.`
      : '';
  return [
    '## Steps',
    'Run `terraform` (or `tofu`) in the folder and workspace that the state came from. In a cdktf app that is ' +
      '`cdktf.out/stacks/<stack>`. The commands are for a POSIX shell.',
    '### 1. Check that the new provider can sign in',
    'Its sign-in settings have changed, and after the push only the new provider can plan. So first try the new ' +
      'settings in an empty stack, with one data source such as `snowflake_account_roles`. They are explained in ' +
      `[the provider's migration guide](${PROVIDER_GUIDE}).`,
    SIGN_IN_CHANGES,
    '### 2. Stop every other apply, and back up the state',
    commands(`(umask 077 && set -C && terraform state pull > ${file('backup.tfstate')})`),
    '### 3. Push the new state',
    'Do this before you change the code: with the old provider, deleting a legacy resource revokes its grant.',
    commands(`terraform state push ${file('migrated.tfstate')}`),
    'If Terraform refuses, the state has changed since you pulled it. Do not force it: run `migrate-grants` again on the backup.',
    '### 4. Change the code',
    'Delete every legacy grant and `snowflake_role`, upgrade to `@cdktf/provider-snowflake` 15, and copy `grants.ts` ' +
      `into the app. Give the provider its new sign-in settings, and add this to the stack.${providers}`,
    commands("import { MigratedGrants } from './grants';", '', "new MigratedGrants(stack, 'grants');"),
    '### 5. Plan, and check that it only imports',
    'Run `cdktf synth` in the app, and then:',
    commands(
      'terraform init -upgrade',
      'terraform plan -out=tfplan',
      'terraform show -json tfplan | npx cdktf-safe-defaults check-plan --imports-only -',
    ),
    'Stop if the check fails. An import verifies nothing itself: where Snowflake differs from the old state, the plan ' +
      'shows an update that would grant a privilege or take a grant option away. Correct `grants.ts` and plan again.',
    '### 6. Apply, and see an empty plan',
    commands('terraform apply tfplan', 'terraform plan -detailed-exitcode'),
    '### 7. Drop the imports',
    'Pass `{ importExisting: false }` to `MigratedGrants`. No address changes. Once you need no rollback, delete ' +
      '`migrated.tfstate`, `backup.tfstate`, `tfplan` and the state that you gave the command.',
    '## Rollback',
    'No step takes anything away in Snowflake, or gives anything new. Push the backup, and only then restore the old code and lock file:',
    commands(`terraform state push -force ${file('backup.tfstate')}`),
    'Then run `cdktf synth` and `terraform init -upgrade`. The push needs `-force` because the backup has the lower ' +
      'serial, and it undoes any other change to the state since step 2.',
  ];
}

/** `folder` is where the files are written. */
export const reviewFile = (migration: Migration, folder: string): string =>
  [
    ...summary(migration),
    ...grantees(migration),
    '## Still in the state, and needs action',
    ...reviewItems(migration, 'in-state'),
    '## Not imported',
    'This access stays as it is in Snowflake, and `grants.ts` does not manage it.',
    ...reviewItems(migration, 'not-imported'),
    '## Imported, but check',
    ...reviewItems(migration, 'imported'),
    ...steps(migration, folder),
  ].join('\n\n') + '\n';
