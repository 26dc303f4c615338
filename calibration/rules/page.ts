import { InputError } from '../../src/errors';
import { formatNumber } from '../../src/text/words';
import { HALVES } from '../corpus/repositories';
import type { Figures } from './figures';
import type { Run } from './observe';
import type { Precision, Precisions } from './precision';
import { percent } from './summary';

const START = '<!-- written by npm run calibrate -->';
const END = '<!-- end of figures -->';

const RECALL_TARGET = 0.85;
const ROWS: [name: string, run: Run, part: keyof Precisions, target?: number][] = [
  ['Audit, warnings and errors', 'default', 'warnAndAbove', 0.95],
  ['Audit, all findings', 'default', 'all', 0.9],
  ['`--registry`, warnings and errors', 'registry', 'warnAndAbove', 0.95],
  ['`--registry`, all findings', 'registry', 'all', 0.9],
  ['Rules that are off by default', 'opt-in', 'all'],
];

function cellOf({ findings, labelled, right, precision }: Precision): string {
  if (findings === 0) return 'no finding';
  const weighted = labelled < findings ? `, weighted to ${formatNumber(findings)}` : '';
  return `${percent(precision)} (${right} of ${labelled}${weighted})`;
}

function verdictOn(share: number | null, target: number): string {
  return `${percent(target)}: ${share === null ? 'not measured' : share >= target ? 'met' : '**missed**'}`;
}

/** Padded as the formatter would pad it. */
function tableOf(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((cells) => cells[column]?.length ?? 0)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((cells) => `| ${widths.map((width, column) => cells[column]?.padEnd(width)).join(' | ')} |`)
    .join('\n');
}

function sectionOf({ precision, recall }: Figures): string {
  const rows = ROWS.map(([name, run, part, target]) => [
    name,
    ...HALVES.map((half) => cellOf(precision[half][run][part])),
    target ? verdictOn(precision['held-out'][run][part].precision, target) : 'none',
  ]);
  const { redundant, notRedundant, redundantOrMoved, byKind } = recall;
  const found = `${percent(recall.recall)} (${redundant.found} of ${redundant.lines})`;
  const recallRow = ['Recall of redundant lines', found, 'not labelled', verdictOn(recall.recall, RECALL_TARGET)];
  const kinds = Object.entries(byKind).map(([kind, own]) => [kind, `${own.found} of ${own.lines}`]);
  return [
    tableOf(['Right', 'Held-out half', 'Tuning half', 'Target, held-out'], [...rows, recallRow]),
    tableOf(['Kind of redundant line', 'Found'], kinds),
    `With the moves that \`scope/\` proposes, ${redundantOrMoved.found} of the ${redundant.lines} redundant lines are found. ` +
      `Of the ${notRedundant.lines} other lines, \`redundant/\` claims ${notRedundant.found}.`,
  ].join('\n\n');
}

/** The page with the overall figures between its two marker comments. */
export function withFigures(page: string, figures: Figures): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start === -1 || end < start) throw new InputError(`the page needs the lines ${START} and ${END}`);
  return `${page.slice(0, start)}${START}\n\n${sectionOf(figures)}\n\n${page.slice(end)}`;
}
