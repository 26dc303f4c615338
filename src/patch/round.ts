import { runAudit } from '../audit/run/audit';
import { groupBy } from '../text/collections';
import { type Candidate, isMove, type Proposed, type Refusal, type Step } from './change';
import { draft } from './draft';
import { needsJudgement, proposals, type Selection } from './select';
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
  const after = {
    overlay,
    audit: runAudit(workspace.on(overlay, { sameNames: overlay.keepsNames, sameDisk: true }), cwd, settings),
  };
  return { batches: [{ before, after, steps }], refusals };
}

function tryOut(start: State, candidates: readonly Candidate[], selection: Selection): Trial {
  const { batches, refusals } = carryOut(start, candidates);
  for (let last: Batch | undefined = batches[0]; last; ) {
    const objections = objectionsTo(start, last.after, batches[0]?.steps ?? []);
    const raised = proposals(objections.flatMap(({ finding }) => finding ?? []));
    const edited = new Set(last.steps.flatMap(({ paths, destination }) => (destination ? [] : paths)));
    const followUps = selection.followUps(
      last.after.audit,
      raised.filter(
        (found) =>
          found.proposal.action === 'repair' ||
          (!isMove(found) && !needsJudgement(found) && edited.has(found.file?.real ?? '')),
      ),
    );
    const goesOn = followUps.length > 0 && batches.length <= MOST_FOLLOW_UPS;
    [last] = goesOn ? carryOut(last.after, candidatesOf(followUps)).batches : [];
    if (!last) return { batches, refusals, objections };
    batches.push(last);
  }
  return { batches, refusals, objections: [] };
}

/** Proposals that stand or fall together. */
type Unit = Candidate[];

/** The same change in copies of one file is one unit, since making it in one copy alone would drive them apart. */
function unitsOf(findings: readonly Proposed[]): Unit[] {
  const twins = groupBy(candidatesOf(findings), ({ finding }) => {
    const { rule, message, file, range, proposal } = finding;
    const mayHaveTwin = file && range && !('edits' in proposal) && proposal.type !== 'duplicate';
    return mayHaveTwin ? [rule, message, file.slice(file.lineAround(range.start)).trim()].join('\n') : finding;
  });
  return [...twins.values()].flatMap((group) =>
    new Set(group.map(({ finding }) => finding.file)).size === group.length ? [group] : group.map((one) => [one]),
  );
}

/** The units that objections can be pinned on without another audit. */
function culpritsAmong(units: readonly Unit[], { batches, objections }: Trial): Map<Unit, Objection & { step: Step }> {
  const unitOf = new Map(units.flatMap((unit) => unit.map((candidate) => [candidate, unit])));
  const steps = (batches[0]?.steps ?? []).filter(({ candidate }) => unitOf.has(candidate));
  const byPath = groupBy(
    steps.flatMap((step) => step.paths.map((path) => ({ path, step }))),
    ({ path }) => path,
  );
  const alone = (suspects: Step[]) =>
    suspects.every(({ candidate }) => unitOf.get(candidate) === unitOf.get(suspects[0]?.candidate ?? candidate))
      ? suspects[0]
      : undefined;
  const only = alone(steps);
  const culprits = new Map<Unit, Objection & { step: Step }>();
  for (const objection of objections) {
    const named = objection.step && unitOf.has(objection.step.candidate) ? objection.step : undefined;
    const step = named ?? only ?? alone((byPath.get(objection.path ?? '') ?? []).map((touch) => touch.step));
    const unit = step && unitOf.get(step.candidate);
    if (step && unit && !culprits.has(unit)) culprits.set(unit, { ...objection, step });
  }
  return culprits;
}

/**
 * Makes as many of the proposals as pass a second audit. All are tried at once; after an objection the culprit is
 * dropped or sent to its next destination, and only when none can be named is the group halved.
 */
export function playRound(start: State, findings: readonly Proposed[], selection: Selection): Round {
  let accepted: Round = { batches: [], refusals: [] };
  const kept: Unit[] = [];
  const rejected: Refusal[] = [];
  const reject = (unit: Unit, reason: string) => rejected.push(...unit.map((candidate) => ({ candidate, reason })));
  const groups = [unitsOf(findings)];
  for (let group = groups.pop(); group; group = groups.pop()) {
    if (group.length === 0) continue;
    const trial = tryOut(start, [...kept, ...group].flat(), selection);
    const [objection] = trial.objections;
    if (!objection) {
      kept.push(...group);
      accepted = trial;
      continue;
    }
    const culprits = culpritsAmong(group, trial);
    const next = group.filter((unit) => !culprits.has(unit));
    for (const [unit, { step, reason }] of culprits) {
      const kind = step.destination?.kind;
      if (kind === undefined || kind === 'document' || kind === 'archive') reject(unit, reason);
      else next.push(unit.map((candidate) => ({ ...candidate, failed: [...candidate.failed, kind] })));
    }
    const half = Math.ceil(group.length / 2);
    if (culprits.size > 0) groups.push(next);
    else if (group.length > 1) groups.push(group.slice(half), group.slice(0, half));
    else reject(group.flat(), objection.reason);
  }
  return { batches: accepted.batches, refusals: [...accepted.refusals, ...rejected] };
}
