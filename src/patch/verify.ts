import type { Audit } from '../audit/run/audit';
import { type Finding, isAtLeast, removedRanges } from '../audit/run/findings';
import type { Measurement } from '../audit/run/measure';
import { groupBy } from '../text/collections';
import { findSecrets } from '../text/secrets';
import type { Overlay } from '../workspace/overlay';
import type { FileStep, Step } from './change';
import { discreetHunks } from './diff';
import { agentsInUse, isLoaded, isPrivate, loadedFrom, readersOf } from './readers';

/** One state of the files. */
export interface State {
  audit: Audit;
  overlay: Overlay;
}

/** Why a state is worse than the one before. It names the step at fault, or else the file, where it can. */
export interface Objection<Culprit = Step> {
  reason: string;
  step?: Culprit;
  path?: string;
  finding?: Finding;
}

/** A shorter line, such as a fence or a label, recurs by chance. */
const SHORTEST_STATEMENT = 16;

/** A file's path before any patch, so that a file is known again after a rename. */
function originOf({ overlay }: State, real: string): string {
  return overlay.differenceAt(real)?.from ?? real;
}

/**
 * An edit changes the fingerprint of a finding around it, so one that replaces another of its rule and file is not new.
 * Nor is one that came along with moved text: `sources` has the source of each destination.
 */
export function findingsAdded(
  before: State,
  after: State,
  resolved: ReadonlySet<string>,
  sources: ReadonlyMap<string, string> = new Map(),
): Finding[] {
  const kindIn = (state: State) => (finding: Finding) =>
    `${finding.rule}\n${finding.file ? originOf(state, sources.get(finding.file.real) ?? finding.file.real) : finding.path}`;
  const known = new Map(before.audit.findings.map((finding) => [finding.fingerprint, finding]));
  const remaining = new Set(after.audit.findings.map(({ fingerprint }) => fingerprint));
  const vanished = groupBy(
    before.audit.findings.filter(
      (finding) => !remaining.has(finding.fingerprint) && !resolved.has(finding.fingerprint),
    ),
    kindIn(before),
  );
  return after.audit.findings.filter((finding) => {
    const earlier = known.get(finding.fingerprint) ?? vanished.get(kindIn(after)(finding))?.shift();
    return !earlier || !isAtLeast(earlier.severity, finding.severity);
  });
}

function isInRepairedFile(before: State, real: string, steps: readonly Step[], found: Finding): boolean {
  const repair = steps.find(
    ({ candidate, paths }) => candidate.finding.proposal.action === 'repair' && paths.includes(real),
  );
  if (!repair) return false;
  const isLesser = found.rule.startsWith('skill/') && !isAtLeast(found.severity, repair.candidate.finding.severity);
  const isSuggestion = found.severity === 'info' && removedRanges(found).length > 0;
  if (!isLesser && !isSuggestion) return false;
  const agents = before.audit.inUse.filter(({ harness }) => found.harnesses.includes(harness.id));
  return agents.every((agent) => loadedFrom(agent, real).length === 0);
}

function wasPastCut({ audit }: State, { rule, file, range }: Finding): boolean {
  const cut = audit.findings.find((old) => old.rule === 'load/cut' && old.file?.real === file?.real);
  if (!cut?.file || !cut.range || !file || !range) return false;
  const line = file.slice(file.lineAround(range.start));
  return rule === 'load/near-limit' || cut.file.text.includes(line, cut.file.lineAround(cut.range.start).start);
}

/** A file's findings of one rule are folded into one past a number, and come out of it as the others are mended. */
function wasFolded({ audit }: State, { rule, file, range }: Finding): boolean {
  const line = file && range ? file.slice(file.lineAround(range.start)).trim() : '';
  return audit.findings.some(
    (old) =>
      old.rule === rule &&
      old.file?.real === file?.real &&
      line !== '' &&
      removedRanges(old).some((part) => old.file?.slice(part).includes(line)),
  );
}

/**
 * A fault in text that only the patch makes load was there all along, and is no reason to leave that text unloaded:
 * a lesser one in a repaired skill, a suggestion in a repaired file, or any in the end of a file that was cut off.
 */
export function isUncovered(before: State, after: State, steps: readonly Step[], found: Finding): boolean {
  return (
    !!found.file &&
    (wasPastCut(before, found) || isInRepairedFile(before, originOf(after, found.file.real), steps, found))
  );
}

function lostFiles(before: State, after: State, was: Measurement, is: Measurement) {
  const filesOf = ({ context }: Measurement) => context.entries.filter(isLoaded).flatMap(({ file }) => file ?? []);
  const still = new Set(filesOf(is).map(({ real }) => originOf(after, real)));
  const isEmptied = (real: string) => {
    const file = after.audit.workspace.read(real);
    return after.overlay.differenceAt(real)?.isRemoved || file?.slice(file.body).trim() === '';
  };
  return filesOf(was)
    .filter(({ real }) => !still.has(originOf(before, real)) && !isEmptied(real))
    .map(({ real, path }) => ({ path: real, reason: `${was.harness.label} would no longer load ${path}` }));
}

function statementsOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) =>
      line
        .replace(/^\s*(?:[-*+]|\d+[.)])\s/, '')
        .replace(/[\s*_`.]+/g, ' ')
        .trim()
        .toLowerCase(),
    )
    .filter((line) => line.length >= SHORTEST_STATEMENT && !line.startsWith('#'));
}

/** By statement, whether each resident copy of it is private. */
function residentCopies(audit: Audit, { context }: Measurement): Map<string, { isOwn: boolean }[]> {
  const copies = context.entries.flatMap(({ class: loadClass, file, ranges, text }) => {
    if (loadClass !== 'resident' || !file || !ranges) return [];
    const isOwn = isPrivate(audit, file);
    return statementsOf(text).map((statement) => ({ statement, isOwn }));
  });
  return groupBy(copies, ({ statement }) => statement);
}

/** A deleted repeat must leave every reader a resident copy, and a shared one if it was shared. */
function lostRepeats(before: Audit, after: Audit, steps: readonly Step[]): Objection[] {
  const repeats = steps.filter(({ candidate: { finding } }) => {
    return finding.proposal.action === 'delete' && finding.proposal.type === 'duplicate';
  });
  if (repeats.length === 0) return [];
  const copiesIn = (audit: Audit) =>
    new Map(agentsInUse(audit).map((agent) => [agent.harness, residentCopies(audit, agent)]));
  const [had, has] = [copiesIn(before), copiesIn(after)];
  const reachOf = ({ candidate: { finding } }: Step) =>
    finding.file && !isPrivate(before, finding.file) ? readersOf(before, finding.file).length : 0;
  // Where every copy would go, the one with the most readers is spared, and the others get another trial.
  const spared = new Set<string>();
  return repeats
    .toSorted((a, b) => reachOf(b) - reachOf(a))
    .flatMap((step) => {
      // What no agent got twice repeats a document instead, such as the README.
      const repeated = statementsOf(step.removed).filter(
        (statement) => !spared.has(statement) && [...had.values()].some((own) => (own.get(statement)?.length ?? 0) > 1),
      );
      const suffices = ({ isOwn }: { isOwn: boolean }) => !isOwn || reachOf(step) === 0;
      const loser = [...had].find(([harness, copies]) =>
        repeated.some((statement) => copies.has(statement) && !has.get(harness)?.get(statement)?.some(suffices)),
      );
      if (!loser) return [];
      for (const statement of repeated) spared.add(statement);
      return [{ step, reason: `${loser[0].label} would be left without a shared copy of the text` }];
    });
}

function misdelivered<Culprit extends FileStep>(
  step: Culprit,
  was: Measurement,
  is: Measurement,
): Objection<Culprit>[] {
  const [source = '', path = ''] = step.paths;
  const { destination } = step;
  if (!destination) return [];
  const objection = (problem: string) => [{ step, reason: `${is.harness.label} ${problem}` }];
  const entries = loadedFrom(is, path);
  if (entries.some((entry) => entry.class === 'resident' && entry.ranges)) {
    return objection(`would still send it with every request from ${destination.path}`);
  }
  if (destination.kind === 'document' || destination.kind === 'archive' || step.hasPointer) return [];
  if (loadedFrom(was, source).length > 0 && entries.length === 0)
    return objection(`would not load ${destination.path}`);
  const listing = is.context.skillListing;
  const isCrowded = destination.kind === 'skill' && entries.length > 0 && listing && listing.needed > listing.budget;
  return isCrowded ? objection('has no room left in its skill listing') : [];
}

function shownCredentials({ overlay }: State) {
  return overlay.differences
    .filter(({ before, after }) => [before, after].some((bytes) => findSecrets(bytes.toString('latin1')).length > 0))
    .filter((difference) => !discreetHunks(difference))
    .map(({ to }) => ({ path: to, reason: 'the patch would show a credential on or beside its lines' }));
}

/** What no patch may do: show a credential, lose an agent or a file that is not meant to be `unloaded`, or put text where a reader cannot reach it. */
export function harmDone<Culprit extends FileStep>(
  before: State,
  after: State,
  steps: readonly Culprit[],
  unloaded: ReadonlySet<string> = new Set(),
): Objection<Culprit>[] {
  const [were, are] = [agentsInUse(before.audit), agentsInUse(after.audit)];
  const pairs = were.flatMap((was) => are.filter(({ harness }) => harness === was.harness).map((is) => ({ was, is })));
  // A repair may create an agent's first file; a move must not bring in an agent by the way.
  if (pairs.length < were.length || (are.length > were.length && steps.some(({ destination }) => destination))) {
    return [{ reason: 'it would change which agents the repository shows signs of' }];
  }
  return [
    ...shownCredentials(after),
    ...pairs.flatMap(({ was, is }) => [
      ...lostFiles(before, after, was, is).filter(({ path }) => !unloaded.has(path)),
      ...steps.flatMap((step) => misdelivered(step, was, is)),
    ]),
  ];
}

/** Holds the audit after some steps against the one before them. */
export function objectionsTo(before: State, after: State, steps: readonly Step[]): Objection[] {
  // A finding of which one section was taken may go on about the rest.
  const whole = steps.map(({ candidate }) => candidate.finding).filter((own) => before.audit.findings.includes(own));
  const sources = new Map(
    steps.flatMap(({ destination, paths: [from = '', to = ''] }) => (destination ? [[to, from]] : [])),
  );
  const deletesOnly = sources.size === 0;
  const resolved = new Set(whole.map(({ fingerprint }) => fingerprint));
  return [
    ...harmDone(before, after, steps),
    ...lostRepeats(before.audit, after.audit, steps),
    ...findingsAdded(before, after, resolved, sources)
      .filter((found) => !isUncovered(before, after, steps, found) && !(deletesOnly && wasFolded(before, found)))
      .map((finding) => ({
        finding,
        path: finding.file?.real,
        reason: `it would raise ${finding.rule} in ${finding.path}`,
      })),
  ];
}
