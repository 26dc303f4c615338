import { pathsCalled } from '../../src/project/tree-paths';
import { drawingOf, isPrescribed, stopsOf } from '../../src/prose/file-listings';
import type { Page } from '../../src/prose/page';
import { type Group, type Passage, sectionsUp, sizeOf, titleOf } from '../../src/prose/passage';
import { plainTours } from '../../src/prose/plain-sections';
import { withEmptiedHeading, withLead } from '../../src/prose/sections/movable';
import { COMMANDS_TITLE, FIRM_RULE, LAYOUT_TITLE, PLACEMENT_RULE, STANDING_TITLE } from '../../src/prose/wording';
import { groupBy, sum } from '../../src/text/collections';
import { contains, type Range } from '../../src/text/ranges';
import { plural } from '../../src/text/words';
import type { FileTree } from '../../src/workspace/tree';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const FEWEST_STOPS = 3;
const FEWEST_IN_A_GROUP = 2;
/** Below this many bytes a tour costs no more than the line that would point to it. */
const SMALLEST = 120;
/** Unasked, a shorter one is the overview that its pointer would have to give. */
const SMALLEST_UNASKED = 300;
const FILES = { 'src/cart.ts': '', 'src/tax.ts': '', 'src/stock.ts': '' };

interface Tour {
  passages: Passage[];
  stops: number;
}

function tourIn(page: Page, group: Group, files: FileTree, plain: readonly Range[]): Tour | undefined {
  const free = page.freeIn(group);
  const [first] = free;
  if (!first || group.isOrdered || group.block.type === 'paragraph' || isPrescribed(group)) return undefined;
  const title = titleOf(first.section);
  const isLayout = LAYOUT_TITLE.test(title);
  if (group.block.type === 'code') {
    const drawing = drawingOf(page, first, files, { flat: true });
    if (!drawing || first.forbids || first.has(FIRM_RULE) || first.has(PLACEMENT_RULE)) return undefined;
    const { nodes, present } = drawing;
    const isOfRepository = present.size >= FEWEST_STOPS && present.size >= nodes.length * (isLayout ? 0.4 : 0.6);
    return isOfRepository ? { passages: free, stops: nodes.length } : undefined;
  }
  // A list of scripts is a list of commands.
  if (/\bscripts?\b/i.test(title)) return undefined;
  if (!isLayout && (STANDING_TITLE.test(title) || COMMANDS_TITLE.test(title) || /\btest|skills|agents/i.test(title)))
    return undefined;
  const stopsByPassage = new Map(free.map((passage) => [passage, stopsOf(page, passage, files)]));
  const touring = [...stopsByPassage.values()].flatMap((stops) =>
    stops[0]?.isPresent ? stops.map(() => true) : stops.map(({ isPresent }) => isPresent),
  );
  if (touring.filter(Boolean).length < Math.max(FEWEST_IN_A_GROUP, touring.length * 0.6)) return undefined;
  const passages = free.filter(
    (passage) =>
      !(
        (passage.instructs && !plain.some((range) => contains(range, passage))) ||
        passage.has(PLACEMENT_RULE) ||
        passage.isEveryday ||
        passage.isAnchored ||
        passage.isPointer
      ) && stopsByPassage.get(passage)?.some(({ isPresent, name }) => isPresent || /[/.]/.test(name)),
  );
  const stops = passages.flatMap((passage) => stopsByPassage.get(passage) ?? []).filter(({ isPresent }) => isPresent);
  // A list of documents or skills is an index, which is how they load on demand.
  const isDocument = (name: string) => /\.mdc?$/.test(name) || pathsCalled(files, `${name}/SKILL.md`).length > 0;
  const isIndex = stops.filter(({ name }) => isDocument(name)).length * 2 > stops.length;
  return stops.length >= FEWEST_IN_A_GROUP && !isIndex ? { passages, stops: stops.length } : undefined;
}

export const fileTour: Detector = {
  name: 'redundant/file-tour',
  aliases: ['RED-REPO-OVERVIEW'],
  formerNames: ['redundant/tour-rows'],
  summary: 'An annotated tree, list or table walks through files and folders',
  severity: 'info',
  evidence: 'heuristic',
  isPartlyOptIn: true,
  source: SOURCES.evaluatingAgentsMd,
  why: 'The agent finds files by listing and searching. In the cited study, repository overviews did not help it get there sooner. The comments may be worth keeping, so the tour moves to a document.',
  limits:
    'It cannot tell how often a comment saves the agent a search. Lines that give an order stay where they are. By default it reports drawn trees, and whole sections that only describe files. Other lists and tables are often worth their place, so it reports them only in `ctxtare shrink`, or when the config or `--only` names the rule.',
  examples: () => [
    {
      bad: {
        ...FILES,
        'CLAUDE.md':
          '```\nsrc/\n├── cart.ts   # adds up the basket, applies the coupons of the day and rounds the total to whole cents\n├── tax.ts    # the rates for each country, with the dates from which they hold and their exceptions\n└── stock.ts  # reserves goods in the warehouse and releases them when a basket has expired\n```\n',
      },
      at: 'CLAUDE.md:1-6',
      good: { ...FILES, 'CLAUDE.md': '- `src/tax.ts`: generated, never edit it\n' },
    },
  ],
  *find(page, { workspace, asked }) {
    if (!page.isShared) return;
    const plain = plainTours(page.file, workspace.tree);
    const isAsked = asked.includes(fileTour);
    // A list or table mostly holds roles, routes or traps that no listing shows.
    const isSure = ({ block }: Passage) => block.type === 'code' || plain.some((range) => contains(range, block));
    // The small tours of one chapter share a document, since each alone would not pay for its pointer.
    const chapterOf = ({ passages }: Group) =>
      sectionsUp(passages[0]?.section).findLast((section) => !page.isTitle(section));
    for (const [chapter, groups] of groupBy(page.groups, chapterOf)) {
      const tours = groups.flatMap((group) => tourIn(page, group, workspace.tree, plain) ?? []);
      const passages = tours.flatMap((tour) => withLead(page, tour.passages));
      const stops = sum(tours.map((tour) => tour.stops));
      if (sizeOf(passages) < (isAsked ? SMALLEST : SMALLEST_UNASKED) || stops < FEWEST_STOPS) continue;
      if (!isAsked && !tours.some((tour) => tour.passages.some(isSure))) continue;
      const bySection = [...groupBy(passages, ({ section }) => section)];
      yield {
        passages,
        ranges: bySection.flatMap(([section, own]) => withEmptiedHeading(page, section, own)),
        message: `This tour describes ${plural(stops, 'file or folder', 'files and folders')} that the agent can list and open by itself`,
        help: 'Move it to a document and leave a one-line pointer. Keep here only what the agent would otherwise get wrong.',
        key: titleOf(chapter),
        proposal: {
          action: 'move',
          type: 'fact',
          destination: { to: 'document' },
        },
      };
    }
  },
};
