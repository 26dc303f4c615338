import { basename, dirname, join } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';

/** Whether a skill is a copy that a tool keeps in step with its original, so that its wording is not the owner's. */
export function isSyncedCopy(workspace: Workspace, file: SourceFile): boolean {
  const folder = dirname(file.real);
  const lock = join(workspace.root, 'skills-lock.json');
  return (
    workspace.list(folder, false).some(({ name }) => /^\.?(?:sync|upstream|vendor(?:ed)?)(?:\.\w+)?$/i.test(name)) ||
    (workspace.isFile(lock) && !!workspace.read(lock)?.text.includes(`"${basename(folder)}"`))
  );
}
