import { accountOf, defaultAccount } from '../../model/account';
import { descend, isUnsafeKey, objectOf, textOf, Values } from '../../model/json-values';
import { append } from '../../model/multimap';
import { Provider } from '../../model/provider';
import { FactsByProvider, ProviderFacts, providerNameOf } from '../../model/provider-facts';
import { Settings } from '../../model/settings';
import { Unknowns } from '../../model/unknowns';
import { storedValues } from '../stored-values';
import { referencesIn } from './expressions';
import { Modules } from './modules';

const nameOf = (block: Values): string => (textOf(block.full_name) || textOf(block.name)).split('/').at(-1)!;

const namingSettings = (facts: ProviderFacts): string[] => [...facts.accountSettings, ...facts.profileSettings];

/** A key for the expressions that name a block's account; undefined if they hold no reference. */
function accountExpressionOf(facts: ProviderFacts, block: Values): string | undefined {
  const given = namingSettings(facts).map((setting) => objectOf(block.expressions)[setting]);
  return referencesIn(given).length > 0 ? JSON.stringify([facts.name, block.module_address, given]) : undefined;
}

/** The provider configurations of a plan. */
export class Providers {
  private readonly byKey = new Map<string, Provider>();
  private readonly byName = new Map<string, Provider[]>();
  private readonly constraints = new Map<string, string[]>();
  private readonly ofRemoved = new Map<string, Provider>();
  private readonly signIns = new Set<string>();
  /** Each `accountExpressionOf` that may stand for several accounts. */
  private readonly ambiguous = new Set<string>();

  constructor(
    private readonly plan: Values,
    private readonly modules: Modules,
    private readonly facts: FactsByProvider,
    private readonly unknowns: Unknowns,
    private readonly fileId: number,
  ) {
    const used = new Set([...modules.configuredBlocks].map(({ body }) => body.provider_config_key));
    const blocks = Object.entries(objectOf(descend(plan, ['configuration', 'provider_config'])));
    for (const block of blocks.map(([, value]) => objectOf(value))) {
      const constraint = textOf(block.version_constraint);
      if (constraint) append(this.constraints, nameOf(block), constraint);
    }
    const joined = new Map([...this.constraints].map(([name, all]) => [name, [...new Set(all)].join(', ')]));
    for (const [key, value] of blocks) {
      const block = objectOf(value);
      // An entry of `required_providers` configures nothing.
      const isIdle = !block.expressions && !block.alias && !used.has(key);
      if (isIdle && (block.module_address || blocks.some(([other]) => other.startsWith(`${key}.`)))) continue;
      const provider = this.read(key, block, joined.get(nameOf(block)));
      this.byKey.set(key, provider);
      append(this.byName, provider.name, provider);
    }
  }

  /** The configuration with that key. A plan gives none for a removed resource, so any that fits its type may be it. */
  public of(key: unknown, type: string): Provider {
    const configured = this.byKey.get(textOf(key)) ?? this.ofRemoved.get(type);
    if (configured) return configured;
    const name = providerNameOf(type);
    const account = (): string | undefined => {
      const possible = this.byName
        .get(name)
        ?.filter((provider) => this.canManage(provider, type) || this.isStretched(provider));
      const accounts = new Set(possible?.map((provider) => provider.account) ?? [defaultAccount(name)]);
      return accounts.size === 1 ? [...accounts][0] : undefined;
    };
    const provider = new Provider({ key: name, name, constraint: this.constraints.get(name)?.join(', '), account });
    this.ofRemoved.set(type, provider);
    return provider;
  }

  private canManage(provider: Provider, type: string): boolean {
    return this.facts.get(provider.name)?.canManage?.(provider, type) ?? true;
  }

  /** Whether the code uses it for a type that it cannot manage by its own settings, as a resource's settings allow. */
  private isStretched(provider: Provider): boolean {
    return [...this.modules.configuredBlocks].some(
      ({ body, declaration }) =>
        body.provider_config_key === provider.key && !this.canManage(provider, declaration.type),
    );
  }

  private read(key: string, block: Values, constraint: string | undefined): Provider {
    const [name, alias, module] = [nameOf(block), textOf(block.alias) || undefined, textOf(block.module_address)];
    const expressions = objectOf(block.expressions);
    const values = (): Values => {
      const settings = Object.entries(expressions).filter(([setting]) => !isUnsafeKey(setting));
      return storedValues(
        Object.fromEntries(settings.map(([setting, given]) => [setting, this.valueOf(given, module)])),
      );
    };
    const settings = new Settings({ unknowns: this.unknowns, values });
    const facts = this.facts.get(name);
    // OpenTofu can make an instance of a provider for each account.
    const isRepeated = (setting: string): boolean =>
      referencesIn(expressions[setting]).some((one) => one.startsWith('each.'));
    const written = facts && accountExpressionOf(facts, block);
    if (written)
      this.note(
        written,
        facts.roleSettings.map((setting) => expressions[setting]),
      );
    const account = (): string | undefined => {
      if (!facts) return key;
      return namingSettings(facts).some(isRepeated) || (written && this.ambiguous.has(written))
        ? undefined
        : accountOf(facts, alias, settings);
    };
    const home = this.modules.module(module);
    const declarationsBehind: Provider['declarationsBehind'] = (setting) =>
      home ? this.modules.declarationsAt(home, referencesIn(expressions[setting])) : [];
    return new Provider({ key, name, alias, settings, constraint, account, declarationsBehind });
  }

  /**
   * Records blocks whose account is ambiguous. A plan shows "${var.p}_DEV" and "${var.p}_PROD" both as just var.p, so
   * two blocks that look alike, even in their role, probably differ in such hidden text.
   */
  private note(accountExpression: string, role: readonly unknown[]): void {
    const signIn = JSON.stringify([accountExpression, role]);
    if (this.signIns.has(signIn)) this.ambiguous.add(accountExpression);
    this.signIns.add(signIn);
  }

  /** A plan does not evaluate provider settings, so they are rebuilt from constants and the root's variables. */
  private valueOf(expression: unknown, module: string): unknown {
    if ('constant_value' in objectOf(expression)) return objectOf(expression).constant_value;
    const references = referencesIn(expression);
    if (references.length === 0) return this.unknowns.unique();
    const [kind, ...steps] = references[0].split('.');
    const isVariable = references.length === 1 && kind === 'var' && module === '';
    const value = isVariable ? descend(this.plan.variables, [steps[0], 'value', ...steps.slice(1)]) : undefined;
    // A list stays unknown: it is often passed through `concat`, which the plan does not show.
    return typeof value === 'string' || value === null
      ? value
      : this.unknowns.mark(`${this.fileId} ${module} ${references.join()}`);
  }
}
