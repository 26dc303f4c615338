import type { Audit } from '../audit/run/audit';
import type { Finding } from '../audit/run/findings';
import { type ChangeLog, History, type Step } from '../workspace/git/history';
import type { Baseline } from './baseline';
import { knownFinding } from './record';

/** The earlier side of a comparison, as a moment in history. */
interface Moment {
  /** The age of the newest step that lies behind it; undefined when history does not pass through it. */
  ageIn(log: ChangeLog): number | undefined;
  hadLineOf(finding: Finding): boolean;
}

/** The age of the step that ends at a commit, or of the first one after it that changed a file. */
export function ageOfCommit(log: ChangeLog, commit: string): number | undefined {
  const stepWith = (end: keyof Step) => log.changes.find(({ step }) => step[end] === commit)?.step;
  const [into, outOf] = [stepWith('after'), stepWith('before')];
  // The step from a base that is no ancestor comes last, and has nothing behind it.
  return into ? log.ageOf(into) : outOf && log.ageOf(outOf) + 1;
}

/**
 * Adds the findings whose line was already false at the earlier side. Old history is read in strides and up to a bound, so
 * one side may prove what the other missed, and that is no fault of the change.
 */
export function withOldLosses(before: Baseline, { workspace, findings }: Audit, moment: Moment): Baseline {
  const losses = findings.filter(({ lostIn }) => lostIn);
  if (losses.length === 0) return before;
  const { log } = History.of(workspace, 'paths');
  const age = moment.ageIn(log) ?? Number.POSITIVE_INFINITY;
  const old = losses.filter((found) => log.ageOf(found.lostIn as Step) >= age && moment.hadLineOf(found));
  const fingerprints = new Set(old.map(({ fingerprint }) => fingerprint));
  const others = before.findings.filter(({ fingerprint }) => !fingerprints.has(fingerprint));
  return { ...before, findings: [...others, ...old.map(knownFinding)] };
}
