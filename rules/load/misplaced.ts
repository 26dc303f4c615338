import { SOUND_SKILL } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

function asSentence(clause: string): string {
  return clause.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}

export const misplaced: Rule = {
  name: 'load/misplaced',
  summary: "A file in an agent's folder under a name, or at a depth, that it does not read",
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeSkills,
  why: 'Agents look for exact names at fixed depths, and ignore everything else without a message.',
  limits: 'A name in the wrong case does load on a disk that ignores case, as is usual on macOS and Windows.',
  examples: () => [
    {
      bad: { '.claude/skills/ops/release/SKILL.md': SOUND_SKILL },
      at: '.claude/skills/ops/release/SKILL.md:1',
      good: { '.claude/skills/release/SKILL.md': SOUND_SKILL },
    },
    {
      bad: { '.claude/skills/release.md': SOUND_SKILL },
      at: '.claude/skills/release.md:1',
      good: { '.claude/skills/README.md': SOUND_SKILL },
    },
    {
      bad: { '.claude/rules/sql.mdc': 'Name every constraint.\n' },
      at: '.claude/rules/sql.mdc:1',
      good: { '.claude/rules/sql.md': 'Name every constraint.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'misplaced',
      ({ cause }, agents) => `${does(agents, 'ignore')} this file. ${asSentence(cause)}`,
    ),
};
