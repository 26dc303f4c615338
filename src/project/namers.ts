import { History } from '../workspace/git/history';
import type { Workspace } from '../workspace/workspace';

const SEARCHABLE = /^\w[\w./-]*\w$/;

const endingOf = (path: string) => path.split('/').slice(-2).join('/').replace(/^\./, '');

/**
 * By file or folder, another file that names it by the last two parts of its path. Moving or emptying the one would
 * leave the other pointing at nothing. Paths are relative to the repository; without git nothing is found.
 */
export function namersOf(workspace: Workspace, paths: readonly string[]): Map<string, string> {
  const searched = paths.filter((path) => SEARCHABLE.test(endingOf(path)));
  if (searched.length === 0) return new Map();
  const places = History.of(workspace, 'paths').searchAll(searched.map(endingOf), [...searched, '*changelog*']);
  return new Map(
    searched.flatMap((path) => {
      const namer = places?.get(endingOf(path));
      return namer ? [[path, namer]] : [];
    }),
  );
}
