import type { History } from '../../workspace/git/history';
import { join, relative } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { isSourceCode } from '../cited/absence';
import { listAround } from '../cited/documents';
import { isFound, placedPaths } from '../cited/resolve';
import { originsIn } from './first-mentions';
import type { DeadPath } from './paths';

// Text that was written before the things it names says where they are to go, not that they are there.

const MOST_NEIGHBOURS = 30;

function neighboursOf(workspace: Workspace, { file, cited }: DeadPath): string[] {
  const list = listAround(cited.block) ?? cited.block;
  return placedPaths(workspace, file)
    .filter((other) => isFound(other) && other.form !== 'word' && (listAround(other.block) ?? other.block) === list)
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
  const lists = listed.map((dead) => {
    const { commit } = originOf(dead.file, dead.file.slice(dead.cited));
    return { dead, neighbours: commit ? neighboursOf(workspace, dead).map((path) => `${commit}:${path}`) : [] };
  });
  const absent = history.absentOf(lists.flatMap(({ neighbours }) => neighbours));
  return lists.flatMap(({ dead, neighbours }) =>
    neighbours.filter((name) => absent.has(name)).length * 2 > neighbours.length ? dead : [],
  );
}

/** Of the lost folders that never held source, those that the text named already while they were absent before. */
export function foldersFilledOnDemand(history: History, suspects: readonly DeadPath[]): DeadPath[] {
  const { log } = history;
  const fillings = suspects.flatMap((dead) => {
    const { past, cited, file } = dead;
    const held = past && cited.form !== 'link' ? log.deletionsOf(past.path) : [];
    if (!past || held.some(({ path }) => path === past.path || isSourceCode(path))) return [];
    const [first] = held
      .filter(({ step }) => step === past.step)
      .flatMap(({ path }) => log.changesTo(path).find(({ kind }) => kind === 'added') ?? [])
      .sort((a, b) => log.ageOf(b.step) - log.ageOf(a.step));
    const commit = first?.step.before;
    return commit ? { dead, folder: `${commit}:${past.path}`, version: `${commit}:${file.path}` } : [];
  });
  if (fillings.length === 0) return [];
  const absent = history.absentOf(fillings.map(({ folder }) => folder));
  const texts = history.textsOf(fillings.map(({ version }) => version));
  return fillings.flatMap(({ dead, folder, version }) =>
    absent.has(folder) && texts.get(version)?.includes(dead.file.slice(dead.cited)) ? dead : [],
  );
}
