import type { Block, Section } from '../markdown/document';
import { type Cut, type LineSpan, linesOf } from './cut';
import { anchorsOf, relativeLinks } from './links';

/** Lines whose removal would leave the rest of a file broken. */
export interface Damage extends LineSpan {
  reason: string;
}

const ORPHANS = 'it would leave lines without the line that they belong to';
const DANGLING = 'the line that introduces it says more than a label';
const LONGEST_LABEL = 100;
const ORDER =
  /\b(?:never|always|must|not|don't|avoid|only|before|after|unless|when|if|except)\b|禁止|必ず|必须|不要|ないで|금지|반드시/i;
const CONTENTS_ITEM = /^\s*(?:[-*+]|\d+[.)])\s+\**\[[^[\]]*\]\(#[^()]*\)\**\s*$/;

export function isLeadIn({ type, content }: Block): boolean {
  return type === 'paragraph' && /[:：][*_]{0,2}$|^\*\*[^*\n.!。]+\*\*$/.test(content.trimEnd());
}

/** Whether a lead-in says nothing once what it introduces is gone. */
function isLabel({ content }: Block): boolean {
  return content.length <= LONGEST_LABEL && !ORDER.test(content) && !/[.!?]\s|[。\n]|\]\(/.test(content);
}

function insideOf(cut: Cut, { info, line, endLine }: Block): LineSpan {
  if (info === undefined) return { line, endLine };
  const isClosed = endLine > line && /^[\s>]*(?:`{3,}|~{3,})\s*$/.test(cut.file.lines.textOf(endLine));
  return { line: line + 1, endLine: isClosed ? endLine - 1 : endLine };
}

/** In a drawn tree or indented text, the lines that go while deeper ones below them stay. */
function orphanedBranches(cut: Cut, { line, endLine }: LineSpan): Damage[] {
  const damage: Damage[] = [];
  const above: { line: number; depth: number }[] = [];
  for (let at = line; at <= endLine; at++) {
    const text = cut.file.lines.textOf(at);
    const depth = text.search(/[^\s│├└─┬┣┗┃━|`+\\-]/);
    if (depth === -1) continue;
    while ((above.at(-1)?.depth ?? -1) >= depth) above.pop();
    const parent = above.at(-1)?.line;
    if (parent && cut.takes(parent) && !cut.takes(at)) damage.push({ line: parent, endLine: parent, reason: ORPHANS });
    above.push({ line: at, depth });
  }
  return damage;
}

function splitsSentence(cut: Cut, { line, endLine }: Block): boolean {
  for (let at = line; at < endLine; at++) {
    if (cut.takes(at) === cut.takes(at + 1)) continue;
    const [text, next] = [cut.file.lines.textOf(at).trimEnd(), cut.file.lines.textOf(at + 1)];
    const standsAlone = /^[\s>]*(?:\*\*|[^\s:]{1,30}:\s)/.test(next);
    if (/[:：,]$/.test(text) || !(standsAlone || /[.!?。！？][*_`)"]{0,3}$/.test(text))) return true;
  }
  return false;
}

/** Takes the frame of a block whose content goes, and finds what would be torn from it. */
function closeBlock(cut: Cut, block: Block): Damage[] {
  const { type, line, endLine } = block;
  const torn = (reason: string) => [{ line, endLine, reason }];
  const inside = type === 'table' ? { line: line + 2, endLine } : insideOf(cut, block);
  if (type === 'code' || type === 'table') {
    if (cut.touches(inside) && !cut.leaves(inside)) {
      cut.take(block);
      return [];
    }
    const frame = [
      { line, endLine: inside.line - 1 },
      { line: inside.endLine + 1, endLine },
    ];
    if (frame.some((span) => cut.touches(span))) return torn(ORPHANS);
    return type === 'code' ? orphanedBranches(cut, inside) : [];
  }
  if (type === 'item' && cut.takes(line)) return [{ line, endLine: line, reason: ORPHANS }];
  if (type === 'html') return torn('it is part of a block of HTML');
  if (type !== 'paragraph') return [];
  if (/[├└]/.test(block.content)) return orphanedBranches(cut, block);
  return splitsSentence(cut, block) ? torn('it is part of a sentence') : [];
}

/** A lead-in and what it introduces go together or not at all. One above a label introduces the rest of its section. */
function closeLeadIns(cut: Cut, siblings: readonly Block[]): Damage[] {
  const damage: Damage[] = [];
  let isRestEmptied = true;
  for (let index = siblings.length - 2; index >= 0; index--) {
    const [leadIn, next] = siblings.slice(index, index + 2) as [Block, Block];
    const isBreak = next.type === 'heading' || next.type === 'rule';
    isRestEmptied = isBreak || (isRestEmptied && cut.empties(next));
    if (isBreak || !isLeadIn(leadIn)) continue;
    if (cut.takes(leadIn.endLine)) {
      if (cut.leaves(next)) damage.push({ line: leadIn.line, endLine: leadIn.endLine, reason: ORPHANS });
    } else if (isLeadIn(next) ? isRestEmptied : cut.empties(next)) {
      if (isLabel(leadIn)) cut.take(leadIn);
      else damage.push({ line: next.line, endLine: next.endLine, reason: DANGLING });
    }
  }
  return damage;
}

function closeBlocks(cut: Cut, siblings: readonly Block[]): Damage[] {
  const damage = siblings
    .filter((block) => cut.touches(block) && cut.leaves(block))
    .flatMap((block) => [...closeBlocks(cut, block.children), ...(cut.leaves(block) ? closeBlock(cut, block) : [])]);
  return [...damage, ...closeLeadIns(cut, siblings)];
}

/** A section's last line can introduce its subsections. */
function closeLeadInOverSubsections(cut: Cut, { blocks, children }: Section): Damage[] {
  const leadIn = blocks.at(-1);
  const spans = children.map((child) => linesOf(cut.file, child));
  const [first] = spans;
  if (!leadIn || !first || !isLeadIn(leadIn) || cut.takes(leadIn.line) || !cut.empties(first)) return [];
  if (isLabel(leadIn)) cut.take(leadIn);
  else if (spans.every((span) => cut.empties(span))) return [{ ...first, reason: DANGLING }];
  return [];
}

/** A paragraph right above `---` is a heading only by accident, and what follows a break is not below the heading. */
function headsWhatStays(cut: Cut, section: Section): boolean {
  const { heading, end } = section;
  if (heading.content.includes('\n')) return false;
  const staying = cut.file.markdown.blocks.filter(
    (block) => block.start >= heading.end && block.end <= end && !cut.empties(block),
  );
  return staying[0]?.type !== 'rule' || staying.some(({ type }) => type === 'heading');
}

/** Takes the headings that are left with nothing, and keeps those that still have something below them. */
function closeSections(cut: Cut): Damage[] {
  const { file } = cut;
  const damage: Damage[] = [];
  for (const section of file.markdown.sections.toReversed()) {
    const { heading, blocks } = section;
    const body = { line: heading.endLine + 1, endLine: linesOf(file, section).endLine };
    const hadHeading = !cut.takes(heading.line);
    const isTitle = heading === file.markdown.blocks[0] && heading.level === 1;
    if (!cut.touches(body) && hadHeading) continue;
    damage.push(...closeLeadInOverSubsections(cut, section));
    const rules = blocks.filter(({ type, line }) => type === 'rule' && !cut.takes(line));
    const last =
      section.children.length > 0 ? file.markdown.blocks.findLast(({ end }) => end <= section.end) : undefined;
    if (last?.type === 'rule' && !cut.takes(last.line)) rules.push(last);
    for (const rule of rules) cut.take(rule);
    const isEmpty = cut.empties(body);
    for (const rule of rules) cut.keep(rule);
    if (!isEmpty) {
      if (!isTitle && body.line <= body.endLine && headsWhatStays(cut, section)) cut.keep(heading);
    } else if (hadHeading && /^\W*(?:never|always|do not|don't|no|use)\s/i.test(heading.content)) {
      damage.push({ ...body, reason: 'its heading is an instruction, and would be left empty' });
    } else cut.take(heading);
  }
  return damage;
}

/** Takes a thematic break that the cut leaves first, last or next to another. */
function closeBreaks(cut: Cut): void {
  let previous: Block | undefined;
  let isAfterGap = false;
  for (const block of cut.file.markdown.blocks) {
    if (cut.empties(block)) isAfterGap = true;
    else if (isAfterGap && block.type === 'rule' && (!previous || previous.type === 'rule')) cut.take(block);
    else [previous, isAfterGap] = [block, false];
  }
  if (isAfterGap && previous?.type === 'rule') cut.take(previous);
}

/** The sections whose headings go, by anchor. */
function lostAnchors(cut: Cut): Map<string, Section> {
  const { sections } = cut.file.markdown;
  const anchors = anchorsOf(sections.map(({ heading }) => heading));
  const gone = sections.filter(({ heading }) => cut.takes(heading.line));
  return new Map(gone.map((section) => [anchors.get(section.heading) ?? '', section]));
}

/** The links that stay in the file and lead to a heading that goes. */
function linksToLostHeadings(cut: Cut): { line: number; section: Section }[] {
  const lost = lostAnchors(cut);
  return (lost.size > 0 ? relativeLinks(cut.file) : []).flatMap(({ path, anchor = '', start }) => {
    const line = cut.file.lines.lineAt(start);
    const section = path === '' && !cut.takes(line) ? lost.get(anchor) : undefined;
    return section ? [{ line, section }] : [];
  });
}

/** The sections that a cut takes although a link leads to their headings. */
export function linkedSections(cut: Cut, linkedFromElsewhere: () => Set<string>): Damage[] {
  const fromElsewhere = [...lostAnchors(cut)].filter(([anchor]) => linkedFromElsewhere().has(anchor));
  return [
    ...fromElsewhere.map(([, section]) => section),
    ...linksToLostHeadings(cut).map(({ section }) => section),
  ].map((section) => ({ ...linesOf(cut.file, section), reason: 'a link leads to its heading' }));
}

/** Widens a cut by the fences, labels, headings and contents lines that it leaves with no purpose. Gives what it cannot mend. */
export function closeCut(cut: Cut): Damage[] {
  for (;;) {
    const damage = [...closeBlocks(cut, cut.file.markdown.blocks), ...closeSections(cut)];
    if (damage.length > 0) return damage;
    const contents = linksToLostHeadings(cut).filter(({ line }) => CONTENTS_ITEM.test(cut.file.lines.textOf(line)));
    if (contents.length === 0) break;
    for (const { line } of contents) cut.take({ line, endLine: line });
  }
  closeBreaks(cut);
  return [];
}
