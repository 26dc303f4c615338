import { InputError } from '../../errors';
import { childOf, dirname, foldersUp } from '../paths';
import type { Workspace } from '../workspace';
import { type Stored, storedType } from './index-state';
import { recordsOf, runGit } from './run';
import { StoredLayer } from './stored-layer';
import type { TrackedTree } from './tracked-tree';

/** The commit that a revision names; undefined when there is none. */
export function resolveRevision(root: string, revision: string): string | undefined {
  const args = ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`];
  const { status, stdout, complaint } = runGit(root, args);
  if (/dubious ownership/.test(complaint)) throw new InputError(`git refuses to read this repository: ${complaint}`);
  return status === 0 ? stdout.toString().trim() : undefined;
}

function listCommit(root: string, commit: string): Map<string, Stored> {
  const { status, stdout, complaint } = runGit(root, ['ls-tree', '-r', '-z', '--full-tree', commit]);
  if (status !== 0) {
    const advice = `In a partial clone, fetch them with: git diff --stat ${commit}`;
    throw new InputError(`git cannot list the files of ${commit} (${complaint}). ${advice}`);
  }
  return new Map(
    recordsOf(stdout).map((record) => {
      const tab = record.indexOf('\t');
      const [mode = '', , object = ''] = record.slice(0, tab).split(' ');
      return [childOf(root, record.slice(tab + 1)), { type: storedType(mode), object }];
    }),
  );
}

/** The repository as it was at a commit. Paths are absolute. */
export interface Revision {
  workspace: Workspace;
  /** The files that have been added, edited or deleted since. */
  changed: string[];
  /** The submodules that have moved to another commit since. Both sides show what is checked out. */
  movedSubmodules: string[];
  /** The changed files that were read, but that a partial clone lacks. They read as empty. */
  unfetched: ReadonlySet<string>;
}

/**
 * Lays what has changed since a commit back over the checkout, in memory. Without a commit, that is every file.
 * All else comes from the checkout, ignored files and submodules too, so it cannot differ between the two sides.
 */
export function atRevision({ workspace, index }: TrackedTree, commit: string | undefined): Revision {
  const { root } = workspace;
  const { tracked, modified, untracked } = index;
  const committed = commit === undefined ? new Map<string, Stored>() : listCommit(root, commit);
  const differences = new Map<string, Stored | undefined>();
  for (const path of [...tracked.keys(), ...untracked]) if (!committed.has(path)) differences.set(path, undefined);

  // Git takes a file for unchanged when a new link in the place of its folder leads to an equal one.
  const newLinks = new Set([...untracked].filter((path) => workspace.isLink(path)));
  const isBehindNewLink = (path: string) =>
    newLinks.size > 0 && foldersUp(dirname(path), root).some((folder) => newLinks.has(folder));
  const movedSubmodules: string[] = [];
  for (const [path, stored] of committed) {
    const current = tracked.get(path);
    const isSame = current?.type === stored.type && current.object === stored.object && !modified.has(path);
    if (isSame && !isBehindNewLink(path)) continue;
    if (stored.type === 'submodule' && current?.type === 'submodule') movedSubmodules.push(path);
    else differences.set(path, stored);
  }

  const layer = new StoredLayer(root, workspace.fileSystem, differences);
  return {
    workspace: workspace.on(layer, { revisions: { at: commit } }),
    changed: [...differences.keys()].sort(),
    movedSubmodules,
    unfetched: layer.unfetched,
  };
}
