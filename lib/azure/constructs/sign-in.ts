// How the administrator of a server signs in: where the password goes, and which edits Azure or the provider refuse.
import type { MssqlServerConfig } from '@cdktf/provider-azurerm/lib/mssql-server';
import { Precondition, TerraformLocal, TerraformResource, TerraformResourceLifecycle } from 'cdktf';
import { Construct } from 'constructs';
import { Companion } from '../../core/companion';
import { addressOf, deferred } from '../../core/references';
import { Settings } from '../../model/settings';
import { ENTRA_ONLY, hasPassword, LOGIN, PASSWORD, PASSWORD_VERSION } from '../facts/server-problems';
import { requirement } from './conditions';
import { begins, recording } from './milestones';

type Passwords = Pick<
  MssqlServerConfig,
  'administratorLoginPassword' | 'administratorLoginPasswordWo' | 'administratorLoginPasswordWoVersion'
>;

// Synth does not know what will run its output, and an expression cannot ask. So this tries two features that came
// with write-only attributes or later: OpenTofu has the function from 1.11, and Terraform's `&&` stops early from 1.12.
const HAS_WRITE_ONLY = 'can(ephemeralasnull(1)) && can(false && tobool("no"))';

const TWO_APPLIES =
  'a password cannot be set while the server allows Entra sign-in alone, or in the apply that ends that. First apply ' +
  'azureadAdministrator.azureadAuthenticationOnly: false with neither login nor password; then add the password. ' +
  'The login stays the one that the server was created with.';

/** An expression about `value`, which a local holds because it may be text, a token or both. */
function about(scope: Construct, id: string, value: unknown): (build: (name: string) => string) => string {
  const local = new TerraformLocal(scope, id, value);
  return (build) => deferred(() => `\${${build(`local.${local.friendlyUniqueId}`)}}`);
}

/** Sends the password through the write-only attribute, which stays out of the state, wherever that exists. */
export function outOfState(scope: Construct, password: string): Passwords {
  const expression = about(scope, 'password', password);
  // The provider sends the password again only when this number changes. 20 bits of a hash notice a new password, and
  // are too few to tell what a long one is.
  const fingerprint = (name: string): string => `try(parseint(substr(sha256(${name}), 0, 5), 16) + 1, null)`;
  return {
    administratorLoginPassword: expression((name) => `${HAS_WRITE_ONLY} ? null : ${name}`),
    administratorLoginPasswordWo: expression((name) => `${HAS_WRITE_ONLY} ? ${name} : null`),
    administratorLoginPasswordWoVersion: expression(
      (name) => `${HAS_WRITE_ONLY} ? ${fingerprint(name)} : null`,
    ) as unknown as number,
  };
}

/** The default of `azuread_authentication_only`: on, unless the props give SQL sign-in a password. */
export const entraOnlyByDefault = (server: Settings): true | undefined => (hasPassword(server) ? undefined : true);

/** Records since when SQL sign-in is allowed, and since when there is a password. */
function recorderOf(scope: Construct, server: Settings, entraOnly: boolean): TerraformResource {
  const states = [...(entraOnly ? [] : ['sql']), ...(hasPassword(server) ? ['password'] : [])];
  const { input, ignoreChanges } = recording(states);
  // A new name or location means a new server, so the record starts again.
  const attributes = { input, triggers_replace: [server.written('name'), server.written('location')] };
  return new Companion(scope, 'sign_in', { type: 'terraform_data', attributes, lifecycle: { ignoreChanges } });
}

// https://github.com/hashicorp/terraform-provider-azurerm/issues/25116
function passwordComesSecond(scope: Construct, recorder: TerraformResource, entraOnly: boolean): Precondition {
  const states = entraOnly ? ['password'] : ['password', 'sql'];
  const condition = deferred(() => `\${!(${states.map((state) => begins(addressOf(recorder), state)).join(' && ')})}`);
  return requirement(scope, condition, TWO_APPLIES);
}

function loginStays(scope: Construct, login: unknown): Precondition {
  const condition = about(scope, 'login', login)((name) => `${name} == null || self.${LOGIN} == ${name}`);
  const message =
    'administratorLogin is not the login that the server has, and changing it would delete the server with all its ' +
    'databases. Leave administratorLogin out, or give the one that terraform state show prints. Azure chose it if ' +
    'the server was created for Entra sign-in alone.';
  return requirement(scope, condition, message);
}

/** The conditions that refuse an impossible sign-in edit at plan and explain the steps, and the settings to ignore. */
export function signInLifecycle(scope: Construct, server: Settings): TerraformResourceLifecycle {
  const isOpen = server.isUnset(ENTRA_ONLY);
  const entraOnly = (isOpen ? entraOnlyByDefault(server) : server.flag(ENTRA_ONLY)) === true;
  const recorder = recorderOf(scope, server, entraOnly);
  const postcondition: Precondition[] = [];
  if (!server.isUnset(LOGIN) && !server.ignores(LOGIN)) postcondition.push(loginStays(scope, server.written(LOGIN)));
  if (isOpen && hasPassword(server)) {
    const condition = '${!try(self.azuread_administrator[0].azuread_authentication_only, false)}';
    const advice = 'To keep Entra sign-in alone, set azureadAuthenticationOnly: true.';
    postcondition.push(requirement(scope, condition, `${TWO_APPLIES} ${advice}`));
  }
  return {
    // With Entra-only sign-in, a password is sent at creation, and again only when SQL sign-in is allowed.
    ignoreChanges: entraOnly ? [LOGIN, PASSWORD, PASSWORD_VERSION] : [LOGIN],
    precondition: hasPassword(server) ? [passwordComesSecond(scope, recorder, entraOnly)] : undefined,
    postcondition,
  };
}
