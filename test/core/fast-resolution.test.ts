import { AccountRole } from '@cdktf/provider-snowflake/lib/account-role';
import { SnowflakeProvider } from '@cdktf/provider-snowflake/lib/provider';
import {
  Aspects,
  dependable,
  Fn,
  Lazy,
  TerraformOutput,
  TerraformResource,
  TerraformStack,
  TerraformVariable,
  Testing,
  Token,
} from 'cdktf';
import fc from 'fast-check';
import { resolveDocumentCheaply } from '../../lib/core/speed/fast-resolution';
import { managed } from '../../lib/core/speed/direct-resource';
import { dependency } from '../../lib/core/references';
import { StackIndex } from '../../lib/core/stack-index';
import { synthApp } from '../support/synth';

/** Each way in which a value can hold a token, given a resource of this stack and one of another. */
const LEAVES: ((
  near: AccountRole,
  far: { name: string; id: string; names: string[] },
  variable: TerraformVariable,
) => unknown)[] = [
  (near) => near.name,
  (_, far) => far.name,
  (near, far) => `a ${near.name} b ${far.id}`,
  (near) => `\${upper(${near.name})}`,
  (near, far) => Fn.join('-', [near.id, far.id, 'x']),
  (near) => near.showOutput.get(0).owner,
  (near) => near.getNumberAttribute('size'),
  (near) => `${near.getNumberAttribute('size')}s`,
  (_, far) => far.names,
  (near) => near.getNumberListAttribute('sizes'),
  (near) => near.getStringMapAttribute('tags'),
  (near) => near.getBooleanAttribute('on'),
  (near) => ({ [near.name]: 1 }),
  (near) => near.fqn,
  (near, _, variable) => near.getStringAttribute(`options["${variable.stringValue}"]`),
  (near, _, variable) => near.getStringAttribute(`items[${variable.numberValue}]`),
  (_, __, variable) => variable.value,
  (near) => Lazy.anyValue({ produce: () => ({ late: [near.name, undefined] }) }),
  () => Lazy.stringValue({ produce: () => undefined }),
  () => Token.nullValue(),
  () => [undefined, -1e9, '1e+21', ''],
];

const { shape } = fc.letrec((tie) => ({
  shape: fc.oneof(
    { maxDepth: 3 },
    fc.nat(LEAVES.length - 1).map((leaf) => ({ leaf })),
    fc.oneof(fc.string(), fc.integer(), fc.boolean()).map((plain) => ({ plain })),
    fc.array(tie('shape'), { maxLength: 3 }).map((list) => ({ list })),
    fc.dictionary(fc.constantFrom('a', 'b', 'resolve'), tie('shape')).map((map) => ({ map })),
  ),
}));

/** An override sends a resource down cdktf's own `toTerraform`, so only without any is the direct path taken. */
function synthesize(fast: boolean, shapes: any[], overridden: boolean) {
  const Role = fast ? managed(AccountRole) : AccountRole;
  const stacks = synthApp((app) => {
    const [far, near] = ['far', 'near'].map((id) => {
      const stack = new TerraformStack(app, id);
      if (fast) resolveDocumentCheaply(StackIndex.of(stack).cdktfStack);
      new SnowflakeProvider(stack, 'snowflake');
      return new Role(stack, 'role', { name: id });
    });
    const stack = near.cdktfStack;
    const variable = new TerraformVariable(stack, 'variable', {});
    // Read once: cdktf rewrites a cross-stack token only if it met that very token before Aspects and overrides.
    const farTokens = { name: far.name, id: far.id, names: far.getListAttribute('names') };
    const value = ({ leaf, plain, list, map }: any): any => {
      if (leaf !== undefined) return LEAVES[leaf](near, farTokens, variable);
      return (
        plain ?? list?.map(value) ?? Object.fromEntries(Object.entries(map).map(([key, item]) => [key, value(item)]))
      );
    };
    const [attribute, override, stackOverride, fromAspect, output] = shapes.map(value);
    const subject = new Role(stack, 'subject', {
      name: 'x',
      comment: attribute,
      lifecycle: { ignoreChanges: ['name'] },
    });
    subject.dependsOn = [near, far].map(fast ? dependency : dependable);
    stack.addOverride('locals.late', stackOverride);
    if (overridden) {
      stack.addOverride('resource.snowflake_account_role.subject.timeouts.read', stackOverride);
      subject.addOverride('timeouts.create', override);
      Aspects.of(stack).add({
        visit: (node) => node instanceof TerraformResource && node.addOverride('seen', fromAspect),
      });
    }
    if (typeof attribute === 'string') expect(subject.toTerraform().constructor === Object).toBe(!fast || overridden);
    new TerraformOutput(stack, 'output', { value: [output], staticId: true });
  });
  // The one difference: cdktf lists the keys of a stack's overrides in a comment.
  for (const json of Object.values(stacks)) delete json['//'].metadata.overrides?.stack;
  for (const json of Object.values(stacks)) json['//'].metadata.overrides ??= {};
  return stacks;
}

test.each([false, true])(
  "the fast path gives cdktf's own JSON, across stacks too; with overrides: %s",
  (overridden) => {
    fc.assert(
      fc.property(fc.array(shape, { minLength: 5, maxLength: 5 }), (shapes) => {
        expect(synthesize(true, shapes, overridden)).toEqual(synthesize(false, shapes, overridden));
      }),
      { seed: 1, numRuns: 80, examples: LEAVES.map((_, leaf) => [Array(5).fill({ leaf })]) },
    );
  },
);

test("a stack's override of a resource resolves also where cdktf's comment is removed", () => {
  const { stack: json } = synthApp((app) => {
    const stack = new TerraformStack(app, 'stack');
    resolveDocumentCheaply(StackIndex.of(stack).cdktfStack);
    new SnowflakeProvider(stack, 'snowflake');
    const role = new (managed(AccountRole))(stack, 'role', { name: 'x' });
    stack.addOverride('resource.terraform_data.late.input', role.name);
    stack.addOverride('//', undefined);
  });
  expect(json.resource.terraform_data.late.input).toBe('${snowflake_account_role.role.name}');
  expect(json).not.toHaveProperty(['//']);
});

test("an override that a lazy value adds resolves under cdktf's test helper", () => {
  const stack = new TerraformStack(Testing.app(), 'stack');
  resolveDocumentCheaply(StackIndex.of(stack).cdktfStack);
  const role = new (managed(AccountRole))(stack, 'role', { name: 'x' });
  role.comment = Lazy.stringValue({ produce: () => void stack.addOverride('resource.a.b.input', role.name) });
  expect(JSON.parse(Testing.synth(stack)).resource.a.b.input).toBe('${snowflake_account_role.role.name}');
});

test('a misused token fails as it does in cdktf', () => {
  const misuse = () =>
    synthApp((app) => {
      const stack = new TerraformStack(app, 'stack');
      const role = new (managed(AccountRole))(stack, 'role', { name: 'x' });
      role.comment = role.getListAttribute('names')[0];
    });
  expect(misuse).toThrow(/encoded list token/);
});

test('on a release of cdktf that is not tested, the same JSON comes from the stock path', () => {
  const synthesizeOn = (tested: boolean) => {
    let json: any;
    jest.isolateModules(() => {
      jest.doMock('../../lib/core/speed/tested-versions', () => ({ SHORTCUTS_ARE_TESTED: tested }));
      const { SnowflakeProvider: Provider } = jest.requireActual('@cdktf/provider-snowflake/lib/provider');
      const { WarehouseGrant } = jest.requireActual('../../lib/snowflake');
      json = jest.requireActual('../support/synth').synth((stack: TerraformStack) => {
        new Provider(stack, 'snowflake');
        const [grant] = new WarehouseGrant(stack, 'bi', { warehouse: 'BI', roles: ['ANALYST'] }).resources;
        expect('resolve' in grant.toTerraform()).toBe(tested);
      });
    });
    expect(json['//'].metadata.overrides?.stack).toEqual(tested ? ['resolve'] : undefined);
    return { ...json, '//': undefined };
  };
  expect(synthesizeOn(false)).toEqual(synthesizeOn(true));
});
