// Instance profiles, each attached to one group by name and one by ID.
const { DatabricksProvider } = require('@cdktf/provider-databricks/lib/provider');
const { stack, synthesize, times } = require('./frame');

new DatabricksProvider(stack, 'databricks', {});

const arn = (i) => `arn:aws:iam::123456789012:instance-profile/etl-${i}`;

synthesize({
  ours() {
    const { InstanceProfile } = require('cdktf-safe-defaults/databricks');
    times(
      (i) =>
        new InstanceProfile(stack, `p${i}`, {
          instanceProfileArn: arn(i),
          groups: [{ name: `team${i}` }, { id: '42' }],
        }),
    );
  },
  hand() {
    const { DataDatabricksGroup } = require('@cdktf/provider-databricks/lib/data-databricks-group');
    const { GroupRole } = require('@cdktf/provider-databricks/lib/group-role');
    const { InstanceProfile } = require('@cdktf/provider-databricks/lib/instance-profile');
    const { addressOf, guard, plain } = require('./by-hand');
    const dependsOn = [plain(stack, 'terraform_data', 'instance_profiles_remove_before_add')];
    const errorMessage = 'The profile in state has another ARN, and the provider cannot update that.';
    times((i) => {
      const triggers_replace = { instance_profile_arn: arn(i), is_meta_instance_profile: false };
      const profile = new InstanceProfile(stack, `p${i}`, {
        instanceProfileArn: arn(i),
        dependsOn,
        lifecycle: {
          ignoreChanges: ['skip_validation'],
          replaceTriggeredBy: [addressOf(plain(stack, 'terraform_data', `p${i}_registration`, { triggers_replace }))],
          postcondition: [{ condition: '${self.id == self.instance_profile_arn}', errorMessage }],
        },
      });
      const gate = plain(stack, 'terraform_data', `p${i}_find_group_team${i}`);
      const group = new DataDatabricksGroup(stack, `p${i}_lookup`, {
        displayName: `team${i}`,
        recursive: false,
        dependsOn: [gate],
      });
      group.overrideLogicalId(gate.friendlyUniqueId);
      new GroupRole(stack, `p${i}_group_team${i}`, { groupId: group.id, role: profile.id, dependsOn });
      new GroupRole(stack, `p${i}_group-id_42`, { groupId: '42', role: profile.id, dependsOn });
    });
    guard(stack, []);
  },
});
