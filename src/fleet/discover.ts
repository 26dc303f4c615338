import { CONFIG_NAME } from '../config/config';
import { InputError } from '../errors';
import { HARNESSES } from '../harnesses';
import { groupBy, uniqueBy } from '../text/collections';
import { compareText } from '../text/words';
import { locateFolder, openWorkspace, repositoryRoot } from '../workspace/open';
import { childOf, splitPath } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

/** A repository of the fleet. */
export interface Member {
  /** The shortest end of its path that no other member shares. */
  name: string;
  /** The way to it from what the user typed. */
  path: string;
  /** Absolute, without links. */
  folder: string;
}

export interface Failure {
  path: string;
  message: string;
}

type Found = Omit<Member, 'name'> & { isCheckout: boolean };

/** Enough for host/owner/repository. */
const DEEPEST_REPOSITORY = 3;

/** Runs one step for one repository, so that what cannot be read does not stop the rest. */
export function attemptFor<Result>(path: string, failures: Failure[], step: () => Result): Result | undefined {
  try {
    return step();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    failures.push({ path, message: error.message });
    return undefined;
  }
}

function showsAnAgent(reader: Workspace, folder: string): boolean {
  return reader.exists(childOf(folder, CONFIG_NAME)) || HARNESSES.some((harness) => harness.hasSigns(reader, folder));
}

function search(reader: Workspace, folder: string, path: string, depth: number, failures: Failure[]): Found[] {
  if (reader.exists(childOf(folder, '.git'))) return [{ path, folder, isCheckout: true }];
  const children = reader.list(folder);
  // What cannot be listed may be a repository, and its audit will name the cause.
  if (reader.gaps.some((gap) => gap.path === reader.display(folder))) return [{ path, folder, isCheckout: false }];
  const below = (depth < DEEPEST_REPOSITORY ? children : []).flatMap(({ name, type }) => {
    if (type === 'file' || name === 'node_modules') return [];
    const [child, shown] = [childOf(folder, name), path === '.' ? name : childOf(path, name)];
    if (name.startsWith('.') && !reader.exists(childOf(child, '.git'))) return [];
    const location = reader.locate(child);
    if (location.type === 'folder') return search(reader, location.real, shown, depth + 1, failures);
    if (depth === 0 && !('real' in location)) attemptFor(shown, failures, () => locateFolder(child));
    return [];
  });
  // A folder of checkouts may have instructions of its own, and a repository without git may have packages that do.
  const isItself = !below.some(({ isCheckout }) => isCheckout) && showsAnAgent(reader, folder);
  return isItself ? [{ path, folder, isCheckout: false }] : below;
}

function repositoriesAt(typed: string, failures: Failure[]): Found[] {
  const folder = locateFolder(typed);
  const found = search(openWorkspace(folder), folder, typed, 0, failures);
  if (found.length > 0) return found;
  if (repositoryRoot(folder) !== folder) return [{ path: typed, folder, isCheckout: false }];
  throw new InputError(`${typed} contains no git repository and no folder with an agent's files`);
}

function named(found: Omit<Member, 'name'>[], length = 1): Member[] {
  const nameOf = ({ folder }: Pick<Member, 'folder'>) => {
    const { names } = splitPath(folder);
    return length > names.length ? folder : names.slice(-length).join('/');
  };
  return [...groupBy(found, nameOf)].flatMap(([name, namesakes]) =>
    namesakes.length > 1 ? named(namesakes, length + 1) : namesakes.map(({ path, folder }) => ({ name, path, folder })),
  );
}

/** The repositories that the typed folders are or hold, each once. */
export function findMembers(folders: readonly string[], failures: Failure[]): Member[] {
  const found = folders.flatMap((typed) => attemptFor(typed, failures, () => repositoriesAt(typed, failures)) ?? []);
  return named(uniqueBy(found, ({ folder }) => folder)).sort((a, b) => compareText(a.folder, b.folder));
}
