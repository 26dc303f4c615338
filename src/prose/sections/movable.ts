import type { Section } from '../../markdown/document';
import { anyCase } from '../../text/any-case';
import type { Range } from '../../text/ranges';
import type { Page } from '../page';
import { type Passage, sizeOf, titleOf } from '../passage';
import { EVERY_TASK, PROHIBITION, WARNING_TITLE } from '../wording';

/** What can leave a section. `ranges` has the passages, and the headings that nothing is left under. */
export interface Movable {
  passages: Passage[];
  ranges: Range[];
}

const BEYOND_ONE_TASK = anyCase(
  /\b(?:push|commit|force|secrets?|credentials?|production|prod|permission|approval|ask|unless|without)\b/,
);
/** An order that a change somewhere else sets off, so that the agent would not think of looking for it. */
const FOLLOW_UP = anyCase(
  /\b(?:update[ds]?|regenerate|in sync|up[- ]to[- ]date)\b[^.\n]{0,60}\b(?:when(?:ever)?|after) (?:you )?(?:\w+ )?(?:chang|modif)|\bmust (?:also )?commit\b/,
);

/** The passages of one group, after the line that introduces them if nothing else is left for it to introduce. */
export function withLead(page: Page, passages: Passage[]): Passage[] {
  const group = passages[0]?.group;
  const lead = group?.lead;
  if (!group || !lead || !page.isFree(lead) || lead.instructs || lead.isAnchored) return passages;
  return page.freeIn(group).length === passages.length ? [lead, ...passages] : passages;
}

export function withEmptiedHeading(page: Page, section: Section | undefined, passages: Passage[]): Range[] {
  if (!section || page.isTitle(section) || section.children.length > 0) return passages;
  const left = page
    .groupsIn(section)
    .flatMap((group) => group.passages.filter((one) => page.isFree(one) || page.isUntouchable(one)));
  return left.length === passages.length ? [section.heading, ...passages] : passages;
}

/** Whether a passage of a section on one subject has to stay all the same. A step keeps a caveat that is only about that step. */
export function bindsEveryTask(passage: Passage): boolean {
  if (passage.isPointer || passage.has(EVERY_TASK)) return true;
  if (passage.block.type === 'item' && !passage.group.isOrdered && passage.has(FOLLOW_UP)) return true;
  if (!passage.forbids) return false;
  if (!passage.group.isOrdered && passage.block.type !== 'code') return true;
  return passage.has(BEYOND_ONE_TASK) || /\bnever\b/i.test(passage.text) || PROHIBITION.test(passage.text.slice(0, 16));
}

/** An order in a last paragraph, after a list or a rule, closes the file and is no part of the section above it. */
function isClosingOrder({ groups, file }: Page, passage: Passage): boolean {
  if (passage.group !== groups.at(-1) || passage.block.type !== 'paragraph') return false;
  const before = file.markdown.blocks.at(file.markdown.blocks.lastIndexOf(passage.block) - 1);
  return (before?.type === 'list' || before?.type === 'rule') && passage.instructs && !passage.text.includes('`');
}

function collect(page: Page, section: Section, stays: (passage: Passage) => boolean, into: Movable): boolean {
  if (PROHIBITION.test(titleOf(section))) return false;
  const groups = page.groupsIn(section);
  const held = new Set<Passage>();
  let isEmptied = true;
  for (const group of groups) {
    const { lead } = group;
    const free = page.freeIn(group);
    const isBound =
      !!lead && (held.has(lead) || (lead.size < 60 && lead.has(WARNING_TITLE) && group.block.type === 'list'));
    const bound = free.filter(
      (passage) => isBound || passage.isAnchored || stays(passage) || isClosingOrder(page, passage),
    );
    // Steps make no sense once several of them are missing.
    const staying = group.isOrdered && bound.length * 3 > free.length ? free : bound;
    for (const passage of staying) held.add(passage);
    if (lead && staying.length > 0) held.add(lead);
    if (staying.length > 0 || group.passages.some((passage) => page.isUntouchable(passage))) isEmptied = false;
  }
  const before = into.passages.length;
  for (const passage of groups.flatMap((group) => page.freeIn(group))) {
    if (held.has(passage)) continue;
    into.passages.push(passage);
    into.ranges.push(passage);
  }
  for (const child of section.children) isEmptied = collect(page, child, stays, into) && isEmptied;
  if (isEmptied && into.passages.length > before) {
    into.ranges.push(section.heading);
    for (const block of section.blocks) if (block.type === 'rule') into.ranges.push(block);
  }
  return isEmptied;
}

/** All of a section but what `stays`; undefined when less than `share` of it could go, since the rest would then be torn apart. */
export function movableIn(
  page: Page,
  section: Section,
  stays: (passage: Passage) => boolean,
  share = 0.5,
): Movable | undefined {
  const part: Movable = { passages: [], ranges: [] };
  collect(page, section, stays, part);
  const isWorthIt = part.passages.length > 0 && sizeOf(part.passages) >= sizeOf(page.freeBelow(section)) * share;
  return isWorthIt ? part : undefined;
}

const PLACEHOLDER = /^(?:\{[^{}]+\}|\[[^[\]]+\])$/;

/** A heading over a blank to fill in belongs to a template, often one whose fence a nested fence closed, and names nothing below it. */
function isTemplate(page: Page, section: Section): boolean {
  const first = page.groupsIn(section)[0]?.passages[0];
  return first?.block.type === 'paragraph' && PLACEHOLDER.test(first.text.trim());
}

/** The sections that text may move out of, each before its subsections. */
export function sharedSections(page: Page): Section[] {
  if (!page.isShared) return [];
  const isUnderProhibition = ({ parent }: Section): boolean =>
    !!parent && !page.isTitle(parent) && (PROHIBITION.test(titleOf(parent)) || isUnderProhibition(parent));
  return page.sections.filter((section) => !isUnderProhibition(section) && !isTemplate(page, section));
}

/** Whether most passages name a document, which is how documents load on demand. */
export function isIndex(passages: Passage[]): boolean {
  return (
    passages.filter(({ text }) => /(?<!:\/\/\S{0,200})\.mdc?\b/.test(text.slice(0, 400))).length * 2 >= passages.length
  );
}
