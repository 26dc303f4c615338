import { basename, dirname, foldersUp, isInside, join, resolveFrom } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';

export interface Checkout {
  root: string;
  /** The checkout that a worktree belongs to; otherwise the root. */
  main: string;
}

export function findCheckout(workspace: Workspace, cwd: string): Checkout | undefined {
  const root = workspace.nearestWith(cwd, ['.git']);
  if (root === undefined) return undefined;
  const firstLine = (path: string) =>
    workspace.isFile(path) ? workspace.read(path)?.lines.textOf(1).trim() : undefined;
  const gitFolder = firstLine(join(root, '.git'))?.match(/^gitdir: (.+)/)?.[1];
  const own = gitFolder && resolveFrom(root, gitFolder);
  const toCommon = own && firstLine(join(own, 'commondir'));
  const common = own && toCommon && resolveFrom(own, toCommon);
  return { root, main: common && basename(common) === '.git' ? dirname(common) : root };
}

/** Whether a folder belongs to the checkout around a nested worktree, whose shared files would repeat the worktree's. */
export function isOuterCheckout(checkout: Checkout | undefined, folder: string): boolean {
  return checkout !== undefined && isInside(checkout.main, folder) && !isInside(checkout.root, folder);
}

/** The project folders of skills, commands, subagents or styles, nearest first. */
export function projectFolders(
  workspace: Workspace,
  cwd: string,
  checkout: Checkout | undefined,
  name: string,
): string[] {
  const folders = foldersUp(cwd, checkout?.root);
  const home = folders.indexOf(workspace.home ?? '');
  const own = home === -1 ? folders : folders.slice(0, home);
  if (checkout && checkout.main !== checkout.root && !workspace.exists(join(checkout.root, '.claude', name))) {
    own.push(checkout.main);
  }
  return own.map((folder) => join(folder, '.claude', name));
}
