import { join } from 'node:path';
import { InputError } from '../../src/errors';
import { readTable } from '../corpus/tsv';

export const KINDS = ['chosen', 'automatic'] as const;
const NUMBER = /^\d+$/;

export const PATCH_COLUMNS = {
  repo: /\S/,
  commit: /^[0-9a-f]{40}$/,
  kind: KINDS,
  before: NUMBER,
  after: NUMBER,
  changes: NUMBER,
  mergeable: ['yes', 'no', 'empty'],
  reason: /\S/,
} as const;

export const CHANGE_COLUMNS = {
  repo: /\S/,
  kind: KINDS,
  action: /\S/,
  place: /\S/,
  verdict: ['good', 'awkward', 'harmful'],
  reason: /\S/,
} as const;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? 0) + (sorted[sorted.length >> 1] ?? 0)) / 2;
}

export function percent(share: number): string {
  return `${(Math.round(share * 1000) / 10 || 0).toFixed(1)}%`;
}

/** The published rows, from the two tables of labels in a folder: a name, then a figure for each kind of patch. */
export function figuresIn(folder: string): string[][] {
  const patches = readTable(join(folder, 'patches.tsv'), PATCH_COLUMNS);
  const changes = readTable(join(folder, 'changes.tsv'), CHANGE_COLUMNS);
  for (const { repo, kind, changes: made } of patches) {
    const { length } = changes.filter((change) => change.repo === repo && change.kind === kind);
    if (length !== Number(made))
      throw new InputError(`the ${kind} patch of ${repo} has ${made} changes and ${length} labels`);
  }
  const columns = KINDS.map((kind) => {
    const own = patches.filter((patch) => patch.kind === kind);
    const savings = own.map(({ before, after }) => 1 - Number(after) / Number(before));
    const made = own.filter(({ mergeable }) => mergeable !== 'empty');
    const labels = changes.filter((change) => change.kind === kind);
    const share = (verdict: string) =>
      `${labels.filter((label) => label.verdict === verdict).length} of ${labels.length}`;
    return {
      'Median saving': percent(median(savings)),
      'Lowest and highest saving': `${percent(Math.min(...savings))}, ${percent(Math.max(...savings))}`,
      'Harmful changes': share('harmful'),
      'Awkward changes': share('awkward'),
      'Patches that could be merged as they are': `${made.filter(({ mergeable }) => mergeable === 'yes').length} of ${made.length}`,
    };
  });
  const names = Object.keys(columns[0] ?? {}) as (keyof (typeof columns)[number])[];
  return names.map((name) => [name, ...columns.map((column) => column[name])]);
}
