import { problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const brokenLink: Rule = {
  name: 'load/broken-link',
  summary: 'A link to nothing, or a folder, where an agent expects a file',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'Agents pass over a dangling link as if nothing were there, so the instructions or the skill behind it vanish.',
  limits: 'The target may exist on another machine, or once a submodule is checked out.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': { link: 'AGENT.md' }, 'AGENTS.md': 'Use tabs.\n' },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': { link: 'AGENTS.md' }, 'AGENTS.md': 'Use tabs.\n' },
    },
  ],
  check: (subject) => problemsOf(subject, 'not-a-file', ({ cause }, agents) => `Passed over by ${agents}: ${cause}`),
};
