import { InputError } from '../../src/errors';
import { formatNumber } from '../../src/text/words';
import { BLIND, type Figures } from './figures';
import type { Run } from './observe';
import type { Precision, Precisions } from './precision';
import type { Recall } from './recall';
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

function verdictOn(share: number | null, target: number | undefined): string {
  if (target === undefined || share === null) return '';
  return share >= target ? ': met' : ': **missed**';
}

/** Padded as the formatter would pad it. */
function tableOf(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((cells) => cells[column]?.length ?? 0)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((cells) => `| ${widths.map((width, column) => cells[column]?.padEnd(width)).join(' | ')} |`)
    .join('\n');
}

function recallCell({ recall, redundant }: Recall): string {
  return `${percent(recall)} (${redundant.found} of ${redundant.lines})${verdictOn(recall, RECALL_TARGET)}`;
}

function recallTable(recalls: Recall[]): string {
  const kinds = [...new Set(recalls.flatMap(({ byKind }) => Object.keys(byKind)))];
  const row = (name: string, countOf: (recall: Recall) => Recall['redundant'] | undefined) => [
    name,
    ...recalls.map(countOf).map((count) => (count ? `${count.found} of ${count.lines}` : 'none drawn')),
  ];
  return tableOf(
    ['Lines claimed', 'Current, fitted', 'Blind'],
    [
      ...kinds.map((kind) => row(`Redundant: ${kind}`, ({ byKind }) => byKind[kind])),
      row('All redundant, with the moves of `scope/`', ({ redundantOrMoved }) => redundantOrMoved),
      row('Not redundant, yet claimed by `redundant/`', ({ notRedundant }) => notRedundant),
    ],
  );
}

function sectionOf({ precision, recall }: Figures): string {
  const rows = ROWS.map(([name, run, part, target]) => [
    name,
    target ? percent(target) : 'none',
    ...[precision.whole, BLIND.precision]
      .map((runs) => runs[run][part])
      .map((own) => `${cellOf(own)}${verdictOn(own.precision, target)}`),
  ]);
  const recalls = [recall, BLIND.recall];
  const recallRow = ['Recall of redundant lines', percent(RECALL_TARGET), ...recalls.map(recallCell)];
  const header = [
    'Right',
    'Bar',
    'Current rules, on repositories they were fitted to',
    'Blind: earlier rules, on unseen repositories',
  ];
  return [tableOf(header, [...rows, recallRow]), recallTable(recalls)].join('\n\n');
}

/** The page with the overall figures between its two marker comments. */
export function withFigures(page: string, figures: Figures): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start === -1 || end < start) throw new InputError(`the page needs the lines ${START} and ${END}`);
  return `${page.slice(0, start)}${START}\n\n${sectionOf(figures)}\n\n${page.slice(end)}`;
}
