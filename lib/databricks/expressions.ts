import { DefaultTokenResolver, IResolveContext, StringConcat, TerraformStack, Tokenization } from 'cdktf';
import { IConstruct } from 'constructs';
import { CheapToken } from '../core/references';

const STRING_TOKEN = /(\$\{TfToken\[[^\]]+\]\})/;
const resolver = new DefaultTokenResolver(new StringConcat());

/**
 * What `value` reads as in Terraform JSON. Reading one attribute twice gives two tokens, but one expression.
 * Only with `duringSynth` is a reference to another stack told from one to this stack, as that wires the two up.
 */
export function expressionOf<T>(scope: IConstruct, value: T, duringSynth: boolean): T {
  return Tokenization.resolve(value, { scope: TerraformStack.of(scope), resolver, preparing: duringSynth });
}

// Fn.lower would leave the text of a lazy token unquoted.
class LowerCased extends CheapToken {
  constructor(private readonly token: string) {
    super();
  }

  public valueIn(): undefined {
    return undefined;
  }

  public resolve(context: IResolveContext): unknown {
    const template: unknown = context.resolve(this.token);
    if (typeof template !== 'string') return template;
    if (!template.includes('${')) return template.toLowerCase();
    return `\${lower(${/^\$\{([^{}]*)\}$/.exec(template)?.[1] ?? `"${template}"`})}`;
  }
}

const lowerCasedTokens = new Map<string, string>();

function lowerCasedToken(token: string): string {
  if (!lowerCasedTokens.has(token)) lowerCasedTokens.set(token, new LowerCased(token).toString());
  return lowerCasedTokens.get(token)!;
}

/** `text` in lower case. Terraform does that for the tokens in it, which `toLowerCase` would corrupt. */
export function lowerCased(text: string): string {
  const parts = text.split(STRING_TOKEN);
  return parts.map((part, index) => (index % 2 ? lowerCasedToken(part) : part.toLowerCase())).join('');
}
