// Databricks refuses a pipeline whose `run_as` principal cannot use its schema yet, and nothing in the pipeline refers
// to that grant: https://github.com/databricks/cli/issues/4573
import type { PipelineRunAs } from '@cdktf/provider-databricks/lib/pipeline';
import { TerraformElement, TerraformResource } from 'cdktf';
import { IConstruct } from 'constructs';
import { onePerStack } from '../../core/one-per-stack';
import { bodyOf } from '../../core/written';
import { addressOf } from '../../core/references';
import { selfResolving } from '../../core/speed/fast-resolution';
import { StackIndex } from '../../core/stack-index';
import { digest } from '../../model/address-part';
import { objectsOf } from '../../model/json-values';
import { append } from '../../model/multimap';
import { GrantEntry } from './grant-entry';
import { granteeNamed } from './grantee';
import { waitingForAnyOf } from './upstream';

const ID = 'cdktf-safe-defaults-run-as';

const comparableName = (scope: IConstruct, name: string): string => granteeNamed(scope, 'user', name).key;

function grantsByPrincipal(index: StackIndex): Map<string, TerraformResource[]> {
  const grants = new Map<string, TerraformResource[]>();
  for (const grant of ['databricks_grant', 'databricks_grants'].flatMap((type) => index.ofType(type))) {
    if (grant instanceof GrantEntry) {
      if (grant.isHeld) append(grants, grant.grantee.key, grant);
      continue;
    }
    const body = bodyOf(grant);
    for (const { principal } of [body, ...objectsOf(body.grant)]) {
      if (typeof principal === 'string') append(grants, comparableName(grant, principal), grant);
    }
  }
  return grants;
}

/** Adds to each pipeline's `depends_on` at synth, so that it also sees the grants that were declared after it. */
class RunAsGrants extends TerraformElement {
  public readonly principals = new Map<TerraformResource, string>();

  public override toTerraform(): unknown {
    const index = StackIndex.of(this);
    const grants = grantsByPrincipal(index);
    const waitsForPipeline = waitingForAnyOf(index, new Set([...this.principals.keys()].map(addressOf)));
    const locals: Record<string, string[]> = {};
    const entries = new Map<string, string | undefined>();
    // Many pipelines share a principal with many grants, and a local keeps the edges between them few.
    const entryFor = (principal: string): string | undefined => {
      const addresses = [...new Set(grants.get(principal)?.map(addressOf))].filter((one) => !waitsForPipeline(one));
      if (addresses.length < 2) return addresses[0];
      const name = `grants_to_run_as_${digest(principal)}`;
      locals[name] = addresses.sort().map((address) => `\${${address}}`);
      return `local.${name}`;
    };
    const pipelines = index.ofType('databricks_pipeline').flatMap((pipeline) => {
      if (!this.principals.has(pipeline)) return [];
      const principal = comparableName(pipeline, this.principals.get(pipeline)!);
      if (!entries.has(principal)) entries.set(principal, entryFor(principal));
      const entry = entries.get(principal);
      return entry ? [[pipeline.friendlyUniqueId, { depends_on: [entry] }]] : [];
    });
    if (pipelines.length === 0) return {};
    return selfResolving({
      resource: { databricks_pipeline: Object.fromEntries(pipelines) },
      locals: Object.keys(locals).length > 0 ? locals : undefined,
    });
  }
}

const runAsGrantsOf = onePerStack(ID, (stack) => new RunAsGrants(stack, ID));

/** Makes `pipeline` wait for the stack's grants to its principal, but for those that themselves wait for a pipeline. */
export function waitForGrants(pipeline: TerraformResource, { servicePrincipalName, userName }: PipelineRunAs): void {
  const principal = servicePrincipalName || userName;
  if (principal) runAsGrantsOf(pipeline).principals.set(pipeline, principal);
}
