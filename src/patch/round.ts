import { runAudit } from '../audit/audit';
import { groupBy } from '../text/collections';
import { type Candidate, isMove, type Proposed, type Refusal, type Step } from './change';
import { draft } from './draft';
import { needsJudgement, proposals } from './select';
import { type Objection, objectionsTo, type State } from './verify';

/** Steps that were made together, and the states before and after them. */
export interface Batch {
  before: State;
  after: State;
  steps: Step[];
}

export interface Round {
  /** Empty when nothing could be changed. */
  batches: Batch[];
  refusals: Refusal[];
}

interface Trial extends Round {
  objections: Objection[];
}

/** One repair can uncover the need for another, as a byte-order mark hides an error in the YAML behind it. */
const MOST_FOLLOW_UPS = 3;

function candidatesOf(findings: readonly Proposed[]): Candidate[] {
  return findings.map((finding) => ({ finding, failed: [] }));
}

function carryOut(before: State, candidates: readonly Candidate[]): Round {
  const { workspace, cwd, settings } = before.audit;
  const { overlay, steps, refusals } = draft(before.audit, before.overlay, candidates);
  if (steps.length === 0) return { batches: [], refusals };
  const after = { overlay, audit: runAudit(workspace.on(overlay), cwd, settings) };
  return { batches: [{ before, after, steps }], refusals };
}

function tryOut(start: State, candidates: readonly Candidate[]): Trial {
  const { batches, refusals } = carryOut(start, candidates);
  for (let last: Batch | undefined = batches[0]; last; ) {
    const objections = objectionsTo(start, last.after, batches[0]?.steps ?? []);
    const raised = proposals(objections.flatMap(({ finding }) => finding ?? []));
    const edited = new Set(last.steps.flatMap(({ paths, destination }) => (destination ? [] : paths)));
    const followUps = raised.filter(
      (found) =>
        found.proposal.action === 'repair' ||
        (!isMove(found) && !needsJudgement(found) && edited.has(found.file?.real ?? '')),
    );
    const goesOn = followUps.length > 0 && batches.length <= MOST_FOLLOW_UPS;
    [last] = goesOn ? carryOut(last.after, candidatesOf(followUps)).batches : [];
    if (!last) return { batches, refusals, objections };
    batches.push(last);
  }
  return { batches, refusals, objections: [] };
}

/** The steps that objections can be pinned on without another audit. */
function culpritsAmong(steps: readonly Step[], objections: readonly Objection[]): Map<Step, string> {
  const byPath = groupBy(
    steps.flatMap((step) => [...new Set(step.paths)].map((path) => ({ path, step }))),
    ({ path }) => path,
  );
  const suspects = new Set(steps);
  const culprits = new Map<Step, string>();
  for (const { step, path, reason } of objections) {
    const touching = byPath.get(path ?? '') ?? [];
    const only = steps.length === 1 ? steps[0] : touching.length === 1 ? touching[0]?.step : undefined;
    const culprit = step && suspects.has(step) ? step : only;
    if (culprit && !culprits.has(culprit)) culprits.set(culprit, reason);
  }
  return culprits;
}

/**
 * Makes as many of the proposals as pass a second audit. All are tried at once; after an objection the culprit is
 * dropped or sent to its next destination, and only when none can be named is the group halved.
 */
export function playRound(start: State, findings: readonly Proposed[]): Round {
  let accepted: Round = { batches: [], refusals: [] };
  const kept: Candidate[] = [];
  const rejected: Refusal[] = [];
  const groups = [candidatesOf(findings)];
  for (let group = groups.pop(); group; group = groups.pop()) {
    if (group.length === 0) continue;
    const trial = tryOut(start, [...kept, ...group]);
    if (trial.objections.length === 0) {
      kept.push(...group);
      accepted = trial;
      continue;
    }
    const members = new Set(group);
    const steps = (trial.batches[0]?.steps ?? []).filter(({ candidate }) => members.has(candidate));
    const culprits = culpritsAmong(steps, trial.objections);
    for (const [{ candidate, destination }, reason] of culprits) {
      members.delete(candidate);
      const hasFallback = destination && destination.kind !== 'document' && destination.kind !== 'archive';
      if (hasFallback) members.add({ ...candidate, failed: [...candidate.failed, destination.kind] });
      else rejected.push({ candidate, reason });
    }
    const half = Math.ceil(group.length / 2);
    if (culprits.size > 0) groups.push([...members]);
    else if (group.length > 1) groups.push(group.slice(half), group.slice(0, half));
    else rejected.push(...group.map((candidate) => ({ candidate, reason: trial.objections[0]?.reason ?? '' })));
  }
  return { batches: accepted.batches, refusals: [...accepted.refusals, ...rejected] };
}
