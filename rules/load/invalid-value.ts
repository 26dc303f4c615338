import { withFrontMatter } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';

export const invalidValue: Rule = {
  name: 'load/invalid-value',
  since: 2,
  summary: 'A value that the agent takes as it stands, though it cannot work',
  severity: 'warn',
  evidence: 'enforced',
  source: { title: 'Claude Code: subagents', url: 'https://code.claude.com/docs/en/sub-agents' },
  why: 'A misspelt tool gives a subagent no tool, and a string where a list belongs matches nothing. The file loads, so little shows it.',
  limits:
    'It says that the value is not of the documented form, not what the agent then does. An unknown tool counts only as a near miss of a known one.',
  examples: () => [
    {
      bad: {
        '.claude/agents/critic.md': withFrontMatter('name: critic\ndescription: Use to review.\ntools: Read, Grepp'),
      },
      at: '.claude/agents/critic.md:4',
      good: {
        '.claude/agents/critic.md': withFrontMatter('name: critic\ndescription: Use to review.\ntools: Read, Grep'),
      },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'setting-unchecked',
      ({ cause }, agents) => `${does(agents, 'get')} a value that cannot work: ${cause}`,
    ),
};
