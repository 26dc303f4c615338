import type { Evidence } from '../../../rules/rule';
import { groupBy } from '../../text/collections';
import { clipRanges, mergeRanges, type Range, subtractRanges, textOf } from '../../text/ranges';
import { type Finding, removedRanges } from '../run/findings';
import type { Measurement } from '../run/measure';

export interface Waste {
  /** Resident tokens under enforced findings that propose removal. */
  tokens: number;
  /** Of all resident tokens, to one decimal. */
  percent: number;
  /** Further resident tokens that rest on a judgement of prose: heuristic removals, and moves. */
  unverifiedTokens: number;
}

function evidenceOf({ evidence, proposal }: Finding): Evidence {
  return proposal?.action === 'move' ? 'heuristic' : evidence;
}

export function measureWaste(measurement: Measurement, findings: readonly Finding[]): Waste {
  const byFile = groupBy(
    findings.filter(({ harnesses }) => harnesses.includes(measurement.harness.id)),
    ({ file }) => file,
  );
  let tokens = 0;
  let unverifiedTokens = 0;
  for (const { file, ranges: sent, tokens: ofEntry } of measurement.entriesOf('resident')) {
    if (!file || !sent) continue;
    const spans = (evidence: Evidence) =>
      mergeRanges(
        (byFile.get(file) ?? []).filter((finding) => evidenceOf(finding) === evidence).flatMap(removedRanges),
      );
    const countSent = (ranges: Range[]) =>
      measurement.countText(
        textOf(
          file.text,
          ranges.flatMap((range) => clipRanges(sent, range)),
        ),
      );
    const enforced = spans('enforced');
    const wasted = Math.min(ofEntry, countSent(enforced));
    tokens += wasted;
    const unverified = spans('heuristic').flatMap((span) => subtractRanges(span, clipRanges(enforced, span)));
    unverifiedTokens += Math.min(ofEntry - wasted, countSent(unverified));
  }
  const resident = measurement.total('resident');
  return { tokens, percent: resident > 0 ? Math.round((tokens / resident) * 1000) / 10 : 0, unverifiedTokens };
}
