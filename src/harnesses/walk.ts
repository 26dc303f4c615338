import { anyCase } from '../text/any-case';
import { compareText } from '../text/words';
import { basename, childOf, relative } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';

export interface WalkOptions {
  /** How many folders deep to go; 0 lists the folder's own files. */
  depth?: number;
  /** Whether to enter a folder, given its name and absolute path. */
  enters?(name: string, path: string): boolean;
}

const DEEPEST_FOLDER = 64;

/** The absolute paths of all but folders below `folder`, by name. Links are followed, and each real folder is entered once. */
export function walkFiles(workspace: Workspace, folder: string, options: WalkOptions = {}): string[] {
  const { depth = DEEPEST_FOLDER, enters = () => true } = options;
  const files: string[] = [];
  const entered = new Set<string | undefined>();
  const visit = (current: string, remaining: number) => {
    const real = workspace.realPath(current);
    if (entered.has(real)) return;
    entered.add(real);
    for (const { name, type } of workspace.list(current)) {
      const path = childOf(current, name);
      if (type !== 'folder' && !(type === 'link' && workspace.isFolder(path))) files.push(path);
      else if (remaining > 0 && enters(name, path)) visit(path, remaining - 1);
    }
  };
  visit(folder, depth);
  return files;
}

/** The repository's files with one of these names in folders below `cwd`, as absolute paths. */
export function filesBelow(workspace: Workspace, cwd: string, names: readonly string[]): string[] {
  const prefix = cwd === workspace.root ? '' : `${relative(workspace.root, cwd)}/`;
  return names
    .flatMap((name) => workspace.tree.named(name))
    .filter((path) => path.startsWith(prefix) && path !== prefix + basename(path))
    .sort()
    .map((path) => childOf(workspace.root, path));
}

const PLAIN_NAME = /^[a-z0-9-]*$/;

/** Alphabetical order as the agents have it, the same in every locale. */
export function byName(a: string, b: string): number {
  // Starting the collator takes 10 ms, and it orders the usual names of skills as their code units do.
  return PLAIN_NAME.test(a) && PLAIN_NAME.test(b) ? compareText(a, b) : a.localeCompare(b, 'en');
}

const EXAMPLE_FOLDER = anyCase(
  /(?:^|\/)(?:_*fixtures?_*|examples?|samples?|templates?|test[-_]?data|test[-_]fixtures|_*snapshots?_*|vendor|third[-_]party)\//,
);

/** Whether a path, relative to where the agent starts, lies in a folder of examples, fixtures or other people's code. */
export function isExample(path: string): boolean {
  return EXAMPLE_FOLDER.test(path);
}
