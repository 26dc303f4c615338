import type { Focus } from '../../config/settings';
import type { Harness } from '../../harnesses/harness';
import { basename, foldersUp, join, relative } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';

/**
 * Whether an agent's context can bear on what is in focus. A library is judged as if installed alone, and a loose skill
 * is out of reach of an agent that has no folder of its own in the project or in HOME to link to it or name it.
 */
export function canBearOn(focus: Focus | undefined, harness: Harness, workspace: Workspace, cwd: string): boolean {
  if (focus?.on !== 'files') return focus?.on !== 'library';
  const isLooseSkill = (path: string) =>
    basename(path) === 'SKILL.md' && !/(?:^|\/)\./.test(relative(workspace.root, path));
  if (harness.evidence === 'declared' || !focus.files.every(isLooseSkill)) return true;
  return [...foldersUp(cwd, workspace.root), ...(workspace.home ? [workspace.home] : [])].some(
    (folder) =>
      harness.hasSigns(workspace, folder) || harness.skills?.folders.some((own) => workspace.exists(join(folder, own))),
  );
}
