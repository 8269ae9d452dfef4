import type {
  InstanceProfile as Profile,
  InstanceProfileConfig,
} from '@cdktf/provider-databricks/lib/instance-profile';
import { TerraformCondition, TerraformResource } from 'cdktf';
import { Construct } from 'constructs';
import { adopt, AdoptionProps } from '../../core/adoption';
import { Companion } from '../../core/companion';
import { fail, refuse, refuseProblems } from '../../core/errors';
import { SharedRemovalOrder } from '../../core/ledger/removal-order';
import { mergeLifecycle } from '../../core/lifecycle';
import { leaveUndeclared, mainResource, SingleConfig, withoutUnset } from '../../core/main-resource';
import { isKnown, listOf, text, wholeNumber } from '../../core/props';
import { bareReference, dependency } from '../../core/references';
import { SafeConstruct } from '../../core/safe-construct';
import { StackBlocks } from '../../core/stack-blocks';
import { readProps } from '../../inputs/props';
import { instanceProfileProblems } from '../facts/arn';
import { Attachment } from './attachment';
import { variablesIn } from './names';
import { principalOf, PrincipalReference, ServicePrincipalReference } from './principals';

export interface InstanceProfileProps extends SingleConfig<InstanceProfileConfig>, AdoptionProps {
  /**
   * Groups that may use the profile.
   * @default - none
   */
  readonly groups?: readonly PrincipalReference[];
  /**
   * Users that may use the profile.
   * @default - none
   */
  readonly users?: readonly PrincipalReference[];
  /**
   * Service principals that may use the profile.
   * @default - none
   */
  readonly servicePrincipals?: readonly ServicePrincipalReference[];
  /**
   * How long IAM gets to propagate before Databricks validates the profile, once for each ARN. 0 for no wait.
   * @default - 30 if the ARN is a token or `dependsOn` has an `aws_iam_*` resource; 0 otherwise, and with
   * `skipValidation: true` or `importId`
   */
  readonly iamWaitSeconds?: number;
  /**
   * Addresses of raw attachments that this construct replaces, such as `'databricks_group_role.etl'`. They leave the
   * state without being destroyed, because a destroy would undo the construct's own attachment.
   * @default - none
   */
  readonly formerAttachments?: readonly string[];
}

const KINDS = { groups: 'group', users: 'user', servicePrincipals: 'service_principal' } as const;
const OWN_PROPS = [...Object.keys(KINDS), 'iamWaitSeconds', 'formerAttachments', 'movedFrom', 'importId', 'handOver'];
const DEFAULT_IAM_WAIT_SECONDS = 30;
const ATTACHMENT_ADDRESS =
  /^(module\.[\w-]+\.)*databricks_(group|user|service_principal)_(role|instance_profile)\.[A-Za-z_][\w-]*$/;

// Terraform ignores `replace_triggered_by` while the trigger itself is being created. An ARN that changes in that same
// apply would then show as an update in every plan.
const ARN_IS_REGISTERED: TerraformCondition = {
  condition: '${self.id == self.instance_profile_arn}',
  errorMessage:
    'The profile in state has another ARN, and the provider cannot update that. Apply once with the ARN it has ' +
    'and change it afterwards, or apply with -replace on this resource.',
};

const newProfile = mainResource(
  (): typeof Profile => require('@cdktf/provider-databricks/lib/instance-profile').InstanceProfile,
  OWN_PROPS,
);

function checkSettings(scope: Construct, config: InstanceProfileConfig): void {
  text(scope, 'instanceProfileArn', config.instanceProfileArn);
  if (config.id !== undefined)
    refuse(scope, 'id', config.id, 'the ARN is the ID; pass importId to import an existing profile');
  refuseProblems(scope, instanceProfileProblems(readProps(config)));
}

function mayBeNewInIam({ instanceProfileArn, dependsOn = [] }: InstanceProfileConfig): boolean {
  return (
    !isKnown(instanceProfileArn) ||
    dependsOn.some((one) => TerraformResource.isTerraformResource(one) && /^aws_iam_/.test(one.terraformResourceType))
  );
}

/** Nothing retries while IAM propagates: https://github.com/databricks/terraform-provider-databricks/issues/779 */
function addIamWait(scope: Construct, config: InstanceProfileConfig, seconds: number): TerraformResource {
  return new Companion(scope, 'iam_wait', {
    type: 'time_sleep',
    attributes: { create_duration: `${seconds}s`, triggers: { instance_profile_arn: config.instanceProfileArn } },
    dependsOn: config.dependsOn,
  });
}

/**
 * The provider plans an update for these two attributes that changes nothing in Databricks:
 * https://github.com/databricks/terraform-provider-databricks/issues/4210
 */
function addReplacementTrigger(scope: Construct, config: InstanceProfileConfig): TerraformResource {
  const fixed = {
    instance_profile_arn: config.instanceProfileArn,
    is_meta_instance_profile: config.isMetaInstanceProfile ?? false,
  };
  const profile = readProps(config);
  const ignored = Object.keys(fixed).filter((name) => profile.ignores(name));
  return new Companion(scope, 'registration', {
    type: 'terraform_data',
    attributes: { triggers_replace: fixed },
    lifecycle: ignored.length > 0 ? { ignoreChanges: ignored.map((name) => `triggers_replace["${name}"]`) } : undefined,
  });
}

/** Two profiles of one ARN, or two attachments of it to one principal, are one entry in Databricks. */
function orderRemovals(profile: TerraformResource, arn: string, attachments: readonly Attachment[]): void {
  const order = SharedRemovalOrder.of(profile, 'instance_profiles_remove_before_add');
  order.add(profile, variablesIn(profile, arn));
  for (const attachment of attachments) {
    const { id, name } = attachment.principal;
    order.add(attachment, variablesIn(profile, name ? name.value : id));
  }
}

function forgetAttachments(scope: Construct, addresses: InstanceProfileProps['formerAttachments']): void {
  listOf(scope, 'formerAttachments', addresses).forEach((address, index) => {
    if (!ATTACHMENT_ADDRESS.test(address)) {
      const fix = 'give the address of an attachment without an index, such as "databricks_group_role.etl"';
      refuse(scope, `formerAttachments[${index}]`, address, fix);
    }
    StackBlocks.of(scope).forget(address);
  });
}

/** An AWS instance profile, registered in a workspace and attached to those who may use it. */
export class InstanceProfile extends SafeConstruct {
  /** The `databricks_instance_profile`, at the address that a raw one with this construct's ID has. */
  public readonly resource: Profile;
  /** The `databricks_*_role` resources: groups, then users, then service principals, each in the order given. */
  public readonly attachments: readonly TerraformResource[];
  /** The `terraform_data` that has the profile replaced when its ARN or its meta flag changes. */
  public readonly replacementTrigger: TerraformResource;
  /** The `time_sleep` that gives IAM time, if there is a wait. */
  public readonly iamWait?: TerraformResource;

  constructor(scope: Construct, id: string, props: InstanceProfileProps) {
    super(scope, id, props, 'databricks');
    const {
      groups,
      users,
      servicePrincipals,
      iamWaitSeconds,
      formerAttachments,
      movedFrom,
      importId,
      handOver,
      ...config
    } = withoutUnset(props);
    checkSettings(this, config);
    const needsWait = importId === undefined && config.skipValidation !== true && mayBeNewInIam(config);
    const seconds = wholeNumber(
      this,
      'iamWaitSeconds',
      iamWaitSeconds ?? (needsWait ? DEFAULT_IAM_WAIT_SECONDS : 0),
      0,
    );
    this.iamWait = seconds === 0 ? undefined : addIamWait(this, config, seconds);
    this.replacementTrigger = addReplacementTrigger(this, config);

    this.resource = newProfile(this, {
      ...config,
      lifecycle: mergeLifecycle(this, config.lifecycle, {
        // It is read back as false: https://github.com/databricks/terraform-provider-databricks/issues/860
        ignoreChanges: ['skip_validation'],
        replaceTriggeredBy: [bareReference(this.replacementTrigger)],
        postcondition: [ARN_IS_REGISTERED],
      }),
    });
    if (this.iamWait) this.resource.dependsOn = [...(this.resource.dependsOn ?? []), dependency(this.iamWait)];
    const attachments = this.attach({ groups, users, servicePrincipals }, config);
    this.attachments = attachments;
    if (!handOver) orderRemovals(this.resource, config.instanceProfileArn, attachments);
    if (importId !== undefined) leaveUndeclared(this.resource, { kept: ['iam_role_arn', 'is_meta_instance_profile'] });
    forgetAttachments(this, formerAttachments);
    adopt(this, this.resource, { movedFrom, importId, handOver });
  }

  /** The profile's ARN, once it is registered. `dependsOn` waits for the attachments too. */
  public get id(): string {
    return this.resource.id;
  }

  protected get lastResources(): readonly TerraformResource[] {
    return this.attachments.length > 0 ? this.attachments : [this.resource];
  }

  private attach(
    lists: Pick<InstanceProfileProps, keyof typeof KINDS>,
    { provider, dependsOn }: InstanceProfileConfig,
  ): Attachment[] {
    const places = new Map<Attachment, string>();
    for (const prop of Object.keys(KINDS) as (keyof typeof KINDS)[]) {
      listOf<unknown>(this, prop, lists[prop]).forEach((reference, index) => {
        const place = `${prop}[${index}]`;
        const principal = principalOf(this, place, KINDS[prop], reference);
        const earlier = places.get(this.node.tryFindChild(principal.key) as Attachment);
        if (earlier) {
          const fix = `${earlier} has the same name or ID; list it once, or tell two apart with { id, name }`;
          refuse(this, place, reference, fix);
        }
        places.set(new Attachment(this, { principal, role: this.id, provider, dependsOn }), place);
      });
    }
    if (places.size > 1) this.node.addValidation({ validate: () => refuseRepeatedPrincipals(this, places) });
    return [...places.keys()];
  }
}

/** Removing one of two attachments for a principal would take the profile from it. */
function refuseRepeatedPrincipals(scope: Construct, places: ReadonlyMap<Attachment, string>): [] {
  const seen = new Map<string, string>();
  for (const [{ identity }, place] of places) {
    if (seen.has(identity))
      fail(scope, 'conflict', `${place} and ${seen.get(identity)} are the same ${identity}; list it once`);
    seen.set(identity, place);
  }
  return [];
}
