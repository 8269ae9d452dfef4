export type { FirstRunSettings } from './first-run';
export { InstanceProfile, type InstanceProfileProps } from './instance-profile';
export { OwnedPipeline, type OwnedPipelineProps } from './owned-pipeline';
export type { ByGroup, ByServicePrincipal, ByUser, PipelineAccess, PipelineLevel, PipelineOwner } from './pipeline-acl';
export type { PrincipalById, PrincipalByName, PrincipalReference, ServicePrincipalReference } from './principals';
