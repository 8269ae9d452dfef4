import fc from 'fast-check';
import { LABS, migrate, resource, stateOf } from './support';

const CURRENT = 'provider["registry.terraform.io/snowflakedb/snowflake"]';
const legacy = (extras?: object) =>
  resource('warehouse_grant', { warehouse_name: 'W', privilege: 'USAGE', roles: ['R'] }, extras);

test('everything else is kept byte for byte: big numbers, escapes, key order and look-alikes', () => {
  const state = (serial: string, dropped: string, provider: string) => `{"version":4,\r\n\t"lineage":"l",
    "outputs":{"serial":{"value":{"resources":[1],"serial":1.10,"b":12345678901234567890123,"2":1E+400,"1":-0}}},
    "resources" : [ ${dropped}{"mode":"managed","type":"snowflake_user","name":"u","provider":${JSON.stringify(provider)},
      "instances":[{"attributes":{"provider":${JSON.stringify(LABS)},"text":"\\u003c\\/❄️]}"},"dependencies":["snowflake_role.gone"]}]} ],
    "serial" :${serial}, "unknown":null}`;
  const { newState } = migrate(state('9007199254740993', `${JSON.stringify(legacy())} ,\n`, LABS));
  expect(newState).toBe(state('9007199254740994', '', CURRENT));
});

test('any choice of entries can go, in any layout', () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { maxLength: 6 }), fc.constantFrom(0, 2), (isLegacy, indent) => {
      fc.pre(isLegacy.includes(true));
      const resources = isLegacy.map((drop) => (drop ? legacy() : resource('database', {}, { provider: CURRENT })));
      const { newState } = migrate(JSON.stringify(stateOf(resources), null, indent));
      expect(JSON.parse(newState)).toEqual({ ...stateOf(resources.filter((_, at) => !isLegacy[at])), serial: 8 });
    }),
    { seed: 1 },
  );
});

test("only managed resources of the listed types go, and today's types that end in _grant stay", () => {
  const staying = [
    resource('secret_with_authorization_code_grant', {}),
    resource('role', { name: 'R' }, { mode: 'data' }),
    resource('grants', {}, { mode: 'data' }),
  ];
  const { newState } = migrate([legacy(), ...staying, legacy({ instances: [] })]);
  expect(JSON.parse(newState).resources).toEqual(staying.map((each) => ({ ...each, provider: CURRENT })));
});

test.each([
  ['provider["registry.terraform.io/chanzuckerberg/snowflake"]', CURRENT],
  ['provider["registry.terraform.io/Snowflake-Labs/snowflake"].admin', `${CURRENT}.admin`],
  ['provider["registry.terraform.io/-/snowflake"]', CURRENT],
  ['provider.snowflake', CURRENT],
  ['module.a.module.b.provider.snowflake.admin', `module.a.module.b.${CURRENT}.admin`],
  [
    'provider["registry.opentofu.org/snowflake-labs/snowflake"].each["a.b"]',
    'provider["registry.opentofu.org/snowflakedb/snowflake"].each["a.b"]',
  ],
])('%s becomes %s, on a resource and on an instance', (provider, expected) => {
  const state = [
    resource('database', {}, { provider }),
    resource('database', {}, { provider: undefined, instance: { provider } }),
  ];
  const [first, second] = JSON.parse(migrate(state).newState).resources;
  expect([first.provider, second.instances[0].provider]).toEqual([expected, expected]);
});

test.each([
  ['provider["registry.terraform.io/hashicorp/aws"]', []],
  ['provider.aws', ['other-provider-address']],
  ['provider["mirror.example.com/snowflake-labs/snowflake"]', ['other-provider-address']],
])('%s is left alone', (provider, codes) => {
  const found = migrate([legacy(), resource('database', {}, { provider })]);
  expect(JSON.parse(found.newState).resources).toMatchObject([{ provider }]);
  expect(found.codes).toEqual(codes);
});

test('addresses have their modules and keys as Terraform writes them', () => {
  const instances = [0, 'a"b', '${x}'].map((key) => ({ index_key: key, attributes: {} }));
  const { migration } = migrate([legacy({ module: 'module.m["k"].module.n[1]', name: 'g', instances })]);
  expect(migration.removed).toEqual(
    ['[0]', '["a\\"b"]', '["$${x}"]'].map((key) => `module.m["k"].module.n[1].snowflake_warehouse_grant.g${key}`),
  );
});

const state = (changes: object) => JSON.stringify({ ...stateOf([legacy()]), ...changes });

test.each([
  ['[]', 'is not a state'],
  ['{"resource":{}}', 'is not a state'],
  ['{"format_version":"1.2","planned_values":{}}', 'is a plan, not a state'],
  ['{"format_version":"1.0","values":{}}', 'output of `terraform show -json`'],
  ['{"version":3,"serial":1,"modules":[]}', 'has state version 3'],
  ['{"version":3,"backend":{}}', 'backend record'],
  ['{"serial":1,"lineage":"l","encrypted_data":"AAAA","encryption_version":"v0"}', 'is encrypted'],
  [state({ version: 5 }), 'has state version 5'],
  [state({ serial: '7' }), 'has no serial'],
  [state({ lineage: undefined }), 'has no lineage'],
  [state({ resources: {} }), 'has no list of resources'],
  [state({ resources: [legacy(), null] }), 'no type or name in resources[1]'],
  [state({ resources: [legacy({ instances: [7] })] }), 'no list of instances in resources[0]'],
  [state({ resources: [legacy({ provider: 'snowflake' })] }), 'no provider address in resources[0]'],
  [state({}).replace('"serial":7', '"serial":7.0'), 'not plain digits'],
  [state({}).replace('"serial":7', '"resources":[],"serial":7'), '"resources" twice'],
])('refuses input %#', (text, cause) => {
  expect(() => migrate(text)).toThrow(cause);
});

describe('objects that an old provider stored', () => {
  const attributesAfter = (kind: string, attributes: object, extras?: object) => {
    const { newState, codes } = migrate([legacy(), resource(kind, attributes, extras)]);
    return [JSON.parse(newState).resources[0].instances[0].attributes, codes];
  };

  test.each([
    [
      'schema',
      { is_transient: false, name: 'S', is_managed: false },
      { is_transient: 'default', is_managed: 'default' },
      [],
    ],
    ['schema', { is_transient: true, is_managed: true }, {}, ['schema-setting', 'schema-setting']],
    ['warehouse', {}, { warehouse_size: '', resource_monitor: '', enable_query_acceleration: false }, []],
    [
      'warehouse',
      { warehouse_size: 'XSMALL', resource_monitor: null },
      { resource_monitor: '', enable_query_acceleration: false },
      [],
    ],
    ['database', { is_transient: false, from_share: {}, from_replica: null }, {}, []],
    ['database', { from_share: { share: 'S' } }, {}, ['blocks-plan']],
  ])('%s %j', (kind, attributes, repairs, codes) => {
    expect(attributesAfter(kind, attributes)).toEqual([{ ...attributes, ...repairs }, codes]);
    expect(attributesAfter(kind, attributes, { instance: { schema_version: 2 } })).toEqual([attributes, []]);
  });
});

test.each([
  ['a transient schema', resource('schema', { is_transient: true }), 'loses its data'],
  ['a database from a share', resource('database', { from_share: { share: 'S' } }), 'no plan works'],
  [
    'a provider on another registry',
    resource('user', {}, { provider: 'provider["example.com/acme/snowflake"]' }),
    'replace-provider',
  ],
])('the review lists %s as still in the state', (_, stays, warning) => {
  const sections = migrate([legacy(), stays]).review.split(/^## /m);
  expect(sections.filter((text) => text.includes(warning)).map((text) => text.split('\n')[0])).toEqual([
    'Still in the state, and needs action',
  ]);
});

test('the steps name the new sign-in settings before the state is pushed', () => {
  const { review } = migrate([legacy()]);
  expect(review.indexOf('SNOWFLAKE_JWT')).toBeGreaterThan(0);
  expect(review.indexOf('SNOWFLAKE_JWT')).toBeLessThan(review.indexOf('terraform state push'));
});
