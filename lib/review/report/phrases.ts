// Rights and principals in a few words.
import { Right } from '../../model/access-facts';
import { Path, pathKey, Target, targetKey } from '../../model/claim';
import { compare } from '../../model/json-values';
import { groupBy } from '../../model/multimap';
import { plural } from '../../model/plural';
import { AccessReport, NOT_KNOWN } from '../access/access-report';
import { Holding, Principal } from '../access/graph';
import { showing, Style } from './style';

export const nameOf = (path: Path): string =>
  path.length === 1 ? path[0] : path.map((part) => (part.includes('.') ? `"${part}"` : part)).join('.');

export const objectName = ({ path, argumentTypes }: Target): string =>
  nameOf(path) + (argumentTypes ? `(${argumentTypes.join(', ')})` : '');

const inPlural = (noun: string): string => (noun.endsWith('s') ? noun : plural(noun));

const sortedBy = <T>(items: Iterable<T>, keyOf: (item: T) => string): T[] =>
  [...items].sort((first, second) => compare(keyOf(first), keyOf(second)));

/** Privileges that are held on the same targets. */
export interface Clause {
  readonly privileges: readonly string[];
  readonly holdings: readonly Holding[];
  readonly targets: readonly Target[];
}

/** Groups holdings by the label of their privilege. A privilege and its grant option share one label. */
function labelled(holdings: readonly Holding[]): Map<string, Holding[]> {
  const keyOf = ({ privilege, target }: Holding): string => `${privilege} ${targetKey(target)}`;
  const options = new Set(holdings.filter(({ isGrantOption }) => isGrantOption).map(keyOf));
  const plain = options.size > 0 ? new Set(holdings.filter(({ isGrantOption }) => !isGrantOption).map(keyOf)) : options;
  return groupBy(
    holdings.filter((holding) => holding.isGrantOption || options.size === 0 || !options.has(keyOf(holding))),
    (holding) => {
      if (!holding.isGrantOption) return holding.privilege;
      return plain.has(keyOf(holding))
        ? `${holding.privilege} (with grant option)`
        : `the grant option for ${holding.privilege}`;
    },
  );
}

export function clausesOf(holdings: readonly Holding[]): Clause[] {
  const byPrivilege = sortedBy(labelled(holdings), ([privilege]) => privilege);
  const targetsOf = (same: readonly Holding[]): string[] => same.map(({ target }) => targetKey(target)).sort();
  return [...groupBy(byPrivilege, ([, same]) => targetsOf(same).join('\n')).values()].map((group) => ({
    privileges: group.map(([privilege]) => privilege),
    holdings: group.flatMap(([, same]) => same),
    targets: group[0][1].map(({ target }) => target),
  }));
}

/** These kinds are printed by name alone, with no noun such as "User" in front. */
const UNMARKED_KINDS = ['role', 'group'];

export class Phrases {
  private readonly style: Style;

  constructor(
    private readonly report: AccessReport,
    style: Style,
    /** A longer list ends in "and 12 more". */
    private readonly most: number,
  ) {
    this.style = showing(style, report.show);
  }

  /** "A, B and C". */
  public list<T>(items: readonly T[], print: (item: T) => string, most = this.most): string {
    const shown = items.slice(0, items.length > most + 1 ? most : undefined).map(print);
    const last = shown.length < items.length ? `${items.length - shown.length} more` : shown.pop()!;
    return shown.length > 0 ? `${shown.join(', ')} and ${last}` : last;
  }

  public name(principal: Principal): string {
    const account = this.report.accountOf(principal);
    const notes = [principal.isEveryone && 'everyone', account && `in ${this.style.words(account)}`].filter(Boolean);
    return this.style.name(nameOf(principal.grantee)) + (notes.length > 0 ? ` (${notes.join(' ')})` : '');
  }

  public names(principals: Iterable<Principal>): string {
    return this.list(
      sortedBy(principals, ({ grantee }) => pathKey(grantee)),
      (principal) => this.name(principal),
    );
  }

  /** Principals of one kind, as the subject of a sentence. */
  public subject(principals: readonly Principal[]): string {
    const kind = principals[0].granteeKind;
    const noun = principals.length > 1 ? inPlural(kind) : kind;
    return (UNMARKED_KINDS.includes(kind) ? '' : `${noun[0].toUpperCase()}${noun.slice(1)} `) + this.names(principals);
  }

  /** "SELECT on all tables in RAW", or "the role ANALYST". */
  public clause({ privileges, targets, holdings }: Clause): string {
    return holdings[0].isMembership
      ? `the ${this.targets(targets)}`
      : `${this.privileges(privileges)} on ${this.targets(targets)}`;
  }

  public privileges(privileges: readonly string[]): string {
    return this.list(privileges, this.style.words, Math.max(this.most, 12));
  }

  public rights(rights: readonly Right[]): string {
    const byPrivilege = [...groupBy(rights, ({ privilege }) => privilege)];
    const targetsOf = (same: Right[]): Target[] => [
      ...new Map(same.map(({ target }) => [targetKey(target), target])).values(),
    ];
    return byPrivilege
      .map(([privilege, same]) => `${this.style.words(privilege)} on ${this.targets(targetsOf(same))}`)
      .join(' and ');
  }

  public targets(targets: readonly Target[]): string {
    const phrases = this.eachKindOf(targets);
    return [...phrases.slice(0, this.most), ...(phrases.length > this.most ? ['more'] : [])].join(', and on ');
  }

  /** One phrase for each type of object, and for each set of types in containers. */
  public eachKindOf(targets: readonly Target[]): string[] {
    const { name, words } = this.style;
    const byKind = groupBy(targets, ({ kind }) => (kind === 'account' || kind === 'object' ? kind : 'many'));
    const objects = sortedBy(
      groupBy(byKind.get('object') ?? [], ({ type }) => type),
      ([type]) => type,
    ).map(([type, same]) => {
      const names = same.map(objectName).filter(Boolean).sort();
      const noun = words(type.toLowerCase());
      return names.length === 0
        ? `the ${noun}`
        : `${names.length > 1 ? inPlural(noun) : noun} ${this.places(names, name)}`;
    });
    return [...(byKind.has('account') ? ['the account'] : []), ...objects, ...this.many(byKind.get('many') ?? [])];
  }

  /** Lists names. Several that are wholly unknown become one item at the end, with their number. */
  private places(names: readonly string[], print: (name: string) => string): string {
    const known = names.filter((name) => this.report.show(name) !== NOT_KNOWN);
    const unknown = names.length - known.length;
    if (unknown < 2) return this.list(names, print);
    return this.list([...known, undefined], (name) =>
      name === undefined ? `(${unknown} not known yet)` : print(name),
    );
  }

  /** Merges "all" with "future", then the types in one container, then the containers that have the same types. */
  private many(targets: readonly Target[]): string[] {
    const { name, words } = this.style;
    const twins = [...groupBy(targets, ({ type, path }) => `${type} ${pathKey(path)}`).values()].map((same) => ({
      kinds: same
        .map(({ kind }) => kind)
        .sort()
        .join(' and '),
      type: same[0].type.toLowerCase(),
      place: nameOf(same[0].path),
    }));
    const inOnePlace = [...groupBy(twins, ({ kinds, place }) => `${kinds} ${place}`).values()].map((same) => ({
      ...same[0],
      // Tables matter most.
      types: sortedBy(
        same.map(({ type }) => type),
        (type) => (type === 'tables' ? '' : type),
      ),
    }));
    return sortedBy(
      groupBy(inOnePlace, ({ kinds, types }) => `${kinds} ${types}`),
      ([key]) => key,
    ).map(([, same]) => {
      const places = this.places(same.map(({ place }) => place).sort(), (place) =>
        place ? name(place) : 'the account',
      );
      return `${same[0].kinds} ${this.list(same[0].types, words)} in ${places}`;
    });
  }
}
