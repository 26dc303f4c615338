import { cached } from '../../text/collections';
import type { FileSystem } from '../file-system';
import { childOf, dirname } from '../paths';
import type { Workspace } from '../workspace';
import { type IndexState, readIndexState, type Stored } from './index-state';
import { readerOfStoredEndings } from './line-endings';
import { GitUnavailable, runGit } from './run';
import { StoredLayer } from './stored-layer';

/** A checkout as git sees it, whatever the settings of this clone have done to it on the disk. */
export interface TrackedTree {
  workspace: Workspace;
  index: IndexState;
  /** The files outside a sparse checkout that were read, but that a partial clone lacks. They read as empty. */
  unfetched: ReadonlySet<string>;
}

/** The links that git has checked out as text files. */
function linksAsText(workspace: Workspace, { tracked, modified }: IndexState): Set<string> {
  const { root, fileSystem } = workspace;
  const paths = [...tracked]
    .filter(([path, { type }]) => type === 'link' && workspace.realPath(path) === path)
    .map(([path]) => path)
    .filter((path) => fileSystem.inspect(path)?.type === 'file');
  // Where git does make links, a file in the place of one is the user's own change.
  const makesLinks = () => runGit(root, ['config', '--bool', 'core.symlinks']).stdout.toString().trim() !== 'false';
  const isAnyReplaced = paths.some((path) => modified.has(path)) && makesLinks();
  return new Set(isAnyReplaced ? paths.filter((path) => !modified.has(path)) : paths);
}

/** The tracked files that a sparse checkout leaves off the disk. */
function leftOut(workspace: Workspace, { tracked, skipped }: IndexState): Map<string, Stored | undefined> {
  const isOnDisk = new Map<string, boolean>();
  const isMissing = (path: string) =>
    !cached(isOnDisk, dirname(path), () => workspace.isFolder(dirname(path))) ||
    workspace.locate(path).type === 'missing';
  return new Map([...skipped].filter(isMissing).map((path) => [path, tracked.get(path)]));
}

function indexStateOf(workspace: Workspace): ReturnType<typeof readIndexState> {
  if (!workspace.exists(childOf(workspace.root, '.git'))) return { complaint: 'this is not a git repository' };
  try {
    return readIndexState(workspace.root);
  } catch (error) {
    if (error instanceof GitUnavailable) return { complaint: error.message };
    throw error;
  }
}

/**
 * Undoes what differs from clone to clone: CRLF line endings, links checked out as text, and a sparse checkout.
 * Where git cannot read the repository, this gives its reason.
 */
export function openTrackedTree(checkout: Workspace): TrackedTree | { complaint: string } {
  const index = indexStateOf(checkout);
  if ('complaint' in index) return index;
  const { root, fileSystem: below } = checkout;
  const links = linksAsText(checkout, index);
  const linkFolders = new Set([...links].map(dirname));
  const restored: FileSystem = {
    inspect: (path) => (links.has(path) ? { type: 'link', size: 0 } : below.inspect(path)),
    list: (folder) =>
      linkFolders.has(folder)
        ? below.list(folder).map(({ name, type }) => ({ name, type: links.has(childOf(folder, name)) ? 'link' : type }))
        : below.list(folder),
    readLink: (path) => (links.has(path) ? below.read(path).toString() : below.readLink(path)),
    read: readerOfStoredEndings(root, below, index),
  };
  const whole = new StoredLayer(root, restored, leftOut(checkout, index));
  return { workspace: checkout.on(whole), index, unfetched: whole.unfetched };
}
