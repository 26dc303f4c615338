import { cached } from '../../text/collections';
import type { History } from '../../workspace/git/history';
import { basename, dirname } from '../../workspace/paths';
import type { FileTree } from '../../workspace/tree';
import type { Workspace } from '../../workspace/workspace';
import { isSourceCode } from '../cited/absence';
import { SOURCE_FOLDER } from './path-support';
import type { DeadPath } from './paths';

const SEARCHABLE = /^(?=.*[-_./])\w[\w./-]{7,}$/;
/** Settings and tests go on naming a lost file, by oversight or as a sample. */
const NOT_THE_PRODUCT = ['*.json', '*.yml', '*.yaml', '*.toml', '*.txt', '*ignore', '*test*', '*spec.*'];
/** Until then, code that names a lost file may be an oversight too. */
const FEWEST_COMMITS_SINCE = 10;
/** A folder that has lost files in this many commits, and few in the last, fills and drains. */
const FEWEST_DRAININGS = 3;
const MOST_FILES_OF_A_DRAINING = 4;

/** What the code would call a path. A plain word tells nothing, so it goes with the folder above it. */
function wordOf(path: string): string {
  const names = path.split('/').slice(/[-_.]/.test(basename(path)) ? -1 : -2);
  return names.join('/').replace(/^\./, '');
}

/** Whether the code still looks for a glob that matches nothing here: it then looks in the project that it runs in. */
export function isStillRead(history: History, glob: string): boolean {
  return isSourceCode(history.search([glob], NOT_THE_PRODUCT)?.get(glob) ?? '');
}

const folderContents = () => new Map<string, 'source' | 'prose' | 'data'>();

function contentOf(tree: FileTree, folder: string) {
  return cached(tree.memo(folderContents), folder, () => {
    const files = tree.files.filter((path) => path.startsWith(`${folder}/`));
    return files.some(isSourceCode) ? 'source' : files.some((path) => /\.mdx?$/.test(path)) ? 'prose' : 'data';
  });
}

/** Among documents and reports, a listed folder that git never had may be a place that nobody has filled yet. */
export function isSlot({ tree }: Workspace, { proof, cited, path }: DeadPath): boolean {
  return proof === 'neighbours' && cited.isFolder && path.includes('/') && contentOf(tree, dirname(path)) !== 'source';
}

function isOutsideSource({ cited, path }: DeadPath): boolean {
  return cited.isFolder && cited.form !== 'link' && !path.split('/').some((name) => SOURCE_FOLDER.test(name));
}

/** Git keeps no empty folder, so the absence of one that holds only data or passing notes proves nothing. */
function mayBeEmpty({ tree }: Workspace, { log }: History, dead: DeadPath): boolean {
  const { cited, path, past } = dead;
  if (!past) return isOutsideSource(dead) && path.includes('/') && contentOf(tree, dirname(path)) === 'data';
  const deletions = cited.isFolder ? log.deletionsOf(past.path) : [];
  if (deletions.length > 0 && deletions.every((own) => /\/\.(?:git)?(?:keep|ignore)$/.test(own.path))) return true;
  return (
    new Set(deletions.map(({ step }) => step)).size >= FEWEST_DRAININGS &&
    deletions.filter(({ step }) => step === past.step).length <= MOST_FILES_OF_A_DRAINING &&
    !deletions.some((deletion) => isSourceCode(deletion.path))
  );
}

/** Of the paths that git never had, the data and folders that the code names. */
function madeByCode(history: History, suspects: DeadPath[]): DeadPath[] {
  const wordsOf = (dead: DeadPath) => [
    ...[wordOf(dead.path)].filter((word) => SEARCHABLE.test(word)),
    ...(isOutsideSource(dead) && /^\w[\w-]{3,}$/.test(dead.path) ? [dead.path] : []),
  ];
  const unproved = suspects.filter(
    ({ past, proof, cited }) => !past && (!proof || (proof === 'neighbours' && cited.isFolder)),
  );
  const words = [...new Set(unproved.flatMap(wordsOf))];
  const places = words.length > 0 ? history.search(words) : undefined;
  return unproved.filter((dead) => wordsOf(dead).some((word) => places?.has(word)));
}

/** Of the lost paths, those that the product's code names although it has been worked on since. */
function stillUsedByCode(history: History, suspects: DeadPath[]): DeadPath[] {
  const { log } = history;
  const holdsSource = (folder: string) => log.deletionsOf(folder).some(({ path }) => isSourceCode(path));
  const lost = suspects.flatMap((dead) => {
    const { past, cited } = dead;
    const isData =
      past && log.ageOf(past.step) >= FEWEST_COMMITS_SINCE && cited.path.includes('/') && !past.path.endsWith('.md');
    return isData && !(cited.isFolder && holdsSource(past.path)) && SEARCHABLE.test(wordOf(past.path))
      ? { dead, word: wordOf(past.path), age: log.ageOf(past.step) }
      : [];
  });
  const places =
    lost.length > 0 ? history.search([...new Set(lost.map(({ word }) => word))], NOT_THE_PRODUCT) : undefined;
  return lost.flatMap(({ dead, word, age }) => {
    const namer = places?.get(word) ?? '';
    return isSourceCode(namer) && log.changesTo(namer).some(({ step }) => step.after && log.ageOf(step) < age)
      ? dead
      : [];
  });
}

/** Leaves out data and folders that exist only at run time, here or in the project that the product runs in. */
export function withoutRunTimePaths(workspace: Workspace, history: History, suspects: DeadPath[]): DeadPath[] {
  const data = suspects.filter(
    ({ cited, path }) => cited.form !== 'link' && !isSourceCode(path) && !/^\.\w+\/skills\//.test(path),
  );
  if (data.length === 0) return suspects;
  const ofRunTime = new Set([
    ...data.filter((dead) => mayBeEmpty(workspace, history, dead)),
    ...madeByCode(history, data),
    ...stillUsedByCode(history, data),
  ]);
  return suspects.filter((dead) => !ofRunTime.has(dead));
}
