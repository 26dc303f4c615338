import { groupBy } from '../../src/text/collections';
import { compareText } from '../../src/text/words';
import { HALVES, type Half } from '../corpus/repositories';
import BLIND_FIGURES from './blind-figures.json';
import type { Labels } from './labels';
import type { ResidentLine } from './lines';
import { type Observed, RUNS, type Run } from './observe';
import { type Precisions, precisionsOf } from './precision';
import { type Recall, recallOf } from './recall';

export interface RunFigures extends Precisions {
  /** Only the rules that had a finding. */
  rules: Record<string, Precisions & { repositories: number }>;
}

export interface Figures {
  precision: Record<Half | 'whole', Record<Run, RunFigures>>;
  recall: Recall;
}

export interface BlindFigures {
  precision: Record<Run, RunFigures>;
  recall: Recall;
}

/** The held-out half, measured before the rules were fitted to it. No run of today's rules can give these again. */
export const BLIND: BlindFigures = BLIND_FIGURES;

function recordOf<Key extends string, Value>(keys: readonly Key[], compute: (key: Key) => Value): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, compute(key)])) as Record<Key, Value>;
}

function runFigures(findings: Observed[], labels: Labels): RunFigures {
  const rules = [...groupBy(findings, ({ finding }) => finding.rule)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([rule, own]) => [
      rule,
      { repositories: new Set(own.map(({ repo }) => repo)).size, ...precisionsOf(own, labels) },
    ]);
  return { ...precisionsOf(findings, labels), rules: Object.fromEntries(rules) };
}

export function figuresOf(findings: readonly Observed[], drawn: readonly ResidentLine[], labels: Labels): Figures {
  const byRun = (some: readonly Observed[]) =>
    recordOf(RUNS, (run) =>
      runFigures(
        some.filter((own) => own.run === run),
        labels,
      ),
    );
  const halves = recordOf(HALVES, (half) => byRun(findings.filter((own) => own.half === half)));
  return {
    precision: { whole: byRun(findings), ...halves },
    recall: recallOf(drawn, findings, labels),
  };
}
