import type { Audit } from '../audit/run/audit';
import { groupBy } from '../text/collections';
import { listOf, plural } from '../text/words';
import { type FileDifference, Overlay } from '../workspace/overlay';
import type { Change, Omission, Refusal } from './change';
import { unifiedDiff } from './diff';
import { changesOf, itemOf } from './items';
import { MOVED_ALREADY } from './move';
import { type Batch, playRound } from './round';
import { needsJudgement, type PatchOptions, Selection } from './select';
import { isUncovered, type State } from './verify';

export type { Action, Arrival, Change, Omission } from './change';
export type { PatchOptions } from './select';

/** The resident tokens of the first audited agent, now and with the patch applied. */
export interface Projection {
  before: number;
  after: number;
}

export interface Patch {
  changes: Change[];
  /** What rules proposed and the patch leaves out, with the reason. */
  omissions: Omission[];
  /** What the user should know, a sentence each. */
  notes: string[];
  projection: Projection;
  /** The audit of the files with the patch applied. */
  outcome: Audit;
  /** The files that it changes, creates or renames. */
  differences: FileDifference[];
  /** A unified diff with paths from the repository's root. It is bytes, since files need not be UTF-8. */
  diff(): Buffer;
}

const MOST_ROUNDS = 12;
/** Each round audits the changed files again, so a huge one gets fewer: rounds times its size stays within this. */
const MOST_BYTES_OVER_ROUNDS = 2 * 1024 * 1024;
const MOST_PLACES_IN_NOTE = 4;

function roundsAllowed({ differences }: Overlay): number {
  const largest = differences.reduce((most, { after }) => Math.max(most, after.length), 1);
  return Math.min(MOST_ROUNDS, Math.floor(MOST_BYTES_OVER_ROUNDS / largest));
}

/** Plays rounds until one changes nothing. That last round is the one that a second run would start with. */
function settle(audit: Audit, selection: Selection) {
  let state: State = { audit, overlay: new Overlay(audit.workspace.fileSystem) };
  const batches: Batch[] = [];
  for (let round = 0; ; round++) {
    const proposed = selection.from(state.audit, round === 0);
    if (proposed.length > 0 && round >= roundsAllowed(state.overlay))
      return { state, batches, refusals: [] as Refusal[], stoppedAfter: round };
    const played = playRound(state, proposed, selection);
    const last = played.batches.at(-1);
    if (!last) return { state, batches, refusals: played.refusals, stoppedAfter: undefined };
    batches.push(...played.batches);
    state = last.after;
  }
}

function projectionOf(before: Audit, after: Audit): Projection {
  return { before: before.agents[0].total('resident'), after: after.agents[0].total('resident') };
}

function notesOn(omissions: readonly Omission[]): string[] {
  return [...groupBy(omissions, ({ reason }) => reason)].map(([reason, group]) => {
    const places = [...new Set(group.map(({ path, line }) => `${path}:${line}`))];
    return `left out ${listOf(places, MOST_PLACES_IN_NOTE)}: ${reason}`;
  });
}

function notesOnUncovered(batches: readonly Batch[], outcome: Audit): string[] {
  const remaining = new Set(outcome.findings.map(({ fingerprint }) => fingerprint));
  return batches.flatMap(({ before, after, steps }) => {
    const known = new Set(before.audit.findings.map(({ fingerprint }) => fingerprint));
    return after.audit.findings
      .filter(({ fingerprint }) => remaining.has(fingerprint) && !known.has(fingerprint))
      .filter((found) => isUncovered(before, after, steps, found))
      .map(({ path, rule }) => `more of ${path} will load, which then shows ${rule}`);
  });
}

function noteOnChoices(selection: Selection, audit: Audit): string[] {
  const covered = selection.covered(audit.findings, false).filter((finding) => !needsJudgement(finding));
  const left = covered.length - selection.from(audit, false).length;
  return left > 0 ? [`left ${plural(left, 'suggestion')} to your choice; \`ctxtare shrink\` lists every section`] : [];
}

/** The changes that an audit's findings propose and a second audit bears out. No file is written. */
export function planPatch(audit: Audit, options: PatchOptions = {}): Patch {
  const selection = new Selection(options);
  const { state, batches, refusals, stoppedAfter } = settle(audit, selection);
  const omissions = refusals
    .filter(({ reason }) => reason !== MOVED_ALREADY)
    .map(({ candidate, reason }) => ({ ...itemOf(state, candidate.finding), reason }));
  const unsettled = stoppedAfter
    ? [`stopped after ${plural(stoppedAfter, 'round')}; another run may propose more`]
    : [];
  return {
    changes: batches.flatMap(changesOf),
    omissions,
    notes: [
      ...selection.notes(audit.findings),
      ...notesOn(omissions),
      ...new Set(notesOnUncovered(batches, state.audit)),
      ...unsettled,
      ...noteOnChoices(selection, state.audit),
    ],
    projection: projectionOf(audit, state.audit),
    outcome: state.audit,
    differences: state.overlay.differences,
    diff: () => unifiedDiff(audit.workspace.root, state.overlay.differences),
  };
}

/** The projection alone. When nothing is proposed, nothing is audited again. */
export function project(audit: Audit, options: PatchOptions = {}): Projection {
  return projectionOf(audit, settle(audit, new Selection(options)).state.audit);
}
