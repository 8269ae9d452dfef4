// Whom a grant or an ACL names, by the name that both use: a group's name, a user's name or an application ID.
import { TerraformResource, Token } from 'cdktf';
import { Construct, IConstruct } from 'constructs';
import { refuse } from '../../core/errors';
import { checkProps, isPlainObject, text } from '../../core/props';
import { Addressable } from '../../core/references';
import { Derivation, StackIndex } from '../../core/stack-index';
import { append } from '../../model/multimap';
import { isApplicationId } from '../facts/acl';
import { followStacksOf, inputOf, Speller, spelledOut, stableText } from './names';
import { kindOf, NAME_ATTRIBUTES, PrincipalKind } from './principals';

/** A user, by user name. Any letter case will do. */
export interface ByUser {
  readonly user: string;
  readonly servicePrincipal?: never;
  readonly group?: never;
}

/** A service principal, by application ID. */
export interface ByServicePrincipal {
  readonly servicePrincipal: string;
  readonly user?: never;
  readonly group?: never;
}

/** A group, by display name, in the letter case that Databricks has. */
export interface ByGroup {
  readonly group: string;
  readonly user?: never;
  readonly servicePrincipal?: never;
}

/** The binding's `Group`, `User` or `ServicePrincipal`, or the data source for one. */
export interface PrincipalResource {
  readonly terraformResourceType: string;
  readonly aclPrincipalId: string;
}

export type DatabricksPrincipal = ByGroup | ByUser | ByServicePrincipal | PrincipalResource;

export interface Grantee {
  readonly kind: PrincipalKind;
  /** The name as plain text, or a token where synth cannot know it. */
  readonly name: string;
  /** Equal for every way to write one principal. */
  readonly key: string;
}

export const PRINCIPAL_PROPS = { user: 'user', servicePrincipal: 'service_principal', group: 'group' } as const;

const nameOf: Speller = (resource, attribute) => {
  const kind = kindOf(resource);
  return kind && NAME_ATTRIBUTES[kind][0] === attribute ? inputOf(resource, attribute) : undefined;
};

/** The name that a resource or data source was given, or else the token for it. */
function nameIn(element: Addressable, kind: PrincipalKind): string {
  const [attribute] = NAME_ATTRIBUTES[kind];
  return inputOf(element, attribute) ?? element.getStringAttribute(attribute);
}

const isRepeated = ({ forEach, count }: Addressable): boolean => (forEach ?? count) !== undefined;

export function granteeNamed(
  scope: IConstruct,
  kind: PrincipalKind,
  given: string,
  sources?: TerraformResource[],
): Grantee {
  const name = spelledOut(scope, given, nameOf, sources);
  const key = stableText(scope, name);
  return { kind, name, key: kind === 'group' || key.includes('${') ? key : key.toLowerCase() };
}

/** Which of `user`, `servicePrincipal` and `group` is set, with its value. */
export function namedIn(
  scope: Construct,
  place: string,
  principal: object,
): { prop: keyof typeof PRINCIPAL_PROPS; name: string } {
  const given = principal as Record<string, unknown>;
  const props = (Object.keys(PRINCIPAL_PROPS) as (keyof typeof PRINCIPAL_PROPS)[]).filter(
    (prop) => given[prop] !== undefined && given[prop] !== null,
  );
  if (props.length !== 1) {
    const choices = place === 'owner' ? 'user and servicePrincipal' : 'user, servicePrincipal and group';
    refuse(scope, place, principal, `set exactly one of ${choices}`);
  }
  return { prop: props[0], name: text(scope, `${place}.${props[0]}`, given[props[0]]) };
}

function read(
  scope: Construct,
  place: string,
  principal: unknown,
  sources: TerraformResource[],
): [PrincipalKind, string] {
  const kind = Construct.isConstruct(principal) && kindOf(principal);
  if (kind) {
    if (isRepeated(principal as Addressable))
      refuse(scope, place, principal, 'it has count or forEach; pass the name of each instance');
    sources.push(principal as TerraformResource);
    return [kind, nameIn(principal as Addressable, kind)];
  }
  if (!isPlainObject(principal)) {
    refuse(scope, place, principal, 'pass { group }, { user }, { servicePrincipal } or the resource');
  }
  checkProps(scope, place, principal, PRINCIPAL_PROPS);
  const { prop, name } = namedIn(scope, place, principal);
  if (prop === 'servicePrincipal' && !Token.isUnresolved(name) && !isApplicationId(name)) {
    refuse(scope, `${place}.${prop}`, name, 'pass its application ID, which is a UUID');
  }
  return [PRINCIPAL_PROPS[prop], name];
}

export function granteeOf(scope: Construct, place: string, principal: unknown): Grantee {
  const sources: TerraformResource[] = [];
  const grantee = granteeNamed(scope, ...read(scope, place, principal, sources), sources);
  followStacksOf(scope, sources);
  return grantee;
}

const byGrantee: Derivation<Map<string, Addressable[]>> = (index) => {
  const found = new Map<string, Addressable[]>();
  for (const element of index.all) {
    const kind = kindOf(element);
    if (!kind || isRepeated(element)) continue;
    append(found, `${kind} ${granteeNamed(element, kind, nameIn(element, kind)).key}`, element);
  }
  return found;
};

/** The stack's resources and data sources for a principal, under any provider. Ask only during a synth. */
export const elementsFor = (scope: IConstruct, { kind, key }: Grantee): readonly Addressable[] =>
  StackIndex.of(scope).once(byGrantee).get(`${kind} ${key}`) ?? [];

/** The stack's resources that make a principal. Ask only during a synth. */
export const makersOf = (scope: IConstruct, grantee: Grantee): TerraformResource[] =>
  elementsFor(scope, grantee).filter(TerraformResource.isTerraformResource);
