import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { sep } from 'node:path';
import { cached } from '../text/collections';

/** `special` is a pipe, a socket or a device. */
export type NodeType = 'file' | 'folder' | 'link' | 'special';

export interface Child {
  name: string;
  type: NodeType;
}

/**
 * What a workspace reads from: the disk, or edits or a git revision laid over it.
 * The workspace follows links itself, so no path given here has a link among its folders.
 */
export interface FileSystem {
  /** Does not follow a link; undefined when nothing is there. */
  inspect(path: string): { type: NodeType; size: number } | undefined;
  list(folder: string): Child[];
  readLink(path: string): string;
  read(path: string): Buffer;
}

function typeOf(node: Stats | Dirent): NodeType {
  if (node.isFile()) return 'file';
  if (node.isDirectory()) return 'folder';
  return node.isSymbolicLink() ? 'link' : 'special';
}

// No disk holds such a name, and the system would answer with an error rather than "missing".
const IMPOSSIBLE_NAME = /\0|\/[^/]{256}/;

export const disk: FileSystem = {
  inspect(path) {
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (IMPOSSIBLE_NAME.test(path) || (sep === '/' && Buffer.byteLength(name) > 255)) return undefined;
    const stats = lstatSync(path, { throwIfNoEntry: false });
    return stats && { type: typeOf(stats), size: stats.size };
  },
  list: (folder) =>
    readdirSync(folder, { withFileTypes: true }).map((entry) => ({ name: entry.name, type: typeOf(entry) })),
  readLink: (path) => readlinkSync(path).replaceAll(sep, '/'),
  read: (path) => readFileSync(path),
};

/** Asks `below` each question once, so that the second audit behind a patch or a comparison goes to no disk. */
export function remembering(below: FileSystem): FileSystem {
  const once = <Answer>(ask: (path: string) => Answer) => {
    const answers = new Map<string, Answer>();
    return (path: string) => cached(answers, path, () => ask(path));
  };
  return {
    inspect: once(below.inspect),
    list: once(below.list),
    readLink: once(below.readLink),
    read: once(below.read),
  };
}
