import { removedRanges } from '../../src/audit/run/findings';
import { inertLine } from '../../src/reporters/terminal';
import { maskSecrets } from '../../src/text/secrets';
import type { Edit } from '../../src/workspace/edits';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Item } from './observe';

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

function describeEdit(edit: Edit): string {
  const quoted = (text: string) =>
    JSON.stringify(maskSecrets(text).slice(0, MOST_CHARACTERS)) + (text.length > MOST_CHARACTERS ? ' and so on' : '');
  if (edit.type === 'move') return `moves ${edit.from} to ${edit.to}`;
  if (edit.type === 'create') return `creates ${edit.path} with ${quoted(edit.text)}`;
  return `in ${edit.file.path}, replaces ${quoted(edit.file.slice(edit))} with ${quoted(edit.text)}`;
}

/** The first line is the start of the item's row in labels.tsv. */
export function sheetOf({ id, group, rule, repo, finding }: Item): string {
  const { path, line, endLine, severity, message, help, file, range, proposal } = finding;
  const removed = removedRanges(finding);
  const claimed = removed.length > 0 || !range ? removed : [range];
  const isMarked = (number: number) => {
    const whole = file?.lines.rangeOf(number);
    return claimed.some(({ start, end }) => whole && start < whole.end && end > whole.start);
  };
  const edits = group === 'repairs' && proposal && 'edits' in proposal ? proposal.edits : [];
  return [
    [id, group, rule, repo, `${path}:${line}`].map(inertLine).join('\t'),
    inertLine(`${severity}: ${message} | ${help}`),
    ...edits.map((edit) => inertLine(`The repair ${describeEdit(edit)}`)),
    ...(file ? excerpt(file, line, endLine, isMarked) : []),
  ].join('\n');
}
