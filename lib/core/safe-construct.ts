import {
  ITerraformDependable,
  Lazy,
  ref,
  TerraformMetaArguments,
  TerraformProvider,
  TerraformResource,
  TerraformStack,
  Token,
} from 'cdktf';
import { Construct } from 'constructs';
import { digest, legible } from '../model/address-part';
import { refuse } from './errors';
import { dependenciesOf } from './props';
import { addressOf, referenceTo } from './references';
import { resolveDocumentCheaply } from './speed/fast-resolution';
import { StackBlocks } from './stack-blocks';

export type CommonProps = Pick<TerraformMetaArguments, 'provider' | 'dependsOn'>;

/** The base class of the constructs. `dependsOn: [construct]` waits for all of a construct's resources. */
export abstract class SafeConstruct extends Construct implements ITerraformDependable {
  private joinedReference?: string;

  protected constructor(scope: Construct, id: string, props: CommonProps, providerName: string) {
    super(scope, id);
    if (Token.isUnresolved(id)) refuse(this, 'the ID', id, 'it decides addresses, so use plain text');
    if (typeof props !== 'object' || props === null) refuse(this, 'props', props, 'pass an object');
    const { provider, dependsOn } = props;
    if (
      provider &&
      !(TerraformProvider.isTerraformProvider(provider) && provider.terraformResourceType === providerName)
    ) {
      refuse(this, 'provider', provider, `pass a ${providerName} provider construct`);
    }
    dependenciesOf(this, 'dependsOn', dependsOn);
    resolveDocumentCheaply(StackBlocks.of(this).cdktfStack);
  }

  /** The resources that are applied last. Waiting for them waits for the whole construct. */
  protected abstract get lastResources(): readonly TerraformResource[];

  /** What `dependsOn` uses to wait for this construct. */
  public get fqn(): string {
    const resources = this.lastResources;
    return resources.length === 1 ? referenceTo(resources[0]) : (this.joinedReference ??= this.join());
  }

  // An entry of depends_on is one address (https://github.com/hashicorp/terraform-cdk/issues/785). A local joins
  // several and leaves nothing in state. It is an override because cdktf asks for it in the middle of the synth.
  private join(): string {
    const stack = TerraformStack.of(this);
    const name = `all_of_${legible(this.node.id)}_${digest(this.node.path)}`;
    const produce = (): string[] => this.lastResources.map((resource) => `\${${addressOf(resource)}.id}`).sort();
    stack.addOverride(`locals.${name}`, Lazy.anyValue({ produce }));
    return Token.asString(ref(`local.${name}`, stack));
  }
}
