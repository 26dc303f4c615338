import { groupBy } from '../../src/text/collections';
import { compareText } from '../../src/text/words';
import { HALVES, type Half } from '../corpus/repositories';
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
  precision: Record<Half, Record<Run, RunFigures>>;
  recall: Recall;
}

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
  const within = (half: Half, run: Run) => findings.filter((own) => own.half === half && own.run === run);
  return {
    precision: recordOf(HALVES, (half) => recordOf(RUNS, (run) => runFigures(within(half, run), labels))),
    recall: recallOf(drawn, findings, labels),
  };
}
