import { type Passage, sizeOf, titleOf } from '../../src/prose/passage';
import { commandSources } from '../../src/prose/sections/commands';
import { bindsEveryTask, isIndex, movableIn, sharedSections } from '../../src/prose/sections/movable';
import { isRoot, namesConvention, namesSideSubject } from '../../src/prose/sections/subjects';
import { WARNING_TITLE } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import { listOf } from '../../src/text/words';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SMALLEST = 250;
const MOST_PARTS_NAMED = 8;
const LONGEST_POINTER = 600;
const ENDS_WITH_A_PLACE = anyCase(
  /(?:\b(?:in|see|at|under)|[:→]) (?:`[^`\s]{1,200}[/.][^`\s]{1,60}`|\[[^\]]{1,100}\]\([^)]{1,200}\))\.?$/,
);
/** Advice under such a heading bears on all code, however narrow its own heading sounds. */
const CROSS_CUTTING = /performance optimi[sz]ation|性能优化|パフォーマンス最適化/i;
const WEBHOOKS = [
  'The carrier signs each delivery event, and the signature is checked before the body is parsed.',
  'Events can arrive twice or out of order, so the handler stores the event id with the parcel.',
  'A handler has five seconds to answer; slower work goes to the queue.',
  'The sandbox replays the last hundred events on request.',
]
  .map((line) => `- ${line}\n`)
  .join('');

/** A short paragraph that only says where the details are has been moved already. */
function isPointerAlready([first, ...rest]: Passage[]): boolean {
  return !!first && rest.length === 0 && first.size < LONGEST_POINTER && first.has(ENDS_WITH_A_PLACE);
}

export const topic: Detector = {
  name: 'scope/topic',
  summary: 'A resident section on one narrow subject',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeBestPractices,
  why: 'Every task pays for guidance that only work on that subject uses. Its heading and a one-line pointer are enough to lead there.',
  limits:
    'It goes by the heading: an identifier, a small folder, or a concern such as webhooks or Docker. It passes over a subject that introduces the project or names much of its source. Prohibitions and rules for every task stay.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `# Shop\n\nAn online shop.\n\n## Webhooks\n\n${WEBHOOKS}` },
      at: 'CLAUDE.md:5-10',
      good: { 'CLAUDE.md': `# Relay\n\nA relay for webhooks.\n\n## Webhooks\n\n${WEBHOOKS}` },
    },
  ],
  *find(page, { workspace, pages }) {
    const [first] = page.file.markdown.sections;
    // A rule or an import may be on one subject from its title on.
    const whole = first && page.isShared && !isRoot(page) && page.isTitle(first) ? [first] : [];
    let sources: Set<Passage> | undefined;
    for (const section of [...whole, ...sharedSections(page)]) {
      if (section.end - section.start < SMALLEST || !namesSideSubject(section, workspace.tree, pages)) continue;
      if (page.titlesUp(section).some((title) => WARNING_TITLE.test(title) || CROSS_CUTTING.test(title))) continue;
      if (namesConvention(page, section) || isPointerAlready(page.freeBelow(section))) continue;
      sources ??= commandSources(page);
      const part = movableIn(page, section, (passage) => bindsEveryTask(passage) || !!sources?.has(passage));
      if (!part || sizeOf(part.passages) < SMALLEST || isIndex(part.passages)) continue;
      const title = titleOf(section);
      const parts = section.children.length > 1 ? ` (${listOf(section.children.map(titleOf), MOST_PARTS_NAMED)})` : '';
      const when = `your task touches "${title.replace(/: [A-Z ]+$/, '')}"${parts}`;
      yield {
        ...part,
        message: `"${title}" is sent with every request, but concerns one subject`,
        help: `Move it to a document, and leave a line that says to read it when ${when}.`,
        key: title,
        proposal: { action: 'move', type: 'statement', destination: { to: 'document', when } },
      };
    }
  },
};
