import { uniqueBy } from '../text/collections';
import { contains, firstEndingAfter, type Range } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';
import type { Entry, EntryKind } from './context';
import type { AgentContext } from './harness';

/** An entry that holds parts of a file word for word. */
export interface Document extends Entry {
  file: SourceFile;
  ranges: Range[];
}

const PROSE_KINDS: readonly EntryKind[] = ['instructions', 'import', 'rule', 'memory', 'output-style', 'system-prompt'];

/** The user's own legible files of these kinds that the agent sends or can send, each once. Resident ones come first. */
export function documentsOf(
  { context }: Pick<AgentContext, 'context'>,
  kinds: readonly EntryKind[] = PROSE_KINDS,
): Document[] {
  const documents = (['resident', 'onDemand'] as const).flatMap((loadClass) =>
    context.entries.filter(
      (entry): entry is Document =>
        entry.class === loadClass &&
        kinds.includes(entry.kind) &&
        !entry.installed &&
        !!entry.ranges &&
        !!entry.file?.isLegible,
    ),
  );
  return uniqueBy(documents, ({ file }) => file);
}

export function residentDocuments(subject: Pick<AgentContext, 'context'>): Document[] {
  return documentsOf(subject).filter((document) => document.class === 'resident');
}

/** An import may be a manifest or source code, which rules about prose must leave alone. */
export function isProse({ kind, path }: Document): boolean {
  return kind !== 'import' || /\.(?:md|mdx|mdc|markdown|txt)$/i.test(path);
}

/** Whether the agent gets all the text of a range, which it does not of a stripped comment or past a cut. */
export function isSent({ file, ranges }: Document, range: Range): boolean {
  const text = file.slice(range);
  const start = range.end - text.trimStart().length;
  const sent = ranges[firstEndingAfter(ranges, start)];
  return sent !== undefined && contains(sent, { start, end: range.start + text.trimEnd().length });
}
