import type { Measured } from '../../harnesses/programs';
import { sum } from '../../text/collections';
import { markersIn, type Probe } from './probe';

export type Answer = Measured<{ text: string }>;
export type AblationVerdict = 'safe' | 'signal' | 'inconclusive';
export type ProbeSeverity = 'none' | 'LOW' | 'HIGH';

/** A probe's runs on one side of the cut. */
export interface Side {
  /** The number of markers hit in each run; null for a run that failed. */
  hits: (number | null)[];
  /** Over the runs that did not fail; null when all did. */
  mean: number | null;
  /** The markers that at least one answer lacked. */
  missed: string[];
  /** Why each failed run failed. */
  failures: string[];
}

export interface ProbeResult {
  name: string;
  markers: string[];
  with: Side;
  without: Side;
  /** The mean with the target less the mean without; null when either is. */
  drop: number | null;
  /** The least and the greatest drop between a run with the target and a run without. */
  spread: { min: number; max: number } | null;
  severity: ProbeSeverity | null;
  verdict: AblationVerdict;
  reasons: string[];
}

const rounded = (value: number) => Math.round(value * 100) / 100 + 0;
const countsOf = (hits: Side['hits']) => hits.filter((count) => count !== null);

function sideOf(markers: string[], answers: readonly Answer[]): Side {
  const found = answers.map((answer) => (answer.ok ? markersIn(answer.text, markers) : undefined));
  const hits = found.map((hit) => hit?.length ?? null);
  const counts = countsOf(hits);
  return {
    hits,
    mean: counts.length > 0 ? rounded(sum(counts) / counts.length) : null,
    missed: markers.filter((marker) => found.some((hit) => hit && !hit.includes(marker))),
    failures: answers.flatMap((answer) => (answer.ok ? [] : answer.reason)),
  };
}

function holding(reasons: Record<string, boolean>): string[] {
  return Object.keys(reasons).filter((reason) => reasons[reason]);
}

export function judgeProbe(
  { name, markers }: Probe,
  present: readonly Answer[],
  absent: readonly Answer[],
): ProbeResult {
  const sides = { with: sideOf(markers, present), without: sideOf(markers, absent) };
  const [before, after] = [countsOf(sides.with.hits), countsOf(sides.without.hits)];
  const pairs = before.length * after.length;
  // One division, so that a drop of exactly one is never a rounding error above it.
  const drop = pairs > 0 ? (sum(before) * after.length - sum(after) * before.length) / pairs : null;

  const signals = holding({
    'the mean drop is over one marker': drop !== null && drop > 1,
    'it loses all its markers': drop !== null && Math.min(...before) > 0 && Math.max(...after) === 0,
  });
  const doubts = holding({
    'a run failed': [...present, ...absent].some((answer) => !answer.ok),
    'it missed markers even with the target': sides.with.missed.length > 0,
    'the repeats disagree': new Set(before).size > 1 || new Set(after).size > 1,
  });
  const verdict = signals.length > 0 ? 'signal' : doubts.length > 0 ? 'inconclusive' : 'safe';
  const measures =
    drop === null
      ? { drop, spread: null, severity: null }
      : {
          drop: rounded(drop),
          spread: { min: Math.min(...before) - Math.max(...after), max: Math.max(...before) - Math.min(...after) },
          severity: (drop > 1 ? 'HIGH' : drop > 0 ? 'LOW' : 'none') as ProbeSeverity,
        };
  return { name, markers, ...sides, ...measures, verdict, reasons: [...signals, ...doubts] };
}

export function overallVerdict(results: readonly ProbeResult[]): AblationVerdict {
  const ranked: AblationVerdict[] = ['signal', 'inconclusive'];
  return ranked.find((verdict) => results.some((result) => result.verdict === verdict)) ?? 'safe';
}
