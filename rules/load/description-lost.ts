import { SOUND_SKILL, withFrontMatter } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const descriptionLost: Rule = {
  name: 'load/description-lost',
  summary: 'A description that does not reach the listing as it was written',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeSkills,
  why: 'The model picks a skill by its description. When the front matter does not parse, or YAML ends the value early, the skill is listed with other text.',
  limits: 'The skill can still be started by name.',
  examples: () => [
    {
      bad: { '.claude/skills/release/SKILL.md': `\n${SOUND_SKILL}` },
      at: '.claude/skills/release/SKILL.md:1',
      good: { '.claude/skills/release/SKILL.md': SOUND_SKILL },
    },
    {
      bad: {
        '.claude/skills/post/SKILL.md': withFrontMatter('description: Posts to #releases. Use when a version ships.'),
      },
      at: '.claude/skills/post/SKILL.md:2',
      good: {
        '.claude/skills/post/SKILL.md': withFrontMatter('description: "Posts to #releases. Use when a version ships."'),
      },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'description-lost',
      ({ cause }, agents) => `${does(agents, 'do not get')} this description as written: ${cause}`,
    ),
};
