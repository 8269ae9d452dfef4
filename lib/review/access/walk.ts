import { Edges, Principal } from './graph';

/** The path by which a walk reached a principal. `second` and `previous` are unset for a starting point. */
export interface Way {
  readonly start: Principal;
  readonly second?: Principal;
  readonly previous?: Principal;
}

/** Each principal that `edges` lead to from `starts`, nearest first. */
export function walk(edges: Edges, starts: Iterable<Principal>): Map<Principal, Way> {
  const ways = new Map<Principal, Way>();
  for (const start of starts) ways.set(start, { start });
  // A Map's iterator also visits what is added on the way.
  for (const [previous, { start, second }] of ways) {
    for (const next of edges.get(previous) ?? []) {
      if (!ways.has(next)) ways.set(next, { start, second: second ?? next, previous });
    }
  }
  return ways;
}

const BASE_STEPS = 500_000;
const STEPS_FOR_EACH_CLAIM = 40;

/**
 * A budget of steps that keeps the work linear: a chain of N roles with a grant each has N² / 2 entries in full. Once
 * the budget is spent, memberships are no longer followed, and the report says so.
 */
export class Allowance {
  public ranOut = false;
  private steps = 0;

  constructor(private readonly claims: number) {
    this.renew();
  }

  /** Resets the budget for another question. */
  public renew(): void {
    this.ranOut = false;
    this.steps = BASE_STEPS + STEPS_FOR_EACH_CLAIM * this.claims;
  }

  /** Whether any steps are left. Asking when there are none sets `ranOut`, which makes the report incomplete. */
  public get lasts(): boolean {
    this.ranOut ||= this.steps <= 0;
    return !this.ranOut;
  }

  public spend(steps: number): void {
    this.steps -= steps;
  }

  /** As `walk`, but returns only `starts` once the budget is spent. */
  public walk(edges: Edges, starts: Iterable<Principal>): Map<Principal, Way> {
    const ways = walk(this.lasts ? edges : new Map(), starts);
    for (const principal of ways.keys()) this.spend(1 + (edges.get(principal)?.length ?? 0));
    return ways;
  }
}
