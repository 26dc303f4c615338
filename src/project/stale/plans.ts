import type { History } from '../../workspace/git/history';
import { join, relative } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { listAround } from '../cited/documents';
import { isFound, placedPaths } from '../cited/resolve';
import { originsIn } from './first-mentions';
import type { DeadPath } from './paths';

// Text that was written before the things it names says where they are to go, not that they are there.

const MOST_NEIGHBOURS = 30;

/** The neighbours of a path that exist now, and that an old version of its file named too. */
function neighboursOf(workspace: Workspace, { file, cited }: DeadPath, version: string): string[] {
  const list = listAround(cited.block) ?? cited.block;
  return placedPaths(workspace, file)
    .filter((other) => isFound(other) && other.form !== 'word' && (listAround(other.block) ?? other.block) === list)
    .filter((other) => version.includes(file.slice(other)))
    .slice(0, MOST_NEIGHBOURS)
    .map(({ base, path }) => relative(workspace.root, join(base, path)));
}

/** Of the paths that only their neighbours prove, those whose list was written before most of the neighbours existed. */
export function unmetPlans(workspace: Workspace, history: History, suspects: readonly DeadPath[]): DeadPath[] {
  const listed = suspects.filter(({ proof }) => proof === 'neighbours');
  if (listed.length === 0) return [];
  const originOf = originsIn(
    history,
    listed.map(({ file }) => file),
  );
  const dated = listed.flatMap((dead) => {
    const { commit } = originOf(dead.file, dead.file.slice(dead.cited));
    return commit ? { dead, commit, version: `${commit}:${dead.file.path}` } : [];
  });
  const texts = history.textsOf(dated.map(({ version }) => version));
  const lists = dated.map(({ dead, commit, version }) => ({
    dead,
    neighbours: neighboursOf(workspace, dead, texts.get(version) ?? '').map((path) => `${commit}:${path}`),
  }));
  const absent = history.absentOf(lists.flatMap(({ neighbours }) => neighbours));
  return lists.flatMap(({ dead, neighbours }) =>
    neighbours.filter((name) => absent.has(name)).length * 2 > neighbours.length ? dead : [],
  );
}
