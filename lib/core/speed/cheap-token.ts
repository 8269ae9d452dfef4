import { IResolvable, IResolveContext, TerraformStack, Token } from 'cdktf';
import { mayHoldToken } from './token-encoding';

/** A token that captures no stack trace, and that can be resolved in its own stack without cdktf's machinery. */
export abstract class CheapToken implements IResolvable {
  private static readonly byEncoding = new Map<string, CheapToken>();

  /** The token that `encoded` consists of, if it is one of these. */
  public static decode(encoded: string): CheapToken | undefined {
    return CheapToken.byEncoding.get(encoded);
  }

  /** What `encoded` becomes in `stack`, if it is one of these and nothing is left in that for cdktf to resolve. */
  public static resolveIn(encoded: string, stack: TerraformStack): string | undefined {
    const value = CheapToken.decode(encoded)?.valueIn(stack);
    return value === undefined || mayHoldToken(value) ? undefined : value;
  }

  public readonly creationStack: string[] = [];
  private encoded?: string;

  /** What the token becomes as a whole value in `stack`; undefined where cdktf has to work that out. */
  public abstract valueIn(stack: TerraformStack): string | undefined;

  public abstract resolve(context: IResolveContext): unknown;

  public toString(): string {
    if (this.encoded === undefined) {
      this.encoded = Token.asString(this);
      CheapToken.byEncoding.set(this.encoded, this);
    }
    return this.encoded;
  }
}
