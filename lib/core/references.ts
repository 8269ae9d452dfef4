import {
  DefaultTokenResolver,
  dependable,
  StringConcat,
  Tokenization,
  IResolvable,
  IResolveContext,
  ITerraformDependable,
  ref,
  TerraformDataSource,
  TerraformResource,
  TerraformStack,
} from 'cdktf';
import { IConstruct } from 'constructs';
import { CheapToken } from './speed/cheap-token';
import { mayHoldToken } from './speed/token-encoding';

export type Addressable = TerraformResource | TerraformDataSource;

/** `type.name`, as Terraform addresses it. Reading it freezes the logical ID, so call it only during synth. */
export function addressOf(element: Addressable): string {
  const mode = TerraformDataSource.isTerraformDataSource(element) ? 'data.' : '';
  return `${mode}${element.terraformResourceType}.${element.friendlyUniqueId}`;
}

const RESOLVER = new DefaultTokenResolver(new StringConcat());

/**
 * `value` with its tokens resolved, as in Terraform JSON. Two tokens for the same attribute give the same expression.
 * Only with `preparing` does cdktf detect a reference to another stack, and it then links the two stacks.
 */
export function expressionOf<T>(scope: IConstruct, value: T, preparing: boolean): T {
  const stack = TerraformStack.of(scope);
  if (typeof value === 'string') {
    const known = mayHoldToken(value) ? CheapToken.resolveIn(value, stack) : value;
    if (known !== undefined) return known as T;
  }
  return Tokenization.resolve(value, { scope: stack, resolver: RESOLVER, preparing });
}

/** A reference whose address is read at synth, so `overrideLogicalId` still works after it is made. */
export class Reference extends CheapToken {
  private acrossStacks?: IResolvable;
  private home?: TerraformStack;
  private value?: string;

  constructor(
    public readonly element: Addressable,
    public readonly attribute?: string,
    public readonly bare = false,
  ) {
    super();
  }

  private get traversal(): string {
    return this.attribute ? `${addressOf(this.element)}.${this.attribute}` : addressOf(this.element);
  }

  public valueIn(stack: TerraformStack): string | undefined {
    if (stack !== (this.home ??= this.element.cdktfStack)) return undefined;
    return (this.value ??= this.bare ? this.traversal : `\${${this.traversal}}`);
  }

  public resolve(context: IResolveContext): unknown {
    if (this.bare) context.suppressBraces = true;
    const home = this.element.cdktfStack;
    if (TerraformStack.of(context.scope) !== home) return (this.acrossStacks ??= ref(this.traversal, home));
    return context.suppressBraces ? this.traversal : `\${${this.traversal}}`;
  }
}

const wholeReferences = new WeakMap<Addressable, string>();

/** Like the element's `fqn`, but it captures no stack trace and does not freeze the logical ID. */
export function referenceTo(element: Addressable): string {
  if (!wholeReferences.has(element)) wholeReferences.set(element, new Reference(element).toString());
  return wholeReferences.get(element)!;
}

/** The `Reference` that `text` consists of, if it is one. */
export function referenceIn(text: string): Reference | undefined {
  const token = CheapToken.decode(text);
  return token instanceof Reference ? token : undefined;
}

class DeferredText extends CheapToken {
  constructor(private readonly produce: () => string) {
    super();
  }

  public valueIn(): string {
    return this.produce();
  }

  public resolve(): string {
    return this.produce();
  }
}

/** Text that is put together at synth, such as an expression made with `addressOf`. It must hold no token. */
export function deferred(produce: () => string): string {
  return new DeferredText(produce).toString();
}

/**
 * A reference without `${}`, as `replace_triggered_by` needs it.
 * cdktf adds the braces there, which Terraform rejects: https://github.com/hashicorp/terraform-cdk/issues/3196
 */
export function bareReference(element: Addressable, attribute?: string): string {
  return new Reference(element, attribute, true).toString();
}

function wholeResourceIn(text: string): Addressable | undefined {
  const reference = referenceIn(text);
  return reference?.attribute === undefined ? reference?.element : undefined;
}

const dependencies = new WeakMap<ITerraformDependable, string>();

/** An entry for `depends_on`. One target always gives the same string, so a Set removes repeats. */
export function dependency(target: ITerraformDependable): string {
  let entry = dependencies.get(target);
  if (entry === undefined) {
    const resource = TerraformResource.isTerraformResource(target) ? target : wholeResourceIn(target.fqn);
    entry = resource ? bareReference(resource) : dependable(target);
    dependencies.set(target, entry);
  }
  return entry;
}
