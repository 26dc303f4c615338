import { expandBraces, globMatcher } from '../workspace/globs';
import { childOf, isAbsolute, join, splitPath } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

const WILDCARD = /[*?[]|[+@!]\(/;

/**
 * The absolute paths of the files that a glob matches from `folder`, sorted. Dot files count, and `**` follows no link.
 * The glob must have no `globProblem`. `enters` keeps `**` out of some folders.
 */
export function globFiles(
  workspace: Workspace,
  folder: string,
  glob: string,
  enters = (_name: string) => true,
): string[] {
  const files = new Set<string>();
  for (const pattern of expandBraces(glob) ?? []) {
    const { root, names } = splitPath(pattern);
    let paths = new Set([isAbsolute(pattern) ? root : folder]);
    for (const name of names.at(-1) === '**' ? [...names, '*'] : names) {
      if (name === '**') {
        // A set visits what is added to it on the way.
        for (const path of paths) {
          for (const child of workspace.list(path, false)) {
            if (child.type === 'folder' && enters(child.name)) paths.add(childOf(path, child.name));
          }
        }
        continue;
      }
      const matches = WILDCARD.test(name) ? globMatcher([name]) : undefined;
      const childrenOf = (path: string) =>
        matches
          ? workspace.list(path, false).flatMap((child) => (matches(child.name) ? childOf(path, child.name) : []))
          : join(path, name);
      paths = new Set([...paths].flatMap(childrenOf));
    }
    for (const path of paths) if (workspace.isFile(path)) files.add(path);
  }
  return [...files].sort();
}
