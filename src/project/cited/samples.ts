import type { Block } from '../../markdown/document';
import { leakedSamples } from '../../markdown/leaked-samples';
import { contains, type Range } from '../../text/ranges';
import { basename } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { columnTitleOf, listAround, surroundingsOf } from './documents';
import { EXAMPLE_WORDS } from './look-alikes';

const REACH = 240;
/** The names of these styles are the same in every language. */
const NAMING =
  /\b(?:camel|pascal|kebab|(?:upper[-_ ]|screaming[-_ ])?snake|upper|lower|constant)[-_ ]?case\b|\bnaming\b|命名|네이밍|명명/i;

/** Whether a range is part of a sample document, which cites the files of no real project. */
export function isInSample(file: SourceFile, range: Range): boolean {
  return file.memo(leakedSamples).some((sample) => contains(sample, range));
}

/** Whether a bare name shows how things are named. It does so as well when nothing bears it. */
export function showsConvention(file: SourceFile, cited: Range & { block: Block }): boolean {
  const { block } = cited;
  const { leads, headings } = surroundingsOf(file, block);
  // "Style and naming" holds more than names.
  const titles = headings.slice(0, 2).filter(({ content }) => !/ (?:&|and) /.test(content));
  const setting = [block, listAround(block) && leads[0], ...titles];
  return (
    NAMING.test(basename(file.path)) ||
    setting.some((own) => own && NAMING.test(own.content.slice(0, REACH))) ||
    (block.type === 'row' && EXAMPLE_WORDS.test(columnTitleOf(file, cited, block)))
  );
}

/** Whether a path stands beside the pattern that it is an instance of, as `jobs/send_mail.py` beside `jobs/{verb}_{thing}.py`. */
export function showsPattern({ path, block }: { path: string; block: Block }): boolean {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const rests =
    folder === ''
      ? []
      : block.content
          .slice(0, REACH * 2)
          .split(`\`${folder}`)
          .slice(1);
  return rests.some((rest) => /^[^`\s]*(?:\{\w+\}|<[\w-]+>)/.test(rest));
}
