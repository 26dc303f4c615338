import type { AgentInProject } from '../harnesses/harness';
import type { Range } from '../text/ranges';
import type { Page } from './page';
import type { Group, Passage } from './passage';
import type { Proposal } from './proposal';
import { WARNING_TITLE, wordsBeyond, wordsOf } from './wording';

/** What detectors share. It is the same for agents with the same resident files, so it names no single agent. */
export interface Survey extends Pick<AgentInProject, 'workspace' | 'cwd' | 'agents'> {
  pages: Page[];
  /** The detectors that the user has named. */
  asked: readonly Claimant[];
}

/** A finding, with the passages that no later detector may use. */
export interface Claim {
  message: string;
  help: string;
  key?: string;
  sharedCause?: string;
  severity?: 'warn' | 'info';
  passages: Passage[];
  /** The text to take out, when that is not exactly the passages. */
  ranges?: Range[];
  proposal: Exclude<Proposal, { edits: unknown }>;
}

/** Proposes to take text out, and so must share the text with the others of its kind. */
export interface Claimant {
  /** Each claim takes effect before the next is asked for. */
  find(page: Page, survey: Survey): Iterable<Claim>;
}

/** From this many bytes, about 150 tokens, a finding that is sure is a warning. */
export const SIZEABLE = 400;

const LABELS = `project repository repo codebase code source directory folder file tree structure layout organized organised
  organization laid out arranged follow like look below overview main key core top level high several into component contain
  include following technology tech stack dependency library framework use built frontend backend style formatting rule convention
  general important how has`;

export function isLabel(lead: Passage): boolean {
  if (lead.forbids || lead.text.includes('`')) return false;
  return wordsBeyond(lead.text, LABELS).length <= 1 && (wordsOf(lead.text).length > 1 || lead.size <= 36);
}

/**
 * Splits the passages that may be deleted from a group into runs of neighbours. When nothing of the group would be left, a bare
 * label goes with it; a lead that says more would be left dangling, so then nothing goes.
 */
export function runsToDelete(page: Page, group: Group, goes: (passage: Passage) => boolean): Passage[][] {
  const { lead, passages } = group;
  if (lead?.has(WARNING_TITLE)) return [];
  const runs: Passage[][] = [[]];
  for (const passage of passages) {
    if (page.isFree(passage) && !passage.isAnchored && goes(passage)) runs.at(-1)?.push(passage);
    else runs.push([]);
  }
  const found = runs.filter((run) => run.length > 0);
  const emptiesGroup = found.length > 0 && found.flat().length === page.freeIn(group).length;
  if (!emptiesGroup || !lead || !page.isFree(lead)) return found;
  if (!isLabel(lead)) return [];
  found[0]?.unshift(lead);
  return found;
}

/** A claim for each run of passages that say nothing, all in the same words. */
export function emptyStatements(
  page: Page,
  goes: (passage: Passage) => boolean,
  message: string,
  help: string,
): Claim[] {
  return page.groups
    .flatMap((group) => runsToDelete(page, group, goes))
    .map((passages) => ({ passages, message, help, proposal: { action: 'delete', type: 'statement' } }));
}
