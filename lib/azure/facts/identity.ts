// Which server or database a setting means, whether it refers to the resource or spells out its ID.
import { Settings } from '../../model/settings';
import { isKnown } from '../../model/unknowns';

const lower = (value: unknown): string | undefined =>
  typeof value === 'string' && value !== '' ? value.toLowerCase() : undefined;

/** A server's name is unique in all of Azure. An ID that is wholly unknown is returned as it is. */
const serverInId = (id: string): string => id.slice(id.lastIndexOf('/') + 1);

/** The name of the server whose ID is at `path`. Equal results mean the same server, even for unknown values. */
export function serverAt(settings: Settings, path: string): string | undefined {
  const id = lower(settings.value(path));
  return lower(settings.sourceOf(path)?.value('name')) ?? (id && serverInId(id));
}

export interface DatabaseName {
  readonly server: string;
  readonly name: string;
}

export function nameOfDatabase(db: Settings): DatabaseName | undefined {
  const [server, name] = [serverAt(db, 'server_id'), lower(db.value('name'))];
  return server && name ? { server, name } : undefined;
}

function databaseInId(id: unknown): DatabaseName | undefined {
  const [server, name] = lower(id)?.split('/databases/') ?? [];
  return name ? { server: serverInId(server), name } : undefined;
}

/** The database whose ID is at `path`. */
export function databaseAt(settings: Settings, path: string): DatabaseName | undefined {
  const source = settings.sourceOf(path);
  return source ? nameOfDatabase(source) : databaseInId(settings.value(path));
}

export const isSameDatabase = (one?: DatabaseName, other?: DatabaseName): boolean =>
  one !== undefined && one.server === other?.server && one.name === other.name;

export const certainlyDiffer = (one?: string, other?: string): boolean =>
  isKnown(one) && isKnown(other) && one !== other;
