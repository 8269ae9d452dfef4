import { MssqlElasticpool } from '@cdktf/provider-azurerm/lib/mssql-elasticpool';
import { Fn, TerraformStack, TerraformVariable, Testing } from 'cdktf';
import { readElement, readProps } from '../../lib/inputs/props';

const stack = new TerraformStack(Testing.app(), 'stack');
const variable = new TerraformVariable(stack, 'v', {});

test("props are read under Terraform's names, and a block with or without a list", () => {
  const settings = readProps({
    skuName: 'S0',
    policy: { retentionDays: 7 },
    entry: [{ isOn: true }, { isOn: 'false' }],
  });
  expect(settings.text('sku_name')).toBe('S0');
  expect([settings.number('policy.retention_days'), settings.number('policy[0].retention_days')]).toEqual([7, 7]);
  expect(settings.blocks('entry').map((entry) => entry.flag('is_on'))).toEqual([true, false]);
  expect(settings.flag('entry[1].is_on')).toBe(false);
});

test.each([undefined, null, '', []])('%j is unset', (value) => {
  expect(readProps({ value }).isUnset('value')).toBe(true);
});

test.each([
  ['a text token', variable.stringValue],
  ['a number token', variable.numberValue],
  ['a list token', variable.listValue],
  ['a boolean token', variable.booleanValue],
  ['a map token', Fn.merge([{}])],
  ['an expression', '${var.other}'],
])('%s is unknown, and neither set nor unset', (_, value) => {
  const settings = readProps({ someValue: value });
  expect([settings.isUnknown('some_value'), settings.isSet('some_value'), settings.isUnset('some_value')]).toEqual([
    true,
    false,
    false,
  ]);
  expect(settings.isUnknown('some_value.inner')).toBe(true);
  expect(settings.listsAll('some_value')).toBe(false);
  expect(settings.written('some_value')).toBe(value);
});

test('the text around a token stays, and one token is one value', () => {
  const [token, other] = [variable.stringValue, new TerraformVariable(stack, 'w', {}).stringValue];
  const { values } = readProps({ a: `arn:${token}:role`, b: `arn:${token}:role`, c: `arn:${other}:role` });
  expect(values.a).toMatch(/^arn:.+:role$/);
  expect(values.a).toBe(values.b);
  expect(values.a).not.toBe(values.c);
  expect(readProps({ a: `S${variable.numberValue}` }).text('a')).toBeUndefined();
});

test.each([
  ['all', true],
  [['all'], true],
  [['policy'], true],
  [['policy[0].days'], true],
  [['policy.0.days'], true],
  [['policy[0].hours'], false],
  [['pol'], false],
])('ignoreChanges %j covers policy.days: %s', (ignoreChanges, expected) => {
  const settings = readProps({ policy: { days: 1 }, lifecycle: { ignoreChanges } });
  expect([settings.ignores('policy.days'), settings.block('policy')!.ignores('days')]).toEqual([expected, expected]);
});

test('a token is followed to the settings of its resource', () => {
  const pool = new MssqlElasticpool(stack, 'pool', { enclaveType: 'VBS' } as any);
  const elasticPoolId = pool.id;
  const settings = readProps({ elasticPoolId }, (token) => (token === elasticPoolId ? readElement(pool) : undefined));
  expect(settings.isSet('elastic_pool_id')).toBe(true);
  expect(settings.sourceOf('elastic_pool_id')?.text('enclave_type')).toBe('VBS');
});
