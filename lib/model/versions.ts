// Terraform's version constraints. They differ from npm's, and loading npm's parser would slow every synth.

/** A fault of a provider that a later release mends. */
export interface ProviderBug {
  /** The provider's local name, such as `snowflake`. */
  readonly provider: string;
  /** The first version known to have it, if earlier ones do not. */
  readonly from?: string;
  readonly fixedIn: string;
  /** True if the apply always fails, and false if something only may go wrong. */
  readonly fails: boolean;
  /** What goes wrong, as a clause. */
  readonly consequence: string;
}

/** A range of versions that includes `from` and excludes `below`. Each is a number that sorts as versions do. */
type Span = readonly [from: number, below: number];

const MINOR = 1e5;
const MAJOR = MINOR * MINOR;
const CLAUSE = /^(=|>=?|<=?|~>)?\s*v?(\d{1,4}(?:\.\d{1,5}){0,2})$/;

function rankOf(version: string): number {
  const [major, minor = 0, patch = 0] = version.split('.').map(Number);
  return major * MAJOR + minor * MINOR + patch;
}

/** A clause that cannot be read, or that excludes one version, allows everything. */
function spanOf(clause: string): Span {
  const [, operator = '=', version] = CLAUSE.exec(clause.trim()) ?? [];
  if (version === undefined) return [0, Infinity];
  const rank = rankOf(version);
  const step = version.split('.').length === 3 ? MINOR : MAJOR;
  const spans: Record<string, Span> = {
    '=': [rank, rank + 1],
    '>': [rank + 1, Infinity],
    '>=': [rank, Infinity],
    '<': [0, rank],
    '<=': [0, rank + 1],
    '~>': [rank, rank - (rank % step) + step],
  };
  return spans[operator];
}

/** Whether every version that a Terraform constraint allows is at least `from` and below `below`. */
export function allowsOnly(constraint: string, below: string, from = '0'): boolean {
  const spans = constraint.split(',').map(spanOf);
  return spans.some(([least]) => least >= rankOf(from)) && spans.some(([, end]) => end <= rankOf(below));
}

/** The message and the fix for a bug, which constructs and rules share. */
export const describeBug = ({ provider, fixedIn, consequence }: ProviderBug): { message: string; fix: string } => ({
  message: `The stack pins ${provider} below ${fixedIn}, where ${consequence}.`,
  fix: `Use ${fixedIn} or later. In cdktf, call useCurrentProviders(stack).`,
});
