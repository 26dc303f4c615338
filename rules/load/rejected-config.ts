import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const rejectedConfig: Rule = {
  name: 'load/rejected-config',
  summary: 'A settings file that the agent cannot use',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'One comment or one value of the wrong type voids a whole settings file, with its exclusions, hooks and permissions.',
  limits: 'Only the syntax and a few recorded keys are checked. Some agents refuse to start instead.',
  examples: () => [
    {
      bad: { '.claude/settings.json': '{\n  // fewer prompts\n  "model": "sonnet"\n}\n' },
      at: '.claude/settings.json:2',
      good: { '.claude/settings.json': '{\n  "model": "sonnet"\n}\n' },
    },
    {
      bad: { '.claude/settings.json': '{\n  "autoMemoryEnabled": "no"\n}\n' },
      at: '.claude/settings.json:2',
      good: { '.claude/settings.json': '{\n  "autoMemoryEnabled": false\n}\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'config-rejected',
      ({ cause }, agents) => `${does(agents, 'ignore')} this whole file: ${cause}`,
    ),
};
