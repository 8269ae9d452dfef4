import { TerraformProvider, TerraformResource } from 'cdktf';
import { LedgerEntry } from '../../core/ledger/ledger-entry';
import { dependency } from '../../core/references';
import { Target } from '../facts/grant-model';
import { Path } from '../facts/identifiers';
import type { AccountBook } from './account-book';
import { granteeId } from './grant-address';
import { isExpression, NO_VALUES, ObjectName, quotedText, spelledOut } from './object-name';

/** An object that a grant names, with its Snowflake type. */
export type Subject = readonly [type: string, name: ObjectName];

/** An import's ID must be known at plan, so it takes literal parts as they are, and not from their resource. */
export const importPath = ({ path, texts }: ObjectName): Path =>
  path.map((part, at) => (isExpression(part) ? texts[at] : part));

/** What a target names: the object, or the database or schema around the objects. */
export const subjectOf = ({ kind, type, path }: Target, name: ObjectName): Subject => [
  kind === 'object' || kind === 'account' ? type : path.length === 1 ? 'DATABASE' : 'SCHEMA',
  name,
];

/**
 * Spells the name out for an on-all grant, which is never refreshed: replacing it after its role or schema was dropped
 * would fail on the REVOKE.
 */
export const nameText = (target: Target, name: ObjectName): string =>
  target.kind === 'all' ? spelledOut(name) : quotedText(name);

/** The target's own name. A function resource's qualified name ends in its argument types already. */
export const targetText = (target: Target, name: ObjectName): string =>
  target.argumentTypes ? `${spelledOut(name)}(${target.argumentTypes.join(', ')})` : nameText(target, name);

/** A privilege grant, a membership or an ownership. */
export abstract class GrantEntry extends LedgerEntry {
  protected constructor(
    public readonly book: AccountBook,
    type: string,
    logicalId: string,
    provider: TerraformProvider | undefined,
    [granteeType, { path, values = NO_VALUES }]: Subject,
  ) {
    super(book.ledger, type, logicalId, provider, { id: granteeId(path, granteeType === 'USER'), values });
  }

  /** The grantee, and what it is given something on. */
  public abstract get subjects(): readonly [Subject, Subject];

  /** The logical ID that the same grant had while its subjects had these paths. */
  public abstract logicalIdWith(grantee: Path, target: Path): string;

  /** The grant in the words of SQL. */
  public abstract describe(): string;

  public get values(): readonly string[] {
    const [[, { values: first }], [, { values: second }]] = this.subjects;
    return first && second ? [...first, ...second] : (first ?? second ?? NO_VALUES);
  }

  /** The resources of this stack that manage its subjects, or else the nearest schema or database around them. */
  public get managers(): TerraformResource[] {
    return this.subjects.flatMap((subject) => this.managersOf(subject));
  }

  public managersOf([type, name]: Subject): readonly TerraformResource[] {
    if (!name.resource) return this.book.ledger.managedObjects.nearest(type, name.path);
    return name.resource.cdktfStack === this.cdktfStack ? [name.resource] : [];
  }

  protected prerequisites(): string[] {
    const waits: string[] = [];
    for (const subject of this.subjects) {
      const [, { resource, texts, path }] = subject;
      // A name that is read from its resource makes Terraform wait by itself.
      if (!resource || texts.at(-1) === path.at(-1)) waits.push(...this.managersOf(subject).map(dependency));
    }
    return waits;
  }
}
