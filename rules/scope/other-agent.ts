import { AGENT_IDS, AGENT_WORDS, ANY_AGENT } from '../../src/harnesses/names';
import { sizeOf, titleOf } from '../../src/prose/passage';
import { movableIn, sharedSections } from '../../src/prose/sections/movable';
import { wordsBeyond } from '../../src/prose/wording';
import { anyCase } from '../../src/text/any-case';
import { basename } from '../../src/workspace/paths';
import type { Detector } from '../detector';
import { SOURCES } from '../sources';

const SMALLEST = 60;
const AGENT = new RegExp(`\\b(?:${ANY_AGENT})\\b`, 'gi');
const ADDRESSED = anyCase(
  /\b(?:specific|only|for|users?|using|in|cloud|notes|tips)\b|专用|固有|専用|向け|전용|только для/,
);
const WORDS = `specific only user using when if you running note tip instruction guidance guideline rule setup setting configuration
  environment cloud background agent ide ${AGENT_WORDS} additional workflow behavior 专用 固有 専用 向け 전용 только для`;

export const otherAgent: Detector = {
  name: 'scope/other-agent',
  summary: 'A section is for one agent, in a file that other agents load too',
  severity: 'info',
  evidence: 'heuristic',
  source: SOURCES.claudeCosts,
  why: 'The other agents pay for it in every request, and it describes tools and surroundings that they do not have.',
  limits:
    'It goes by a heading that addresses the agent by name. Such a section may also hold advice that would serve every agent.',
  examples: () => [
    {
      bad: {
        'AGENTS.md':
          'Prices are in cents.\n\n## Cursor-specific notes\n\nThe cloud machine starts without a database, so seed it from the snapshot first.\n',
      },
      at: 'AGENTS.md:3-5',
      good: {
        'AGENTS.md':
          '## Cursor pagination\n\nA cursor is the last id of the page, encoded so that clients treat it as opaque.\n',
      },
    },
  ],
  *find(page) {
    for (const section of sharedSections(page)) {
      const title = titleOf(section);
      const [name, ...others] = title.match(AGENT) ?? [];
      if (
        !name ||
        others.length > 0 ||
        !ADDRESSED.test(title) ||
        wordsBeyond(title.replace(name, ''), WORDS).length > 0
      )
        continue;
      const id = name.toLowerCase();
      const isOwnFile = basename(page.file.path).toLowerCase().startsWith(id) || page.file.path.includes(`.${id}`);
      const part = isOwnFile ? undefined : movableIn(page, section, () => false);
      if (!part || sizeOf(part.passages) < SMALLEST) continue;
      yield {
        ...part,
        message: `"${title}" is meant for ${name} alone, but other agents load it too`,
        help: `Move it to a file that only ${name} reads.`,
        key: title,
        proposal: {
          action: 'move',
          type: 'statement',
          destination: AGENT_IDS.includes(id) ? { to: 'agent', harness: id } : { to: 'document' },
        },
      };
    }
  },
};
