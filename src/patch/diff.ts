import type { StructuredPatchHunk } from 'diff';
import { findSecrets } from '../text/secrets';
import type { FileDifference } from '../workspace/overlay';
import { relative } from '../workspace/paths';

/** Neither tool places a hunk that has no context at all. */
const CONTEXT_SIZES = [3, 2, 1];

function library() {
  return require('diff/lib/patch/create.js') as Pick<typeof import('diff'), 'structuredPatch'>;
}

/** Texts here hold a byte per character, so that every encoding and line ending comes through. */
function hunksWith(context: number, { before, after }: FileDifference): StructuredPatchHunk[] {
  const [old, changed] = [before.toString('latin1'), after.toString('latin1')];
  return library().structuredPatch('', '', old, changed, undefined, undefined, { context }).hunks;
}

/** The hunks with the most context that shows no credential, which cannot be masked in a patch that is to apply. */
export function discreetHunks(difference: FileDifference): StructuredPatchHunk[] | undefined {
  if (difference.before.equals(difference.after)) return [];
  const secrets = [difference.before, difference.after].flatMap((bytes) => {
    const text = bytes.toString('latin1');
    return findSecrets(text).flatMap(({ start, end }) =>
      text
        .slice(start, end)
        .trim()
        .split(/\s*\n\s*/),
    );
  });
  for (const context of CONTEXT_SIZES) {
    const hunks = hunksWith(context, difference);
    const shown = hunks.flatMap(({ lines }) => lines).join('\n');
    if (!secrets.some((secret) => shown.includes(secret))) return hunks;
  }
  return undefined;
}

/** Maps a line of the changed file to the line that it had, or for a new line to the one that it replaced. */
export function lineBefore(difference: FileDifference): (line: number) => number {
  const hunks = hunksWith(0, difference);
  return (line) => {
    const hunk = hunks.findLast(({ newStart }) => newStart <= line);
    if (!hunk) return line;
    const past = line - hunk.newStart - hunk.newLines;
    return past < 0 ? hunk.oldStart : hunk.oldStart + hunk.oldLines + past;
  };
}

/** As git quotes names; a space counts too, since GNU patch needs the quotes to read a rename. */
function quoted(name: string): string {
  if (/^[!#-[\]-~]+$/.test(name)) return name;
  const escaped = [...Buffer.from(name)].map((byte) => {
    const character = String.fromCharCode(byte);
    if (character === '"' || character === '\\') return `\\${character}`;
    return byte < 0x20 || byte > 0x7e ? `\\${byte.toString(8).padStart(3, '0')}` : character;
  });
  return `"${escaped.join('')}"`;
}

function hunkLines({ oldStart, oldLines, newStart, newLines, lines }: StructuredPatchHunk): string[] {
  const span = (start: number, count: number) => `${count === 0 ? start - 1 : start},${count}`;
  return [`@@ -${span(oldStart, oldLines)} +${span(newStart, newLines)} @@`, ...lines];
}

/** A header without a mode keeps the file's own, also in a rename. */
function fileLines(root: string, difference: FileDifference): string[] {
  const to = relative(root, difference.to);
  const from = difference.from === undefined ? undefined : relative(root, difference.from);
  const hunks = discreetHunks(difference);
  if (!hunks) throw new Error(`the patch would show a credential of ${to}`);
  const [oldName, newName] = [quoted(`a/${from ?? to}`), quoted(`b/${to}`)];
  const lines = [`diff --git ${oldName} ${newName}`];
  if (from === undefined) lines.push('new file mode 100644');
  else if (difference.isRemoved) lines.push('deleted file mode 100644');
  else if (from !== to) lines.push(`rename from ${quoted(from)}`, `rename to ${quoted(to)}`);
  if (hunks.length > 0)
    lines.push(
      `--- ${from === undefined ? '/dev/null' : oldName}`,
      `+++ ${difference.isRemoved ? '/dev/null' : newName}`,
    );
  return [...lines, ...hunks.flatMap(hunkLines)];
}

/** A unified diff in git's style, with paths from the repository's root. */
export function unifiedDiff(root: string, differences: readonly FileDifference[]): Buffer {
  const lines = differences.flatMap((difference) => fileLines(root, difference));
  return Buffer.from(lines.map((line) => `${line}\n`).join(''), 'latin1');
}
