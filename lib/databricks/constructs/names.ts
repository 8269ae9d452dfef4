// A name may be text, or a token that reads it from the resource that has it. Both must mean the same.
import { TerraformResource, TerraformStack, Token } from 'cdktf';
import { IConstruct } from 'constructs';
import { expressionOf } from '../../core/references';
import { STRING_TOKEN } from '../../core/speed/token-encoding';
import { traceToken } from '../../core/token-source';
import { propName } from '../../model/prop-name';

const ONLY_VARIABLES = /^[^$]*(\$\{(var|local)\.[^{}]+\}[^$]*)+$/;

/** The value, tokens included, that a binding's resource or data source was given for an attribute. */
export function inputOf(element: object, attribute: string): string | undefined {
  const value = (element as Record<string, unknown>)[`${propName(attribute)}Input`];
  return typeof value === 'string' ? value : undefined;
}

/** The value that a resource was given for `attribute`; undefined if only Terraform knows it. */
export type Speller = (resource: TerraformResource, attribute: string) => string | undefined;

/** `name` with each token replaced that `spell` knows. The resources that were read are added to `sources`. */
export function spelledOut(scope: IConstruct, name: string, spell: Speller, sources: TerraformResource[] = []): string {
  if (!Token.isUnresolved(name)) return name;
  const parts = name.split(STRING_TOKEN).map((part, at) => {
    if (at % 2 === 0) return part;
    const { resource, attribute } = traceToken(scope, part);
    const spelling = resource && spell(resource, attribute!);
    if (spelling === undefined) return part;
    sources.push(resource!);
    return spelledOut(scope, spelling, spell, sources);
  });
  return parts.join('');
}

/** Text that is equal for equal names in every run, which a token's own text is not. */
export const stableText = (scope: IConstruct, name: string): string =>
  Token.isUnresolved(name) ? String(traceToken(scope, name).expression) : name;

/** A name that is spelled out no longer refers to its source, so cdktf would not deploy that stack first. */
export function followStacksOf(scope: IConstruct, sources: readonly TerraformResource[]): void {
  const stack = TerraformStack.of(scope);
  for (const { cdktfStack } of sources) if (cdktfStack !== stack) stack.addDependency(cdktfStack);
}

/**
 * `[value]` if it comes only from variables or locals, else `[]`. A `RemovalOrder` may watch only such values: a
 * resource may depend on one of the order's members, so watching it could make a cycle.
 */
export const variablesIn = (scope: IConstruct, value: string): string[] =>
  Token.isUnresolved(value) && ONLY_VARIABLES.test(expressionOf(scope, value, false)) ? [value] : [];
