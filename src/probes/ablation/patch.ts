import { applyPatch, parsePatch, type StructuredPatch } from 'diff';
import { describeError, InputError } from '../../errors';
import { decodeText, detectEncoding } from '../../workspace/decode';
import { readInput } from '../../workspace/input';
import { foldersUp, isAbsolute, isInside } from '../../workspace/paths';
import { bytesOf, isExecutable, resolveInSnapshot, type Snapshot, type SnapshotEntry } from '../sandbox/snapshot';

/** One file's part of a patch. `from` is missing for a new file, and `to` for a deleted one. */
export interface FileChange {
  from: string | undefined;
  to: string | undefined;
  /** Its lines hold a byte per character, so that files in any encoding come through unharmed. */
  patch: StructuredPatch;
}

const LINK_MODE = '120000';

function pathOf(name: string | undefined, prefix: string): string | undefined {
  if (name === undefined || name === '/dev/null') return undefined;
  const path = (name.startsWith(prefix) ? name.slice(prefix.length) : name).replace(/^\.\//, '');
  const isPlain = path.split(/[/\\]/).every((part) => !['', '.', '..', '.git'].includes(part.toLowerCase()));
  if (isAbsolute(path) || !isPlain) throw new InputError(`the patch names ${path}, which is outside the working tree`);
  return path;
}

function parse(file: string, text: string): StructuredPatch[] {
  try {
    return parsePatch(text);
  } catch (error) {
    throw new InputError(`${file} is not a unified diff: ${describeError(error)}`);
  }
}

/** Reads a unified diff in git's style, with paths from the repository's root. */
export function readPatch(file: string): FileChange[] {
  const read = readInput(file);
  // Redirecting output in PowerShell adds a byte-order mark, or makes it UTF-16.
  const isRecoded = detectEncoding(read).startsWith('utf-16') || read.toString('utf8', 0, 3) === '\ufeff';
  const bytes = isRecoded ? Buffer.from(decodeText(read)) : read;
  const named = parse(file, bytes.toString());
  const changes = parse(file, bytes.toString('latin1')).flatMap((patch, index) => {
    const from = patch.isCreate ? undefined : pathOf(named[index]?.oldFileName, 'a/');
    const to = patch.isDelete ? undefined : pathOf(named[index]?.newFileName, 'b/');
    if (patch.isBinary || (patch.newMode === LINK_MODE && patch.hunks.length > 0)) {
      throw new InputError(`the patch changes ${to ?? from} as a binary file or a link, which cannot be ablated`);
    }
    return from === undefined && to === undefined ? [] : [{ from, to, patch }];
  });
  if (changes.length === 0) throw new InputError(`${file} holds no change; expected a unified diff, as from --fix`);
  return changes;
}

function misfit(problem: string): InputError {
  return new InputError(`the patch does not apply: ${problem}`);
}

function patched(entry: SnapshotEntry | undefined, { from, to, patch }: FileChange): SnapshotEntry {
  if (entry && patch.hunks.length === 0) return entry;
  const text = applyPatch(entry ? bytesOf(entry).toString('latin1') : '', patch);
  if (text === false) throw misfit(`${from ?? to} does not hold the lines that it expects`);
  const executable = patch.newMode ? patch.newMode === '100755' : entry !== undefined && isExecutable(entry);
  return { type: 'bytes', bytes: Buffer.from(text, 'latin1'), executable };
}

function isOccupied(tree: Snapshot, path: string): boolean {
  return foldersUp(path, '.').some((above) => tree.has(above)) || [...tree.keys()].some((name) => isInside(path, name));
}

export function applyChanges(before: Snapshot, changes: readonly FileChange[]): Snapshot {
  const tree = new Map(before);
  for (const change of changes) {
    const { from, to, patch } = change;
    const isEdit = from !== undefined && to !== undefined && !patch.isRename && !patch.isCopy;
    const source = from && resolveInSnapshot(tree, from, isEdit);
    const old = source ? tree.get(source) : undefined;
    if (source && !old) throw misfit(`${from} is not in the working tree`);
    const entry = old?.type === 'link' ? old : patched(old, change);
    if (source && !patch.isCopy) tree.delete(source);
    if (to === undefined) continue;
    const destination = isEdit && source ? source : resolveInSnapshot(tree, to, false);
    if (!isEdit && isOccupied(tree, destination)) throw misfit(`${to} exists already`);
    tree.set(destination, entry);
  }
  return tree;
}
