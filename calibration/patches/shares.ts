import { InputError } from '../../src/errors';
import { groupBy } from '../../src/text/collections';
import { compareText } from '../../src/text/words';
import type { Half, Repository } from '../corpus/repositories';
import type { Label } from './labels';

export interface Tally {
  labelled: number;
  harmful: number;
  flawed: number;
}

export type Tallies = Record<Label['kind'], Tally>;

export interface Harm extends Record<Half | 'all', Tallies> {
  /** Over both halves. */
  rules: Record<string, Tally>;
}

function tally(labels: readonly Label[]): Tally {
  const count = (verdict: Label['verdict']) => labels.filter((label) => label.verdict === verdict).length;
  return { labelled: labels.length, harmful: count('harmful'), flawed: count('flawed') };
}

function tallies(labels: readonly Label[]): Tallies {
  const of = (kind: Label['kind']) => tally(labels.filter((label) => label.kind === kind));
  return { deleted: of('deleted'), move: of('move') };
}

export function harmOf(labels: readonly Label[], repositories: readonly Pick<Repository, 'repo' | 'half'>[]): Harm {
  const halves = new Map(repositories.map(({ repo, half }) => [repo, half]));
  const stray = labels.find(({ repo }) => !halves.has(repo));
  if (stray) throw new InputError(`${stray.repo} has a label, but is not among the repositories`);
  const within = (half: Half) => tallies(labels.filter(({ repo }) => halves.get(repo) === half));
  const rules = [...groupBy(labels, ({ rule }) => rule)].sort(([a], [b]) => compareText(a, b));
  return {
    all: tallies(labels),
    'held-out': within('held-out'),
    tuning: within('tuning'),
    rules: Object.fromEntries(rules.map(([rule, own]) => [rule, tally(own)])),
  };
}

/** Rounded up, so that no share gets under a bar by rounding. */
export function share(count: number, labelled: number): string {
  return labelled > 0 ? `${Math.ceil((count * 1000) / labelled) / 10}% (${count} of ${labelled})` : '-';
}
