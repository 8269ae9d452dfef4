import type { Input, InputFile } from './input';
import type { Platform } from './platform';
import type { Resource } from './resource';

/** An error fails the synth and the command; a warning is only printed. */
export type Level = 'error' | 'warning';

/** A `moved` block. */
export interface Move {
  readonly from: string;
  readonly to: string;
}

export interface Violation {
  /** The resource to change. Unset where it is about a whole file. */
  readonly resource?: Resource;
  /** The file that the violation is about, if the input may have several. */
  readonly file?: InputFile;
  /** The other party to a conflict. A waiver on either one covers it. */
  readonly other?: Resource;
  /** What will go wrong, as a sentence. It may name objects, and never quotes other values. */
  readonly message: string;
  readonly fix: string;
  /** Overrides the rule's level. */
  readonly level?: Level;
  /** The `moved` block that would resolve the finding. */
  readonly moved?: Move;
}

export interface Rule {
  readonly level: Level;
  /**
   * `configuration` for a rule that reads `lifecycle`, which a plan leaves out. `plan` for a rule about what the
   * changes of a plan would lose, which only `check-plan` runs.
   */
  readonly needs?: 'configuration' | 'plan';
  /** Set on a rule that warns of a loss which `check-plan` already fails on, so that it need not warn there too. */
  readonly stoppedByCheckPlan?: true;
  check(input: Input, platforms: readonly Platform[]): Iterable<Violation>;
}

/** Rules by their IDs, which are API: waivers name them. */
export type Rules = Readonly<Record<string, Rule>>;
