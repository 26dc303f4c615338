import { AGENT_FOLDERS, WORKTREE_FOLDERS } from '../../harnesses/names';
import { basename, dirname, foldersUp, isInside, join } from '../../workspace/paths';

/** The folder in which an agent would start to load a file: the one that holds it, or holds its dot folder. */
export function projectFolderOf(path: string, root?: string): string {
  const folders = foldersUp(dirname(path), root).filter((folder) => folder !== root);
  const own = folders.find((folder) => AGENT_FOLDERS.has(basename(folder)) && folder !== dirname(folder));
  // A worktree is kept inside an agent's folder, but is a project of its own.
  const isInWorktree =
    own && WORKTREE_FOLDERS.some((worktrees) => isInside(join(dirname(own), worktrees), dirname(path)));
  return own && !isInWorktree ? dirname(own) : dirname(path);
}
