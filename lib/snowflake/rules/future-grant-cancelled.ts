import { InputFile } from '../../model/input';
import { groupBy } from '../../model/multimap';
import { isKnown } from '../../model/unknowns';
import { error, isTouched, nameOf, withFirst } from '../../review/rule';
import { cancelledTarget, describeTarget } from '../facts/grant-model';
import { quote } from '../facts/identifiers';
import { Account, Declared, isOwnership, ManagedObject, shareLedger } from './declared-access';
import { inheritedAround, PossibleAccess, possibleAccessIn } from './possible-access';

const MOST_SCHEMAS_NAMED = 5;

/** By database-level future target, one schema-level grant for each schema where that is cancelled. */
function cancellations(grants: readonly Declared[]): Map<string, Declared[]> {
  const found = new Map<string, Map<string, Declared>>();
  for (const grant of grants.filter(({ certain }) => certain)) {
    const on = describeTarget(cancelledTarget(grant.target)!);
    found.set(on, (found.get(on) ?? new Map<string, Declared>()).set(grant.on, grant));
  }
  // Changed grants go first: a finding names the first, and `check-plan` fails only if the plan changes a party.
  return new Map(
    [...found].map(([on, bySchema]) => [on, withFirst([...bySchema.values()], ({ resource }) => isTouched(resource))]),
  );
}

/** Whether it is a schema whose `fully_qualified_name` the plan leaves to the apply. */
const isUnnamedSchema = ({ type, resource }: ManagedObject): boolean =>
  type === 'SCHEMA' && resource.isInferred('fully_qualified_name');

/** Finds the schemas where a database's future grant is cancelled, and no other grant gives the same privileges. */
class Gaps {
  private readonly inSchemas: readonly Declared[];
  private readonly owned: ReadonlySet<string>;
  /** By type, a schema-level grant whose database is not known. */
  private readonly unplaced: ReadonlyMap<string, Declared>;
  /** By database. */
  private readonly unnamedSchemas: ReadonlyMap<string, readonly ManagedObject[]>;
  private readonly counts = new Map<string, number>();
  private readonly byLedger = new Map<InputFile | undefined, Map<string, Declared[]>>();
  private readonly narrowed = new Map<readonly Declared[], Map<string, readonly Declared[]>>();

  constructor(
    { grants, objects }: Account,
    private readonly possible: PossibleAccess,
  ) {
    this.inSchemas = grants.filter(({ target }) => cancelledTarget(target));
    this.owned = new Set(this.inSchemas.filter(isOwnership).map(({ on }) => on));
    for (const { role } of this.inSchemas) this.counts.set(role, (this.counts.get(role) ?? 0) + 1);
    const unplaced = this.inSchemas.filter(({ certain, target }) => certain && !isKnown(target.path[0]));
    this.unplaced = new Map(unplaced.map((grant) => [grant.target.type, grant]));
    const unnamed = unplaced.length > 0 ? [...objects.values()].filter(isUnnamedSchema) : [];
    this.unnamedSchemas = groupBy(unnamed, ({ path }) => path[0]);
  }

  /**
   * A plan does not show what a local refers to. But a schema name that is unknown there is nearly always that of a
   * schema which the plan creates or renames. So this gives a grant on such a name, if each of them would have a gap.
   */
  public likelyFor(grant: Declared): [other: Declared, missing: string[]] | undefined {
    const other = this.unplaced.get(grant.target.type);
    const schemas = this.unnamedSchemas.get(grant.target.path[0])?.slice(0, MOST_SCHEMAS_NAMED);
    const roles = other && schemas && !shareLedger(grant, other) && this.possible.sourcesOf(grant.role);
    if (!roles) return undefined;
    const gaps = schemas.map(({ path }) =>
      this.missing(grant, { on: other.on, target: { ...other.target, path } }, roles),
    );
    return gaps.every((missing) => missing.length > 0) ? [other, gaps[0]] : undefined;
  }

  /** The first few schema-level grants that cancel `grant`, each with the privileges that its role lacks there. */
  public of(grant: Declared): [other: Declared, missing: string[]][] {
    const ledger = grant.fromLedger ? grant.resource.file : undefined;
    if (!this.byLedger.has(ledger))
      this.byLedger.set(ledger, cancellations(this.inSchemas.filter((other) => !shareLedger(grant, other))));
    const cancelling = this.byLedger.get(ledger)!.get(grant.on);
    const roles = cancelling && this.possible.sourcesOf(grant.role);
    if (!roles) return [];
    // No schema has an empty name, so only a grant that covers every schema matches this target.
    const anySchema = { ...grant.target, path: [...grant.target.path, ''] };
    if (
      this.possible.missing(roles, grant.privileges, [anySchema, ...inheritedAround(anySchema.type, anySchema.path)])
        .length === 0
    )
      return [];
    const gaps: [Declared, string[]][] = [];
    for (const other of this.candidates(grant, cancelling, roles)) {
      const missing = this.missing(grant, other, roles);
      if (missing.length > 0 && gaps.push([other, missing]) > MOST_SCHEMAS_NAMED) break;
    }
    return gaps;
  }

  private missing(
    grant: Declared,
    { on, target }: Pick<Declared, 'on' | 'target'>,
    roles: ReadonlySet<string>,
  ): string[] {
    // A schema with a future owner of its own is meant to differ.
    if (isOwnership(grant) && this.owned.has(on)) return [];
    return this.possible.missing(roles, grant.privileges, [target, ...inheritedAround(target.type, target.path)]);
  }

  /**
   * Narrows `all` to the schemas that may have a gap. Many roles inherit from the same few, so what those few cover is
   * cached, which keeps the rule linear.
   */
  private candidates(grant: Declared, all: readonly Declared[], roles: ReadonlySet<string>): readonly Declared[] {
    const count = (role: string): number => (isKnown(role) ? (this.counts.get(role) ?? 0) : all.length);
    let left = this.notCoveredBy([], grant, all);
    for (const role of [...roles].sort((first, second) => count(second) - count(first))) {
      if (count(role) * 10 > left.length) left = this.notCoveredBy([role], grant, left);
    }
    return left;
  }

  private notCoveredBy(roles: readonly string[], grant: Declared, others: readonly Declared[]): readonly Declared[] {
    if (!this.narrowed.has(others)) this.narrowed.set(others, new Map());
    const results = this.narrowed.get(others)!;
    const key = `${grant.privileges} ${roles.every(isKnown) ? roles : '?'}`;
    if (!results.has(key))
      results.set(
        key,
        others.filter((other) => this.missing(grant, other, new Set(roles)).length > 0),
      );
    return results.get(key)!;
  }
}

// https://github.com/snowflakedb/terraform-provider-snowflake/issues/2302
export const futureGrantCancelled = error(function* (input) {
  for (const [account, possible] of possibleAccessIn(input)) {
    const gaps = new Gaps(account, possible);
    for (const grant of account.grants) {
      const { resource, role, on, privileges, target } = grant;
      if (!grant.certain || target.kind !== 'future' || target.path.length !== 1) continue;
      const found = gaps.of(grant);
      const [other, missing] = found[0] ?? gaps.likelyFor(grant) ?? [];
      if (!other) continue;
      const what = missing.length < privileges.length ? 'the missing privileges of this grant' : 'this grant';
      const schemas = found.map(([one], at) => (at < MOST_SCHEMAS_NAMED ? quote(one.target.path) : 'more'));
      const cause =
        found.length > 0
          ? `grants on ${other.on}, so there`
          : `grants on future ${target.type} in a schema that is not known yet. If that is one of the new or renamed schemas in ${quote(target.path)}, then there`;
      yield {
        resource,
        other: other.resource,
        // The constructs of one App refuse this themselves, unless they are told to accept it.
        level: found.length === 0 || (grant.fromLedger && other.fromLedger) ? 'warning' : undefined,
        message:
          `${nameOf(other.resource)} ${cause} Snowflake ignores ${on} for every role, ` +
          `and ${role} does not get ${missing.join(', ')} on new objects.`,
        fix: `Repeat ${what} in ${schemas.join(', ') || 'that schema'}. In cdktf, the grant constructs of one stack do that for you.`,
      };
    }
  }
});
