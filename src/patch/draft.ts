import type { Audit } from '../audit/run/audit';
import { cached, groupBy } from '../text/collections';
import { clipRanges, mergeRanges } from '../text/ranges';
import type { Edit } from '../workspace/edits';
import type { Overlay } from '../workspace/overlay';
import type { SourceFile } from '../workspace/source-file';
import type { Candidate, Refusal, Step } from './change';
import { freePath, OUTSIDE, whyNotEditable, whyNotWritable } from './protected';
import { remove } from './removals';
import { rename } from './rename';
import { type Splice, splicedBytes } from './splice';

/** Proposals carried out together on the files of one audit. */
export interface Draft {
  overlay: Overlay;
  steps: Step[];
  refusals: Refusal[];
}

function editsOf({ finding: { proposal } }: Candidate): Edit[] {
  return 'edits' in proposal ? proposal.edits : [];
}

function replacementsOf(candidate: Candidate) {
  return editsOf(candidate).filter((edit) => edit.type === 'replace');
}

function whyRefused({ workspace }: Audit, edit: Edit): string | undefined {
  if (edit.type === 'move') return whyNotWritable(workspace, edit.from);
  if (edit.type === 'create') {
    return (
      whyNotWritable(workspace, edit.path) ?? (freePath(workspace, edit.path) ? undefined : 'its new file is there')
    );
  }
  return whyNotEditable(workspace, edit.file);
}

/** Gathers the replacements by file. A repair that touches an earlier one waits for the next round. */
function gatherRepairs(audit: Audit, candidates: readonly Candidate[], refusals: Refusal[]) {
  const splices = new Map<SourceFile, Splice[]>();
  const repairs = candidates.filter((candidate) => {
    const edits = editsOf(candidate);
    const reason = edits.map((edit) => whyRefused(audit, edit)).find(Boolean);
    if (reason) refusals.push({ candidate, reason });
    const own = replacementsOf(candidate);
    const collides = own.some(({ file, start, end }) =>
      splices.get(file)?.some((other) => other.start <= end && start <= other.end),
    );
    if (reason || collides || edits.length === 0) return false;
    for (const edit of own) cached(splices, edit.file, () => []).push(edit);
    return true;
  });
  return { splices, repairs };
}

/** Creates and moves the files of a repair. */
function finishRepair({ workspace }: Audit, overlay: Overlay, candidate: Candidate): Step | Refusal {
  const step: Step = { candidate, paths: [], removed: '', added: '' };
  for (const edit of editsOf(candidate)) {
    if (edit.type === 'replace') {
      step.paths.push(edit.file.real);
      step.removed += edit.file.slice(edit);
      step.added += edit.text;
    } else if (edit.type === 'create') {
      const path = freePath(workspace, edit.path);
      if (!path || overlay.inspect(path)) return { candidate, reason: 'another change creates the same file' };
      overlay.write(path, Buffer.from(edit.text));
      step.paths.push(path);
    } else {
      const paths = rename(workspace, overlay, edit.from, edit.to);
      if (typeof paths === 'string') return { candidate, reason: paths };
      step.paths.push(...paths);
    }
  }
  return step;
}

function attempt(audit: Audit, base: Overlay, candidates: readonly Candidate[]): Draft {
  const overlay = base.fork();
  const steps: Step[] = [];
  const refusals: Refusal[] = [];
  const { splices, repairs } = gatherRepairs(audit, candidates, refusals);
  const cuts = new Map<SourceFile, Splice[]>();
  const removals = candidates.filter(({ finding }) => !('edits' in finding.proposal));
  for (const [file, own] of groupBy(removals, ({ finding }) => finding.file)) {
    if (!file) {
      refusals.push(...own.map((candidate) => ({ candidate, reason: OUTSIDE })));
      continue;
    }
    const removed = remove(audit, overlay, file, own, splices.get(file) ?? []);
    cuts.set(file, removed.splices);
    steps.push(...removed.steps);
    refusals.push(...removed.refusals);
  }

  const taken = new Map([...cuts].map(([file, own]) => [file, mergeRanges(own)]));
  const isCut = (file: SourceFile, splice: Splice) => clipRanges(taken.get(file) ?? [], splice).length > 0;
  for (const file of new Set([...splices.keys(), ...cuts.keys()])) {
    const own = [...(splices.get(file) ?? []).filter((splice) => !isCut(file, splice)), ...(cuts.get(file) ?? [])];
    if (own.length === 0) continue;
    // What a move has just added to the end of this file stays.
    const appended = overlay.read(file.real).subarray(file.bytes.length);
    overlay.write(file.real, Buffer.concat([splicedBytes(file, own), appended]));
  }
  for (const candidate of repairs) {
    if (editsOf(candidate).every((edit) => edit.type === 'replace' && isCut(edit.file, edit))) continue;
    const outcome = finishRepair(audit, overlay, candidate);
    if ('reason' in outcome) refusals.push(outcome);
    else steps.push(outcome);
  }
  return { overlay, steps, refusals };
}

/** Carries out all the candidates that the files' structure allows. It does not audit the result. */
export function draft(audit: Audit, base: Overlay, candidates: readonly Candidate[]): Draft {
  const refusals: Refusal[] = [];
  for (let remaining = candidates; ; ) {
    const outcome = attempt(audit, base, remaining);
    if (outcome.refusals.length === 0) return { ...outcome, refusals };
    refusals.push(...outcome.refusals);
    const refused = new Set(outcome.refusals.map(({ candidate }) => candidate));
    remaining = remaining.filter((candidate) => !refused.has(candidate));
  }
}
