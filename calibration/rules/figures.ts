import { namesOf } from '../../rules/names';
import type { Rule } from '../../rules/rule';
import { InputError } from '../../src/errors';
import type { Label } from './labels';
import type { Group } from './observe';
import { percent } from './summary';

const START = '<!-- written by npm run calibrate -->';
const END = '<!-- end of figures -->';

const ROWS: [name: string, group: Group, bar?: number][] = [
  ['Warnings and errors that are right', 'warnings', 0.95],
  ['Repairs that are right', 'repairs', 1],
  ['Notes that are of use, outside the prose families', 'notes', 0.8],
  ['Suggestions on prose that are of use', 'prose'],
];

function isRight({ verdict, group }: Label): boolean {
  return verdict === 'right' || (verdict === 'overstated' && (group === 'notes' || group === 'prose'));
}

const shareOf = (labels: readonly Label[]) => labels.filter(isRight).length / labels.length;

function fraction(labels: readonly Label[]): string {
  return labels.length === 0
    ? 'not measured'
    : `${percent(shareOf(labels))} (${labels.filter(isRight).length} of ${labels.length})`;
}

/** How often a rule's findings were right, at any level. */
export function precisionOf(rule: Rule, labels: readonly Label[]): string {
  return fraction(labels.filter((label) => label.group !== 'repairs' && namesOf(rule).includes(label.rule)));
}

/** Padded as the formatter would pad it. */
function tableOf(header: string[], rows: string[][]): string {
  const widths = header.map((_, column) => Math.max(...[header, ...rows].map((cells) => cells[column]?.length ?? 0)));
  return [header, widths.map((width) => '-'.repeat(width)), ...rows]
    .map((cells) => `| ${widths.map((width, column) => cells[column]?.padEnd(width)).join(' | ')} |`)
    .join('\n');
}

export function figuresTable(labels: readonly Label[]): string {
  const rows = ROWS.map(([name, group, bar]) => {
    const own = labels.filter((label) => label.group === group);
    const verdict = bar === undefined || own.length === 0 ? '' : shareOf(own) >= bar ? ': met' : ': **missed**';
    return [
      name,
      fraction(own),
      `${new Set(own.map(({ repo }) => repo)).size}`,
      `${bar ? percent(bar) : 'none'}${verdict}`,
    ];
  });
  return tableOf(['Share of', 'Blind, model-labelled', 'From repositories', 'Bar'], rows);
}

/** The page with the figures between its two marker comments. */
export function withFigures(page: string, labels: readonly Label[]): string {
  const [start, end] = [page.indexOf(START), page.indexOf(END)];
  if (start === -1 || end < start) throw new InputError(`the page needs the lines ${START} and ${END}`);
  return `${page.slice(0, start)}${START}\n\n${figuresTable(labels)}\n\n${page.slice(end)}`;
}
