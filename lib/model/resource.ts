import type { Change } from './change';
import type { Declaration } from './declaration';
import type { InputFile } from './input';
import { blockOf, textOf, textsOf, Values } from './json-values';
import type { Provider } from './provider';
import { Reading, Settings } from './settings';

export interface ResourceParts {
  readonly address: string;
  readonly declaration: Declaration;
  readonly file: InputFile;
  readonly provider: Provider;
  readonly metadata?: Values;
  readonly lifecycle?: Values;
  readonly certain?: boolean;
  readonly imported?: boolean;
  readonly exists?: boolean;
  readonly change?: Change;
}

const NOTHING: Values = {};

/** One instance of a resource, a data source or a module, which is what rules look at. */
export class Resource extends Settings {
  /** The resource's type, `data.<type>` or `module`. */
  public readonly type: string;
  public readonly address: string;
  public readonly declaration: Declaration;
  public readonly file: InputFile;
  public readonly provider: Provider;
  /** The `"//"` comment of its block, in which constructs say what they made. Only Terraform JSON has it. */
  public readonly metadata: Values;
  /** Its `lifecycle` block as it is written. A plan and a state have none. */
  public readonly lifecycle: Values;
  /** False where `count` or `for_each` is not known, so that there may be any number of these, or none. */
  public readonly certain: boolean;
  public readonly imported: boolean;
  /** Whether the object exists before and after the apply. Terraform JSON shows that only for an import. */
  public readonly exists?: boolean;
  /** What the plan does to it, if it was read from one. */
  public readonly change?: Change;

  constructor(parts: ResourceParts, reading: Reading) {
    super(reading);
    this.type = parts.declaration.type;
    this.address = parts.address;
    this.declaration = parts.declaration;
    this.file = parts.file;
    this.provider = parts.provider;
    this.metadata = parts.metadata ?? NOTHING;
    this.lifecycle = parts.lifecycle ?? NOTHING;
    this.certain = parts.certain ?? true;
    this.imported = parts.imported ?? false;
    this.exists = parts.exists;
    this.change = parts.change;
  }

  /** Equal for resources in one account; undefined where the input cannot tell. */
  public get account(): string | undefined {
    return this.provider.account;
  }

  /** Whether it is a resource, rather than a data source or a module. */
  public get isManaged(): boolean {
    return this.type !== 'module' && !this.type.startsWith('data.');
  }

  /** Whether `prevent_destroy` is on, or is an expression. */
  public get preventsDestroy(): boolean {
    return ![undefined, null, false, 'false'].includes(this.lifecycle.prevent_destroy as string);
  }

  /** The paths of the grant constructs that asked for it. */
  public get requestedBy(): readonly string[] {
    return textsOf(this.metadata.requestedBy);
  }

  /** Its construct paths, starting with the construct that the user wrote. Without a path, its address is used. */
  public get paths(): string[] {
    const written = this.file.kind === 'configuration' ? this.declaration.address : this.address;
    return [...this.requestedBy, textOf(blockOf(this.metadata.metadata).path) || written];
  }

  public get path(): string {
    return this.paths[0];
  }
}
