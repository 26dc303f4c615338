import { firstEndingAfter, type Range } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';

/** New text for a range of a file. */
export interface Splice extends Range {
  text: string;
}

/** A stretch of a file that decodes on its own: its range in the text, and in the bytes. */
interface Stretch extends Range {
  bytes: Range;
}

const UNDECODABLE = '\ufffd';
const STRETCH_BYTES = 256;
const MOST_CONTINUATION_BYTES = 3;

function stretchesOf({ bytes }: SourceFile): Stretch[] {
  const found: Stretch[] = [];
  for (let from = 0, start = 0; from < bytes.length; ) {
    let to = Math.min(from + STRETCH_BYTES, bytes.length);
    const furthest = to + MOST_CONTINUATION_BYTES;
    while (to < furthest && (bytes[to] ?? 0) >> 6 === 0b10) to++;
    const end = start + bytes.toString('utf8', from, to).length;
    found.push({ start, end, bytes: { start: from, end: to } });
    [from, start] = [to, end];
  }
  return found;
}

/** Bytes that are not UTF-8 decode to a varying number of characters, so the place is searched for within its stretch. */
function byteOffset(file: SourceFile, offset: number): number {
  const all = file.memo(stretchesOf);
  const stretch = all[firstEndingAfter(all, offset)];
  if (!stretch) return file.bytes.length;
  const column = offset - stretch.start;
  const { start } = stretch.bytes;
  let low = start;
  let high = stretch.bytes.end;
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (file.bytes.toString('utf8', start, middle).length <= column) low = middle;
    else high = middle - 1;
  }
  return low;
}

function bytesIn(file: SourceFile, { start, end }: Range): Buffer {
  return file.bytes.subarray(byteOffset(file, start), byteOffset(file, end));
}

function findLineBreak(file: SourceFile): string {
  return file.text[file.text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function lineBreakOf(file: SourceFile): string {
  return file.memo(findLineBreak);
}

/** New text in the line endings of a file. */
export function bytesLike(file: SourceFile, text: string): Buffer {
  return Buffer.from(lineBreakOf(file) === '\n' ? text : text.replace(/\r?\n/g, '\r\n'));
}

/** A repair works on decoded text. Where it keeps a character that did not decode, the file keeps the bytes. */
function replacementBytes(file: SourceFile, splice: Splice): Buffer {
  const old = file.slice(splice);
  let at = -1;
  return Buffer.concat(
    splice.text.split(UNDECODABLE).flatMap((piece, index) => {
      if (index === 0) return [bytesLike(file, piece)];
      at = old.indexOf(UNDECODABLE, at + 1);
      const start = splice.start + at;
      return [at === -1 ? Buffer.from(UNDECODABLE) : bytesIn(file, { start, end: start + 1 }), bytesLike(file, piece)];
    }),
  );
}

/** The bytes of a range of a file with some disjoint splices made. All else stays byte for byte. */
export function splicedBytes(file: SourceFile, splices: readonly Splice[], within: Range = file.whole): Buffer {
  const pieces: Buffer[] = [];
  let start = within.start;
  for (const splice of splices.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (splice.start < start || splice.end > within.end) continue;
    pieces.push(bytesIn(file, { start, end: splice.start }), replacementBytes(file, splice));
    start = splice.end;
  }
  return Buffer.concat([...pieces, bytesIn(file, { start, end: within.end })]);
}
