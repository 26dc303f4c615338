import type { AgentInProject } from '../src/harnesses/harness';

/** The edition of the rules. Raise it in a release whose rules can fail a tree that passed before. */
export const EDITION = 2;

/** What an agent got of one file, always or on demand. */
export interface ReachedText {
  /** Relative to the repository. */
  path: string;
  text: string;
}

/** The repository before a change, in a run that compares. */
export interface Earlier {
  reachedBy(agent: AgentInProject): ReachedText[];
  /** The files that the change adds or edits, relative to the repository. */
  changed: readonly string[];
  /** What a file held before; empty if it is new. */
  textOf(path: string): string;
}
