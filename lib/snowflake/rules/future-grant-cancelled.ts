import { InputFile } from '../../model/input';
import { isKnown } from '../../model/unknowns';
import { error, isTouched, nameOf, withFirst } from '../../review/rule';
import { cancelledTarget, describeTarget } from '../facts/grant-model';
import { quote } from '../facts/identifiers';
import { Declared, isOwnership, shareLedger } from './declared-access';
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

/** Finds the schemas where a database's future grant is cancelled, and no other grant gives the same privileges. */
class Gaps {
  private readonly inSchemas: readonly Declared[];
  private readonly owned: ReadonlySet<string>;
  private readonly counts = new Map<string, number>();
  private readonly byLedger = new Map<InputFile | undefined, Map<string, Declared[]>>();
  private readonly narrowed = new Map<readonly Declared[], Map<string, readonly Declared[]>>();

  constructor(
    grants: readonly Declared[],
    private readonly possible: PossibleAccess,
  ) {
    this.inSchemas = grants.filter(({ target }) => cancelledTarget(target));
    this.owned = new Set(this.inSchemas.filter(isOwnership).map(({ on }) => on));
    for (const { role } of this.inSchemas) this.counts.set(role, (this.counts.get(role) ?? 0) + 1);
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

  private missing(grant: Declared, { on, target }: Declared, roles: ReadonlySet<string>): string[] {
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
  for (const [{ grants }, possible] of possibleAccessIn(input)) {
    const gaps = new Gaps(grants, possible);
    for (const grant of grants) {
      const { resource, role, on, privileges, target } = grant;
      const found = grant.certain && target.kind === 'future' && target.path.length === 1 ? gaps.of(grant) : [];
      if (found.length === 0) continue;
      const [[other, missing]] = found;
      const what = missing.length < privileges.length ? 'the missing privileges of this grant' : 'this grant';
      const schemas = found.map(([one], at) => (at < MOST_SCHEMAS_NAMED ? quote(one.target.path) : 'more'));
      yield {
        resource,
        other: other.resource,
        // The constructs of one App refuse this themselves, unless they are told to accept it.
        level: grant.fromLedger && other.fromLedger ? 'warning' : undefined,
        message:
          `${nameOf(other.resource)} grants on ${other.on}, so there Snowflake ignores ${on} for every role, ` +
          `and ${role} does not get ${missing.join(', ')} on new objects.`,
        fix: `Repeat ${what} in ${schemas.join(', ')}, or declare both through the grant constructs of one stack, which do that.`,
      };
    }
  }
});
