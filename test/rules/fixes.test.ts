// Following a finding's fix must end that finding, and leave no new error.
import { CASES } from './cases';
import { checkOne, grant, GRANT, onAccountObject, onBulk } from './support';

interface Situation {
  /** The block that the finding is on. */
  block: any;
  document: any;
  /** What a pattern captures in the fix. */
  says(pattern: RegExp): string;
  add(address: string, body: object): void;
  remove(): void;
}
type Follow = (situation: Situation) => unknown;

const QUOTED = /"(.+?)"/;
const pin: Follow = ({ document, says, block }) =>
  (document.terraform.required_providers[block.sku_name ? 'azurerm' : 'snowflake'].version = says(/(\d+\.\d+\.\d+)/));
const remove: Follow = (it) => it.remove();
const guard: Follow = ({ add, says }) =>
  add('terraform_data.guard', {
    input: says(/input = "(\w+)"/),
    triggers_replace: `\${${says(/triggers_replace = (\S+),/)}}`,
    lifecycle: { prevent_destroy: true },
  });
const retype: Follow = ({ block, says }) => (block.on_schema_object.object_type = says(/type ([A-Z ]+)\./));
const respell: Follow = ({ block, says }) => (block.privileges = [says(QUOTED)]);
const gate: Follow = ({ block }) => (block.depends_on = ['terraform_data.gate']);
const addOwner: Follow = ({ block }) =>
  block.access_control.push({ user_name: 'a@example.com', permission_level: 'IS_OWNER' });
const future = (role: string, container: string) => grant(role, ['SELECT'], onBulk('future', container));

/** By rule, then by the name of its failing case. */
const FIXES: Record<string, Record<string, Follow>> = {
  'azure-sql-rejected-setting': {
    'A#32873: serverless without a minimum': ({ block, says }) => (block.min_capacity = Number(says(/to ([\d.]*\d)/))),
    'a SKU in a local': ({ block }) => delete block.zone_redundant,
    "an enclave other than the pool's": ({ block, says }) => (block.enclave_type = says(QUOTED)),
  },
  'azure-sql-provider-crash': {
    'retention on a warehouse, as a list': ({ block }) => delete block.short_term_retention_policy,
  },
  'azure-sql-perpetual-diff': {
    'A#24305: geo backup off': ({ block, says }) =>
      Object.assign(block, { geo_backup_enabled: null, storage_account_type: says(QUOTED) }),
  },
  'azure-sql-ineffective-setting': {
    'immutable backups': ({ block }) => delete block.long_term_retention_policy.immutable_backups_enabled,
  },
  'azure-sql-no-cooldown': {
    'A#25621: only longer timeouts': ({ block }) => (block.lifecycle = { prevent_destroy: true }),
  },
  'azure-sql-unprotected-data': { 'a bare database': guard },

  'databricks-grants-overlap': { 'two on one catalog, in any case': remove, 'two for one principal': remove },
  'databricks-permissions-overlap': { tokens: remove },
  'databricks-invalid-acl': {
    admins: ({ block }) => block.access_control.pop(),
    'D#5317: /Shared': ({ block }) => (block.directory_path = '/Shared/team'),
  },
  'databricks-pipeline-no-owner': {
    'only a viewer': addOwner,
    'a job': addOwner,
  },
  'databricks-principal-case': {
    'a user in grants': ({ block, says }) => (block.grant[0].principal = says(/Write (.*)\./)),
  },
  'databricks-entitlements-conflict': { 'set twice': remove },
  'databricks-group-edit-drops-role': {
    'D#4516: a managed group': ({ block, says }) => (block.lifecycle = { replace_triggered_by: [says(QUOTED)] }),
  },
  'databricks-deferred-lookup': { 'D#860: depends_on': gate },
  'databricks-lookup-before-workspace': { 'no dependency': gate },
  'databricks-iam-not-propagated': {
    'a credential': ({ block, add }) => {
      add('time_sleep.iam', { create_duration: '30s', depends_on: ['aws_iam_role.r'] });
      block.depends_on = ['time_sleep.iam'];
    },
  },
  'databricks-pipeline-rejected-setting': { 'catalog and storage': ({ block }) => delete block.storage },
  'databricks-pipeline-perpetual-diff': {
    'duplicate names': ({ block, says }) => (block.lifecycle = { ignore_changes: [says(/Add (\w+)/)] }),
  },
  'databricks-unsorted-tasks': { 'in the order of a dictionary': ({ block }) => block.task.reverse() },
  'databricks-provider-level': {
    'a pipeline in the account': ({ document, says }) => {
      document.provider.databricks[0].workspace_id = '1';
      document.terraform.required_providers.databricks.version = says(/(\d+\.\d+\.\d+)/);
    },
    'a rule set with both': ({ document }) => delete document.provider.databricks[0].account_id,
  },
  'databricks-invalid-arn': { 'a role': ({ block, says }) => (block.instance_profile_arn = says(/(arn:\S+)\./)) },
  'databricks-invalid-grant': {
    users: ({ block, says }) => (block.principal = says(QUOTED)),
    'a typo': ({ block, says }) => (block.privileges = [says(/Write (\w+)/)]),
  },
  'databricks-missing-use': {
    'no USE_SCHEMA': ({ add, says }) =>
      add('databricks_grant.use', {
        schema: says(/ on (\S+)\.$/),
        principal: 'finance',
        privileges: [says(/(USE_\w+)/)],
      }),
    'SELECT on a catalog': ({ block, says }) => block.privileges.push(says(/^Add (USE_\w+)/), says(/ Add (USE_\w+)/)),
  },
  'databricks-run-as-before-grant': {
    'CLI#4573: side by side': ({ block, says }) => (block.depends_on = [says(/Add (\S+)/)]),
  },
  'databricks-unprotected-data': { 'a catalog': guard },

  'snowflake-grants-overlap': { 'ALL second': remove, 'one edge twice': remove },
  'snowflake-grant-inside-on-all': { 'a table': ({ block }) => (block.account_role_name = 'OWN') },
  'snowflake-role-cycle': { 'there and back': remove },
  'snowflake-two-owners': { 'one database': remove },
  'snowflake-future-grant-cancelled': {
    'S#2302: another role in one schema': ({ add, says }) => add(`${GRANT}.again`, future('A', says(/ in (\S+)\. /))),
  },
  'snowflake-half-access': {
    'only all': ({ add, says }) => add(`${GRANT}.twin`, future('R', says(/IN SCHEMA (\S+)\. /))),
    'only all, where the twin would cancel another': ({ add, says }) => {
      for (const role of ['R', 'B']) add(`${GRANT}.${role}`, future(role, says(/IN SCHEMA (\S+), and repeat there/)));
    },
  },
  'snowflake-missing-usage': {
    'on the database': ({ add, says }) =>
      add(`${GRANT}.usage`, grant('R', ['USAGE'], onAccountObject('DATABASE', says(QUOTED)))),
  },
  'snowflake-privilege-spelling': { 'S#3239: lower case': respell, 'a typo': respell, underscores: respell },
  'snowflake-rejected-grant': {
    'imported, with the grant option': ({ block }) => delete block.with_grant_option,
    PUBLIC: remove,
    'a view as a table': retype,
    'S#4392: a materialized view as a view': retype,
    'a dynamic table as a table': retype,
    'HYBRID TABLE': retype,
    'EXTERNAL FUNCTION': retype,
    'the argument type TIMESTAMP': ({ block, says }) =>
      (block.on_schema_object.object_name = `D.S.F(${says(/(TIMESTAMP_\w+)/)})`),
    'in a shared database': ({ block, says }) =>
      Object.assign(
        block,
        { privileges: [says(/Grant (.+) on the/)], on_schema_object: null },
        onAccountObject('DATABASE', 'D'),
      ),
  },
  'snowflake-all-privileges': { 'in the list': ({ block }) => (block.privileges = ['USAGE']) },
  'snowflake-always-apply': { on: ({ block }) => delete block.always_apply },
  'snowflake-ownership-outbound': {
    'REVOKE of what the stack grants': ({ block, says }) => (block.outbound_privileges = says(QUOTED)),
  },
  'snowflake-future-ownership': { 'on 2.11.0': pin },
  'snowflake-invalid-identifier': {
    'a function without arguments': ({ block }) => (block.on_schema_object.object_name += '()'),
    'a type in lower case': ({ block, says }) => (block.on_account_object.object_type = says(QUOTED)),
  },
  'snowflake-name-case': { 'a role': ({ block }) => (block.account_role_name = '${snowflake_account_role.r.name}') },
  'snowflake-quoted-import': {
    'S#2595: a qualified name': ({ block }) => (block.role_name = '${snowflake_account_role.r.name}'),
  },
  'snowflake-preview-not-enabled': {
    'not listed': ({ document, says }) => document.provider.snowflake[0].preview_features_enabled.push(says(QUOTED)),
  },
  'snowflake-unprotected-data': { prevent_destroy: guard },

  'provider-version-fails': {
    'an exact pin': pin,
    'a table as an argument': pin,
    'S#4284: a database role of SNOWFLAKE': pin,
  },
  'provider-version-bug': { 'a serverless database': pin, 'a database role as parent': pin, agents: pin },
  'terraform-trigger-syntax': {
    'a token': ({ block }) => (block.lifecycle.replace_triggered_by = ['terraform_data.b.id']),
  },
};

const errorsIn = (document: object) =>
  checkOne(document).findings.flatMap(({ level, rule, address }) => (level === 'error' ? `${rule} ${address}` : []));

describe.each(Object.entries(FIXES))('%s', (rule, fixes) => {
  test.each(Object.entries(fixes))('%s', (name, follow) => {
    const [original] = CASES[rule].fails[name];
    const document = JSON.parse(JSON.stringify(original));
    const { address, fix } = checkOne(document).findings.find((finding) => finding.rule === rule)!;
    const [section, type, label] = (address!.startsWith('data.') ? address! : `resource.${address}`).split('.');
    follow({
      document,
      block: document[section][type][label],
      says: (pattern) => pattern.exec(fix)![1],
      add: (added, body) => ((document.resource[added.split('.')[0]] ??= {})[added.split('.')[1]] = body),
      remove: () => delete document[section][type][label],
    });
    expect(checkOne(document).findings.filter((finding) => finding.rule === rule)).toEqual([]);
    expect(errorsIn(original)).toEqual(expect.arrayContaining(errorsIn(document)));
  });
});
