// Finds readable names for reports. Grants may name a principal by a UUID, memberships name it by a number, and ACLs
// name their object by an ID.
import { Grantee, NamedClaim } from '../../model/access-facts';
import { Claim, OWNERSHIP, Target, targetKey } from '../../model/claim';
import { Input } from '../../model/input';
import { Resource } from '../../model/resource';
import { isApplicationId } from './acl';
import { BY_ID, BY_NAME, claimsOf, GROUP, principal, textAt, WrittenClaim } from './claims';
import { managedSecurable, namesOf, PRINCIPALS, WORKSPACE_OBJECTS } from './names';

/** The providers of an account and of its workspaces share their principals, and mostly their metastore. */
const ACCOUNT = 'databricks';

interface Person extends Grantee {
  readonly alias?: string;
}

const kindOf = ({ type }: Resource): readonly [kind: string, attribute: string] | undefined =>
  PRINCIPALS.get(type.replace(/^data\./, ''));

/** The names that an input gives to principals and to workspace objects. */
export class Directory {
  private readonly people = new Map<string, Person>();
  private readonly byResource = new Map<string, Person>();
  private readonly servicePrincipalNames = new Set<string>();
  private readonly labels = new Map<string, string>();

  constructor(private readonly input: Input) {
    const current = input.resources.map((resource) => resource.change?.after ?? resource);
    // The names from before the plan come second, so that they resolve to the names after it.
    for (const resource of [...current, ...input.changes.flatMap(({ before }) => before ?? [])]) {
      if (kindOf(resource)) this.addPerson(resource);
      const label = textAt(resource, WORKSPACE_OBJECTS.get(resource.type)?.label ?? '');
      for (const key of label === undefined ? [] : (namesOf(resource)?.targets.map(targetKey) ?? [])) {
        if (!this.labels.has(key)) this.labels.set(key, label!);
      }
    }
  }

  public get principals(): [account: string, name: Grantee][] {
    return [...this.byResource.values()].map((person) => [ACCOUNT, person]);
  }

  /** What a resource gives, and who owns the securable that it manages. */
  public claimsOf(resource: Resource): NamedClaim[] {
    return [...claimsOf(resource), ...this.ownershipOf(resource)].map((claim) => {
      const { granteeKind, grantee, alias } = this.person(claim.granteeKind, claim.writtenAs);
      const joins = claim.target.type === GROUP ? this.person(BY_ID, claim.target.path[0], 'group') : undefined;
      const target = joins ? { ...claim.target, path: joins.grantee } : this.object(claim.target);
      return { ...claim, account: ACCOUNT, granteeKind, grantee, alias, joins, target };
    });
  }

  private ownershipOf(resource: Resource): WrittenClaim[] {
    const target = resource.isInferred('owner') ? undefined : managedSecurable(resource);
    const owner = target && textAt(resource, 'owner');
    if (!target || owner === undefined) return [];
    const claim: Claim = {
      account: ACCOUNT,
      kind: 'ownership',
      granteeKind: BY_NAME,
      grantee: [principal(owner)],
      privileges: [OWNERSHIP],
      withGrantOption: false,
      target,
      enclosing: [],
    };
    return [{ ...claim, writtenAs: owner }];
  }

  private addPerson(resource: Resource): void {
    const [granteeKind, attribute] = kindOf(resource)!;
    const [name, id] = [textAt(resource, attribute), textAt(resource, 'id')];
    const keys = [name && `${BY_NAME} ${principal(name)}`, id && `${BY_ID} ${principal(id)}`].filter(
      (key) => key !== undefined,
    );
    const place = `${resource.file.name} ${resource.address}`;
    // A replaced resource is another principal than before, unless it keeps its name.
    const updated = resource.exists ? this.byResource.get(place) : undefined;
    const person =
      keys.map((key) => this.people.get(key)).find(Boolean) ??
      updated ??
      this.newPerson(resource, granteeKind, name ?? id);
    for (const key of keys) this.people.set(key, person);
    if (!this.byResource.has(place)) this.byResource.set(place, person);
  }

  /** A service principal goes by its display name, unless another one has that too. */
  private newPerson(resource: Resource, granteeKind: string, name = resource.address): Person {
    const shown = granteeKind === 'service principal' ? resource.text('display_name') : undefined;
    if (shown === undefined || this.servicePrincipalNames.has(shown)) return { granteeKind, grantee: [name] };
    this.servicePrincipalNames.add(shown);
    return { granteeKind, grantee: [shown], alias: name };
  }

  private person(by: string, name: string, kindOfId = 'principal'): Person {
    const key = `${by} ${principal(name)}`;
    const source = this.people.has(key) ? undefined : this.input.referredToBy(name);
    const known = this.people.get(key) ?? (source && this.byResource.get(`${source.file.name} ${source.address}`));
    if (known) return known;
    const kind = isApplicationId(name) ? 'service principal' : name.includes('@') ? 'user' : 'group';
    const person = { granteeKind: by === BY_ID ? kindOfId : kind, grantee: [name] };
    this.people.set(key, person);
    return person;
  }

  private object(target: Target): Target {
    const type = target.type.replace(/ (ID|PATH|NAME)$/, '').replace('SQL ENDPOINT', 'SQL WAREHOUSE');
    if (type === target.type) return target;
    const source = this.input.referredToBy(target.path[0]);
    const label = source && textAt(source, WORKSPACE_OBJECTS.get(source.type)?.label ?? 'name');
    return { ...target, type, path: [label ?? this.labels.get(targetKey(target)) ?? target.path[0]] };
  }
}
