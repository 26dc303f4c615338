import { firstEndingAfter, type Range } from '../../text/ranges';
import type { SourceFile } from '../../workspace/source-file';
import { MOST_IMPORTS } from '../mentions';

/** The range is the `@` and the path after it. */
export interface Import extends Range {
  path: string;
}

/** A run of backticks protects all up to the next as many, across blocks; failing that, it pairs fewer of its own. */
function protectedRanges(text: string): Range[] {
  const runs = Array.from(text.matchAll(/`+/g), (run) => ({ start: run.index, end: run.index + run[0].length }));
  const longestFrom = new Array<number>(runs.length + 1).fill(0);
  for (let index = runs.length - 1; index >= 0; index--) {
    const run = runs[index] as Range;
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

function scan(file: SourceFile): Import[] {
  const imports: Import[] = [];
  let code: Range[] | undefined;
  for (const { index: start, 0: word } of file.text.matchAll(/(?<![^ \t\r\n])@[A-Za-z./][^ \t\r\n]*/g)) {
    code ??= protectedRanges(file.text);
    if ((code[firstEndingAfter(code, start)]?.start ?? start) < start) continue;
    if (imports.push({ start, end: start + word.length, path: word.slice(1) }) > MOST_IMPORTS) break;
  }
  return imports;
}

/** Every word that starts with `@` and then a letter, a dot or a slash, outside backticks; at most one more than `MOST_IMPORTS`. */
export function findImports(file: SourceFile): Import[] {
  return file.memo(scan);
}
