import type { Audit } from '../audit/run/audit';
import { cached, groupBy, sum } from '../text/collections';
import type { FileDifference } from '../workspace/overlay';
import type { Change, Item, Proposed, Step } from './change';
import { lineBefore } from './diff';
import { loadedFrom } from './readers';
import type { Batch } from './round';
import type { State } from './verify';

const lineMaps = () => new WeakMap<FileDifference, (line: number) => number>();

/** A finding of any state, placed in the files as they are on disk. */
export function itemOf({ audit, overlay }: State, finding: Proposed): Item {
  const { proposal, rule, harnesses, path, line, endLine, tokens, message, fingerprint, file } = finding;
  const { action, type } = proposal;
  const item = { action, type, rule, harnesses, path, line, endLine, tokens, message, fingerprint };
  const difference = file && overlay.differenceAt(file.real);
  if (!difference?.from) return item;
  const before = cached(audit.workspace.memo(lineMaps), difference, () => lineBefore(difference));
  return { ...item, path: audit.workspace.display(difference.from), line: before(line), endLine: before(endLine) };
}

function residentTokens({ inUse }: Audit, { candidate, paths }: Step): number {
  const agent = inUse.find(({ harness }) => harness.id === candidate.finding.harnesses[0]);
  if (!agent) return 0;
  const entries = [...new Set(paths)].flatMap((path) => loadedFrom(agent, path));
  return sum(entries.map((entry) => (entry.class === 'resident' ? agent.tokenizer.count(entry.text) : 0)));
}

export function changesOf({ before, after, steps }: Batch): Change[] {
  const byFile = groupBy(steps, ({ paths }) => paths[0]);
  return steps.map((step) => {
    const { candidate, paths, removed, added, destination } = step;
    const { finding } = candidate;
    const { agents, inUse } = before.audit;
    const agent = inUse.find(({ harness }) => harness.id === finding.harnesses[0]) ?? agents[0];
    const isResident = loadedFrom(agent, paths[0] ?? '').some((entry) => entry.class === 'resident' && entry.ranges);
    const ofText = isResident ? agent.tokenizer.count(removed) - agent.tokenizer.count(added) : 0;
    // A repair can change what loads, which only the audits show.
    const isLoneRepair = finding.proposal.action === 'repair' && byFile.get(paths[0])?.length === 1;
    const tokens = isLoneRepair ? residentTokens(before.audit, step) - residentTokens(after.audit, step) : ofText;
    return { ...itemOf(before, finding), tokens, destination };
  });
}
