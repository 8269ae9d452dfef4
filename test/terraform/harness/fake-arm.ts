// A loopback Azure Resource Manager: just enough for the real azurerm provider to manage azurerm_mssql_database.
// Any server or elastic pool that is asked for exists. Needs `openssl`.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Json } from './configuration';
import { Databases, lastSegment, LOCATION, render } from './fake-arm-databases';

const GUID = '00000000-0000-0000-0000-000000000000';
const SERVER = '/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft\\.Sql/servers/[^/]+';
const DATABASE = `${SERVER}/databases/[^/]+`;

export const SERVER_ID = `/subscriptions/${GUID}/resourceGroups/rg/providers/Microsoft.Sql/servers/srv`;

export interface FakeArm {
  /** The environment for Terraform. The provider block then needs only `features {}`. */
  readonly env: Record<string, string>;
  readonly databases: Databases;
  close(): Promise<void>;
}

interface Answer {
  readonly status: number;
  readonly body?: Json;
  readonly headers?: Record<string, string>;
}
type Handler = (request: { method: string; body: Json; origin: string }, ...captures: string[]) => Answer;
type Route = readonly [methods: string, path: string, handler: Handler];

const ok = (body: Json): Answer => ({ status: 200, body });
const failure = (status: number, code: string, message: string): Answer => ({
  status,
  body: { error: { code, message } },
});
const notFound = (id: string) => failure(404, 'ResourceNotFound', `No resource at '${id}'.`);

/** The provider reads the token's claims and never checks its signature. Without `oid` it would call Graph. */
const token: Handler = () => {
  const part = (value: Json) => Buffer.from(JSON.stringify(value)).toString('base64url');
  const jwt = `${part({ alg: 'none' })}.${part({ tid: GUID, oid: GUID, appid: GUID })}.fake`;
  return ok({ access_token: jwt, token_type: 'Bearer', expires_in: 86400 });
};

/** Any tenant but "common", or provider but "AAD", is taken for Azure Stack and refused. */
const metadata: Handler = ({ origin }) =>
  ok({
    name: 'FakeCloud',
    resourceManager: origin,
    microsoftGraphResourceId: origin,
    authentication: { loginEndpoint: origin, audiences: [origin], tenant: 'common', identityProvider: 'AAD' },
    suffixes: { keyVaultDns: 'vault.localhost', storage: 'storage.localhost', sqlServerHostname: 'sql.localhost' },
  });

const parent: Handler = (_, id) => ok({ id, name: lastSegment(id), location: LOCATION, properties: {} });

function routesOf(databases: Databases): Route[] {
  const whenPolled = new Map<string, (() => void) | undefined>();

  // Without Retry-After the provider waits 10 s before it polls.
  function accepted(origin: string, onPoll?: () => void): Answer {
    const id = randomUUID();
    whenPolled.set(id, onPoll);
    const headers = { 'azure-asyncoperation': `${origin}/operations/${id}?api-version=1`, 'retry-after': '1' };
    return { status: 202, body: {}, headers };
  }

  const operation: Handler = (_, id) => {
    whenPolled.get(id)?.();
    return ok({ status: 'Succeeded' });
  };

  const database: Handler = ({ method, body, origin }, id) => {
    const name = lastSegment(id);
    if (method === 'GET') {
      const found = databases.read(name);
      return found ? ok(render(found)) : notFound(id);
    }
    if (method === 'DELETE') return databases.find(name) ? accepted(origin, databases.delete(name)) : { status: 204 };
    if (method === 'PATCH' && !databases.find(name)) return notFound(id);
    databases.write(id, body);
    return accepted(origin);
  };

  const policy: Handler = ({ method, body, origin }, id, path) => {
    const policies = databases.find(lastSegment(id))?.policies;
    const key = path.toLowerCase();
    if (!policies?.[key]) return notFound(`${id}/${path}`);
    if (method === 'PUT') policies[key] = body.properties ?? {};
    if (method === 'PUT' && /^(backup|transparent)/.test(key)) return accepted(origin);
    return ok({ id: `${id}/${path}`, name: lastSegment(path), properties: policies[key] });
  };

  return [
    ['GET', '/metadata/endpoints', metadata],
    ['POST', '/[^/]+/oauth2/v2\\.0/token', token],
    ['GET', '/operations/([^/]+)', operation],
    ['GET', `(${SERVER}(?:/elasticPools/[^/]+)?)`, parent],
    ['GET PUT PATCH DELETE', `(${DATABASE})`, database],
    ['GET', `${DATABASE}/replicationLinks`, () => ok({ value: [] })],
    ['GET PUT', `(${DATABASE})/([^/]+/(?:default|current))`, policy],
  ];
}

async function answer(routes: Route[], request: IncomingMessage): Promise<Answer> {
  const { method = '', url = '', headers } = request;
  const sent = await text(request);
  const body = sent && headers['content-type']?.includes('json') ? JSON.parse(sent) : {};
  const path = decodeURIComponent(url.split('?')[0]).replace(/^\/+/, '/');
  for (const [methods, pattern, handler] of routes) {
    const match = methods.split(' ').includes(method) && new RegExp(`^${pattern}$`, 'i').exec(path);
    if (match) return handler({ method, body, origin: `https://${headers.host}` }, ...match.slice(1));
  }
  // 400, because the provider retries a 5xx and reads a 404 as "deleted".
  return failure(400, 'NotFaked', `The fake does not handle ${method} ${path}.`);
}

function makeCertificate(dir: string) {
  const [keyFile, certFile] = [join(dir, 'key.pem'), join(dir, 'cert.pem')];
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=fake-arm';
  const args = [...request.split(' '), '-addext', 'subjectAltName=IP:127.0.0.1', '-keyout', keyFile, '-out', certFile];
  try {
    execFileSync('openssl', args, { stdio: 'pipe' });
  } catch (cause) {
    throw new Error('The fake Resource Manager could not make its certificate. Install OpenSSL 1.1.1+.', { cause });
  }
  return { certFile, key: readFileSync(keyFile), cert: readFileSync(certFile) };
}

export async function startFakeArm({ staleSeconds = 0 } = {}): Promise<FakeArm> {
  const databases = new Databases(staleSeconds);
  const routes = routesOf(databases);
  const dir = mkdtempSync(join(tmpdir(), 'fake-arm-'));
  const { certFile, key, cert } = makeCertificate(dir);
  // A connection that the server closes while idle can fail a request that the client had just sent on it.
  const server = createServer({ key, cert, keepAliveTimeout: 0 }, (request, response) => {
    void answer(routes, request)
      .catch((error) => failure(400, 'BadRequest', error.message))
      .then(({ status, body, headers }) => {
        response.writeHead(status, { 'content-type': 'application/json', ...headers });
        response.end(body && JSON.stringify(body));
      });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    databases,
    env: {
      SSL_CERT_FILE: certFile,
      ARM_METADATA_HOSTNAME: `127.0.0.1:${(server.address() as AddressInfo).port}`,
      ARM_SUBSCRIPTION_ID: GUID,
      ARM_TENANT_ID: GUID,
      ARM_CLIENT_ID: GUID,
      ARM_CLIENT_SECRET: 'not-a-secret',
      ARM_USE_CLI: 'false',
      ARM_USE_MSI: 'false',
      ARM_USE_OIDC: 'false',
      ARM_USE_AKS_WORKLOAD_IDENTITY: 'false',
      ARM_RESOURCE_PROVIDER_REGISTRATIONS: 'none',
      ARM_PROVIDER_ENHANCED_VALIDATION: 'false',
    },
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
      rmSync(dir, { recursive: true, force: true });
    },
  };
}
