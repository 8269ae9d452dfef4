// An access report as sentences. Principals with the same access are named together.
import { pathKey } from '../../model/claim';
import { compare, joined } from '../../model/json-values';
import { append, groupBy } from '../../model/multimap';
import { AccessReport, Entry } from '../access/access-report';
import { Holding, Principal } from '../access/graph';
import { Holder } from '../access/holders';
import { counted } from '../finding';
import { clausesOf, Phrases } from './phrases';
import { Style } from './style';

/** All that one principal gains, loses or has: either its privileges, or its memberships. */
interface Portion {
  readonly principal: Principal;
  readonly parts: [number: number, entry: Entry, holder: Holder][];
  /** The roles through which any of it comes. */
  readonly through: Set<Principal | undefined>;
}

/** The principals that have the same entries, grouped by the roles they get them through, the most direct first. */
type Cohort = Portion[][];

export interface Brevity {
  /** A longer list of names ends in "and 12 more". */
  readonly names: number;
  readonly lines: number;
}

const PLURAL_VERBS = { gains: 'gain', loses: 'lose', has: 'have' };
/** Writing stops after this many rights, which keeps the time linear where many lines share many rights. */
const MOST_RIGHTS = 300_000;
/** A single line up to this long is repeated for the next group. Anything longer becomes "the same". */
const SHORT_LINE = 160;
/** If a principal gets its rights through more roles than this, a summary leaves out those roles' own lines. */
const FEW_ROLES = 3;

const isDirect = ({ through }: Portion): boolean => through.size === 1 && through.has(undefined);

function cohortsOf(entries: readonly Entry[]): Cohort[] {
  const portions = new Map<string, Portion>();
  entries.forEach((entry, number) => {
    const kind = `${entry.verb} ${entry.platform} ${entry.rights[0].isMembership} `;
    for (const holder of entry.holders) {
      const key = kind + holder.principal.id;
      let portion = portions.get(key);
      if (!portion) portions.set(key, (portion = { principal: holder.principal, parts: [], through: new Set() }));
      portion.parts.push([number, entry, holder]);
      portion.through.add(holder.through);
    }
  });
  const wayOf = ({ principal, through }: Portion): string =>
    `${principal.granteeKind} ${[...through].map((role) => role?.id).sort()}`;
  const distance = ([{ parts }]: Portion[]): number =>
    parts.reduce((sum, [, , { through, from }]) => sum + (through ? (through === from ? 1 : 2) : 0), 0);
  return [...groupBy(portions.values(), ({ parts }) => parts.map(([number]) => number).join()).values()].map((alike) =>
    [...groupBy(alike, wayOf).values()].sort((first, second) => distance(first) - distance(second)),
  );
}

/** Drops the lines of such intermediate roles, because the lines of their members already list the rights. */
function withoutPlumbing(cohorts: Cohort[]): Cohort[] {
  const plumbing = new Set<string>();
  const keyOf = (role: Principal | undefined, { parts: [[, entry]] }: Portion): string =>
    `${entry.verb} ${entry.platform} ${entry.rights[0].isMembership} ${role?.id}`;
  for (const portion of cohorts.flat(2)) {
    if (portion.through.size <= FEW_ROLES || portion.principal.isAdministrator) continue;
    for (const role of portion.through) plumbing.add(keyOf(role, portion));
  }
  return cohorts.filter(
    (cohort) => !cohort.flat().every((one) => isDirect(one) && plumbing.has(keyOf(one.principal, one))),
  );
}

/** Gains of an administrator role and gains by everyone come first, so that a reviewer sees them. Then by name. */
function inOrder(cohorts: Cohort[]): Cohort[] {
  const keyOf = (cohort: Cohort): string => {
    const [[{ principal, parts }]] = cohort;
    const [[, { verb, platform, rights }]] = parts;
    const isAdministrator = parts.some(([, entry]) => entry.rights.some(({ role }) => role?.isAdministrator));
    const isUrgent = verb === 'gains' && (isAdministrator || principal.isEveryone);
    return [
      Number(!isUrgent),
      platform,
      principal.granteeKind,
      pathKey(principal.grantee),
      verb,
      Number(!rights[0].isMembership),
    ].join('\n');
  };
  return cohorts
    .map((cohort) => [keyOf(cohort), cohort] as const)
    .sort(([first], [second]) => compare(first, second))
    .map(([, cohort]) => cohort);
}

class Writer {
  private readonly phrases: Phrases;

  constructor(report: AccessReport, style: Style, brevity: Brevity) {
    this.phrases = new Phrases(report, style, brevity.names);
  }

  public linesOf([first, ...others]: Cohort): string[] {
    const lines = this.inFull(first);
    const inShort = (group: Portion[]): string => {
      const { parts, through } = group[0];
      const roles = [...through].filter((role) => role !== undefined);
      const way =
        roles.length > 0 ? `, ${through.has(undefined) ? 'partly ' : ''}through ${this.phrases.names(roles)}` : '';
      return `${this.subject(group, parts[0][1])} the same${way}`;
    };
    return [
      ...lines,
      ...others.flatMap((group) =>
        lines.length > 1 || lines[0].length > SHORT_LINE ? inShort(group) : this.inFull(group),
      ),
    ];
  }

  private subject(group: readonly Portion[], { verb }: Entry): string {
    const principals = group.map(({ principal }) => principal);
    return `${this.phrases.subject(principals)} ${group.length > 1 ? PLURAL_VERBS[verb] : verb}`;
  }

  private inFull(group: Portion[]): string[] {
    const { parts } = group[0];
    const subject = this.subject(group, parts[0][1]);
    const alike = groupBy(parts, ([, { lacks }, { through }]) => `${through !== undefined} ${lacks.length > 0}`);
    return [...alike.keys()].sort().flatMap((key) => {
      const origins = new Map<Holding, Portion['parts']>();
      for (const part of alike.get(key)!) for (const holding of part[1].rights) append(origins, holding, part);
      return clausesOf([...origins.keys()]).map((clause) => {
        const sources = [...new Set(joined(clause.holdings.map((holding) => origins.get(holding)!)))];
        const lacks = joined(sources.map(([, entry]) => entry.lacks));
        const gap =
          lacks.length > 0 ? `, but ${group.length > 1 ? 'lack' : 'lacks'} ${this.phrases.rights(lacks)}` : '';
        return `${subject} ${this.phrases.clause(clause)}${this.way(sources.map(([, , holder]) => holder))}${gap}`;
      });
    });
  }

  private way(holders: readonly Holder[]): string {
    const through = new Set(holders.flatMap((holder) => holder.through ?? []));
    const beyond = new Set(holders.flatMap(({ from }) => (from && !through.has(from) ? from : [])));
    if (through.size === 0) return '';
    return `, through ${this.phrases.names(through)}${beyond.size > 0 ? `, then ${this.phrases.names(beyond)}` : ''}`;
  }
}

export interface Sentences {
  /** Without a full stop, since most end in a name. */
  readonly lines: string[];
  /** Full sentences on what the lines leave out. */
  readonly notes: string[];
}

export function accessSentences(report: AccessReport, style: Style, brevity: Brevity): Sentences {
  const all = cohortsOf(report.entries);
  const isSummary = report.entries[0]?.verb !== 'has';
  const cohorts = inOrder(isSummary ? withoutPlumbing(all) : all);
  const writer = new Writer(report, style, brevity);
  const lines: string[] = [];
  let [written, rights] = [0, 0];
  for (; written < cohorts.length && lines.length < brevity.lines && rights < MOST_RIGHTS; written++) {
    const cohort = cohorts[written];
    rights += cohort.length * cohort[0][0].parts.reduce((sum, [, entry]) => sum + entry.rights.length, 0);
    for (const line of writer.linesOf(cohort)) lines.push(line);
  }
  const leftOut = new Set(cohorts.slice(written).flatMap((cohort) => cohort.flat().map(({ principal }) => principal)));
  const notes = [
    (leftOut.size > 0 || lines.length > brevity.lines) &&
      `More lines are left out${leftOut.size > 0 ? `, for ${counted(leftOut.size, 'principal')}` : ''}; --format json has them all.`,
    !report.complete &&
      'There are too many memberships to follow them all, so some of the above is only what is granted directly. ' +
        'The access command answers in full for one principal, with --for.',
  ];
  return { lines: lines.slice(0, brevity.lines), notes: notes.filter((note) => note !== false) };
}
