import { TerraformOutput, TerraformVariable } from 'cdktf';
import { DataAccess, RoleGrant, WarehouseGrant } from 'cdktf-safe-defaults/snowflake';
import fc from 'fast-check';
import { literal } from '../../lib/core/literal';
import { withWorkspace } from './harness';
import { deploy, expectSettled, withAccount } from './snowflake-support';

jest.setTimeout(300_000);

const some = <T>(...items: T[]) => fc.shuffledSubarray(items, { minLength: 1 });
const roles = some('A', 'B', 'C');
const request = fc.oneof(
  fc.record({ roles, warehouse: fc.constantFrom('W1', 'W2'), privileges: some('USAGE', 'OPERATE', 'MONITOR') }),
  fc.record({ roles, schemas: some('S1', 'S2'), level: fc.constantFrom('read', 'write') }),
  fc.record({ roles, user: fc.constantFrom('U1', 'U2') }),
);

/** What the requests mean in Snowflake's words, worked out without the library. */
function declared(requests: any[]): string[] {
  const lines = requests.flatMap(({ roles, warehouse, privileges, schemas, level, user }) =>
    roles.flatMap((role: string) => {
      if (user) return `ROLE ${role} TO USER ${user}`;
      const on = (target: string, names: string[]) => names.map((name) => `${name} ON ${target} TO ROLE ${role}`);
      if (warehouse) return on(`WAREHOUSE ${warehouse}`, privileges);
      const onRows = level === 'read' ? ['SELECT'] : ['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'TRUNCATE'];
      return schemas.flatMap((schema: string) => [
        ...on('DATABASE D', ['USAGE']),
        ...on(`SCHEMA D.${schema}`, ['USAGE']),
        ...on(`TABLE D.${schema}.T`, onRows),
        ...on(`FUTURE TABLES IN SCHEMA D.${schema}`, onRows),
      ]);
    }),
  );
  return [...new Set<string>(lines)].sort();
}

function build(stack: any, id: string, { user, ...props }: any) {
  if (user) props.roles.forEach((role: string) => new RoleGrant(stack, id + role, { role, toUsers: [user] }));
  else if (props.warehouse) new WarehouseGrant(stack, id, props);
  else new DataAccess(stack, id, { ...props, database: 'D', objectTypes: ['TABLES'] });
}

test.concurrent('after any edit the account holds what is declared, and what stays declared is never revoked', () => {
  const objects = [
    'ROLE A',
    'ROLE B',
    'ROLE C',
    'USER U1',
    'USER U2',
    'WAREHOUSE W1',
    'WAREHOUSE W2',
    'TABLE D.S1.T',
    'TABLE D.S2.T',
  ];
  const edits = fc
    .array(request, { minLength: 8, maxLength: 8 })
    .chain((pool) => fc.array(fc.shuffledSubarray(pool), { minLength: 4, maxLength: 4 }));
  return fc.assert(
    fc.asyncProperty(edits, (versions) =>
      withAccount(objects, async (tf, account) => {
        for (const [version, requests] of versions.entries()) {
          const revoked = await deploy(tf, (stack) =>
            requests.forEach((one, at) => build(stack, `v${version}-${at}`, one)),
          );
          expect(account.dump()).toEqual(declared(requests));
          expect(revoked.filter((line) => account.dump().includes(line))).toEqual([]);
        }
        await expectSettled(tf);
      }),
    ),
    { seed: 1, numRuns: 3, endOnFailure: true },
  );
});

const TOKEN = Symbol('token');
const awkward = (...more: string[]) =>
  fc.array(
    fc.constantFrom<string | symbol>(
      '${',
      '%{',
      '$',
      '%',
      '{',
      '}',
      '\\',
      '\\n',
      ' ',
      '.',
      '1',
      'a',
      '分',
      TOKEN,
      ...more,
    ),
    {
      minLength: 1,
      maxLength: 7,
    },
  );
const spelt = (pieces: (string | symbol)[], token: string) =>
  pieces.map((piece) => (piece === TOKEN ? token : piece)).join('');
const tokenIn = (stack: any) => new TerraformVariable(stack, 'token', { default: 'VALUE' }).stringValue;

test.concurrent('any text comes back from Terraform exactly', () =>
  withWorkspace(async (tf) => {
    const texts = fc.sample(awkward('"', '\n', '$${', '~}'), { seed: 1, numRuns: 500 });
    await tf.load((stack: any) => {
      const token = tokenIn(stack);
      new TerraformOutput(stack, 'texts', { value: texts.map((pieces) => literal(spelt(pieces, token))) });
    });
    expect((await tf.apply()).outputs.texts).toEqual(texts.map((pieces) => spelt(pieces, 'VALUE')));
  }),
);

test.concurrent('any name reaches the provider exactly, and the plan settles', () =>
  withAccount([], async (tf, account) => {
    account.everythingExists = true;
    const names = fc.sample(awkward(), { seed: 1, numRuns: 40 });
    await deploy(tf, (stack) => {
      const token = tokenIn(stack);
      const given = names.map((pieces) => spelt(pieces, token));
      new WarehouseGrant(stack, 'privileges', { warehouse: 'W', roles: given });
      new RoleGrant(stack, 'members', { role: 'R', toUsers: given });
    });
    const expected = [...new Set(names.map((pieces) => spelt(pieces, 'VALUE')))].sort();
    const sent = (attribute: string) => tf.calls.flatMap(({ values }) => values[attribute] ?? []).sort();
    expect(sent('user_name')).toEqual(expected);
    expect(sent('account_role_name')).toEqual(expected.map((name) => `"${name}"`).sort());
    await expectSettled(tf);
  }),
);
