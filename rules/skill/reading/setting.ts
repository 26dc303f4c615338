import { HARNESSES } from '../../../src/harnesses';
import { cached } from '../../../src/text/collections';
import { basename, dirname, foldersUp, isInside, join } from '../../../src/workspace/paths';
import type { SourceFile } from '../../../src/workspace/source-file';
import type { Workspace } from '../../../src/workspace/workspace';

function foldersAbove({ root }: Workspace, { real }: SourceFile): string[] {
  return isInside(root, real) ? foldersUp(dirname(real), root) : [];
}

const pluginFolders = () => new Map<string, boolean>();

/** A skill in a plugin is written for that plugin's agent, and uses what that agent allows on purpose. */
export function isInPlugin(workspace: Workspace, file: SourceFile): boolean {
  const hasManifest = (folder: string) =>
    HARNESSES.some(({ plugins }) => plugins?.manifests.some((name) => workspace.isFile(join(folder, name))));
  const known = workspace.memo(pluginFolders);
  return (
    foldersAbove(workspace, file).findLast((folder) => cached(known, folder, () => hasManifest(folder))) !== undefined
  );
}

/** Whether a skill further up refers to this one's folder, which is then one of its pages and is not installed alone. */
export function isPageOfSkill(workspace: Workspace, file: SourceFile): boolean {
  const page = `${basename(dirname(file.real))}/SKILL.md`;
  return foldersAbove(workspace, file)
    .slice(1)
    .some((above) => workspace.isFile(`${above}/SKILL.md`) && workspace.read(`${above}/SKILL.md`)?.text.includes(page));
}
