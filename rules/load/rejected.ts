import { SOUND_SKILL, withFrontMatter } from '../example-files';
import { does, problemsOf } from '../faults';
import { isReachedByPath } from '../reached-by-path';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const rejected: Rule = {
  name: 'load/rejected',
  summary: 'A skill, subagent or other file that the agent finds and rejects',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.skillsClientGuide,
  why: 'Each agent has its own parser and its own required fields, and most drop a file that fails them without a message.',
  limits:
    'It holds for the recorded version of that agent. Another agent may load the same file. A page without front matter that the instructions lead to by its path is a note.',
  examples: () => [
    {
      bad: { '.agents/skills/release/SKILL.md': `\ufeff${SOUND_SKILL}` },
      at: '.agents/skills/release/SKILL.md:1',
      good: { '.agents/skills/release/SKILL.md': SOUND_SKILL },
    },
    {
      bad: {
        '.claude/agents/critic.md': withFrontMatter(
          'name: critic\ndescription: Reviews. Example:\n\nuser: "check this"',
        ),
      },
      at: '.claude/agents/critic.md:3',
      good: { '.claude/agents/critic.md': withFrontMatter('name: critic\ndescription: Use when: asked to review') },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'rejected',
      ({ cause }, agents) => `${does(agents, 'reject')} this file: ${cause}`,
      ({ file }) => (file && !/^\W*---/.test(file.text) && isReachedByPath(subject, file) ? { severity: 'info' } : {}),
    ),
};
