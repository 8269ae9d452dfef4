// The databases of the fake Resource Manager, and its one fault. It accepts any settings, so it cannot show what
// Azure would reject.
import { randomUUID } from 'node:crypto';
import type { Json } from './configuration';

export const LOCATION = 'eastus2';

export interface Database {
  readonly id: string;
  /** New with each create, so an unchanged one proves that the data survived. */
  readonly databaseId: string;
  sku: string;
  tags?: Json;
  identity?: Json;
  settings: Json;
  /** By lower-case path below the database. */
  readonly policies: Record<string, Json>;
}

export type DatabaseEvent = 'create' | 'update' | 'delete' | 'stale-404';

export const SHORT_TERM = 'backupshorttermretentionpolicies/default';
export const LONG_TERM = 'backuplongtermretentionpolicies/default';

const defaultPolicies = () => ({
  'transparentdataencryption/current': { state: 'Enabled' },
  'securityalertpolicies/default': { state: 'Disabled' },
  'geobackuppolicies/default': { state: 'Enabled' },
  [SHORT_TERM]: { retentionDays: 7, diffBackupIntervalInHours: 12 },
  [LONG_TERM]: { weeklyRetention: 'PT0S', monthlyRetention: 'PT0S', yearlyRetention: 'PT0S', weekOfYear: 0 },
});

export const lastSegment = (id: string) => id.slice(id.lastIndexOf('/') + 1);

/** A database as a GET shows it: what was sent, and what the service fills in. */
export function render({ id, databaseId, sku, tags, identity, settings }: Database): Json {
  const objective = settings.elasticPoolId ? 'ElasticPool' : sku;
  const serverless = /^(GP|HS)_S_/.test(objective);
  const properties = {
    collation: 'SQL_Latin1_General_CP1_CI_AS',
    maxSizeBytes: 32 * 2 ** 30,
    ...settings,
    databaseId,
    status: 'Online',
    currentServiceObjectiveName: objective,
    minCapacity: serverless ? settings.minCapacity || 0.5 : undefined,
    autoPauseDelay: serverless ? settings.autoPauseDelay || 60 : undefined,
    ...(objective.startsWith('HS') && { maxSizeBytes: -1 }),
  };
  return { id, name: lastSegment(id), location: LOCATION, sku: { name: objective }, tags, identity, properties };
}

/**
 * The fault: a database created within `staleSeconds` of a delete of its name answers 404 until `catchUp`.
 * So that a busy machine cannot outlast it, the window opens only when the client is told that the delete is done,
 * is judged once, at the create, and can be kept from running while Terraform starts.
 */
export class Databases {
  private readonly byName = new Map<string, Database>();
  private readonly windows = new Map<string, { openedAt: number; stoppedAt?: number }>();
  private readonly stale = new Set<string>();
  private readonly events: { name: string; type: DatabaseEvent }[] = [];

  constructor(private readonly staleSeconds: number) {}

  /** Makes every database visible. */
  catchUp(): void {
    this.stale.clear();
  }

  /** Stops the windows that are open, as if the next command started at once. */
  stopClock(): void {
    for (const window of this.windows.values()) window.stoppedAt = performance.now();
  }

  eventsOf(name: string): DatabaseEvent[] {
    return this.events.filter((event) => event.name === name).map(({ type }) => type);
  }

  /** Each database's `databaseId`, by name. */
  incarnations(): Record<string, string> {
    return Object.fromEntries([...this.byName].map(([name, { databaseId }]) => [name, databaseId]));
  }

  /** The database as it is, whatever a client would be told. */
  find(name: string): Database | undefined {
    return this.byName.get(name);
  }

  read(name: string): Database | undefined {
    if (!this.stale.has(name)) return this.find(name);
    this.events.push({ name, type: 'stale-404' });
    return undefined;
  }

  write(id: string, body: Json): Database {
    const name = lastSegment(id);
    const existing = this.find(name);
    const database: Database = existing ?? {
      id,
      databaseId: randomUUID(),
      sku: 'GP_Gen5_2',
      settings: {},
      policies: defaultPolicies(),
    };
    const settings = Object.entries({ ...database.settings, ...body.properties });
    database.settings = Object.fromEntries(settings.filter(([, value]) => value !== '' && value !== null));
    database.sku = body.sku?.name ?? database.sku;
    database.tags = body.tags ?? database.tags;
    database.identity = body.identity ?? database.identity;
    const window = this.windows.get(name);
    const sinceDelete = window ? (window.stoppedAt ?? performance.now()) - window.openedAt : Infinity;
    if (!existing && sinceDelete < this.staleSeconds * 1000) this.stale.add(name);
    this.byName.set(name, database);
    this.events.push({ name, type: existing ? 'update' : 'create' });
    return database;
  }

  /** Returns what to call when the client learns that the delete is done. */
  delete(name: string): () => void {
    this.byName.delete(name);
    this.stale.delete(name);
    this.events.push({ name, type: 'delete' });
    const openWindow = () => void this.windows.set(name, { openedAt: performance.now() });
    openWindow();
    return openWindow;
  }
}
