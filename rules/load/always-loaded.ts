import { withFrontMatter } from '../example-files';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const alwaysLoaded: Rule = {
  name: 'load/always-loaded',
  summary: 'A rule meant for some files that is sent with every request',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'Each agent has one key that scopes a rule. Under another key, or in front matter that does not parse, the rule is simply always on.',
  limits: 'The rule still reaches the model; the loss is the tokens.',
  examples: () => [
    {
      bad: { '.claude/rules/sql.md': withFrontMatter('globs: "**/*.sql"', 'Name every constraint.\n') },
      at: '.claude/rules/sql.md:2',
      good: { '.claude/rules/sql.md': withFrontMatter('paths: "**/*.sql"', 'Name every constraint.\n') },
    },
    {
      bad: { '.claude/rules/go.md': withFrontMatter('paths:\n  - **/*.go') },
      at: '.claude/rules/go.md:3',
      good: { '.claude/rules/go.md': withFrontMatter('paths: **/*.go') },
    },
    {
      bad: {
        '.claude/rules/sql.md': withFrontMatter('paths: db/**', '@../../db/guide.md\n'),
        'db/guide.md': 'Name every constraint.\n',
      },
      at: '.claude/rules/sql.md:4',
      good: {
        '.claude/rules/sql.md': withFrontMatter('paths: db/**', 'Read db/guide.md first.\n'),
        'db/guide.md': 'Name every constraint.\n',
      },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'always-loaded',
      ({ cause }, agents) => `${does(agents, 'send')} this rule with every request: ${cause}`,
    ),
};
