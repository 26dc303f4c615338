import type { Severity } from '../../../rules/rule';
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

/** The token figures at the top are those of the first agent. */
export interface Comparison extends TokenChange {
  /** The baseline file or the revision, as typed. */
  against: string;
  agents: (TokenChange & { harness: string; overLimit: boolean })[];
  maxGrowth?: GrowthLimit;
  /** Findings that the other side lacks, or has at a lower severity. */
  new: KnownFinding[];
  fixed: KnownFinding[];
  unchanged: number;
  compliance?: { before: number; after: number };
}

/** The audit's findings that a comparison calls new, in the audit's order. */
export function newFindings({ findings }: Audit, comparison: Comparison): Audit['findings'] {
  const added = new Set(comparison.new.map(({ fingerprint }) => fingerprint));
  return findings.filter(({ fingerprint }) => added.has(fingerprint));
}
