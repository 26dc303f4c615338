import { cached } from '../text/collections';
import { basename } from '../workspace/paths';
import type { FileTree } from '../workspace/tree';

export interface TreePath {
  /** Relative to the repository. */
  path: string;
  isFolder: boolean;
}

const MOST_NAMESAKES = 2000;
const pathsByName = () => new Map<string, TreePath[]>();

/** The files and folders whose path ends with a written path. One that starts at `folder` or the root is the only answer. */
export function pathsCalled(tree: FileTree, written: string, folder = ''): TreePath[] {
  const wanted = written.replace(/^\.?\//, '').replace(/\/(?:\*\*?(?:\/\*)?(?:\.[\w{},]{1,30})?)?$/, '');
  const known = tree.memo(pathsByName);
  return cached(known, `${folder}\n${wanted}`, () => {
    const name = basename(wanted);
    const matching = (paths: string[], isFolder: boolean) =>
      paths
        .slice(0, MOST_NAMESAKES)
        .filter((path) => path === wanted || path.endsWith(`/${wanted}`))
        .map((path) => ({ path, isFolder }));
    const places = [...matching(tree.foldersNamed(name), true), ...matching(tree.named(name), false)];
    const exact =
      places.find(({ path }) => path === `${folder}/${wanted}`) ?? places.find(({ path }) => path === wanted);
    return exact ? [exact] : places;
  });
}

const SOURCE =
  /\.(?:[cm]?[jt]sx?|vue|svelte|astro|py|rb|go|rs|java|kts?|scala|swift|[ch](?:pp)?|cc|cs|php|exs?|dart|lua|zig|sh|ps1|sql|tf|proto|s?css|html)$/;
const ASIDE = /^\.|(?:^|\/)(?:tests?|specs?|__tests__|e2e|examples?|fixtures)\//;

function findWorkingFiles(tree: FileTree): string[] {
  const visible = tree.files.filter((path) => !ASIDE.test(path));
  const sources = visible.filter((path) => SOURCE.test(path));
  return sources.length * 10 >= visible.length ? sources : visible;
}

/** The files that most tasks are about: source code, or everything in a repository that has next to none. */
export function workingFiles(tree: FileTree): string[] {
  return tree.memo(findWorkingFiles);
}
