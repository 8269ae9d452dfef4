import { Change } from '../../model/change';
import { Input } from '../../model/input';
import { Platform } from '../../model/platform';
import { providerNameOf } from '../../model/provider-facts';
import { Rule, Violation } from '../../model/rule';
import { groupBy } from '../../model/multimap';
import { shared } from '../rule';

/** The part of a plan that concerns one platform. */
export interface PlatformPlan {
  readonly platform: Platform;
  readonly changes: readonly Change[];
  readonly input: Input;
}

const changesByProvider = shared((input) => groupBy(input.changes, ({ type }) => providerNameOf(type)));
const madeFor = shared(() => new Map<Platform, PlatformPlan>());

/** Returns the same object for the same arguments, so that `sharedByRules` can cache by it. */
export function planOf(input: Input, platform: Platform): PlatformPlan {
  const plans = madeFor(input);
  const changes = changesByProvider(input).get(platform.provider.name) ?? [];
  if (!plans.has(platform)) plans.set(platform, { platform, changes, input });
  return plans.get(platform)!;
}

/** Caches `derive` for each platform's plan, so that several rules share the result. */
export function sharedByRules<T>(derive: (plan: PlatformPlan) => T): (plan: PlatformPlan) => T {
  const results = new WeakMap<PlatformPlan, T>();
  return (plan) => {
    if (!results.has(plan)) results.set(plan, derive(plan));
    return results.get(plan)!;
  };
}

/** Runs `check` for each platform, or for the one whose provider has that name. */
export const byPlatform = (check: (plan: PlatformPlan) => Iterable<Violation>, only?: string): Rule['check'] =>
  function* (input, platforms) {
    for (const platform of platforms) {
      if ((only ?? platform.provider.name) === platform.provider.name) yield* check(planOf(input, platform));
    }
  };
