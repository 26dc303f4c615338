import { table } from '../../src/reporters/table';
import { HALVES } from '../corpus/repositories';
import type { Figures } from './figures';
import { RUNS } from './observe';
import type { Precision, Precisions } from './precision';

/** Rounded down, so that no figure reaches a bar by rounding. */
export function percent(share: number | null): string {
  return share === null ? '-' : `${Math.floor(Math.round(share * 10_000) / 10) / 10}%`;
}

function cellsOf({ findings, labelled, right, precision }: Precision): string[] {
  return findings > 0 ? [`${findings}`, `${right}/${labelled}`, percent(precision)] : ['', '', ''];
}

function rowOf(name: string, { all, warnAndAbove }: Precisions): string[] {
  return [name, ...cellsOf(all), ...cellsOf(warnAndAbove)];
}

export function summaryOf({ precision, recall }: Figures): string {
  const tables = [...HALVES, 'whole' as const].flatMap((half) =>
    RUNS.map((run) => {
      const figures = precision[half][run];
      const header = [`${half}, ${run}`, 'Findings', 'Right', 'Precision', 'Warn and above', 'Right', 'Precision'];
      const rows = Object.entries(figures.rules).map(([name, own]) => rowOf(name, own));
      return table([header, ...rows, rowOf('Overall', figures)], 'lrrrrrr').join('\n');
    }),
  );
  const kinds = Object.entries(recall.byKind).map(([kind, { found, lines }]) => `${kind} ${found}/${lines}`);
  const { redundant, notRedundant, redundantOrMoved } = recall;
  const lines = [
    `Recall: ${percent(recall.recall)}, ${redundant.found} of ${redundant.lines} redundant lines (${kinds.join(', ')})`,
    `With the moves of scope/: ${redundantOrMoved.found} of ${redundantOrMoved.lines}`,
    `Called redundant against the label: ${notRedundant.found} of ${notRedundant.lines} other lines`,
  ];
  return [...tables, lines.join('\n')].join('\n\n');
}
