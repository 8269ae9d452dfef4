import { TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { LeanResource, LeanResourceConfig } from './lean-resource';
import { StackBlocks } from './stack-blocks';

export type CompanionConfig = Omit<LeanResourceConfig, 'logicalId'>;

/**
 * A resource beside a construct's main one, addressed `<main's logical ID>_<id>`.
 * It may be made first: `scope`'s default child is looked up at synth.
 */
export class Companion extends LeanResource {
  constructor(scope: Construct, id: string, config: CompanionConfig) {
    const logicalId = (): string => `${(scope.node.findChild('Default') as TerraformResource).friendlyUniqueId}_${id}`;
    super(scope, id, { ...config, logicalId });
    if (config.type.startsWith('time_')) StackBlocks.of(scope).requireProvider('time', 'hashicorp/time');
  }
}
