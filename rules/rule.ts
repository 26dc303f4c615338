import type { AgentInProject } from '../src/harnesses/harness';
import type { Directive } from '../src/markdown/directives';
import type { Proposal } from '../src/prose/proposal';
import type { Range } from '../src/text/ranges';
import type { Step } from '../src/workspace/git/history';
import type { SourceFile } from '../src/workspace/source-file';
import type { Earlier } from './earlier';

export const SEVERITIES = ['error', 'warn', 'info'] as const;
export type Severity = (typeof SEVERITIES)[number];

/** `enforced` findings follow from the files alone; `heuristic` ones rest on a judgement of prose. */
export type Evidence = 'enforced' | 'heuristic';

export interface Source {
  title: string;
  url: string;
}

/** Where a value lives, so that instructions can refer to it instead of repeating it. */
export interface Fact {
  name: string;
  /** Literal values. */
  values?: string[];
  /** Regular expressions. */
  patterns?: string[];
  /** What to consult instead: a file relative to the repository, or a command. */
  file?: string;
  command?: string;
  verified?: boolean;
}

export interface RuleOptions {
  /** The most resident tokens allowed. */
  budget?: number;
  facts?: Fact[];
  earlier?: Earlier;
}

/** A comment that suppresses findings. */
export interface Suppression {
  file: SourceFile;
  directive: Directive;
  /** Why it has no effect, if it is malformed. */
  defect?: string;
  /** The names in it that have suppressed nothing. */
  unused: Set<string>;
}

/** What a rule looks at. A rule runs once per audited agent, and equal findings are merged. */
export interface Subject extends AgentInProject {
  /** True for skills that lie in no agent's folder, where the specification is the standard. */
  isPublished: boolean;
  /** True when the user named this agent, false when only the repository's files show it. */
  isNamed: boolean;
  residentTokens: number;
  options: RuleOptions;
  /** Give the file that the text is from, and later audits reuse the count. */
  count(text: string, file?: SourceFile): number;
  /** Whether the settings switch a rule off in a file. */
  isOff(rule: Rule, path: string, formerRule?: string): boolean;
  /** Whether the settings or `--only` name a rule. */
  isAskedFor(rule: Rule): boolean;
  /** Whole only for the rules about suppressions, which run last. */
  suppressions(): Suppression[];
}

/** One thing that a rule found. */
export interface Problem {
  /** The file, or a path as reports show it when there is no file to read. */
  at: SourceFile | string;
  range?: Range;
  /** The fact. A function gets the names of the agents that share the finding. */
  message: string | ((agents: string) => string);
  /** The action. */
  help: string;
  /** The text that the token count is of; by default what is proposed to go, else the range. A number is the count itself. */
  affected?: string | number;
  /** Identifies the finding across runs; by default its text. Give one when that text changes and the finding stays. */
  key?: string;
  severity?: Severity;
  /** When it differs from the rule's. A heuristic problem is always a note. */
  evidence?: Evidence;
  /**
   * The one thing to fix, when it can give many findings: "trees/ has moved to trees/all/". The text report tells the
   * findings with the same words here once, with their count, whichever rules they are from.
   */
  sharedCause?: string;
  /** Which of the rule's `formerNames` gave this problem. It keeps the fingerprint, and settings under that name. */
  formerRule?: string;
  /** When it differs from the rule's: the edition that first gave this kind of problem at this severity. */
  since?: number;
  /** The step of history that took away what the text cites. */
  lostIn?: Step;
  source?: Source;
  proposal?: Proposal;
}

/** File names and their contents. A name that starts with `~/` is in HOME. */
export type Tree = Record<string, string | Uint8Array | { link: string }>;

/** The tests plant `bad` and expect the finding at `at`, then expect silence on `good`. The first one is shown in the docs. */
export interface Example {
  bad: Tree;
  /** `path:line` or `path:line-endLine`. */
  at: string;
  good: Tree;
  /** Files of an earlier commit, for a rule that needs history. Both trees are changes to it. */
  before?: Tree;
  /** By default, those that the tree shows signs of. */
  harnesses?: string[];
  cwd?: string;
  options?: RuleOptions;
}

export interface Rule {
  name: `${string}/${string}`;
  /** What it finds, in one line. */
  summary: string;
  severity: Severity;
  evidence: Evidence;
  source: Source;
  why: string;
  /** What a finding does not establish. */
  limits: string;
  /** Other names that `--explain` answers to. */
  aliases?: string[];
  /** The rules that were merged into this one, or retired in its favour. Their names stay accepted everywhere. */
  formerNames?: string[];
  /** The edition of the rules that brought it, if not the first. A baseline of an older one does not fail on it. */
  since?: number;
  /** Off unless the config or a flag turns it on. */
  optIn?: boolean;
  /** Some of its findings are too often of no use, and need the config or a flag to name the rule. */
  isPartlyOptIn?: boolean;
  /** A function, so that no run pays for building them. */
  examples(): [Example, ...Example[]];
  check(subject: Subject): Iterable<Problem>;
}
