import type { Change, History } from '../../workspace/git/history';
import type { SourceFile } from '../../workspace/source-file';

const MOST_VERSIONS_OF_A_FILE = 40;

export interface Origin {
  /** The edit that brought the words into the file; undefined when they are older than the versions that are read. */
  edit?: Change;
  /** The oldest commit that holds them, if git has the file at all; undefined for an uncommitted edit. */
  commit?: string;
}

/** Reads the old versions of some files in one batch, and tells since when one of them has held some words. */
export function originsIn(history: History, files: readonly SourceFile[]): (file: SourceFile, words: string) => Origin {
  const { log } = history;
  const editsOf = (file: SourceFile) => log.changesTo(file.path).slice(0, MOST_VERSIONS_OF_A_FILE);
  const texts = history.textsOf(
    [...new Set(files)].flatMap(editsOf).flatMap(({ kind, blob }) => (kind === 'added' ? [] : blob)),
  );
  return (file, words) => {
    const edits = editsOf(file);
    const edit = edits.find(({ blob }) => !texts.get(blob)?.includes(words));
    if (edit) return { edit, commit: edit.step.after };
    const oldest = edits.length < MOST_VERSIONS_OF_A_FILE ? log.changes.at(-1) : edits.at(-1);
    return { commit: oldest?.step.before };
  };
}
