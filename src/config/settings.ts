import type { RuleOptions, Severity } from '../../rules/rule';
import type { Measurements } from '../harnesses/programs';
import type { TokenizerId } from '../tokens';
import type { Workspace } from '../workspace/workspace';

/** `on` leaves each finding the severity that its rule gives it. */
export type RuleLevel = Severity | 'on' | 'off';

/** Keys are rule names, or `family/*`. */
export type RuleLevels = Record<string, RuleLevel>;

export interface Override {
  /** Globs, relative to the repository. */
  files: string[];
  rules: RuleLevels;
  reason?: string;
}

/** What to audit, when it is not what an agent loads from one folder. Paths are absolute. */
export type Focus =
  | { on: 'files'; files: string[] /** By default each file's own project folder. */; cwd?: string }
  | { on: 'library'; folder: string }
  | { on: 'folders' };

/** What an audit can be told, by flags, by the config file or by a program. */
export interface AuditSettings extends RuleOptions {
  /** Harness ids, or `all`. By default, those that the repository shows signs of. */
  harnesses?: string[];
  /** Harness ids to use in place of those that the repository shows signs of, so that two trees get the same agents. */
  detectedHarnesses?: string[];
  /** The other side of a comparison. An agent that it shows signs of is audited too. */
  otherSide?: Workspace;
  /** A model's name, which sets the window and the tokenizer. */
  target?: string;
  window?: number;
  tokenizer?: TokenizerId;
  /** Globs of files that get no findings and are not listed. Resident text still counts, since it is sent. */
  exclude?: string[];
  /** Globs of the files that a custom agent always sends. */
  resident?: string[];
  rules?: RuleLevels;
  overrides?: Override[];
  measurements?: Measurements;
  focus?: Focus;
  onProgress?(doing: string): void;
}
