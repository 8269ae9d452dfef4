// The statements of grants.ts: one for each construct or raw binding.
import { sortedOnce } from '../../model/sorted-once';
import { propName } from '../../model/prop-name';
import { addressPart, digest, legible } from '../../model/address-part';
import { escapeTemplates } from '../../model/escape';
import { describeTarget, Target } from '../facts/grant-model';
import { IMPORTED_PRIVILEGES, WAREHOUSE_PRIVILEGES } from '../facts/privileges';
import { describeSlot } from './describe';
import { HeldAccess, Origin, Role } from './inventory';
import { isObject } from '../../model/json-values';
import { groupBy } from '../../model/multimap';
import { Migration } from './migration';
import { Placed } from './placement';
import { firstFew, printable, stringLiteral } from '../../model/quoting';
import { Resource, resourceOf, roleResource } from './resources';
import { Code, layOut } from './typescript';

export interface Statement {
  readonly text: string;
  /** The class that it makes, and that class's module. */
  readonly uses: readonly [className: string, module: string];
  readonly waitsForRole?: boolean;
}

export const LIBRARY = 'cdktf-safe-defaults/snowflake';
const INDENT = '    ';

const sourceComment = (from: readonly string[]): string => `${INDENT}// From ${printable(firstFew(from))}\n`;
const providerOf = ({ provider }: Origin): Code | undefined =>
  provider ? new Code(`this.providers[${stringLiteral(provider)}]`) : undefined;

/** A binding takes camelCase names, and passes `${` on to Terraform as a template. */
function bindingConfig(value: unknown): unknown {
  if (typeof value === 'string') return escapeTemplates(value);
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, item]) => [propName(key), bindingConfig(item)]))
    : value;
}

function rawStatement(
  id: string,
  { type, importId, attributes }: Resource,
  origin: Origin,
  roleIds: string[],
): Statement {
  const kind = type.replace('snowflake', '');
  const dependsOn = roleIds.length > 0 ? roleIds.map((roleId) => new Code(`this.role('${roleId}')`)) : undefined;
  const config = { ...(bindingConfig(attributes) as object), provider: providerOf(origin), dependsOn };
  const binding = layOut(`${INDENT}  `, `new ${propName(kind)}(this, '${id}', `, config, '),');
  return {
    text: `${sourceComment(origin.from)}${INDENT}this.adopt(\n${binding}\n${INDENT}  ${stringLiteral(escapeTemplates(importId))},\n${INDENT});`,
    uses: [propName(kind), `@cdktf/provider-snowflake/lib/${kind.slice(1).replaceAll('_', '-')}`],
    waitsForRole: dependsOn !== undefined,
  };
}

// These IDs become addresses, so they must not depend on a resource's privileges or its place in the file.
const roleId = ({ name, provider }: Role): string =>
  `migrated_${addressPart(name)}${provider && `--${addressPart(provider)}`}`;

function rawGrantId(access: HeldAccess): string {
  const { provider, grantee, target, withGrantOption, privileges } = access;
  const standsAlone = privileges[0] === IMPORTED_PRIVILEGES;
  const words = legible(`${grantee[0]} ${target.type.toLowerCase()} ${target.path.join(' ')}`);
  return `migrated_${words}_${digest(`${provider} ${describeSlot(access)} ${withGrantOption} ${standsAlone}`)}`;
}

function targetProps({ kind, type, path, argumentTypes }: Target): object {
  const [database, schema, name] = path;
  if (kind === 'account') return { account: true };
  if (kind !== 'object') return { [kind]: type, database, schema };
  if (path.length === 3) return { type, database, schema, name, argumentTypes };
  return path.length === 2 || type === 'DATABASE' ? { database, schema } : { type, name: path[0] };
}

const namesOf = (group: readonly Placed[], kind: HeldAccess['granteeKind']): string[] | undefined => {
  const names = group.flatMap(({ access }) => (access.granteeKind === kind ? access.grantee : []));
  return names.length > 0 ? names : undefined;
};

export class Statements {
  private readonly rolesByName: Map<string, Role[]>;
  private readonly idCounts = new Map<string, number>();

  constructor(private readonly migration: Migration) {
    this.rolesByName = groupBy(migration.roles, ({ name }) => name);
  }

  public roles(): Statement[] {
    return this.migration.roles.map((role) => rawStatement(roleId(role), roleResource(role), role, []));
  }

  public memberships(): Statement[] {
    return this.constructs(
      ({ kind }) => kind === 'membership',
      () => '',
    ).map((group) => {
      const [role] = group[0].access.target.path;
      return this.construct('RoleGrant', `${role} members`, group, {
        role,
        toRoles: namesOf(group, 'role'),
        toUsers: namesOf(group, 'user'),
      });
    });
  }

  /** Roles with the same privileges on one target share a construct. */
  public privileges(): Statement[] {
    const keyOf = ({ access }: Placed): string => `${access.privileges} ${access.withGrantOption}`;
    return this.constructs((access) => access.kind !== 'membership', keyOf).map((group) => {
      const [{ access }] = group;
      const { target, privileges } = access;
      const id = describeTarget(target);
      const [roles, withGrantOption] = [namesOf(group, 'role'), access.withGrantOption || undefined];
      const known: readonly string[] = WAREHOUSE_PRIVILEGES;
      if (target.type === 'WAREHOUSE' && privileges.every((privilege) => known.includes(privilege))) {
        return this.construct('WarehouseGrant', id, group, {
          warehouse: target.path[0],
          roles,
          privileges,
          withGrantOption,
        });
      }
      return this.construct('PrivilegeGrant', id, group, {
        on: targetProps(target),
        roles,
        privileges,
        withGrantOption,
        repeatInSchemas: this.migration.unrepeated.has(access) ? false : undefined,
      });
    });
  }

  public ownership(): Statement[] {
    return this.raw((access) => access.granteeKind === 'role' && access.kind === 'ownership');
  }

  public shares(): Statement[] {
    return this.raw(({ granteeKind }) => granteeKind === 'share');
  }

  public otherBindings(): Statement[] {
    return this.raw((access) => access.granteeKind !== 'share' && access.kind !== 'ownership');
  }

  private raw(wanted: (access: HeldAccess) => boolean): Statement[] {
    return this.migration.grants
      .filter(({ access, raw }) => raw && wanted(access))
      .map(({ access }) => {
        const { granteeKind, grantee, target } = access;
        const names = new Set([
          ...(granteeKind === 'role' ? grantee : []),
          ...(target.type === 'ROLE' ? target.path : []),
        ]);
        const roleIds = [...names].flatMap((name) => this.rolesByName.get(name) ?? []).map(roleId);
        return rawStatement(rawGrantId(access), resourceOf(access), access, roleIds);
      });
  }

  private constructs(wanted: (access: HeldAccess) => boolean, keyOf: (placed: Placed) => string): Placed[][] {
    const groups = groupBy(
      this.migration.grants.filter(({ access, raw }) => !raw && wanted(access)),
      (placed) => `${describeTarget(placed.access.target)}\n${placed.access.provider}\n${keyOf(placed)}`,
    );
    return [...groups.keys()].sort().map((key) => groups.get(key)!);
  }

  /** A construct's ID is not part of any address, so it only has to be readable and unique. */
  private construct(className: string, name: string, group: readonly Placed[], props: object): Statement {
    const words = legible(name) || 'grant';
    const count = (this.idCounts.get(words) ?? 0) + 1;
    this.idCounts.set(words, count);
    const config = Object.assign(props, {
      provider: providerOf(group[0].access),
      importExisting: new Code('importExisting'),
    });
    const from = sortedOnce(group.flatMap(({ access }) => access.from));
    const call = layOut(INDENT, `new ${className}(this, '${words}${count > 1 ? `-${count}` : ''}', `, config, ');');
    return { text: sourceComment(from) + call, uses: [className, LIBRARY] };
  }
}
