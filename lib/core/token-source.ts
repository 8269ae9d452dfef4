// `role.name` must mean the same as `role`, so a token is traced back to the resource that it reads. Constructors call
// this while the stack is still being built, so it cannot use `StackIndex`.
import { TerraformResource, TerraformStack } from 'cdktf';
import { IConstruct } from 'constructs';
import { addressOf, expressionOf, referenceIn } from './references';

const ATTRIBUTE_REFERENCE = /^\$\{(?!(?:data|var|local|module)\.)(\w+)\.([\w-]+)\.(\w+)\}$/;

export interface TokenSource {
  /** The Terraform expression, which unlike the token's own text is the same in every run. */
  readonly expression: unknown;
  /** Set if the token is exactly one attribute of a resource, in any stack of the App. */
  readonly attribute?: string;
  readonly resource?: TerraformResource;
}

/** A throwaway stack that finds which stack a reference comes from. cdktf reveals that only through `addDependency`. */
class Probe extends TerraformStack {
  public override addDependency(origin: TerraformStack): never {
    // Throwing keeps cdktf from giving that stack an output.
    throw { origin };
  }
}

let probe: Probe | undefined;
const inProbe = (text: string, preparing: boolean): unknown =>
  expressionOf((probe ??= new Probe(undefined as never, 'probe')), text, preparing);

function originOf(text: string): TerraformStack | undefined {
  try {
    inProbe(text, true);
    return undefined;
  } catch (thrown) {
    const { origin } = thrown as { origin?: TerraformStack };
    if (origin) return origin;
    throw thrown;
  }
}

/** The constructs whose IDs spell the start of a logical ID, which is nearly always where its resource is. */
function* likelyPlaces(scope: IConstruct, rest: string): Generator<IConstruct> {
  yield scope;
  for (const hidden of ['Default', 'Resource']) {
    const child = scope.node.tryFindChild(hidden);
    if (child) yield* likelyPlaces(child, rest);
  }
  for (const { index } of rest.matchAll(/_|$/g)) {
    const child = scope.node.tryFindChild(rest.slice(0, index));
    if (child) yield* likelyPlaces(child, rest.slice(index + 1));
  }
}

/** A resource is usually declared just before what refers to it. */
function* newestFirst(scope: IConstruct): Generator<IConstruct> {
  yield scope;
  for (const child of scope.node.children.reverse()) if (!TerraformStack.isStack(child)) yield* newestFirst(child);
}

type Found = TerraformResource | undefined;

/** Finds a stack's resources by address, and caches those that earlier searches have visited. */
class Sightings {
  private readonly byAddress = new Map<string, TerraformResource>();
  private readonly seen = new Set<IConstruct>();

  constructor(private readonly stack: TerraformStack) {}

  public find(type: string, logicalId: string): Found {
    const address = `${type}.${logicalId}`;
    const known = (): Found => {
      const resource = this.byAddress.get(address);
      return resource && addressOf(resource) === address ? resource : undefined;
    };
    const search = (places: Iterable<IConstruct>, note: (resource: TerraformResource) => void): Found => {
      for (const place of places) {
        if (!TerraformResource.isTerraformResource(place) || place.terraformResourceType !== type) continue;
        note(place);
        if (known()) return known();
      }
      return undefined;
    };
    // Reading a resource's address makes cdktf ignore a later overrideLogicalId, so that is the last resort.
    const noteDefault = (resource: TerraformResource): void => {
      if (!this.seen.has(resource)) this.byAddress.set(`${type}.${this.stack.getLogicalId(resource)}`, resource);
      this.seen.add(resource);
    };
    return (
      known() ??
      search(likelyPlaces(this.stack, logicalId), noteDefault) ??
      search(newestFirst(this.stack), noteDefault) ??
      search(newestFirst(this.stack), (resource) => this.byAddress.set(addressOf(resource), resource))
    );
  }
}

const sightings = new WeakMap<TerraformStack, Sightings>();

/** What `text`, which holds a token and is used in `scope`, refers to. */
export function traceToken(scope: IConstruct, text: string): TokenSource {
  const { element, attribute: known = '', bare } = referenceIn(text) ?? {};
  if (!bare && /^\w+$/.test(known) && TerraformResource.isTerraformResource(element)) {
    return { expression: `\${${addressOf(element)}.${known}}`, attribute: known, resource: element };
  }
  const expression = inProbe(text, false);
  const [, type, logicalId, attribute] = ATTRIBUTE_REFERENCE.exec(String(expression)) ?? [];
  const stack = attribute && (originOf(text) ?? TerraformStack.of(scope));
  if (stack && !sightings.has(stack)) sightings.set(stack, new Sightings(stack));
  const resource = stack ? sightings.get(stack)!.find(type, logicalId) : undefined;
  return resource ? { expression, attribute, resource } : { expression: expressionOf(scope, text, true) };
}
