// https://github.com/databricks/terraform-provider-databricks/issues/5890
import { wayToForget } from '../../../review/plan/advice';
import { planRule } from '../../../review/rule';

/** The types whose update uses the new name but renames nothing, each with the consequence. */
const CONSEQUENCES = new Map([
  ['databricks_catalog', 'The apply fails, or changes another catalog that has the new name'],
  ['databricks_sql_table', 'Its statements go to the new name, where they fail or change another table'],
]);

export const renameInPlace = planRule('error', function* ({ changes }) {
  for (const { type, actions, before, after } of changes) {
    const consequence = actions[0] === 'update' ? CONSEQUENCES.get(type) : undefined;
    const name = after?.text('name');
    if (!consequence || !after || before?.text('name')?.toLowerCase() === name?.toLowerCase()) continue;
    yield {
      resource: after,
      level: name === undefined ? 'warning' : 'error',
      message: `The plan ${name === undefined ? 'may change' : 'changes'} its name in place, but the provider renames nothing. ${consequence}.`,
      fix: `Keep the name. Or rename it outside Terraform, remove it from the state with ${wayToForget(after.change!)}, and import it at a new address.`,
    };
  }
});
