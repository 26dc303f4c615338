import { problemsOf } from '../faults';
import type { Rule } from '../rule';

const SETTINGS = JSON.stringify({
  hooks: { Stop: [{ hooks: [{ type: 'command', command: '"$CLAUDE_PROJECT_DIR"/scripts/lint.sh' }] }] },
});

export const missingScript: Rule = {
  name: 'load/missing-script',
  since: 2,
  summary: 'A hook or server that starts a script which is not there',
  severity: 'warn',
  evidence: 'enforced',
  source: { title: 'Claude Code: hooks', url: 'https://code.claude.com/docs/en/hooks' },
  why: 'The hook fails each time that it fires, and the agent carries on without it.',
  limits:
    "Only paths that start at the project's or the plugin's own variable are checked, and not in a command that tests for the file. One that a build would make is information.",
  examples: () => [
    {
      bad: { '.claude/settings.json': SETTINGS },
      at: '.claude/settings.json:1',
      good: { '.claude/settings.json': SETTINGS, 'scripts/lint.sh': 'true\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'script-missing',
      ({ cause }) => `This command cannot run: ${cause}`,
      ({ cause }) => ({ key: cause }),
    ),
};
