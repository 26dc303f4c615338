import { isAtLeast } from '../../src/audit/run/findings';
import { groupBy, sum } from '../../src/text/collections';
import { compareText } from '../../src/text/words';
import type { Labels } from './labels';
import type { Observed } from './observe';

export const SAMPLE_SIZE = 40;

export interface Sampled extends Observed {
  /** How many findings it stands for. */
  weight: number;
}

export interface Precision {
  findings: number;
  labelled: number;
  right: number;
  /** From 0 to 1, each labelled finding counted by its weight; null without one. */
  precision: number | null;
}

export interface Precisions {
  all: Precision;
  warnAndAbove: Precision;
}

export function isGrave({ finding }: Observed): boolean {
  return isAtLeast(finding.severity, 'warn');
}

/** The middle item of each of `size` equal stretches. */
export function strideSample<Item>(items: readonly Item[], size = SAMPLE_SIZE): Item[] {
  if (items.length <= size) return [...items];
  return Array.from({ length: size }, (_, index) => items[Math.floor(((index + 0.5) * items.length) / size)] as Item);
}

function inSamplingOrder(a: Observed, b: Observed): number {
  return (
    Number(isGrave(b)) - Number(isGrave(a)) ||
    compareText(a.repo, b.repo) ||
    compareText(a.finding.path, b.finding.path) ||
    a.finding.line - b.finding.line ||
    compareText(a.id, b.id)
  );
}

/** A sample for each rule in each half and run. */
export function sampleFindings(findings: readonly Observed[]): Sampled[] {
  const groups = groupBy(findings, ({ half, run, finding }) => `${half} ${run} ${finding.rule}`);
  return [...groups]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([, group]) => {
      const sample = strideSample(group.toSorted(inSamplingOrder));
      return sample.map((observed) => ({ ...observed, weight: group.length / sample.length }));
    });
}

export function shareOf(part: number, whole: number): number | null {
  return whole > 0 ? Math.round((part / whole) * 10_000) / 10_000 : null;
}

function precisionOf(findings: readonly Observed[], sample: readonly Sampled[], labels: Labels): Precision {
  const labelled = sample.filter(({ id }) => labels.findings.has(id));
  const right = labelled.filter((sampled) => {
    const verdict = labels.findings.get(sampled.id)?.verdict;
    return verdict === 'right' || (verdict === 'overstated' && !isGrave(sampled));
  });
  const weightOf = (some: Sampled[]) => sum(some.map(({ weight }) => weight));
  return {
    findings: findings.length,
    labelled: labelled.length,
    right: right.length,
    precision: shareOf(weightOf(right), weightOf(labelled)),
  };
}

export function precisionsOf(findings: readonly Observed[], labels: Labels): Precisions {
  const sample = sampleFindings(findings);
  return {
    all: precisionOf(findings, sample, labels),
    warnAndAbove: precisionOf(findings.filter(isGrave), sample.filter(isGrave), labels),
  };
}
