import { cached } from '../../text/collections';
import { firstEndingAfter, type Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';

/** The range is the `@` and the path after it. */
export interface Import extends Range {
  path: string;
}

/** A run of backticks protects all up to the next as many, across blocks; failing that, it pairs fewer of its own. */
function protectedRanges(text: string): Range[] {
  const runs = [...text.matchAll(/`+/g)].map(({ index, 0: run }) => ({ start: index, end: index + run.length }));
  const longestFrom = new Array<number>(runs.length + 1).fill(0);
  for (const [index, run] of [...runs.entries()].reverse()) {
    longestFrom[index] = Math.max(run.end - run.start, longestFrom[index + 1] as number);
  }
  const ranges: Range[] = [];
  for (let index = 0; index < runs.length; ) {
    const opener = runs[index] as Range;
    const length = opener.end - opener.start;
    const width = Math.max(Math.min(length, longestFrom[index + 1] as number), length >> 1);
    if (width === 0) index++;
    else if (length >= 2 * width) opener.start += 2 * width;
    else {
      const isWideEnough = ({ start, end }: Range) => end - start >= width;
      do index++;
      while (!isWideEnough(runs[index] as Range));
      const closer = runs[index] as Range;
      closer.start += width;
      ranges.push({ start: opener.start, end: closer.start });
    }
  }
  return ranges;
}

const found = new WeakMap<SourceFile, Import[]>();

/** Every word that starts with `@` and then a letter, a dot or a slash, outside backticks. */
export function findImports(file: SourceFile): Import[] {
  return cached(found, file, () => {
    const words = [...file.text.matchAll(/(?<![^ \t\r\n])@([A-Za-z./][^ \t\r\n]*)/g)];
    const code = words.length > 0 ? protectedRanges(file.text) : [];
    return words
      .map(({ index, 0: word, 1: path = '' }) => ({ start: index, end: index + word.length, path }))
      .filter(({ start }) => (code[firstEndingAfter(code, start)]?.start ?? start) >= start);
  });
}
