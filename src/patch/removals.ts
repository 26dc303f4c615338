import type { Audit } from '../audit/run/audit';
import { removedRanges } from '../audit/run/findings';
import { groupBy } from '../text/collections';
import { clipRanges, contains, mergeRanges, type Range, subtractRanges, textOf } from '../text/ranges';
import type { Overlay } from '../workspace/overlay';
import type { SourceFile } from '../workspace/source-file';
import { type Candidate, isMove, type Refusal, type Step } from './change';
import { Cut, linesOf, wholeLines } from './cut';
import { anchorsLinkedFromElsewhere } from './links';
import { deliverMove, type ProposedLoad } from './move';
import { obstaclesIn, whyNotEditable } from './protected';
import { loadedFrom } from './readers';
import type { Splice } from './splice';
import { closeCut, linkedSections } from './structure';

interface Removal {
  candidate: Candidate;
  /** Whole lines, in order. */
  ranges: Range[];
}

export interface Removals {
  splices: Splice[];
  steps: Step[];
  refusals: Refusal[];
}

const MOST_TRIES = 5;

function meets(ranges: readonly Range[], others: readonly Range[]): boolean {
  return others.some((other) => clipRanges(ranges, other).length > 0);
}

/** Tests whether a repeat is one for every audited agent that reads the file. */
function repeatTest(audit: Audit, file: SourceFile): (candidate: Candidate) => boolean {
  const repeats = audit.findings.filter((found) => found.file === file && found.proposal?.type === 'duplicate');
  const byStart = groupBy(repeats, ({ range }) => range?.start);
  const readers = audit.inUse.filter((agent) => loadedFrom(agent, file.real).length > 0);
  return ({ finding }) => {
    const agreeing = (byStart.get(finding.range?.start) ?? []).flatMap(({ harnesses }) => harnesses);
    return readers.every(({ harness }) => agreeing.includes(harness.id));
  };
}

function screen(audit: Audit, file: SourceFile, candidates: readonly Candidate[]): (Removal | Refusal)[] {
  const isRepeatForAll = repeatTest(audit, file);
  const ofFile = whyNotEditable(audit.workspace, file);
  return candidates.map((candidate) => {
    if (ofFile) return { candidate, reason: ofFile };
    const lines = mergeRanges(removedRanges(candidate.finding)).map((range) => wholeLines(file, range));
    if (!lines.every((range) => range !== undefined)) return { candidate, reason: 'its line also says something else' };
    const ranges = mergeRanges(lines);
    const obstacle = obstaclesIn(audit, file).find((range) => meets(ranges, [range]));
    if (obstacle) return { candidate, reason: obstacle.reason };
    const { action, type } = candidate.finding.proposal;
    if (action === 'delete' && type === 'duplicate' && !isRepeatForAll(candidate)) {
      return { candidate, reason: 'another agent gets the text only here' };
    }
    return { candidate, ranges };
  });
}

/** The largest of those that overlap. The others are proposed again, if they still hold, once it is gone. */
function disjoint(file: SourceFile, removals: readonly Removal[]): Removal[] {
  const size = ({ ranges }: Removal) => textOf(file.text, ranges).length;
  const claimed = new Cut(file);
  return removals
    .toSorted((a, b) => size(b) - size(a))
    .filter(({ ranges }) => {
      const spans = ranges.map((range) => linesOf(file, range));
      if (spans.some((span) => claimed.touches(span))) return false;
      for (const span of spans) claimed.take(span);
      return true;
    });
}

/** Moves to one scope share a file. Any other has its own, named after its heading. */
function destinationKey({ finding: { proposal, fingerprint } }: Candidate): string {
  const isScoped = proposal.action === 'move' && !['document', 'procedure'].includes(proposal.destination.to);
  return isScoped ? JSON.stringify(proposal.destination) : fingerprint;
}

/** For damage in lines that only the tidying took, and that so lies in no removal. */
function nearestTo(offset: number, removals: readonly Removal[]): Removal[] {
  const distance = ({ ranges }: Removal) =>
    ranges.reduce((least, { start }) => Math.min(least, Math.abs(start - offset)), Number.POSITIVE_INFINITY);
  return removals.toSorted((a, b) => distance(a) - distance(b)).slice(0, 1);
}

/** Text that moves arrives whole, so a deletion within it is not made. */
function cutOut(
  audit: Audit,
  base: Overlay,
  file: SourceFile,
  removals: readonly Removal[],
  repairs: readonly Splice[],
) {
  const deletions = removals.filter(({ candidate }) => !isMove(candidate.finding));
  const moves = removals.filter(({ candidate }) => isMove(candidate.finding));
  const deletable = mergeRanges(deletions.flatMap(({ ranges }) => ranges));
  const overlay = moves.length > 0 ? base.fork() : base;
  const cut = new Cut(file);
  const made = new Map<Removal, Step>();
  const refusals: Refusal[] = [];
  const make = (removal: Removal, step: Partial<Step>) => {
    const { candidate, ranges } = removal;
    for (const range of ranges) cut.take(linesOf(file, range));
    made.set(removal, { candidate, paths: [file.real], removed: textOf(file.text, ranges), added: '', ...step });
  };
  const inOrder = disjoint(file, moves).sort((a, b) => a.candidate.finding.line - b.candidate.finding.line);
  for (const group of groupBy(inOrder, ({ candidate }) => destinationKey(candidate)).values()) {
    const ranges = mergeRanges(group.flatMap((move) => move.ranges));
    const candidates = group.map(({ candidate }) => candidate) as ProposedLoad['candidates'];
    const within = repairs.filter((repair) => ranges.some((range) => contains(range, repair)));
    const delivery = deliverMove(audit, overlay, { candidates, file, ranges, repairs: within, deletable });
    if (typeof delivery === 'string') {
      refusals.push(...candidates.map((candidate) => ({ candidate, reason: delivery })));
      continue;
    }
    const { pointer, path, added, arrival } = delivery;
    if (pointer) cut.point(pointer);
    for (const [index, move] of group.entries()) {
      make(move, { paths: [file.real, path], added: index === 0 ? added : '', destination: arrival });
    }
  }
  for (const deletion of disjoint(file, deletions)) {
    if (!deletion.ranges.some((range) => cut.touches(linesOf(file, range)))) make(deletion, {});
  }

  const torn = closeCut(cut);
  const damage = torn.length > 0 ? torn : linkedSections(cut, () => anchorsLinkedFromElsewhere(audit, file));
  return { overlay, cut, made, refusals, damage };
}

/**
 * Takes text out of one file, and writes what moves to the overlay. With any refusal, the rest is of no use.
 * A deletion that would damage the file is refused; a move goes ahead without the lines at fault, if most of it is left.
 */
export function remove(
  audit: Audit,
  overlay: Overlay,
  file: SourceFile,
  candidates: readonly Candidate[],
  repairs: readonly Splice[],
): Removals {
  const screened = screen(audit, file, candidates);
  const refusals = screened.filter((entry) => 'reason' in entry);
  const removals = screened.filter((entry) => 'ranges' in entry);
  for (let tries = 1; refusals.length === 0; tries++) {
    const { cut, made, damage, ...outcome } = cutOut(audit, overlay, file, removals, repairs);
    refusals.push(...outcome.refusals);
    if (damage.length === 0) {
      const steps = [...made.values()];
      for (const path of steps.flatMap(({ paths }) => paths.slice(1))) overlay.write(path, outcome.overlay.read(path));
      return { splices: cut.splices(), steps, refusals };
    }
    const places = damage.map(({ line, endLine, reason }) => ({ ...file.lines.rangeOf(line, endLine), reason }));
    const damaged = mergeRanges(places);
    const guilty = [...made.keys()].filter(({ ranges }) => meets(damaged, ranges));
    for (const removal of guilty.length > 0 ? guilty : nearestTo(damaged[0]?.end ?? 0, [...made.keys()])) {
      const { candidate, ranges } = removal;
      const rest = ranges.flatMap((range) => subtractRanges(range, clipRanges(damaged, range)));
      const isMostLeft = textOf(file.text, rest).length * 2 > textOf(file.text, ranges).length;
      if (isMove(candidate.finding) && isMostLeft && tries < MOST_TRIES) removal.ranges = rest;
      else
        refusals.push({
          candidate,
          reason: (places.find((place) => meets(ranges, [place])) ?? places[0])?.reason ?? '',
        });
    }
  }
  return { splices: [], steps: [], refusals };
}
