import type { Finding } from '../audit/run/findings';
import type { Proposal } from '../prose/proposal';

export type Action = Proposal['action'];

/** A finding that proposes a change. */
export interface Proposed extends Finding {
  proposal: Proposal;
  /** True when nobody chose it. An archive then leaves a pointer, in case the text still holds. */
  isUnasked?: boolean;
}

/** Where moved text went. */
export interface Arrival {
  kind: 'rule' | 'instructions' | 'skill' | 'document' | 'archive';
  /** Relative to the repository. */
  path: string;
  /** What makes an agent read it. */
  trigger?: string;
}

/** What a change is about. The place is that in the files as they are now. */
export interface Item {
  action: Action;
  type: Proposal['type'];
  rule: string;
  harnesses: string[];
  path: string;
  line: number;
  endLine: number;
  /** Resident tokens saved, less those of a pointer or listing line; negative when a repair makes more text load. */
  tokens: number;
  message: string;
  fingerprint: string;
}

export interface Change extends Item {
  destination?: Arrival;
}

/** A proposal that the patch leaves out. `tokens` is the size of the text. */
export interface Omission extends Item {
  reason: string;
}

/** A proposal on its way into a patch. */
export interface Candidate {
  finding: Proposed;
  /** The kinds of destination that a move has tried without success. */
  failed: Arrival['kind'][];
}

export interface Refusal {
  candidate: Candidate;
  /** A clause in lower case. */
  reason: string;
}

/** One change, as far as the files go. */
export interface FileStep {
  /** The absolute paths that it changes, creates or renames. A move has its source, then its destination. */
  paths: string[];
  destination?: Arrival;
  /** True when a pointer leads to a rule, skill or instruction file, for the readers that do not load it. */
  hasPointer?: boolean;
}

/** A proposal as it was carried out on one state of the files. */
export interface Step extends FileStep {
  candidate: Candidate;
  removed: string;
  /** What it adds to the resident text. */
  added: string;
}

export function isMove({ proposal }: Proposed): boolean {
  return proposal.action === 'move' || proposal.action === 'archive';
}
