import { inertLine } from '../../src/reporters/terminal';
import { maskSecrets } from '../../src/text/secrets';
import type { SourceFile } from '../../src/workspace/source-file';
import { hashOfLine, type ResidentLine } from './lines';
import { claimedRanges, type Observed } from './observe';

const CONTEXT = 2;
const MOST_LINES = 40;
const MOST_CHARACTERS = 400;

function excerpt(file: SourceFile, first: number, last: number, isMarked: (line: number) => boolean): string[] {
  const start = Math.max(1, first - CONTEXT);
  const end = Math.min(file.lines.count, last + CONTEXT);
  const shown = Array.from({ length: Math.min(end - start + 1, MOST_LINES) }, (_, index) => start + index);
  const lines = shown.map((line) => {
    const text = inertLine(maskSecrets(file.lines.textOf(line)).slice(0, MOST_CHARACTERS));
    return `${isMarked(line) ? '>' : ' '} ${line} ${text}`;
  });
  return start + shown.length <= end ? [...lines, `  (to line ${last})`] : lines;
}

/** The first line is the start of the finding's row in findings.tsv. */
export function findingSheet({ repo, half, run, id, finding }: Observed): string {
  const { rule, path, line, endLine, severity, message, help, file } = finding;
  const claimed = claimedRanges(finding);
  const isMarked = (number: number) => {
    const whole = file?.lines.rangeOf(number);
    return claimed.some(({ start, end }) => whole && start < whole.end && end > whole.start);
  };
  return [
    [rule, repo, path, `${line}`, id].map(inertLine).join('\t'),
    inertLine(`${half}, ${run}, ${severity}: ${message} | ${help}`),
    ...(file ? excerpt(file, line, endLine, isMarked) : []),
  ].join('\n');
}

/** The first line is the start of the line's row in lines.tsv. */
export function lineSheet(resident: ResidentLine): string {
  const { repo, file, line } = resident;
  const row = [repo, file.path, `${line}`, hashOfLine(resident)].map(inertLine).join('\t');
  return [row, ...excerpt(file, line, line, (number) => number === line)].join('\n');
}
