const { DatabricksProvider } = require('@cdktf/provider-databricks/lib/provider');
const { stack, synthesize, times } = require('./frame');

new DatabricksProvider(stack, 'databricks', {});

const settings = (i) => ({
  name: `pipeline-${i}`,
  catalog: 'main',
  schema: `schema_${i}`,
  channel: 'CURRENT',
  continuous: false,
  development: false,
  configuration: { 'pipelines.env': 'prod', 'source.path': `/Volumes/main/raw/${i}` },
  cluster: [
    { label: 'default', autoscale: { minWorkers: 1, maxWorkers: 4, mode: 'ENHANCED' }, customTags: { team: 'data' } },
  ],
  library: [{ notebook: { path: `/Shared/p${i}/bronze` } }, { notebook: { path: `/Shared/p${i}/silver` } }],
  notification: [{ emailRecipients: ['data@example.com'], alerts: ['on-update-failure', 'on-flow-failure'] }],
});
const OWNER = 'etl@example.com';
const access = [
  { group: 'analysts', level: 'CAN_VIEW' },
  { group: 'data-engineers', level: 'CAN_RUN' },
];
const accessControl = [
  { userName: OWNER, permissionLevel: 'IS_OWNER' },
  ...access.map(({ group, level }) => ({ groupName: group, permissionLevel: level })),
];

function ours(props) {
  const { OwnedPipeline } = require('cdktf-safe-defaults/databricks');
  times((i) => new OwnedPipeline(stack, `p${i}`, { ...settings(i), owner: { user: OWNER }, access, ...props }));
}

/** `before` makes what the permissions have to wait for. */
function bare(before) {
  const { Permissions } = require('@cdktf/provider-databricks/lib/permissions');
  const { Pipeline } = require('@cdktf/provider-databricks/lib/pipeline');
  times((i) => {
    const { id: pipelineId } = new Pipeline(stack, `p${i}`, settings(i));
    new Permissions(stack, `p${i}_acl`, { pipelineId, accessControl, dependsOn: before?.(i, pipelineId) });
  });
}

/** The least that a person must add for the owner to be set in one apply. */
function firstRun(i, pipelineId) {
  const { Job } = require('@cdktf/provider-databricks/lib/job');
  const task = [{ taskKey: 'first_run', pipelineTask: { pipelineId } }];
  const lifecycle = { ignoreChanges: 'all' };
  return [new Job(stack, `p${i}_run`, { name: `First run of pipeline-${i}`, task, alwaysRunning: true, lifecycle })];
}

synthesize({ ours, bare, withoutJob: () => ours({ firstRun: false }), bareWithJob: () => bare(firstRun) });
