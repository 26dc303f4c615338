import type { Audit } from '../audit/audit';
import type { Block } from '../markdown/document';
import { clipRanges, firstEndingAfter, type Range, subtractRanges, textOf } from '../text/ranges';
import type { Overlay } from '../workspace/overlay';
import { basename, dirname, extname } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Arrival, Candidate } from './change';
import { holdsPointer, type Site, sitesFor } from './destinations';
import { anchorOf, relativeLinks, relinked } from './links';
import { freePath, whyNotWritable } from './protected';
import { isPrivate } from './readers';
import { bytesLike, type Splice, splicedBytes } from './splice';

/** Whole lines of a file that are to move. */
export interface Load {
  candidate: Candidate;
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
  pointer?: { line: number; text: string };
  /** The pointer or listing line. */
  added: string;
}

/** A move must save this many tokens, and this many times what its pointer or listing line costs. */
const LEAST_SAVING = 40;
const LEAST_RETURN = 2;
const MOST_NAMES = 50;
const DEFINITION = /^ {0,3}(\[[^[\]\n]{1,200}\]):[ \t]*\S.*\n?/gm;

function isWithin(ranges: readonly Range[], offset: number): boolean {
  return (ranges[firstEndingAfter(ranges, offset)]?.start ?? Number.POSITIVE_INFINITY) <= offset;
}

function headingOver({ file, ranges }: Load): Block | undefined {
  const start = ranges[0]?.start ?? 0;
  return file.markdown.sections.findLast((section) => section.start <= start)?.heading;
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
  const { file, ranges, repairs } = load;
  const heading = headingOver(load);
  const parts = [...(heading && !isWithin(ranges, heading.start) ? [heading] : []), ...ranges, ...definitions];
  const anchors = new Set(
    file.markdown.sections
      .filter((section) => section.heading === heading || isWithin(ranges, section.start))
      .map((section) => anchorOf(section.heading)),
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
    const text = file.slice(part);
    const first = file.lineAround(part.start + text.length - text.trimStart().length);
    const last = file.lineAround(part.start + Math.max(0, text.trimEnd().length - 1));
    const start = Math.max(first.start, file.hasBom ? 1 : 0);
    const continuesList = isItem(start) && isItem((parts[index - 1]?.end ?? 1) - 1);
    const gap = index === 0 || continuesList ? '' : '\n';
    return [bytesLike(file, gap), splicedBytes(file, splices, { start, end: last.end }), bytesLike(file, '\n')];
  });
  return Buffer.concat(pieces);
}

/** The pointer stands below the heading, which stays so that links to it hold. Within a list it is an item. */
function placePointer({ file, ranges }: Load, text: string): Delivery['pointer'] {
  const block = file.markdown.allBlocks.find(
    ({ type, start, end }, index, all) =>
      isWithin(ranges, start) &&
      isWithin(ranges, end - 1) &&
      (type !== 'heading' || isWithin(ranges, (all[index - 1]?.end ?? 0) - 1)),
  );
  if (!block || block.type === 'row') return undefined;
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
export function deliver(audit: Audit, overlay: Overlay, load: Load): Delivery | string {
  const { candidate, file, ranges, deletable } = load;
  const { proposal } = candidate.finding;
  const definitions = borrowedDefinitions(load);
  if (!definitions) return 'it defines a link that the rest of the file uses';
  if (holdsPointer(textOf(file.text, ranges))) return 'it holds the pointer to text that has moved already';

  const { count } = audit.agents[0].tokenizer;
  const worthKeeping = ranges.flatMap((range) => subtractRanges(range, clipRanges(deletable, range)));
  const size = count(textOf(file.text, worthKeeping));
  const title = headingOver(load)?.content ?? basename(file.path, extname(file.path));
  const sites = sitesFor(audit, file, title, proposal.action === 'move' ? proposal.destination : undefined);
  let reason = isPrivate(audit, file)
    ? 'it is private, and git ignores no place that it could go to'
    : 'git ignores, or another file takes, every place that it could go to';
  for (const site of sites.filter(({ kind }) => !candidate.failed.includes(kind))) {
    const claimed = claim(audit, overlay, site, load, definitions);
    if (!claimed) continue;
    const { path, bytes } = claimed;
    const pointer = site.pointer && placePointer(load, site.pointer(path));
    if (site.pointer && !pointer) return 'there is no place for a pointer to it';
    const added = pointer ? `${headingOver(load)?.content ?? ''}\n\n${pointer.text}\n` : (site.listing?.(path) ?? '');
    const cost = count(added);
    if (site.kind !== 'archive' && size - cost < Math.max(LEAST_SAVING, cost * LEAST_RETURN)) {
      reason = 'moving it would save too little';
      continue;
    }
    overlay.write(path, bytes);
    const arrival = { kind: site.kind, path: audit.workspace.display(path), trigger: site.trigger };
    return { arrival, path, pointer, added };
  }
  return reason;
}
