import type { Audit } from '../audit/run/audit';
import type { Section } from '../markdown/document';
import {
  clipRanges,
  contains,
  firstEndingAfter,
  mergeRanges,
  type Range,
  subtractRanges,
  textOf,
} from '../text/ranges';
import type { Overlay } from '../workspace/overlay';
import { basename, dirname, extname } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Arrival, Candidate } from './change';
import type { Pointer } from './cut';
import { holdsPointer, type Site, sitesFor } from './destinations';
import { anchorOf, relativeLinks, relinked } from './links';
import { freePath, whyNotWritable } from './protected';
import { isPrivate } from './readers';
import { bytesLike, type Splice, splicedBytes } from './splice';

/** Whole lines of a file that are to move. */
export interface Load {
  /** Those with one destination, which share a file and a pointer. */
  candidates: [Candidate, ...Candidate[]];
  file: SourceFile;
  ranges: Range[];
  /** The repairs to make on the way. */
  repairs: Splice[];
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
const MOST_NAMES = 50;
const DEFINITION = /^ {0,3}(\[[^[\]\n]{1,200}\]):[ \t]*\S.*\n?/gm;

function isWithin(ranges: readonly Range[], offset: number): boolean {
  return (ranges[firstEndingAfter(ranges, offset)]?.start ?? Number.POSITIVE_INFINITY) <= offset;
}

function sectionsAround(file: SourceFile, offset: number): Section[] {
  const around: Section[] = [];
  for (let at = file.markdown.sections.findLast(({ start }) => start <= offset); at; at = at.parent) around.push(at);
  return around;
}

/** The innermost section that holds all the text, or else its longest piece; the file's title names nothing. */
function homeOf({ file, ranges }: Load): Section | undefined {
  const whole = sectionsAround(file, ranges[0]?.start ?? 0).find(({ end }) => end >= (ranges.at(-1)?.end ?? 0));
  if (whole && (whole.parent || whole.heading.level > 1)) return whole;
  const [longest] = ranges.toSorted((a, b) => b.end - b.start - (a.end - a.start));
  return sectionsAround(file, longest?.start ?? 0)[0];
}

/** The text with what stays behind but is needed to read it: its headings, the other steps of a numbered list, the words over code. */
function withSurroundings(load: Load): Range[] {
  const { file, ranges } = load;
  const home = homeOf(load);
  const headings = ranges
    .flatMap(({ start }) =>
      sectionsAround(file, start).filter((own, depth) => depth === 0 || (home && contains(home, own))),
    )
    .map(({ heading }) => heading);
  const steps = file.markdown.blocks.filter(
    (block) => block.type === 'list' && /^\s*\d/.test(file.slice(block)) && clipRanges(ranges, block).length > 0,
  );
  const { blocks } = file.markdown;
  const captions = blocks.filter(({ type }, index) => {
    const next = blocks[index + 1];
    return (
      type === 'paragraph' && next?.type === 'code' && isWithin(ranges, next.start) && isWithin(ranges, next.end - 1)
    );
  });
  return mergeRanges([...headings, ...steps, ...captions, ...ranges]);
}

/** The link definitions that the text uses from the rest of its file; undefined when the rest uses one of the text's. */
function borrowedDefinitions({ file, ranges }: Load): Range[] | undefined {
  if (!file.text.includes(']:')) return [];
  const moved = textOf(file.text, ranges).toLowerCase();
  const staying = textOf(file.text, subtractRanges(file.whole, ranges)).toLowerCase();
  const borrowed: Range[] = [];
  for (const { 0: line, 1: label = '', index } of file.text.matchAll(DEFINITION)) {
    const moves = isWithin(ranges, index);
    if (!(moves ? staying : moved).includes(label.toLowerCase())) continue;
    if (moves) return undefined;
    borrowed.push({ start: index, end: index + line.length });
  }
  return borrowed;
}

/** The text as it is to stand at `path`: under its heading, word for word but for relative links. */
function carried(load: Load, definitions: Range[], path: string): Buffer {
  const { file, repairs } = load;
  const text = withSurroundings(load);
  const parts = [...text, ...definitions].filter((part) => file.slice(part).trim() !== '');
  const anchors = new Set(
    file.markdown.sections.filter(({ start }) => isWithin(text, start)).map(({ heading }) => anchorOf(heading)),
  );
  const links = relativeLinks(file)
    .filter((link) => (link.path === '' ? !anchors.has(link.anchor ?? '') : dirname(path) !== dirname(file.real)))
    .map((link) => {
      const repair = repairs.find(({ start, end }) => start >= link.start && end <= link.end);
      if (!repair) return relinked(file, link, path);
      const mended = file.text.slice(link.start, repair.start) + repair.text + file.text.slice(repair.end, link.end);
      return relinked(file, { ...link, path: mended.replace(/[#?].*/, '') }, path);
    });
  const splices = [...links, ...repairs.filter(({ start }) => !links.some((link) => isWithin([link], start)))];
  const isItem = (offset: number) => /^\s*(?:[-*+|]|\d+[.)])\s/.test(file.slice(file.lineAround(offset)));
  const pieces = parts.flatMap((part, index) => {
    const own = file.slice(part);
    const first = file.lineAround(part.end - own.trimStart().length);
    const last = file.lineAround(part.start + own.trimEnd().length - 1);
    const start = Math.max(first.start, file.hasBom ? 1 : 0);
    const continuesList = isItem(start) && isItem((parts[index - 1]?.end ?? 1) - 1);
    const gap = index === 0 || continuesList ? '' : '\n';
    return [bytesLike(file, gap), splicedBytes(file, splices, { start, end: last.end }), bytesLike(file, '\n')];
  });
  return Buffer.concat(pieces);
}

/** The pointer stands below the heading, which stays so that links to it hold. Within a list it is an item. */
function placePointer(load: Load, text: string): Pointer | undefined {
  const { file, ranges } = load;
  const home = homeOf(load);
  const block = file.markdown.allBlocks.find(
    ({ type, start, end }, index, all) =>
      start >= (home?.start ?? 0) &&
      isWithin(ranges, start) &&
      isWithin(ranges, end - 1) &&
      (type !== 'heading' || (start !== home?.start && isWithin(ranges, (all[index - 1]?.end ?? 0) - 1))),
  );
  if (!block) return undefined;
  const isInSubsection = home && block.start >= (home.children[0]?.start ?? home.end);
  if (isInSubsection && !isWithin(ranges, home.start)) return { line: home.heading.endLine, text, isBelow: true };
  // A table has no place for a sentence, so the pointer is a row of it.
  if (block.type === 'row') return { line: block.line, text: `| ${text.replaceAll('|', '\\|')} |` };
  const lead = block.type === 'item' ? /^\s*\S+\s+/ : /^[ \t]*/;
  return { line: block.line, text: (lead.exec(file.lines.textOf(block.line))?.[0] ?? '') + text };
}

/** Finds a free name, or a file that holds this very text already, as when two agents' files are copies. */
function claim(audit: Audit, overlay: Overlay, site: Site, load: Load, definitions: Range[]) {
  const { workspace } = audit;
  for (let attempt = 1; attempt <= MOST_NAMES; attempt++) {
    const wanted = site.pathFor(attempt);
    const path = workspace.read(wanted)?.real ?? freePath(workspace, wanted);
    if (!path || whyNotWritable(workspace, path) || path === load.file.real) continue;
    const bytes = Buffer.concat([
      bytesLike(load.file, site.frontMatter?.(path) ?? ''),
      carried(load, definitions, path),
    ]);
    const name = basename(path).toLowerCase();
    const namesake = workspace.list(dirname(path), false).some((child) => child.name.toLowerCase() === name);
    if (!overlay.inspect(path)) {
      if (!namesake && !(site.kind === 'skill' && workspace.exists(dirname(path)))) return { path, bytes };
    } else if (overlay.read(path).equals(bytes)) return { path, bytes };
    else if (site.appends) {
      const old = overlay.read(path);
      const gap = bytesLike(load.file, old.at(-1) === 0x0a ? '\n' : '\n\n');
      return { path, bytes: Buffer.concat([old, gap, bytes]) };
    }
  }
  return undefined;
}

/** Writes the text to the best place that is left for it. Gives the reason when there is none. */
export function deliverMove(audit: Audit, overlay: Overlay, load: Load): Delivery | string {
  const { candidates, file, ranges, deletable } = load;
  const { proposal } = candidates[0].finding;
  const definitions = borrowedDefinitions(load);
  if (!definitions) return 'it defines a link that the rest of the file uses';
  const text = textOf(file.text, ranges);
  if (holdsPointer(text)) return text.trim().split(/\n\s*/).length <= 2 ? MOVED_ALREADY : 'it holds a pointer';

  const { count } = audit.agents[0].tokenizer;
  const worthKeeping = ranges.flatMap((range) => subtractRanges(range, clipRanges(deletable, range)));
  const size = count(textOf(file.text, worthKeeping));
  const heading = homeOf(load)?.heading;
  const headingKept = heading && isWithin(ranges, heading.start) ? file.slice(heading) : '';
  const title = heading?.content ?? basename(file.path, extname(file.path));
  const sites = sitesFor(audit, file, title, proposal.action === 'move' ? proposal.destination : undefined);
  let reason = isPrivate(audit, file)
    ? 'it is private, and git ignores no place that it could go to'
    : 'git ignores, or another file takes, every place that it could go to';
  for (const site of sites.filter(({ kind }) => !candidates.some(({ failed }) => failed.includes(kind)))) {
    const claimed = claim(audit, overlay, site, load, definitions);
    if (!claimed) continue;
    const { path, bytes } = claimed;
    const pointer = site.pointer && placePointer(load, site.pointer(path));
    if (site.pointer && !pointer) return 'there is no place for a pointer to it';
    const added = pointer ? `${headingKept}\n${pointer.text}\n` : (site.listing?.(path) ?? '');
    const cost = count(added);
    if (site.kind !== 'archive' && size - cost < Math.max(LEAST_SAVING, cost)) {
      reason = 'moving it would save too little';
      continue;
    }
    overlay.write(path, bytes);
    const arrival = { kind: site.kind, path: audit.workspace.display(path), trigger: site.trigger };
    return { arrival, path, pointer, added };
  }
  return reason;
}
