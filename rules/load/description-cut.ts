import { SOUND_SKILL, withFrontMatter } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const descriptionCut: Rule = {
  name: 'load/description-cut',
  summary: "A description longer than the agent's listing allows",
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeSkills,
  why: 'The end of a long description never reaches the model, and that is often where it says when to use the skill.',
  limits: 'What is lost may not matter for choosing the skill.',
  examples: () => [
    {
      bad: {
        '.claude/skills/release/SKILL.md': withFrontMatter(
          `description: ${'Publishes a version. '.repeat(80)}Use when asked to release.`,
        ),
      },
      at: '.claude/skills/release/SKILL.md:2',
      good: { '.claude/skills/release/SKILL.md': SOUND_SKILL },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'description-cut',
      ({ cause }, agents) => `${does(agents, 'cut')} this description short: ${cause}`,
      () => ({ key: 'cut' }),
    ),
};
