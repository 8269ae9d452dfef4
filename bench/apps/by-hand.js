// What the hand-written sides share.
const { TerraformLocal, TerraformResource } = require('cdktf');

const addressOf = (resource) => `${resource.terraformResourceType}.${resource.friendlyUniqueId}`;

/** The cheapest way to a terraform_data or time_sleep: cdktf's own DataResource spawns Terraform for each. */
function plain(stack, terraformResourceType, id, attributes = {}, metaArguments = {}) {
  const resource = new TerraformResource(stack, id, { terraformResourceType, ...metaArguments });
  for (const [name, value] of Object.entries(attributes)) resource.addOverride(name, value);
  return resource;
}

const latch = (stack, id, after) =>
  plain(stack, 'time_sleep', `${id}_deletion_protection`, { destroy_duration: '9999999999h' }, { dependsOn: [after] });

function guard(stack, resources) {
  const keys = Object.fromEntries(resources.map((resource) => [addressOf(resource), true]));
  const name = 'deletion_protection__to_rename_set_movedFrom__to_delete_first_apply_deletionProtection_false';
  const for_each = new TerraformLocal(stack, 'deletion_protection_on', keys).expression;
  plain(stack, 'terraform_data', name, { for_each }, { lifecycle: { preventDestroy: true } });
}

module.exports = { addressOf, guard, latch, plain };
