import { SOUND_SKILL } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { withPlugin } from './examples';

export const unreadPart: Rule = {
  name: 'plugin/unread-part',
  since: 2,
  summary: 'A skill, command or subagent in a plugin that the model never hears of',
  severity: 'warn',
  evidence: 'enforced',
  source: { title: 'Claude Code: plugins', url: 'https://code.claude.com/docs/en/plugins-reference' },
  why: 'Parts beside the manifest are not read, a list in the manifest replaces the usual folder, and a part without a description is not listed.',
  limits:
    'A part may be left out on purpose, so that is information where the manifest names others, and for a command that the user can still type.',
  examples: () => [
    {
      bad: withPlugin({}, { '.claude-plugin/skills/release/SKILL.md': SOUND_SKILL }),
      at: '.claude-plugin/skills/release/SKILL.md:1',
      good: withPlugin({}, { 'skills/release/SKILL.md': SOUND_SKILL }),
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'plugin-part-unread',
      ({ cause }, agents) => `${does(agents, 'leave')} out part of this plugin: ${cause}`,
    ),
};
