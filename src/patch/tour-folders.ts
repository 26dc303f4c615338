import { pathReferences } from '../project/cited/resolve';
import { groupBy } from '../text/collections';
import { isWithin, type Range, textOf } from '../text/ranges';
import { dirname, isInside, join } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';

const PLAIN_PATH = /[\w.-]+(?:\/[\w.-]+)+/g;
const MOST_BRANCHES = 3;

function commonFolder(folders: readonly string[]): string {
  return folders.reduce((common, folder) => {
    let above = common;
    while (!isInside(above, folder)) above = dirname(above);
    return above;
  });
}

/** The folders that a tour shows the inside of, as narrowly as a few names can say it, those with the most entries first. */
export function foldersShown(workspace: Workspace, file: SourceFile, ranges: readonly Range[]): string[] {
  const isFolder = (path: string) => workspace.isFolder(join(workspace.root, path));
  const cited = pathReferences(workspace, file).flatMap(({ start, path }) => (isWithin(ranges, start) ? path : []));
  const plain = (textOf(file.text, ranges).match(PLAIN_PATH) ?? []).filter(isFolder);
  const folders = (cited.length > 0 ? cited : plain)
    .map((path) => (isFolder(path) ? path : dirname(path)))
    .filter((folder) => /^\.?[\w-][\w./-]*$/.test(folder));
  const branchesAt = (depth: number) =>
    [...groupBy(folders, (folder) => folder.split('/', depth).join('/')).values()]
      .sort((a, b) => b.length - a.length)
      .map(commonFolder);
  const [tops, below] = [branchesAt(1), branchesAt(2)];
  const isNarrower = tops.length === 1 && below.length <= MOST_BRANCHES && !below.includes(tops[0] as string);
  return isNarrower ? below : tops;
}
