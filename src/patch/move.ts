import type { Audit } from '../audit/run/audit';
import { HARNESSES } from '../harnesses';
import type { Destination } from '../prose/proposal';
import { clipRanges, isWithin, type Range, subtractRanges, textOf } from '../text/ranges';
import type { Overlay } from '../workspace/overlay';
import { carried, DEFINES_LINK, type Load, lendsDefinition } from './carry';
import type { Arrival, Candidate } from './change';
import type { Pointer } from './cut';
import {
  claim,
  deeperFile,
  describeMove,
  documents,
  globOfFolder,
  loadedByAll,
  type Move,
  type Site,
  scopedRule,
  skill,
} from './destinations';
import { holdsPointer, placePointer, pointerTo, pointerToArchive, workingOn } from './pointer';
import { homeOf, topicOf } from './topic';

/** Text that findings propose to move. */
export interface ProposedLoad extends Load {
  /** Those with one destination, which share a file and a pointer. */
  candidates: [Candidate, ...Candidate[]];
  /** What would be deleted if the text stayed, and so is no gain of moving it. */
  deletable: Range[];
}

export interface Delivery {
  arrival: Arrival;
  path: string;
  pointer?: Pointer;
  /** The pointer or listing line. */
  added: string;
}

export const MOVED_ALREADY = 'it is the pointer to text that has moved already';

/** A move must save this many tokens, and no fewer than its pointer or listing line costs. */
const LEAST_SAVING = 40;

/** A scope is its own occasion. Else the heading is, since no rule knows when the text is needed. */
function whenOf(destination: Destination): string | undefined {
  switch (destination.to) {
    case 'folder':
      return workingOn([destination.folder.replace(/\/?$/, '/')]);
    case 'files':
      return workingOn(destination.globs);
    case 'agent':
      return `you run as ${HARNESSES.find(({ id }) => id === destination.harness)?.label ?? destination.harness}`;
    default:
      return undefined;
  }
}

function sitesThatLoad(move: Move, destination: Destination): Site[] {
  const [reader] = move.readers;
  switch (destination.to) {
    case 'folder': {
      const folder = destination.folder.replace(/\/$/, '');
      return loadedByAll(reader && scopedRule(move, reader, [globOfFolder(folder)]), deeperFile(move, folder));
    }
    case 'files':
      return loadedByAll(reader && scopedRule(move, reader, destination.globs));
    case 'procedure':
      return loadedByAll(skill(move));
    default:
      return [];
  }
}

function sentenceFor({ topic, when }: Move, { kind, path }: Arrival): string {
  return kind === 'archive' ? pointerToArchive(path, topic) : pointerTo(path, topic, when);
}

/** Writes the text to the best place that is left for it. Gives the reason when there is none. */
export function deliverMove(audit: Audit, overlay: Overlay, load: ProposedLoad): Delivery | string {
  const { candidates, file, ranges, deletable } = load;
  const { proposal, isUnasked } = candidates[0].finding;
  if (lendsDefinition(load)) return DEFINES_LINK;
  const text = textOf(file.text, ranges);
  if (holdsPointer(text)) return text.trim().split(/\n\s*/).length <= 2 ? MOVED_ALREADY : 'it holds a pointer';

  const { workspace, agents } = audit;
  const { count } = agents[0].tokenizer;
  const worthKeeping = ranges.flatMap((range) => subtractRanges(range, clipRanges(deletable, range)));
  const size = count(textOf(file.text, worthKeeping));
  const heading = homeOf(file, ranges)?.heading;
  const headingKept = heading && isWithin(ranges, heading.start) ? file.slice(heading) : '';
  const destination = proposal.action === 'move' ? proposal.destination : undefined;
  const move = describeMove(audit, [file], topicOf(file, ranges), destination && whenOf(destination));
  const sites = destination
    ? [...sitesThatLoad(move, destination), ...documents(move, 'document')]
    : documents(move, 'archive').map((site) => ({ ...site, needsPointer: isUnasked === true }));
  let reason: string | undefined;
  for (const site of sites.filter(({ kind }) => !candidates.some(({ failed }) => failed.includes(kind)))) {
    const claimed = claim(move, overlay, site, (path) => carried(audit.workspace, load, path));
    if (typeof claimed === 'string') {
      reason ??= claimed;
      continue;
    }
    const { path, bytes } = claimed;
    const arrival = { kind: site.kind, path: workspace.display(path), trigger: site.trigger };
    const pointer = site.needsPointer ? placePointer(file, ranges, [sentenceFor(move, arrival)]) : undefined;
    if (site.needsPointer && !pointer) return 'there is no place for a pointer to it';
    const added = pointer ? `${headingKept}\n${pointer.text}\n` : (site.listing?.(path) ?? '');
    const cost = count(added);
    if (site.kind !== 'archive' && size - cost < Math.max(LEAST_SAVING, cost)) {
      reason = 'moving it would save too little';
      continue;
    }
    overlay.write(path, bytes);
    return { arrival, path, pointer, added };
  }
  return reason ?? 'it has no place to go to';
}
