import type { Checkout } from '../../workspace/git/checkout';
import { foldersUp, isInside, join } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';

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
