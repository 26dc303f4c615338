import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const ignoredImport: Rule = {
  name: 'load/ignored-import',
  summary: 'An import of a file that exists and still does not load',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'A space in the path, a bracket before the @, a file type outside the allowed list or a fifth level of imports leaves the file out, and nothing says so.',
  limits: 'The author may have meant the @ as a pointer. A mention of source code inside a sentence is taken that way.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': '@Team Notes/style.md\n', 'Team Notes/style.md': 'Use tabs.\n' },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': '@Team\\ Notes/style.md\n', 'Team Notes/style.md': 'Use tabs.\n' },
    },
    {
      bad: { 'CLAUDE.md': 'Follow the guide (@docs/flow.md).\n', 'docs/flow.md': 'Rebase.\n' },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': 'Follow @docs/flow.md: it lists the steps.\n', 'docs/flow.md': 'Rebase.\n' },
    },
    {
      bad: { 'CLAUDE.md': '@docs/style.mdx\n', 'docs/style.mdx': 'Use tabs.\n' },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': '@docs/style.md\n', 'docs/style.md': 'Use tabs.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(subject, 'import-ignored', ({ cause }, agents) => `${does(agents, 'ignore')} this import: ${cause}`),
};
