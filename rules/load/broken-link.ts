import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const brokenLink: Rule = {
  name: 'load/broken-link',
  summary: 'A broken link, or a folder, where an agent expects a file',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'Agents skip a broken link without a message, so the instructions or the skill behind it never load.',
  limits: 'The target may exist on another machine, or once a submodule is checked out.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': { link: 'AGENT.md' }, 'AGENTS.md': 'Use tabs.\n' },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': { link: 'AGENTS.md' }, 'AGENTS.md': 'Use tabs.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(subject, 'not-a-file', ({ cause }, agents) => `${does(agents, 'skip')} this path: ${cause}`),
};
