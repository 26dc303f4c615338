import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const shadowed: Rule = {
  name: 'load/shadowed',
  summary: 'A file that is not loaded because another one takes its place',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'Some files load only when no other exists. A one-line personal file can switch off all the shared instructions.',
  limits:
    'Two files kept apart on purpose, one per agent, give information only. A copy of what does load, or a short pointer to it, gives nothing.',
  examples: () => [
    {
      bad: { 'AGENTS.md': 'Run `make check` before a commit.\n', 'CLAUDE.local.md': 'My port is 4001.\n' },
      at: 'AGENTS.md:1',
      good: { 'AGENTS.md': 'Run `make check` before a commit.\n', 'CLAUDE.local.md': '@AGENTS.md\nMy port is 4001.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'shadowed',
      ({ cause }, agents) => `${does(agents, 'do not load')} this file: ${cause}`,
      () => ({ key: 'shadowed' }),
    ),
};
