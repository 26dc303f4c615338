import { isSyncedCopy } from '../../src/project/synced-copies';
import { formatNumber, plural } from '../../src/text/words';
import { numberedLines, withFrontMatter } from '../example-files';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';
import { DESCRIPTION, SKILL_PATH } from './reading/examples';
import { skillsOf } from './reading/skills';

const MOST_LINES = 500;
const MOST_TOKENS = 5000;
/** Of the thriftiest tokenizers. A body that only a costly one puts over the limit is not worth splitting. */
const BYTES_PER_TOKEN = 4;

function countLines(text: string): number {
  let count = 1;
  for (let at = text.indexOf('\n'); at !== -1; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

const skillOf = (steps: number) => ({
  [SKILL_PATH]: withFrontMatter(`name: release\n${DESCRIPTION}`, numberedLines(steps, 'tag')),
});

export const longBody: Rule = {
  name: 'skill/long-body',
  summary: 'A skill body is over 500 lines or 5,000 tokens',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.skillsSpecification,
  why: 'The whole body is sent each time the skill is used, whereas a bundled file is read only when needed.',
  limits: 'The limits are advice: no agent refuses a longer body, and the specification names no tokenizer.',
  aliases: ['SPEC-BODY-TOO-LARGE'],
  examples: () => [{ bad: skillOf(501), at: `${SKILL_PATH}:5`, good: skillOf(500) }],
  *check(subject) {
    for (const { file } of skillsOf(subject)) {
      if (!file.isLegible) continue;
      const body = file.slice(file.body);
      const lines = countLines(body.trim());
      if (lines <= MOST_LINES && file.bytes.length <= MOST_TOKENS * BYTES_PER_TOKEN) continue;
      const tokens = subject.count(body, file);
      if ((lines <= MOST_LINES && tokens <= MOST_TOKENS) || isSyncedCopy(subject.workspace, file)) continue;
      yield {
        at: file,
        range: file.lineAround(file.body.start + Math.max(0, body.search(/\S/))),
        // The count of tokens depends on the agent, and agents share a finding only if the message is the same.
        message:
          lines > MOST_LINES
            ? `The body has ${plural(lines, 'line')}, over the ${MOST_LINES} advised`
            : `The body is over the ${formatNumber(MOST_TOKENS)} tokens advised`,
        help: 'Move reference material to files beside SKILL.md, and say when to read each.',
        affected: tokens,
        key: 'body',
      };
    }
  },
};
