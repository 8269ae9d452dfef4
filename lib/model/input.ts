import type { Change } from './change';
import type { Declaration } from './declaration';
import { joined, Values } from './json-values';
import { append } from './multimap';
import type { Resource } from './resource';
import { Secrets } from './secrets';
import type { Unknowns } from './unknowns';

/** `configuration` is Terraform JSON, such as a cdk.tf.json. */
export type InputKind = 'configuration' | 'plan' | 'state';

export interface InputFile {
  /** How messages name it. */
  readonly name: string;
  readonly kind: InputKind | 'props';
  /** The `"//"` comment of Terraform JSON, with the stack's name and its waivers. */
  readonly metadata?: Values;
  /** Whether Terraform failed while it made the plan. */
  readonly errored?: boolean;
  /** Whether the plan leaves resources out, as with `-target`. */
  readonly partial?: boolean;
}

/** What a reader makes of one file. */
export interface FileContents {
  readonly file: InputFile;
  readonly resources: readonly Resource[];
  readonly changes: readonly Change[];
  declarations(): Iterable<Declaration>;
  sensitiveTexts(): Iterable<string>;
}

type Test = (declaration: Declaration) => boolean;

/** Everything that is judged together: the stacks of an App, or the files that the command is given. */
export class Input {
  public readonly files: readonly InputFile[];
  /** What the code declares. For a plan, that is what exists after the apply, without what the provider fills in. */
  public readonly resources: readonly Resource[];
  /** From plans, with a no-op for each object in state that a partial plan leaves out. */
  public readonly changes: readonly Change[];
  private readonly byType = new Map<string, Resource[]>();
  private graph?: { readonly all: Declaration[]; readonly dependents: Map<Declaration, Declaration[]> };
  private secrets?: Secrets;

  constructor(
    private readonly contents: readonly FileContents[],
    private readonly unknowns: Unknowns,
  ) {
    this.files = contents.map(({ file }) => file);
    this.resources = joined(contents.map(({ resources }) => resources));
    this.changes = joined(contents.map(({ changes }) => changes));
    for (const resource of this.resources) append(this.byType, resource.type, resource);
  }

  public get types(): string[] {
    return [...this.byType.keys()];
  }

  /** The instances of these types. A data source's type starts with `data.`. */
  public ofType(...types: readonly string[]): Resource[] {
    return joined(types.map((type) => this.byType.get(type) ?? []));
  }

  /** The resource whose attribute an unknown value stands for. */
  public referredToBy(value: unknown): Resource | undefined {
    return this.unknowns.referenceOf(value)?.resource;
  }

  /** Everything that depends on a declaration that `isSource` accepts, directly or through those that `passes` does. */
  public downstreamOf(isSource: Test, passes: Test = () => true): ReadonlySet<Declaration> {
    const { all, dependents } = (this.graph ??= this.readGraph());
    const reached = new Set(joined(all.filter(isSource).map((source) => dependents.get(source) ?? [])));
    // A Set's iterator also visits what is added on the way.
    for (const declaration of reached) {
      if (passes(declaration)) for (const dependent of dependents.get(declaration) ?? []) reached.add(dependent);
    }
    return reached;
  }

  /** `text` as it may be printed: unknown values are spelled out, and sensitive ones are taken out. */
  public show(text: string): string {
    this.secrets ??= new Secrets(joined(this.contents.map((contents) => [...contents.sensitiveTexts()])));
    return this.secrets.removeFrom(this.unknowns.show(text));
  }

  private readGraph(): NonNullable<Input['graph']> {
    const all = joined(this.contents.map((contents) => [...contents.declarations()]));
    const dependents = new Map<Declaration, Declaration[]>();
    for (const declaration of all) for (const other of declaration.waitsFor) append(dependents, other, declaration);
    return { all, dependents };
  }
}
