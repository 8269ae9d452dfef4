import type { ResourceBehaviour } from '../stand-in/behaviour';
import { UNKNOWN, type Values } from '../stand-in/values';
import type { SnowflakeAccount } from './account';
import { ignoringQuotes } from './grant-schema';
import { bareOrQuoted, parseName, quoted, type ObjectName } from './names';

export interface NamedObjectOptions {
  /** The arguments that name its database and schema. Changing one replaces the object. */
  readonly within?: readonly string[];
  readonly forceNew?: readonly string[];
}

/** A resource that creates something grants can name: a role, a warehouse, a schema. It is renamed in place. */
export function namedObject(
  { store }: SnowflakeAccount,
  type: string,
  { within = [], forceNew = [] }: NamedObjectOptions = {},
): ResourceBehaviour {
  const nameArguments = [...within, 'name'];
  const nameOf = (values: Values): ObjectName => ({
    type,
    path: nameArguments.map((argument) => values[argument].replace(/^"|"$/g, '')),
  });
  const identityOf = (name: ObjectName) => ({ id: bareOrQuoted(name), fully_qualified_name: quoted(name) });

  return {
    sdkV2: true,
    keepsOwnRecords: true,
    forceNew: [...within, ...forceNew],
    suppressDiff: ignoringQuotes(nameArguments),

    plan: ({ name }, { prior }) => (prior && name !== prior.name ? { fully_qualified_name: UNKNOWN } : {}),

    create(values) {
      const name = nameOf(values);
      store.create(name, values);
      return identityOf(name);
    },

    read(values) {
      const name = parseName(type, values.id);
      const object = store.find(name);
      return object ? { ...object.attributes, ...identityOf(name) } : null;
    },

    update(values, { prior }) {
      const [from, to] = [parseName(type, prior!.id), nameOf(values)];
      if (quoted(from) !== quoted(to)) store.rename(from, to);
      store.find(to)!.attributes = values;
      return identityOf(to);
    },

    delete: ({ id }) => store.drop(parseName(type, id)),

    import(id) {
      const name = parseName(type, id);
      return {
        ...Object.fromEntries(nameArguments.map((argument, i) => [argument, name.path[i]])),
        ...identityOf(name),
      };
    },
  };
}
