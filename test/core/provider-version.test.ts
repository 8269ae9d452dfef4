import { AzurermProvider } from '@cdktf/provider-azurerm/lib/provider';
import { DatabricksProvider } from '@cdktf/provider-databricks/lib/provider';
import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import { App, TerraformProvider, TerraformStack, TerraformVariable, Testing } from 'cdktf';
import fc from 'fast-check';
import { satisfies } from 'semver';
import { ConstructError, useCurrentProviders } from 'cdktf-safe-defaults';
import { Construct } from 'constructs';
import { meetsProviderBug } from '../../lib/core/provider-version';
import { allowsOnly } from '../../lib/model/versions';
import { synth } from '../support/synth';

const pinsOf = (json: any) =>
  Object.fromEntries(Object.entries<any>(json.terraform.required_providers).map(([name, it]) => [name, it.version]));
const override = (stack: TerraformStack, version: string) =>
  stack.addOverride('terraform.required_providers.snowflake.version', version);

describe('useCurrentProviders', () => {
  test('raises the providers that the stack has, declared before or after, and adds none', () => {
    const json = synth((stack) => {
      new AzurermProvider(stack, 'azurerm', { features: [{}] });
      useCurrentProviders(stack);
      useCurrentProviders(stack);
      new DatabricksProvider(new Construct(stack, 'later'), 'databricks');
    });
    expect(pinsOf(json)).toEqual({ azurerm: '4.74.0', databricks: '1.128.0' });
    expect(json.terraform.required_providers.databricks.source).toBe('databricks/databricks');
  });

  test("leaves the last word to the stack's override", () => {
    const json = synth((stack) => {
      override(stack, '~> 2.21');
      useCurrentProviders(stack);
      new SnowflakeProvider(stack, 'snowflake');
    });
    expect(pinsOf(json)).toEqual({ snowflake: '~> 2.21' });
  });

  test.each(['1.200.0', '2.1.0', '0.6.2'])('leaves a binding that pins %s alone', (providerVersion) => {
    class Other extends TerraformProvider {}
    const json = synth((stack) => {
      const terraformGeneratorMetadata = { providerName: 'databricks', providerVersion };
      new Other(stack, 'other', { terraformResourceType: 'databricks', terraformGeneratorMetadata });
      useCurrentProviders(stack);
    });
    expect(pinsOf(json)).toEqual({ databricks: providerVersion });
  });

  test("adds its fixes to each alias's own list, once, however often the stack is synthesized", () => {
    const stack = new TerraformStack(Testing.app(), 'stack');
    useCurrentProviders(stack);
    new SnowflakeProvider(stack, 'plain');
    new SnowflakeProvider(stack, 'own', { alias: 'own', experimentalFeaturesEnabled: ['OTHER'] });
    const { listValue } = new TerraformVariable(stack, 'features', { type: 'list(string)' });
    new SnowflakeProvider(stack, 'token', { alias: 'token', experimentalFeaturesEnabled: listValue });
    Testing.synth(stack);
    const blocks = JSON.parse(Testing.synth(stack)).provider.snowflake;
    expect(blocks.map((block: any) => block.experimental_features_enabled)).toEqual([
      ['GRANTS_SAFE_DESTROY'],
      ['OTHER', 'GRANTS_SAFE_DESTROY'],
      '${setunion(var.features, ["GRANTS_SAFE_DESTROY"])}',
    ]);
  });

  test('refuses an App', () => {
    expect(() => useCurrentProviders(Testing.app() as App as any)).toThrow(/^useCurrentProviders: .*pass a stack/);
  });
});

describe('a construct that meets a provider bug', () => {
  const bug = { provider: 'snowflake', fixedIn: '2.17.0', fails: true, consequence: 'the apply fails' };
  const meeting =
    (met: typeof bug, more: (stack: TerraformStack) => unknown = () => 0) =>
    () =>
      synth((stack) => {
        for (const id of ['one', 'two']) meetsProviderBug(new Construct(stack, id), met);
        new SnowflakeProvider(stack, 'snowflake');
        more(stack);
      });

  test("is refused at the binding's pin, with the call that mends it", () => {
    expect(meeting(bug)).toThrow(ConstructError);
    expect(meeting(bug)).toThrow(/^stack\/one: .*below 2\.17\.0, where the apply fails.*useCurrentProviders/);
  });

  test('passes once the pin is raised, in either way', () => {
    expect(pinsOf(meeting(bug, useCurrentProviders)())).toEqual({ snowflake: '2.20.0' });
    expect(pinsOf(meeting(bug, (stack) => override(stack, '~> 2.11'))())).toEqual({ snowflake: '~> 2.11' });
  });

  test('is refused where an override lowers the pin again', () => {
    expect(meeting(bug, (stack) => [useCurrentProviders(stack), override(stack, '2.12.0')])).toThrow('below 2.17.0');
  });

  test('warns once of a bug that only may strike', () => {
    const warn = jest.spyOn(console, 'warn').mockImplementation();
    meeting({ ...bug, fails: false })();
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/^warning: stack\/one and 1 more: The stack pins/)]]);
    warn.mockRestore();
  });
});

test.each([
  ['2.11.0', true],
  ['= 2.11', true],
  ['~> 2.11.0', true],
  ['~> 2.11', false],
  ['>= 2.5, < 2.17', true],
  ['>= 2.5, <= 2.17', false],
  ['>= 2.5, != 2.6.0, <= 2.16', true],
  ['1.0.5', false],
  ['< 2.17.0', false],
  ['latest', false],
])('the constraint %s allows only versions from 2.0.0 and below 2.17.0: %s', (constraint, expected) => {
  expect(allowsOnly(constraint, '2.17.0', '2.0.0')).toBe(expected);
});

test('a constraint allows only a range if every version that meets all of its clauses lies in that range', () => {
  const digit = fc.nat(3);
  const version = fc.tuple(digit, digit, digit).map((parts) => parts.join('.'));
  const clause = fc.tuple(fc.constantFrom('=', '>', '>=', '<', '<=', '~>'), version);
  const digits = [0, 1, 2, 3, 4];
  const versions = digits.flatMap((a) => digits.flatMap((b) => digits.map((c) => `${a}.${b}.${c}`)));
  fc.assert(
    fc.property(fc.array(clause, { minLength: 1, maxLength: 3 }), version, version, (clauses, from, below) => {
      const range = clauses.map(([operator, bound]) => operator.replace('~>', '~') + bound).join(' ');
      const allowed = versions.filter((one) => satisfies(one, range));
      fc.pre(allowed.length > 0);
      const expected = allowed.every((one) => satisfies(one, `>=${from} <${below}`));
      expect(allowsOnly(clauses.map((one) => one.join(' ')).join(', '), below, from)).toBe(expected);
    }),
    { seed: 1, numRuns: 300 },
  );
});
