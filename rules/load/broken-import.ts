import { problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const brokenImport: Rule = {
  name: 'load/broken-import',
  summary: 'An import whose file does not exist',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'An import that misses is skipped without a message. Paths start from the importing file, not from the repository root.',
  limits:
    'Only a word that is plainly a file path counts: package names, handles, placeholders, ignored files and files in the home folder do not.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': '# Shop\n\n@docs/style.md\n', 'docs/code-style.md': 'Use tabs.\n' },
      at: 'CLAUDE.md:3',
      good: { 'CLAUDE.md': '# Shop\n\n@docs/code-style.md\n', 'docs/code-style.md': 'Use tabs.\n' },
    },
    {
      bad: { '.claude/CLAUDE.md': '@docs/style.md\n', 'docs/style.md': 'Use tabs.\n' },
      at: '.claude/CLAUDE.md:1',
      good: {
        '.claude/CLAUDE.md': '@../docs/style.md\nAsk @ops about @acme/ui and @types/node.\n',
        'docs/style.md': 'Use tabs.\n',
      },
    },
  ],
  check: (subject) =>
    problemsOf(subject, 'import-missing', ({ cause }, agents) => `Nothing is imported by ${agents}: ${cause}`),
};
