import { cached } from '../text/collections';
import { childOf, dirname, foldersUp } from '../workspace/paths';
import type { Workspace } from '../workspace/workspace';
import type { Start } from './harness';

const holdersByNames = () => new WeakMap<readonly string[], Set<string>>();

/** The folders that have an agent's settings or skills somewhere below them. */
function holdersOf(workspace: Workspace, names: readonly string[]): Set<string> {
  return cached(workspace.memo(holdersByNames), names, () => {
    const { tree, root } = workspace;
    const paths = names.flatMap((name) => [...tree.foldersNamed(name), ...tree.named(name)]);
    return new Set(paths.flatMap((path) => foldersUp(dirname(childOf(root, path)), root)));
  });
}

/**
 * For a start in a folder with no agent's settings or skills in or below it: the nearest folder above that has some.
 * All such starts below one folder find the same skills and subagents.
 */
export function surroundingsOf({ workspace, cwd, settingsNames }: Start): string | undefined {
  if (!settingsNames || cwd === workspace.root) return undefined;
  const hasOwn = (folder: string) => workspace.list(folder, false).some(({ name }) => settingsNames.includes(name));
  if (hasOwn(cwd) || holdersOf(workspace, settingsNames).has(cwd)) return undefined;
  return foldersUp(cwd, workspace.root).find(hasOwn) ?? workspace.root;
}
