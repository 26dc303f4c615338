import { cached } from '../text/collections';
import type { Range } from '../text/ranges';
import type { SourceFile } from '../workspace/source-file';

/** New text for a range of a file. */
export interface Splice extends Range {
  text: string;
}

const LINE_FEED = 0x0a;
const UNDECODABLE = '\ufffd';
const lineStarts = new WeakMap<SourceFile, number[]>();

function byteLineStarts(file: SourceFile): number[] {
  return cached(lineStarts, file, () => {
    const starts = [0];
    for (let at = file.bytes.indexOf(LINE_FEED); at !== -1; at = file.bytes.indexOf(LINE_FEED, at + 1)) {
      starts.push(at + 1);
    }
    return starts;
  });
}

/** Bytes that are not UTF-8 decode to a varying number of characters, so the place is searched for within its line. */
function byteOffset(file: SourceFile, offset: number): number {
  if (offset >= file.text.length) return file.bytes.length;
  const line = file.lines.lineAt(offset);
  const column = offset - file.lines.startOf(line);
  const start = byteLineStarts(file)[line - 1] ?? 0;
  let low = start;
  let high = Math.min(file.bytes.length, start + column * 3);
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

export function lineBreakOf({ text }: SourceFile): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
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
