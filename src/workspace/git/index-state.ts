import { childOf } from '../paths';
import { recordsOf, runGit } from './run';

export type StoredType = 'file' | 'link' | 'submodule';

/** A file, link or submodule as a commit or the index holds it. */
export interface Stored {
  type: StoredType;
  object: string;
}

export function storedType(mode: string): StoredType {
  return mode === '120000' ? 'link' : mode === '160000' ? 'submodule' : 'file';
}

/** What git makes of a checkout. Paths are absolute. An ignored file, or one in another repository, is in none of these. */
export interface IndexState {
  tracked: Map<string, Stored>;
  /** Tracked, and edited, deleted or in conflict. */
  modified: Set<string>;
  /** Tracked, but git does not look for them on the disk, as in a sparse checkout. */
  skipped: Set<string>;
  untracked: Set<string>;
}

/** The state of the checkout at `root`, or git's reason for not giving it. */
export function readIndexState(root: string): IndexState | { complaint: string } {
  const listing = ['ls-files', '-z', '-t', '--stage', '--cached', '--modified', '--others', '--exclude-standard'];
  const { status, stdout, complaint } = runGit(root, listing);
  if (status !== 0) return { complaint };
  const state: IndexState = { tracked: new Map(), modified: new Set(), skipped: new Set(), untracked: new Set() };
  for (const record of recordsOf(stdout)) {
    const [tag] = record;
    if (tag === '?') {
      if (!record.endsWith('/')) state.untracked.add(childOf(root, record.slice(2)));
      continue;
    }
    const tab = record.indexOf('\t');
    const path = childOf(root, record.slice(tab + 1));
    const [, mode = '', object = ''] = record.slice(0, tab).split(' ');
    state.tracked.set(path, { type: storedType(mode), object });
    if (tag !== 'H') (tag === 'S' ? state.skipped : state.modified).add(path);
  }
  return state;
}
