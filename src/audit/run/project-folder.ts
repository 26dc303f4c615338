import { HARNESSES } from '../../harnesses';
import { basename, dirname, foldersUp } from '../../workspace/paths';

/** The folder in which an agent would start to load a file: the one that holds it, or holds its dot folder. */
export function projectFolderOf(path: string, root?: string): string {
  const agentFolders = HARNESSES.flatMap(({ skills, places }) => [
    ...(skills?.folders ?? []),
    places.scopedRules?.folder ?? '',
  ]);
  const names = new Set(agentFolders.map((folder) => folder.split('/')[0]));
  const folders = foldersUp(dirname(path), root).filter((folder) => folder !== root);
  const own = folders.find((folder) => names.has(basename(folder)) && folder !== dirname(folder));
  // A worktree is kept inside an agent's folder, but is a project of its own.
  return own && !path.startsWith(`${own}/worktrees/`) ? dirname(own) : dirname(path);
}
