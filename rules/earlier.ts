import { documentsOf, isProse } from '../src/harnesses/documents';
import type { AgentContext, AgentInProject } from '../src/harnesses/harness';
import { groupBy } from '../src/text/collections';
import { mergeRanges, textOf } from '../src/text/ranges';
import type { SourceFile } from '../src/workspace/source-file';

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

/** A skill, command or subagent counts whole, since its front matter tells it from others with the same steps. */
export function reachedTexts(agent: Pick<AgentContext, 'context'>): ReachedText[] {
  const sent = agent.context.entries.filter((entry) => entry.class === 'resident' || entry.class === 'onDemand');
  const byFile = groupBy(sent, ({ file }) => file);
  const rangesOf = (file: SourceFile) => byFile.get(file)?.flatMap(({ ranges }) => ranges ?? []) ?? [];
  return [
    ...documentsOf(agent)
      .filter(isProse)
      .map(({ file }) => ({ path: file.path, text: textOf(file.text, mergeRanges(rangesOf(file))) })),
    ...documentsOf(agent, ['skill', 'command', 'agent']).map(({ file }) => ({ path: file.path, text: file.text })),
  ];
}
