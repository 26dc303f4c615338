import { problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const unexpandedImport: Rule = {
  name: 'load/unexpanded-import',
  summary: 'An import in a file that the agent sends without expanding imports',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.codexInstructions,
  why: 'Only some agents know `@path`. The others send those characters, so two agents that share a file get different instructions.',
  limits: 'The agent may still open the file of its own accord. An @ inside a sentence gives information only.',
  examples: () => [
    {
      bad: { 'AGENTS.md': '@docs/rules.md\n', 'docs/rules.md': 'Use tabs.\n' },
      at: 'AGENTS.md:1',
      good: { 'AGENTS.md': 'Before you edit SQL, read docs/rules.md.\n', 'docs/rules.md': 'Use tabs.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(subject, 'import-not-expanded', ({ cause }, agents) => `Not expanded by ${agents}: ${cause}`),
};
