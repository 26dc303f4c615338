import type { Workspace } from '../workspace/workspace';
import type { Harness } from './harness';

/** Open conventions that many agents follow, so they do not tell which one is in use. */
const COMMON_NAMES = /^(?:AGENTS.*\.md|\.agents)$/i;

export function holdsAny(workspace: Workspace, folder: string, names: readonly string[]): boolean {
  return workspace.list(folder, false).some(({ name }) => names.includes(name));
}

/** An instruction file in the wrong letter case still shows whom it is meant for. */
export function holdsInAnyCase(workspace: Workspace, folder: string, wanted: string): boolean {
  return workspace.list(folder, false).some(({ name }) => name.toLowerCase() === wanted.toLowerCase());
}

/** Whether all that shows this agent in these folders is what many agents read. */
export function hasOnlyCommonSigns(harness: Harness, workspace: Workspace, folders: readonly string[]): boolean {
  const { fileSystem } = workspace;
  const isCommon = (path: string) => COMMON_NAMES.test(path.slice(path.lastIndexOf('/') + 1));
  const withoutCommon = workspace.on({
    inspect: (path) => (isCommon(path) ? undefined : fileSystem.inspect(path)),
    list: (folder) => fileSystem.list(folder).filter(({ name }) => !isCommon(name)),
    read: (path) => fileSystem.read(path),
    readLink: (path) => fileSystem.readLink(path),
  });
  const isShownIn = (view: Workspace) => folders.some((folder) => harness.hasSigns(view, folder));
  return isShownIn(workspace) && !isShownIn(withoutCommon);
}
