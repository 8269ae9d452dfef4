import { Aspects, Fn, TerraformElement, TerraformProvider, TerraformStack, Token } from 'cdktf';
import { objectsOf, Values } from '../model/json-values';
import { CurrentProvider } from '../model/platform';
import { allowsOnly } from '../model/versions';
import { SETS_VERSIONS } from './stack-settings';

const ID = 'cdktf-safe-defaults-current-providers';

interface ProviderJson {
  readonly terraform: { readonly required_providers: Record<string, { readonly version?: unknown }> };
  readonly provider: Values;
}

/** Overrides the versions in the stack's `required_providers`. It must come after the providers in the tree. */
class Pins extends TerraformElement {
  public readonly [SETS_VERSIONS] = true;

  constructor(
    stack: TerraformStack,
    private readonly versions: Record<string, { version: string }>,
  ) {
    stack.node.tryRemoveChild(`${ID}-pins`);
    super(stack, `${ID}-pins`);
  }

  public override toTerraform(): unknown {
    return Object.keys(this.versions).length > 0 ? { terraform: { required_providers: this.versions } } : {};
  }

  public override toHclTerraform(): unknown {
    return this.toTerraform();
  }
}

const fixed = new WeakSet<TerraformProvider>();

function switchOnFixes(provider: TerraformProvider, settings: Values, { fixes = {} }: CurrentProvider): void {
  // cdktf runs Aspects again on each synth.
  if (fixed.has(provider)) return;
  fixed.add(provider);
  for (const [name, entries] of Object.entries(fixes)) {
    const given = settings[name] ?? [];
    const missing = entries.filter((entry) => !(Array.isArray(given) && given.includes(entry)));
    if (missing.length === 0) continue;
    // An override is appended to a list, and takes the place of anything else.
    const isList = Array.isArray(given) && !Token.isUnresolved(given);
    provider.addOverride(name, isList ? missing : Token.asString(Fn.setunion(given as string[], [missing])));
  }
}

function raise(stack: TerraformStack, currents: readonly CurrentProvider[]): void {
  const versions: Record<string, { version: string }> = {};
  for (const provider of stack.allProviders().filter(({ cdktfStack }) => cdktfStack === stack)) {
    const current = currents.find(({ name }) => name === provider.terraformResourceType);
    if (!current) continue;
    const { name, version } = current;
    const json = provider.toTerraform() as ProviderJson;
    const pin = String(json.terraform.required_providers[name].version);
    const major = Number.parseInt(version);
    if (!allowsOnly(pin, `${major + 1}.0.0`, `${major}.0.0`)) continue;
    // A newer binding keeps its own pin.
    if (allowsOnly(pin, version)) versions[name] = { version };
    switchOnFixes(provider, objectsOf(json.provider[name])[0], current);
  }
  new Pins(stack, versions);
}

/** Raises the pins of the providers that `stack` has at synth. The stack's own overrides still win. */
export function raiseProviders(stack: TerraformStack, currents: readonly CurrentProvider[]): void {
  if (stack.node.tryFindChild(ID)) return;
  // An Aspect on a single element runs once, when the stack is complete, and visits no other construct.
  Aspects.of(new TerraformElement(stack, ID)).add({ visit: () => raise(stack, currents) });
}
