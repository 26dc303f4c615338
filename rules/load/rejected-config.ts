import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const rejectedConfig: Rule = {
  name: 'load/rejected-config',
  summary: 'A settings file or manifest that the agent cannot use',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'One comment or one value of the wrong type voids a whole settings file, with its exclusions, hooks and permissions, or a whole plugin. Codex and OpenCode refuse to start.',
  limits:
    'It holds for the recorded release and for the keys in its table. A value that a later release may know is information.',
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
    {
      bad: { '.codex/config.toml': 'approval_policy = "Never"\n' },
      at: '.codex/config.toml:1',
      good: { '.codex/config.toml': 'approval_policy = "never"\n' },
    },
  ],
  check: (subject) => [
    ...problemsOf(
      subject,
      'config-rejected',
      ({ cause }, agents) => `${does(agents, 'ignore')} this whole file: ${cause}`,
    ),
    ...problemsOf(subject, 'stops-agent', ({ cause }, agents) => `${does(agents, 'do')} not start: ${cause}`),
  ],
};
