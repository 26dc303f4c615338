import { withFrontMatter } from '../example-files';
import { problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

function manySkills(count: number): Record<string, string> {
  const skill = withFrontMatter(`description: ${'Use when the task calls for it. '.repeat(15)}`);
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [`.claude/skills/task-${index + 10}/SKILL.md`, skill]),
  );
}

export const listingOverBudget: Rule = {
  name: 'load/listing-budget',
  summary: "More skills than the agent's listing has room for",
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeSkills,
  why: 'The listing of skills has a budget. Past it, descriptions are shortened or left out, and the model stops choosing those skills.',
  limits:
    'Which skills lose out depends on past use and on the skills that each user has of their own. The budget depends on the window.',
  examples: () => [{ bad: manySkills(60), at: '.claude/skills/task-10/SKILL.md:2', good: manySkills(5) }],
  check: (subject) =>
    problemsOf(
      subject,
      'listing-over-budget',
      ({ cause }, agents) => `${agents} cannot fit all skills in the listing: ${cause}`,
      () => ({ key: 'listing' }),
    ),
};
