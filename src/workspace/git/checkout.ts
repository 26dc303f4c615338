import { basename, dirname, join, resolveFrom } from '../paths';
import type { Workspace } from '../workspace';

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
