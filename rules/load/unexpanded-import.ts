import { anyCase } from '../../src/text/any-case';
import { does, problemsOf } from '../faults';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

const FURTHER_READING = anyCase(
  /\b(?:details|for more|when|if|before|as needed)\b|详见|詳見|详情|詳細|詳しく|자세한|подробн/,
);
const REACH = 120;

/** A sentence that offers the file as further reading, or says when to read it, works without the import. */
function isFurtherReading({ at, range, severity }: Problem): boolean {
  if (severity !== 'info' || typeof at === 'string' || !range) return false;
  const before = at.text
    .slice(Math.max(0, range.start - REACH), range.start)
    .split(/\n|\. |。/)
    .at(-1);
  const [after] = at.text.slice(range.end, range.end + REACH).split(/\n|\. |。/);
  return FURTHER_READING.test(`${before} ${after}`);
}

export const unexpandedImport: Rule = {
  name: 'load/unexpanded-import',
  summary: 'An import in a file that the agent sends without expanding imports',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.codexInstructions,
  why: 'Only some agents know `@path`. The others send those characters, so two agents that share a file get different instructions.',
  limits:
    'The agent may still open the file by itself. An @ inside a sentence gives information only, and nothing if the sentence offers the file as further reading.',
  examples: () => [
    {
      bad: { 'AGENTS.md': '@docs/rules.md\n', 'docs/rules.md': 'Use tabs.\n' },
      at: 'AGENTS.md:1',
      good: { 'AGENTS.md': 'Before you edit SQL, read docs/rules.md.\n', 'docs/rules.md': 'Use tabs.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'import-not-expanded',
      ({ cause }, agents) => `${does(agents, 'do not expand')} imports here: ${cause}`,
    ).filter((problem) => !isFurtherReading(problem)),
};
