import { TerraformResource, Token } from 'cdktf';
import { Construct } from 'constructs';
import { addressPart } from '../../model/address-part';
import { refuse } from '../../core/errors';
import { checkProps, text } from '../../core/props';
import { expressionOf } from '../../core/references';
import { isApplicationId } from '../facts/acl';
import { inputOf } from './names';

/** The binding's resource or data source, or anything else that has the principal's numeric ID. */
export interface PrincipalById {
  readonly id: string;
  /**
   * The principal's name, as plain text. It is used only in the attachment's Terraform address.
   * @default - the name that the resource was given, else the ID or its expression
   */
  readonly name?: string;
}

export interface PrincipalByName {
  /** A group's or service principal's display name, or a user's user name. */
  readonly name: string;
}

export type PrincipalReference = PrincipalById | PrincipalByName;
export type ServicePrincipalReference = PrincipalReference | { readonly applicationId: string };

export type PrincipalKind = 'group' | 'user' | 'service_principal';
export type NameAttribute = 'display_name' | 'user_name' | 'application_id';

export interface PrincipalName {
  readonly attribute: NameAttribute;
  readonly value: string;
}

/** `key` is the principal's part of an address. */
export type Principal = { readonly kind: PrincipalKind; readonly key: string } & (
  { readonly id: string; readonly name?: undefined } | { readonly id?: undefined; readonly name: PrincipalName }
);

/** The attributes that name each kind of principal, the most reliable first. */
export const NAME_ATTRIBUTES: Record<PrincipalKind, readonly NameAttribute[]> = {
  group: ['display_name'],
  user: ['user_name'],
  service_principal: ['application_id', 'display_name'],
};

export const kindOf = (element: object): PrincipalKind | undefined =>
  (Object.keys(NAME_ATTRIBUTES) as PrincipalKind[]).find(
    (kind) => (element as Partial<TerraformResource>).terraformResourceType === `databricks_${kind}`,
  );

/** A name as Databricks compares it. */
export const comparable = ({ attribute, value }: PrincipalName): string =>
  attribute === 'display_name' || value.includes('${') ? value : value.toLowerCase();

/** The names, tokens included, that a binding's resource or data source was given. */
export function givenNames(kind: PrincipalKind, element: object): PrincipalName[] {
  return NAME_ATTRIBUTES[kind].flatMap((attribute) => {
    const value = inputOf(element, attribute);
    return value === undefined ? [] : [{ attribute, value }];
  });
}

/** A token stands in an address as its expression, which has no counter in it. */
function keyText(scope: Construct, place: string, value: string): string {
  if (!Token.isUnresolved(value)) return value;
  const expression: unknown = expressionOf(scope, value, false);
  if (typeof expression === 'string' && expression !== '') return expression;
  return refuse(scope, place, value, 'it has no value yet but decides an address; pass { id, name } with a plain name');
}

function nameOf(kind: PrincipalKind, name: string): PrincipalName {
  if (kind === 'user') return { attribute: 'user_name', value: name };
  return { attribute: kind !== 'group' && isApplicationId(name) ? 'application_id' : 'display_name', value: name };
}

const keyOfName = (kind: PrincipalKind, name: PrincipalName): string => `${kind}_${addressPart(comparable(name))}`;

function byId(scope: Construct, place: string, kind: PrincipalKind, reference: PrincipalById): Principal {
  if ((kindOf(reference) ?? kind) !== kind) {
    refuse(scope, place, reference, `that is a databricks_${kindOf(reference)}, so move it to the list of its kind`);
  }
  if (TerraformResource.isTerraformResource(reference) && (reference.forEach || reference.count !== undefined)) {
    refuse(scope, place, reference, 'it has count or forEach; pass { id, name } for each instance');
  }
  const id = text(scope, `${place}.id`, reference.id);
  if (!Token.isUnresolved(id) && !/^\d+$/.test(id)) {
    refuse(scope, `${place}.id`, id, 'an ID is the number that Databricks assigned; for a name, pass { name }');
  }
  const names = typeof reference.name === 'string' ? [nameOf(kind, reference.name)] : givenNames(kind, reference);
  const name = names.find(({ value }) => !Token.isUnresolved(value));
  const key = name ? keyOfName(kind, name) : `${kind}-id_${addressPart(keyText(scope, `${place}.id`, id))}`;
  return { kind, key, id };
}

export function byName(scope: Construct, place: string, kind: PrincipalKind, reference: object): Principal {
  checkProps(scope, place, reference, {
    id: true,
    name: true,
    ...(kind === 'service_principal' && { applicationId: true }),
  });
  const given = Object.entries(reference).filter(([, value]) => value !== undefined && value !== null);
  if (given.length !== 1) refuse(scope, place, reference, 'name the principal in exactly one way');
  const [[prop, value]] = given;
  const where = `${place}.${prop}`;
  const name: PrincipalName =
    prop === 'name'
      ? nameOf(kind, text(scope, where, value))
      : { attribute: 'application_id', value: text(scope, where, value) };
  if (name.attribute === 'application_id' && !Token.isUnresolved(value) && !isApplicationId(value)) {
    refuse(scope, where, value, 'an application ID is a UUID; for a display name, pass { name }');
  }
  return { kind, key: keyOfName(kind, { ...name, value: keyText(scope, where, name.value) }), name };
}

/** Reads one item of `groups`, `users` or `servicePrincipals`. A principal has one key, however it is referred to. */
export function principalOf(scope: Construct, place: string, kind: PrincipalKind, reference: unknown): Principal {
  if (typeof reference !== 'object' || reference === null || Token.isUnresolved(reference)) {
    refuse(scope, place, reference, 'pass { name }, { id } or the resource');
  }
  const { id } = reference as Partial<PrincipalById>;
  return id === undefined || id === null
    ? byName(scope, place, kind, reference)
    : byId(scope, place, kind, reference as PrincipalById);
}
