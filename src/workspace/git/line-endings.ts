import { createHash } from 'node:crypto';
import { cached } from '../../text/collections';
import type { FileSystem } from '../file-system';
import { extname, relative } from '../paths';
import type { IndexState } from './index-state';
import { readObjects } from './objects';
import { gitOutput } from './run';

const SHA1_DIGITS = 40;

function isContentOf(object: string, bytes: Buffer): boolean {
  const hash = createHash(object.length === SHA1_DIGITS ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === object;
}

/** By path, the blob that `git add` would make of each edited or new file with this extension. */
function objectsOnceAdded(root: string, below: FileSystem, index: IndexState, extension: string): Map<string, string> {
  const paths = [...index.modified, ...index.untracked].filter(
    (path) => extname(path) === extension && below.inspect(path)?.type === 'file',
  );
  const quoted = paths.map((path) => `"${relative(root, path).replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`);
  const objects = gitOutput(root, ['hash-object', '--stdin-paths'], { input: quoted.join('') }).toString();
  return new Map(objects.split('\n').map((object, at) => [paths[at] ?? '', object]));
}

/** Reads a file with LF where git stores it so. Git's own hash decides, since the attributes and settings are many. */
export function readerOfStoredEndings(root: string, below: FileSystem, index: IndexState): FileSystem['read'] {
  const added = new Map<string, Map<string, string>>();
  const storedWithReturns = new Map<string, Set<string>>();

  // Git leaves the line endings of an edited file alone if it already stores them as CRLF.
  const keepsReturns = (path: string, object: string) =>
    cached(storedWithReturns, extname(path), () => {
      const alike = [...index.modified].filter((other) => extname(other) === extname(path));
      const objects = alike.flatMap((other) => index.tracked.get(other)?.object ?? []);
      return new Set([...readObjects(root, objects)].flatMap(([own, bytes]) => (bytes.includes('\r\n') ? own : [])));
    }).has(object);

  const objectOf = (path: string) => {
    const tracked = index.tracked.get(path)?.object;
    if (!index.modified.has(path) && !index.untracked.has(path)) return tracked;
    if (tracked && keepsReturns(path, tracked)) return undefined;
    return cached(added, extname(path), () => objectsOnceAdded(root, below, index, extname(path))).get(path);
  };

  return (path) => {
    const bytes = below.read(path);
    const object = bytes.includes('\r\n') ? objectOf(path) : undefined;
    if (object === undefined) return bytes;
    const stored = Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
    return isContentOf(object, stored) ? stored : bytes;
  };
}
