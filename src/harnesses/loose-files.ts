import { cached } from '../text/collections';
import { childOf, foldersUp, isInside, resolveFrom } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { Context } from './context';
import type { AgentContext, AgentInProject } from './harness';

/** The files that lie in the agent's folders without being in any form that it reads. Absolute. */
function looseFiles(workspace: Workspace, { faults }: Context): string[] {
  const loose = faults.filter(
    ({ kind, file, path }) =>
      kind === 'misplaced' || (kind === 'rejected' && path.endsWith('.md') && !file?.text.includes('---')),
  );
  return [...new Set(loose.map(({ path }) => resolveFrom(workspace.root, path)))];
}

/** The workspace without these files, and without the folders that hold nothing else. */
function without(workspace: Workspace, files: readonly string[]): Workspace {
  const { fileSystem } = workspace;
  const isGone = (path: string): boolean =>
    files.includes(path) ||
    (files.some((file) => isInside(path, file)) &&
      workspace.list(path, false).every(({ name }) => isGone(childOf(path, name))));
  return workspace.on({
    inspect: (path) => fileSystem.inspect(path),
    list: (folder) => fileSystem.list(folder).filter(({ name }) => !isGone(childOf(folder, name))),
    read: (path) => fileSystem.read(path),
    readLink: (path) => fileSystem.readLink(path),
  });
}

const verdicts = () => new WeakMap<Context, boolean>();

/**
 * Whether all that shows an agent is a file that it does not even read, such as a prompt for a bot in `.github/skills/`.
 * A folder with the agent's own name is a real sign if it holds several such files, or if no other agent is in use.
 */
export function isShownOnlyByLooseFiles(
  { harness, context }: AgentContext,
  { workspace, cwd, agents }: Pick<AgentInProject, 'workspace' | 'cwd' | 'agents'>,
): boolean {
  return cached(workspace.memo(verdicts), context, () => {
    const files = looseFiles(workspace, context);
    if (files.length === 0) return false;
    const { settingsFolder } = harness.places;
    const isInOwnFolder = !!settingsFolder && files.some((file) => file.includes(`/${settingsFolder}/`));
    if (isInOwnFolder && (files.length > 1 || agents.length === 1)) return false;
    const isShownIn = (view: Workspace) => foldersUp(cwd, view.root).some((folder) => harness.hasSigns(view, folder));
    return isShownIn(workspace) && !isShownIn(without(workspace, files));
  });
}
