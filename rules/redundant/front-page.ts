import { type Passage, titleOf } from '../../src/prose/passage';
import { keepsTo } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import type { Variant } from '../detector';

const LONGEST = 200;
const TITLE = anyCase(/^(?:licen[sc]e|contributing|contributions?|code of conduct|community|support)$/);
const LINK_TARGET = /\]\([^)]{0,200}\)/g;
const WORDS = `project repository code software license licence licensed released distributed available under term mit apache bsd isc gpl
  version v 0 2 3 clause see read please file md txt detail more information community driven open source contribution contributing
  contributor welcome pull request pr issue feel free submit guide guideline conduct standard security policy thank you love happy`;
const NOTICE = /licen[sc]e|\bMIT\b|welcome|feel free/i;

function isStock({ isProse, isAnchored, size, text }: Passage): boolean {
  return isProse && !isAnchored && size <= LONGEST && keepsTo(text.replace(LINK_TARGET, ''), WORDS);
}

export const frontPage: Variant = {
  formerRule: 'redundant/front-page',
  example: () => ({
    bad: { 'CLAUDE.md': 'Prices are in cents.\n\n## Licence\n\nReleased under the ISC licence.\n' },
    at: 'CLAUDE.md:3-5',
    good: { 'CLAUDE.md': '## Licence\n\nEvery source file opens with the ISC header.\n' },
  }),
  *find(page) {
    for (const section of page.sections) {
      if (!TITLE.test(titleOf(section)) || section.children.length > 0) continue;
      const passages = page.groupsIn(section).flatMap((group) => group.passages);
      if (!passages.every((passage) => page.isFree(passage) && isStock(passage))) continue;
      if (!passages.some((passage) => passage.has(NOTICE))) continue;
      yield {
        passages,
        ranges: [section.heading, ...passages],
        message: `"${titleOf(section)}" is a stock notice for visitors, and asks nothing of the agent`,
        help: 'Delete it here, and keep it in the README.',
        proposal: { action: 'delete', type: 'statement' },
      };
    }
  },
};
