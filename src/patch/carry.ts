import type { Block } from '../markdown/document';
import { clipRanges, isWithin, mergeRanges, type Range, subtractRanges, textOf } from '../text/ranges';
import { dirname, join } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import { anchorsOf, cursorLinksAt, type Link, relativeLinks, relinked, targetOf } from './links';
import { bytesLike, type Splice, splicedBytes } from './splice';
import { isLeadIn } from './structure';
import { sectionsOver } from './topic';

/** Whole lines of a file that are to move. */
export interface Load {
  file: SourceFile;
  ranges: Range[];
  /** The repairs to make on the way. */
  repairs: Splice[];
  /** Which of the headings above it come along; by default, all that it needs to be understood. */
  headings?: 'nearest' | 'none';
}

export const DEFINES_LINK = 'it defines a link that the rest of the file uses';

const DEFINITION = /^ {0,3}(\[[^[\]\n]{1,200}\]):[ \t]*\S.*\n?/gm;

export function numberedListsIn(file: SourceFile, ranges: readonly Range[]): Block[] {
  return file.markdown.blocks.filter(
    (block) => block.type === 'list' && clipRanges(ranges, block).length > 0 && /^\s*\d/.test(file.slice(block)),
  );
}

/** The text with what stays behind but is needed to read it: its headings, a table's header, the other steps of a numbered list, the words that lead in to it. */
function withSurroundings({ file, ranges, headings: wanted }: Load): Range[] {
  const headings = (wanted === 'none' ? [] : sectionsOver(file, ranges, wanted === 'nearest')).map(
    ({ heading }) => heading,
  );
  const { blocks } = file.markdown;
  const touched = blocks.filter((block) => clipRanges(ranges, block).length > 0);
  const steps = numberedListsIn(file, ranges);
  const headers = touched.filter(({ type }) => type === 'table').map(({ line }) => file.lines.rangeOf(line, line + 1));
  const captions = blocks.filter((block, index) => {
    const next = blocks[index + 1];
    if (!next || next.type === 'heading' || !isWithin(ranges, next.start) || !isWithin(ranges, next.end - 1))
      return false;
    return isLeadIn(block) || (block.type === 'paragraph' && next.type === 'code');
  });
  return mergeRanges([...headings, ...steps, ...headers, ...captions, ...ranges]);
}

/** The link definitions that the text uses from the rest of its file, and whether the rest uses one of the text's. */
function sharedDefinitions({ file, ranges }: Load): { borrowed: Range[]; lends: boolean } {
  if (!file.text.includes(']:')) return { borrowed: [], lends: false };
  const moved = textOf(file.text, ranges).toLowerCase();
  const staying = textOf(file.text, subtractRanges(file.whole, ranges)).toLowerCase();
  const shared = [...file.text.matchAll(DEFINITION)]
    .filter(({ 1: label = '', index }) => (isWithin(ranges, index) ? staying : moved).includes(label.toLowerCase()))
    .map(({ 0: line, index }) => ({ start: index, end: index + line.length }));
  const borrowed = shared.filter(({ start }) => !isWithin(ranges, start));
  return { borrowed, lends: borrowed.length < shared.length };
}

export function lendsDefinition(load: Load): boolean {
  return sharedDefinitions(load).lends;
}

/** All that arrives, in order. */
export function carriedRanges(load: Load): Range[] {
  return [...withSurroundings(load), ...sharedDefinitions(load).borrowed];
}

/** The headings that arrive with the text. */
export function carriedHeadings(load: Load): Block[] {
  const text = withSurroundings(load);
  return load.file.markdown.sections.filter(({ start }) => isWithin(text, start)).map(({ heading }) => heading);
}

/** Agents take a link in a folder such as `.github` from the repository's top, and authors write it so. */
function meantTargets(workspace: Workspace, file: SourceFile): (link: Link) => string {
  const near = (link: Link) => targetOf(file, link);
  const fromTop = (link: Link) => join(workspace.root, link.path);
  const found = (link: Link) => [near, fromTop].find((target) => workspace.exists(target(link)));
  // A link to an absent file, such as an ignored one, starts where the others do.
  const ways = new Set(relativeLinks(file).map((link) => link.path !== '' && found(link)));
  const usual = ways.has(fromTop) && !ways.has(near) ? fromTop : near;
  return (link) => (found(link) ?? usual)(link);
}

function mendedLinks(workspace: Workspace, load: Load, path: string): Splice[] {
  const { file, repairs } = load;
  const before = anchorsOf(file.markdown.sections.map(({ heading }) => heading));
  const arriving = new Map(
    [...anchorsOf(carriedHeadings(load))].map(([heading, anchor]) => [before.get(heading), anchor]),
  );
  const meantTarget = meantTargets(workspace, file);
  return relativeLinks(file).flatMap((link) => {
    const anchor = link.path === '' ? arriving.get(link.anchor) : undefined;
    if (anchor !== undefined) return anchor === link.anchor ? [] : { ...link, text: `#${anchor}` };
    if (link.path !== '' && dirname(path) === dirname(file.real)) return [];
    const repair = repairs.find(({ start, end }) => start >= link.start && end <= link.end);
    if (!repair) return relinked(file, link, path, meantTarget(link));
    const mended = file.text.slice(link.start, repair.start) + repair.text + file.text.slice(repair.end, link.end);
    return relinked(file, { ...link, path: mended.replace(/[#?].*/, '') }, path);
  });
}

/** The text as it is to stand at `path`: under its headings, word for word but for relative links. */
export function carried(workspace: Workspace, load: Load, path: string): Buffer {
  const { file, repairs } = load;
  const parts = carriedRanges(load).filter((part) => file.slice(part).trim() !== '');
  const links = [...mendedLinks(workspace, load, path), ...cursorLinksAt(file, path)];
  const splices = [...links, ...repairs.filter(({ start }) => !links.some((link) => isWithin([link], start)))];
  const isItem = (offset: number) => /^\s*(?:[-*+|]|\d+[.)])\s|^\s*\|/.test(file.slice(file.lineAround(offset)));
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
