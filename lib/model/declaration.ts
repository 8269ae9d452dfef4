import type { Resource } from './resource';

export interface DeclarationTraits {
  /** A local, a variable, an output or a module that was read. It only passes its dependencies on. */
  readonly passesThrough?: boolean;
  /** A module that is not read, a script, or a local of a plan: it may do or wait for anything. */
  readonly opaque?: boolean;
  readonly hasForEach?: boolean;
  readonly hasDependsOn?: boolean;
  /** The code no longer has it, and only the state does. */
  readonly isRemoved?: boolean;
}

/** One block as it is written, whatever its number of instances. Terraform orders an apply by these. */
export class Declaration {
  public readonly instances: Resource[] = [];
  public readonly passesThrough: boolean;
  public readonly opaque: boolean;
  public readonly hasForEach: boolean;
  public readonly hasDependsOn: boolean;
  public readonly isRemoved: boolean;
  private dependencies?: readonly Declaration[];

  constructor(
    /** With its modules, and without instance keys. */
    public readonly address: string,
    /** The resource's type, `data.<type>`, `module`, `local`, `var` or `output`. */
    public readonly type: string,
    private readonly findDependencies: () => Iterable<Declaration> = () => [],
    traits: DeclarationTraits = {},
  ) {
    this.passesThrough = traits.passesThrough ?? false;
    this.opaque = traits.opaque ?? false;
    this.hasForEach = traits.hasForEach ?? false;
    this.hasDependsOn = traits.hasDependsOn ?? false;
    this.isRemoved = traits.isRemoved ?? false;
  }

  /** Its direct dependencies: what it refers to, or names in `depends_on` or `replace_triggered_by`. */
  public get waitsFor(): readonly Declaration[] {
    return (this.dependencies ??= [...new Set(this.findDependencies())]);
  }
}

/** `address` without the keys of its instance and of its modules' instances. */
export const withoutKeys = (address: string): string =>
  address.includes('[') ? address.replace(/\[(?:\d+|"(?:[^"\\]|\\.)*")\]/g, '') : address;
