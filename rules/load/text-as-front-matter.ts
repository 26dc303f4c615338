import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const textAsFrontMatter: Rule = {
  name: 'load/text-as-front-matter',
  summary: 'Text that is dropped because `---` on line 1 makes it look like front matter',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'An agent that strips front matter does so whether or not it is YAML.',
  limits: 'Text that starts with a `key: value` line is taken as meant to be front matter.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': '---\nNever push to main.\n---\nUse tabs.\n' },
      at: 'CLAUDE.md:2',
      good: { 'CLAUDE.md': 'Never push to main.\n\n---\nUse tabs.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'front-matter-eats-text',
      ({ cause }, agents) => `${does(agents, 'drop')} the start of this file: ${cause}`,
    ),
};
