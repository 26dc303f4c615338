import type { Severity } from '../../../rules/rule';
import type { EntryKind } from '../../harnesses/context';
import type { TokenizerId } from '../../tokens';
import type { Audit } from './audit';

/** What a baseline keeps of a finding. */
export interface KnownFinding {
  path: string;
  rule: string;
  fingerprint: string;
  severity: Severity;
  line: number;
  tokens: number;
  message: string;
}

export interface GrowthLimit {
  amount: number;
  unit: 'tokens' | 'percent';
}

export interface TokenChange {
  before: number;
  after: number;
  /** Negative when the context grew. */
  saved: number;
}

export interface AgentChange extends TokenChange {
  harness: string;
  /** The one with which both sides are counted. */
  tokenizer: TokenizerId;
  overLimit: boolean;
}

/** A file, or a line of a listing, whose resident tokens have changed for one agent. */
export interface PartChange extends TokenChange {
  harness: string;
  path: string;
  kind: EntryKind;
  /** Of a skill, command, subagent or server. */
  name?: string;
  /** `resident` and `onDemand` are what a file has become that the agent had in the other class before. */
  change: 'added' | 'edited' | 'removed' | 'resident' | 'onDemand';
  /** With `--cwd all`: the folder in which the agent has to start to load it. */
  cwd?: string;
  /** Largest first. The heading is empty for the text above the first one. */
  sections: (TokenChange & { heading: string })[];
}

/** A server or hook. What it adds to the context is in no figure unless it is `measured`. */
export interface ProgramChange {
  kind: 'server' | 'hook';
  /** A server's name, or a hook's event. */
  name: string;
  declaredIn: string;
  harnesses: string[];
  change: 'added' | 'edited' | 'removed';
  measured: boolean;
}

/** A change to the config, or a suppression comment, by which the gate lets more through. */
export interface Loosening {
  path: string;
  line?: number;
  /** Continues the path: "turns load/* off". */
  message: string;
}

/** The token figures at the top are those of the first agent. */
export interface Comparison extends TokenChange {
  /** The baseline file or the revision, as typed. */
  against: string;
  agents: AgentChange[];
  /** With `--cwd all`: the folders in which a start has changed by more, or less, than in the folder above. */
  folders: (AgentChange & { cwd: string })[];
  maxGrowth?: GrowthLimit;
  /** Largest first. */
  changes: PartChange[];
  programs: ProgramChange[];
  loosened: Loosening[];
  /** What limits the comparison, a sentence each. */
  caveats: string[];
  /** Findings that the other side lacks, or has at a lower severity. */
  new: KnownFinding[];
  /** Findings that the baseline lacks because its release had no such check. They fail nothing. */
  fromNewerRules: KnownFinding[];
  fixed: KnownFinding[];
  unchanged: number;
  compliance?: { before: number; after: number };
}

/** The audit's findings that a comparison calls new, in the audit's order. */
export function newFindings({ findings }: Audit, comparison: Comparison): Audit['findings'] {
  const added = new Set(comparison.new.map(({ fingerprint }) => fingerprint));
  return findings.filter(({ fingerprint }) => added.has(fingerprint));
}
