import { findMentions, meantFile } from '../harnesses/mentions';
import { citedPaths } from '../project/cited/paths';
import { pathReferences } from '../project/cited/resolve';
import { uniqueBy } from '../text/collections';
import type { Range } from '../text/ranges';
import { dirname, join } from '../workspace/paths';
import type { FileView } from './file-view';
import { hasHeadings } from './lenses';

/** A place in a file that names another file or a folder. */
export interface Reference extends Range {
  kind: 'import' | 'path';
  /** Absolute; it exists. */
  target: string;
}

/** Where an agent followed an import, its reading counts. One that it skipped, as a repeat, is read as a person would. */
function importsIn({ file, agents, audit: { workspace } }: FileView): Reference[] {
  const followed = agents.flatMap(({ context }) =>
    context.entries.flatMap(({ via, file: target }): Reference[] => {
      const place = via?.at(-1);
      return place?.file === file && target ? [{ ...place.range, kind: 'import', target: target.real }] : [];
    }),
  );
  const written = findMentions(file).flatMap((mention): Reference[] => {
    const meant = meantFile(workspace, dirname(file.real), mention);
    if (!meant) return [];
    const end = mention.start + 1 + mention.tail.indexOf(meant.written) + meant.written.length;
    return [{ start: mention.start, end, kind: 'import', target: meant.path }];
  });
  const ends = new Map(written.map(({ start, end }) => [start, end]));
  return [...followed, ...written].map(({ start, end, kind, target }) => ({
    start,
    end: ends.get(start) ?? end,
    kind,
    target,
  }));
}

/** The rules resolve paths only in the repository's files; in a user's own, they start from the file. */
function pathsIn({ file, audit: { workspace } }: FileView): Reference[] {
  const inRepository = pathReferences(workspace, file).map(({ start, end, path }) => ({
    start,
    end,
    target: join(workspace.root, path),
  }));
  const beside = citedPaths(file).map(({ start, end, path }) => ({
    start,
    end,
    target: join(dirname(file.real), path),
  }));
  return [...inRepository, ...beside]
    .filter(({ target }) => workspace.exists(target))
    .map((reference) => ({ ...reference, kind: 'path' }));
}

export function referencesIn(view: FileView): Reference[] {
  if (!hasHeadings(view)) return [];
  return uniqueBy([...importsIn(view), ...pathsIn(view)], ({ end }) => end).sort((a, b) => a.start - b.start);
}
