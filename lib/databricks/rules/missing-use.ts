import { Path, pathKey } from '../../model/claim';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { isKnown } from '../../model/unknowns';
import { nameOf, seesAllCode, shared, warning } from '../../review/rule';
import { isApplicationId } from '../facts/acl';
import { principal, securableOf } from '../facts/claims';
import { ALL_PRIVILEGES, NAME_PARTS, prerequisitesOf } from '../facts/privileges';
import { CatalogClaim, catalogClaimsIn, EVERYONE, isContainer } from './catalog-access';

const USES = ['USE_CATALOG', 'USE_SCHEMA'] as const;
type Use = (typeof USES)[number];

/** Stands for a container whose name is not known. */
const ANYWHERE = '?';
const someSchemaOf = (catalog: string): string => pathKey([catalog, ANYWHERE]);

const isPerson = (name: string): boolean => name.includes('@') || isApplicationId(name);

/** Who may use which catalogs and schemas. What is not known may be anything, so that only a certain gap is reported. */
class Users {
  private readonly holders = new Map<string, Set<string>>();
  /** The keys of `holders` that include a group. Any user may be in it, as memberships are often managed elsewhere. */
  private readonly withGroup = new Set<string>();
  private readonly nestedGroups = new Set<string>();

  constructor(input: Input) {
    for (const { target, grantee, privileges } of catalogClaimsIn(input).filter(isContainer)) {
      const mayHaveAll = privileges.some((one) => one === ALL_PRIVILEGES || !isKnown(one));
      this.add(grantee[0], target.path, mayHaveAll ? USES : USES.filter((use) => privileges.includes(use)));
    }
    for (const grants of input.ofType('databricks_grants').filter((one) => !one.listsAll('grant'))) {
      this.add(EVERYONE, securableOf(grants)?.path ?? []);
    }
    for (const container of input.ofType('databricks_catalog', 'databricks_schema')) {
      const path = [...container.texts('catalog_name'), ...container.texts('name')].map((name) => name.toLowerCase());
      for (const owner of container.texts('owner')) this.add(principal(owner), path);
    }
    for (const membership of input.ofType('databricks_group_member')) {
      this.nestedGroups.add(principal(membership.sourceOf('member_id')?.text('display_name') ?? ''));
    }
  }

  /** Whether `name` may have `use` on the container at `path`. For a catalog, USE_SCHEMA on any of its schemas will do. */
  public mayHave(name: string, use: Use, path: Path): boolean {
    return [path.length === 1 ? someSchemaOf(path[0]) : pathKey(path), path[0], ANYWHERE].some((place) => {
      const holders = this.holders.get(`${use} ${place}`);
      const mayInherit = (isPerson(name) || this.nestedGroups.has(name)) && this.withGroup.has(`${use} ${place}`);
      return holders !== undefined && (holders.has(name) || holders.has(EVERYONE) || mayInherit || !isKnown(name));
    });
  }

  private add(name: string, path: Path, uses: readonly Use[] = USES): void {
    const holder = isKnown(name) ? name : EVERYONE;
    const places = path.every(isKnown)
      ? [pathKey(path), ...(path.length > 1 ? [someSchemaOf(path[0])] : [])]
      : [ANYWHERE];
    for (const use of path.length > 1 ? uses.filter((one) => one === 'USE_SCHEMA') : uses) {
      for (const key of places.map((place) => `${use} ${place}`)) {
        this.holders.set(key, (this.holders.get(key) ?? new Set<string>()).add(holder));
        if (!isPerson(holder)) this.withGroup.add(key);
      }
    }
  }
}

/** The privileges that a grant is of no use without, each with the container that it is needed on. */
function needsOf({ target: { type, path }, privileges }: CatalogClaim): [Use, Path][] {
  const attribute = type.toLowerCase();
  if (path.length !== NAME_PARTS[attribute] || !path.every(isKnown) || path[0] === 'hive_metastore') return [];
  const needed = new Set(privileges.filter(isKnown).flatMap((privilege) => prerequisitesOf(attribute, privilege)));
  return USES.flatMap((use, at) => (needed.has(use) ? [[use, path.slice(0, at + 1)]] : []));
}

/** By container, the `databricks_grants` on it; and by principal and container, the `databricks_grant`. */
const grantsOnContainers = shared((input) => {
  const found = new Map<string, Resource>();
  for (const { resource, grantee, target } of catalogClaimsIn(input).filter(isContainer)) {
    found.set(`${resource.type === 'databricks_grants' ? '' : grantee[0]} ${pathKey(target.path)}`, resource);
  }
  return found;
});

/** The fix for one missing privilege. It names an existing grant resource, which a second one would overwrite. */
function stepFor(input: Input, name: string, [use, path]: [Use, Path]): string {
  const existing = ['', name].map((who) => grantsOnContainers(input).get(`${who} ${pathKey(path)}`)).find(Boolean);
  return existing
    ? `Add ${use} to the privileges that ${nameOf(existing)} gives it.`
    : `Grant it ${use} on ${path.join('.')}.`;
}

export const missingUse = warning(function* (input) {
  if (catalogClaimsIn(input).length === 0 || !seesAllCode(input)) return;
  const users = new Users(input);
  const judged = new Set<string>();
  // Whoever applies must already have access to the catalog, or could not grant on it.
  const deployers = input
    .ofType('data.databricks_current_user')
    .flatMap((user) => user.texts('user_name').map(principal));
  for (const claim of catalogClaimsIn(input)) {
    // The constructs add what their grants need, unless they are told not to.
    if (claim.resource.requestedBy.length > 0) continue;
    const [name] = claim.grantee;
    if (deployers.includes(name)) continue;
    const missing = needsOf(claim).filter(
      ([use, path]) =>
        judged.size < judged.add(`${name} ${use} ${pathKey(path)}`).size && !users.mayHave(name, use, path),
    );
    if (missing.length === 0) continue;
    const lacks = missing.map(([use, path]) => `${use} on ${path.join('.')}`).join(' or ');
    yield {
      resource: claim.resource,
      message: `"${name}" cannot use what it is granted on ${claim.target.path.join('.')}: nothing here gives it ${lacks}.`,
      fix: missing.map((need) => stepFor(input, name, need)).join(' '),
    };
  }
});
