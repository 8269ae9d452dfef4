// The other suites are only evidence if the harness can fail. These tests show that it does.
import { Group } from '@cdktf/provider-databricks/lib/group';
import { DatabricksProvider } from '@cdktf/provider-databricks/lib/provider';
import { Aspects, TerraformOutput, type TerraformStack } from 'cdktf';
import { stackOf, withWorkspace, World, type Json } from './harness';

jest.setTimeout(120_000);

function group(stack: TerraformStack): Group {
  new DatabricksProvider(stack, 'databricks', { host: 'https://127.0.0.1' });
  return new Group(stack, 'analysts', { displayName: 'analysts' });
}

describe('driver', () => {
  test.concurrent('validate rejects an argument that the schema lacks', () =>
    withWorkspace(async (terraform) => {
      await terraform.load(group);
      expect(await terraform.validate()).toMatchObject({ valid: true, errors: [] });

      await terraform.load((stack) => group(stack).addOverride('colour', 'red'));
      expect((await terraform.validate()).errors).toEqual([expect.stringContaining('"colour"')]);
    }),
  );

  test.concurrent('drift shows in a plan', () =>
    withWorkspace(async (terraform) => {
      await terraform.load((stack) => new TerraformOutput(stack, 'id', { value: group(stack).id }));
      const { outputs } = await terraform.apply();
      expect((await terraform.plan()).pending).toEqual({});

      terraform.world.objects('databricks_group')[outputs.id].allow_cluster_create = true;
      expect((await terraform.plan()).pending).toEqual({ 'databricks_group.analysts': 'update' });
    }),
  );

  test.concurrent('a refused call fails the apply and stays out of the state', () =>
    withWorkspace(async (terraform) => {
      await terraform.load(group);
      terraform.world.failNext('create', 'databricks_group', 'quota exceeded');
      await expect(terraform.apply()).rejects.toThrow('quota exceeded');
      expect(terraform.state().resources).toEqual([]);

      await terraform.apply();
      expect(await terraform.run('state', 'list')).toBe('databricks_group.analysts\n');
      await terraform.run('state', 'rm', 'databricks_group.analysts');
      expect(terraform.state().resources).toEqual([]);
    }),
  );

  test.concurrent('a stack goes through the real synth', () =>
    withWorkspace(async (terraform) => {
      const stack = stackOf(group);
      Aspects.of(stack).add({ visit: (node) => node.node.addValidation({ validate: () => ['not allowed'] }) });
      await expect(terraform.load(stack)).rejects.toThrow('not allowed');
    }),
  );

  test.concurrent('aliases are told apart, and can reach other worlds', () => {
    const europe = new World();
    return withWorkspace(
      async (terraform) => {
        await terraform.load((stack) => {
          const provider = new DatabricksProvider(stack, 'eu', { alias: 'eu', host: 'https://127.0.0.1' });
          new Group(stack, 'europeans', { displayName: 'europeans', provider, dependsOn: [group(stack)] });
        });
        const { calls } = await terraform.apply();
        expect(calls.map(({ alias }) => alias)).toEqual([undefined, 'eu']);
        expect(Object.values(europe.objects('databricks_group'))).toMatchObject([{ display_name: 'europeans' }]);
      },
      { aliasWorlds: { eu: europe } },
    );
  });

  test.concurrent('a real provider can join and leave', () =>
    withWorkspace(async (terraform) => {
      const resource: Json = { terraform_data: { note: {} } };
      await terraform.load({ resource });
      await terraform.load({ resource: { ...resource, time_sleep: { wait: { create_duration: '1ms' } } } });
      await terraform.apply();
      await terraform.load({ resource });
      expect((await terraform.plan()).pending).toEqual({ 'time_sleep.wait': 'delete' });
    }),
  );
});
