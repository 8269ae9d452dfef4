import { Construct } from 'constructs';
import { refuse } from '../../core/errors';
import { checkProps, KeysOf, listOf } from '../../core/props';
import { ACCESS_LEVELS } from '../../model/access-levels';
import { AccessLevel, DEFAULT_OBJECT_TYPES, ObjectTypeAccess, PRESETS } from '../facts/access-levels';
import { Target } from '../facts/grant-model';
import { checkType, containerTarget, namedTarget, pluralType, schemaName } from './grant-target';
import { NameOrResource, objectName, ObjectName } from './object-name';
import { PRIVILEGE_PROPS, PrivilegeConstruct, PrivilegeProps } from './privilege-construct';
import { privilegeSet, PrivilegeSet, union } from './privilege-set';

export interface DataAccessProps extends PrivilegeProps {
  /** The database whose data the roles may use. */
  readonly database: NameOrResource;
  /**
   * The schemas to cover.
   * @default - every schema of the database, those created later too
   */
  readonly schemas?: readonly NameOrResource[];
  /** `read` selects, `write` also changes rows, and `create` also makes new objects in the schemas. */
  readonly level: AccessLevel;
  /**
   * The types to cover, in the plural. A type without a preset is given with its privileges.
   * @default DEFAULT_OBJECT_TYPES - tables and views of every kind
   */
  readonly objectTypes?: readonly (string | ObjectTypeAccess)[];
  /**
   * Makes one inherited grant for each type, instead of a grant on all existing objects and one on future objects.
   * Inherited grants must be enabled in the account and in the provider. `'alongside'` makes all three grants: apply it
   * once when you switch between the two forms, so that nobody loses access in between.
   * @default false
   */
  readonly inherited?: boolean | 'alongside';
}

const PROPS: KeysOf<DataAccessProps> = {
  database: true,
  schemas: true,
  level: true,
  objectTypes: true,
  inherited: true,
  ...PRIVILEGE_PROPS,
};
const ACCESS_PROPS: KeysOf<ObjectTypeAccess> = { type: true, read: true, write: true, create: true };
// A future grant or an on-all grant alone misses some objects:
// https://github.com/snowflakedb/terraform-provider-snowflake/issues/1592
const PAIR = ['future', 'all'] as const;
const USAGE: PrivilegeSet = { known: ['USAGE'], computed: [] };

/** Access to the data of a database or of named schemas: existing and future objects, and USAGE on their parents. */
export class DataAccess extends PrivilegeConstruct {
  private readonly kinds: readonly Target['kind'][];

  constructor(scope: Construct, id: string, props: DataAccessProps) {
    super(scope, id, props, PROPS);
    const { level } = props;
    this.kinds = this.kindsFor(props.inherited ?? false);
    if (!ACCESS_LEVELS.includes(level)) refuse(this, 'level', level, `use one of ${ACCESS_LEVELS.join(', ')}`);
    const database = objectName(this, 'database', props.database, 'DATABASE');
    const schemas = this.schemasOf(database, props.schemas);
    const objectTypes = listOf(this, 'objectTypes', props.objectTypes ?? DEFAULT_OBJECT_TYPES);
    if (objectTypes.length === 0) refuse(this, 'objectTypes', objectTypes, 'name at least one, or leave it out');

    let onSchemas = USAGE;
    objectTypes.forEach((given, index) => {
      const prop = `objectTypes[${index}]`;
      const { type, read, write, create } = this.accessOf(prop, given);
      for (const kind of this.kinds) checkType(this, prop, kind, type);
      let onObjects = privilegeSet(this, `${prop}.read`, read);
      if (level !== 'read' && write?.length) onObjects = union(onObjects, privilegeSet(this, `${prop}.write`, write));
      if (level === 'create' && create?.length)
        onSchemas = union(onSchemas, privilegeSet(this, `${prop}.create`, create));
      for (const container of schemas ?? [database]) this.grantOnEvery(type, container, onObjects);
    });
    if (schemas) for (const schema of schemas) this.grant(containerTarget(schema), onSchemas);
    else this.grantOnEvery('SCHEMAS', database, onSchemas);
    this.grant(containerTarget(database), USAGE, { implied: true });
  }

  private kindsFor(inherited: unknown): readonly Target['kind'][] {
    if (inherited === false) return PAIR;
    if (inherited !== true && inherited !== 'alongside')
      refuse(this, 'inherited', inherited, "pass true, false or 'alongside'");
    if (this.withGrantOption)
      refuse(this, 'withGrantOption', true, 'an inherited grant has no grant option; leave out one of the two');
    return inherited === true ? ['inherited'] : [...PAIR, 'inherited'];
  }

  private grantOnEvery(type: string, container: ObjectName, privileges: PrivilegeSet): void {
    for (const kind of this.kinds) this.grant(namedTarget(kind, type, container), privileges);
  }

  private schemasOf(database: ObjectName, schemas: DataAccessProps['schemas']): ObjectName[] | undefined {
    if (schemas === undefined) return undefined;
    const listed = listOf(this, 'schemas', schemas);
    // An empty list must not turn into access to everything.
    if (listed.length === 0)
      refuse(this, 'schemas', schemas, 'name at least one, or leave it out for the whole database');
    return listed.map((schema, index) => {
      const prop = `schemas[${index}]`;
      if (typeof schema === 'string' && schema.replace(/^"(.*?)"\./, '$1.').startsWith(`${database.path[0]}.`)) {
        refuse(
          this,
          prop,
          schema,
          'leave out the database; or, if the dot is part of the name, put all of it in double quotes',
        );
      }
      return schemaName(this, prop, database, schema);
    });
  }

  private accessOf(prop: string, given: string | ObjectTypeAccess): ObjectTypeAccess {
    if (typeof given !== 'string') {
      checkProps(this, prop, given, ACCESS_PROPS);
      const type = pluralType(this, `${prop}.type`, given.type);
      if (type === 'SCHEMAS') refuse(this, `${prop}.type`, given.type, 'schemas are always covered; leave it out');
      return { ...given, type };
    }
    const type = pluralType(this, prop, given);
    const fix = `use one of ${PRESETS.map((preset) => preset.type).join(', ')}, or pass { type, read: [privileges] }`;
    return PRESETS.find((preset) => preset.type === type) ?? refuse(this, prop, given, fix);
  }
}
