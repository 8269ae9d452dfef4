import type { Json } from './configuration';

export interface ResourceChange {
  readonly address: string;
  readonly previous_address?: string;
  readonly type: string;
  readonly action_reason?: string;
  readonly change: Json & { readonly actions: string[] };
}

export interface Plan {
  /**
   * What happens to each address that is not left alone: create, update, replace, delete, forget, read, import or
   * move, joined by "+" where several apply ("import+update"). An empty plan has `{}`.
   */
  readonly pending: Record<string, string>;
  readonly changes: ResourceChange[];
  /** The output of `show -json`. */
  readonly json: Json;
  /** The plan as printed for people. */
  readonly text: string;
}

export function planOf(json: Json, text: string): Plan {
  const changes: ResourceChange[] = json.resource_changes ?? [];
  const pending = changes.flatMap(({ address, previous_address, change }) => {
    const action = change.actions.length > 1 ? 'replace' : change.actions[0];
    const words = [change.importing && 'import', previous_address && 'move', action !== 'no-op' && action];
    return words.some(Boolean) ? [[address, words.filter(Boolean).join('+')]] : [];
  });
  return { pending: Object.fromEntries(pending), changes, json, text };
}
