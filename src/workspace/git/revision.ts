import { InputError } from '../../errors';
import { cached } from '../../text/collections';
import type { Child, FileSystem, NodeType } from '../file-system';
import { basename, childOf, dirname, foldersUp, isInside, relative } from '../paths';
import type { Workspace } from '../workspace';
import { gitOutput, runGit } from './run';

interface GitNode {
  type: NodeType;
  object: string;
  size: number;
  isSubmodule: boolean;
}

const LARGEST_FETCHED_AHEAD = 256 * 1024;

/** The commit that a revision names; undefined when there is none. */
export function resolveRevision(root: string, revision: string): string | undefined {
  const { status, stdout, complaint } = runGit(root, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${revision}^{commit}`,
  ]);
  if (/dubious ownership/.test(complaint)) throw new InputError(`git refuses to read this repository: ${complaint}`);
  return status === 0 ? stdout.toString().trim() : undefined;
}

function listCommit(root: string, commit: string): Map<string, GitNode> {
  const nodes = new Map<string, GitNode>();
  for (const line of gitOutput(root, ['ls-tree', '-r', '-t', '-l', '-z', '--full-tree', commit])
    .toString()
    .split('\0')) {
    const [, mode, object = '', size, path] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(line) ?? [];
    if (path === undefined) continue;
    const type = mode === '120000' ? 'link' : mode?.startsWith('100') ? 'file' : 'folder';
    nodes.set(childOf(root, path), { type, object, size: Number(size) || 0, isSubmodule: mode === '160000' });
  }
  return nodes;
}

function readObjects(root: string, objects: string[], into: Map<string, Buffer>): void {
  const output = gitOutput(root, ['cat-file', '--batch'], { input: objects.map((object) => `${object}\n`).join('') });
  for (let start = 0; start < output.length; ) {
    const headerEnd = output.indexOf('\n', start);
    const [object = '', , size] = output.toString('latin1', start, headerEnd).split(' ');
    if (size === undefined) throw new InputError(`git does not have the object ${object}; this may be a partial clone`);
    start = headerEnd + 1 + Number(size) + 1;
    into.set(object, output.subarray(headerEnd + 1, start - 1));
  }
}

/**
 * The repository as it was at a commit, with no change to the checkout.
 * What git does not keep, ignored files and submodules, is taken from the checkout, so that it is the same on both sides.
 */
export function atRevision(workspace: Workspace, commit: string): Workspace {
  const { root, fileSystem: checkout } = workspace;
  const nodes = listCommit(root, commit);
  const children = new Map<string, Child[]>();
  for (const [path, { type }] of nodes) cached(children, dirname(path), () => []).push({ name: basename(path), type });
  const tracked = new Set(gitOutput(root, ['ls-files', '-z']).toString().split('\0'));
  const holdsTracked = new Set([...tracked].flatMap((path) => foldersUp(dirname(childOf(root, path)), root)));

  const isFromCheckout = (path: string, type: NodeType | undefined) => {
    const inner = relative(root, path);
    if (!isInside(root, path) || isInside('.git', inner) || inner === '') return true;
    if (foldersUp(dirname(path), root).some((folder) => nodes.get(folder)?.isSubmodule)) return true;
    if (nodes.has(path) || tracked.has(inner) || type === undefined) return false;
    return !holdsTracked.has(path) && workspace.tree.isIgnored(type === 'folder' ? `${inner}/` : inner);
  };

  const blobs = new Map<string, Buffer>();
  const read = (path: string): Buffer => {
    const { object } = nodes.get(path) as GitNode;
    // One git process per file would take seconds for a library of skills, so namesakes are fetched together.
    const isLikelyNext = ([other, node]: [string, GitNode]) =>
      node.type !== 'folder' &&
      node.size <= LARGEST_FETCHED_AHEAD &&
      (basename(other) === basename(path) || (dirname(other) === dirname(path) && other.endsWith('.md')));
    if (!blobs.has(object))
      readObjects(root, [object, ...[...nodes].filter(isLikelyNext).map(([, node]) => node.object)], blobs);
    return blobs.get(object) as Buffer;
  };

  const fileSystem: FileSystem = {
    inspect(path) {
      const isInCheckout = !nodes.has(path) && workspace.isFolder(dirname(path));
      const current = isInCheckout ? checkout.inspect(path) : undefined;
      return nodes.get(path) ?? (isFromCheckout(path, current?.type) ? current : undefined);
    },
    list(folder) {
      const current = workspace
        .list(folder, false)
        .filter(({ name, type }) => isFromCheckout(childOf(folder, name), type));
      return [...(children.get(folder) ?? []), ...current];
    },
    readLink: (path) => (nodes.has(path) ? read(path).toString() : checkout.readLink(path)),
    read: (path) => (nodes.has(path) ? read(path) : checkout.read(path)),
  };
  return workspace.on(fileSystem);
}
