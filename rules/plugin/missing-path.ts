import { SOUND_SKILL } from '../example-files';
import { problemsOf } from '../faults';
import type { Rule } from '../rule';
import { withPlugin } from './examples';

export const missingPath: Rule = {
  name: 'plugin/missing-path',
  since: 2,
  summary: 'A file, folder or plugin that a plugin or marketplace names and does not have',
  severity: 'warn',
  evidence: 'enforced',
  source: { title: 'Claude Code: plugins', url: 'https://code.claude.com/docs/en/plugins-reference' },
  why: 'The plugin installs, and its users lack that part, or the model is sent to a file that is not there.',
  limits:
    'A file of data or one that a build makes, or that a prompt only mentions with a condition, is information. A plugin whose source is another repository is not checked.',
  examples: () => [
    {
      bad: withPlugin({ skills: './more' }),
      at: '.claude-plugin/plugin.json:1',
      good: withPlugin({ skills: './more' }, { 'more/release/SKILL.md': SOUND_SKILL }),
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'plugin-path-missing',
      ({ cause }) => `Something is missing once this is installed: ${cause}`,
      ({ cause }) => ({ key: cause, sharedCause: cause }),
    ),
};
