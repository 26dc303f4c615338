import type { Rule } from '../rule';

export const invalidSuppression: Rule = {
  name: 'suppression/invalid',
  summary: 'A suppression comment has no reason, or a name that does not exist',
  severity: 'warn',
  evidence: 'enforced',
  source: {
    title: 'ESLint: describing why a rule is disabled',
    url: 'https://eslint.org/docs/latest/use/configure/rules#comment-descriptions',
  },
  why: 'Such a comment suppresses nothing. The reason tells the next reader whether the exception still holds.',
  limits: 'Whether the reason is a good one is not judged.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': '<!-- ctxtare-disable-file load/broken-import -->\n@docs/api.md\n' },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': '<!-- ctxtare-disable-file load/broken-import -- written by the build -->\n@docs/api.md\n' },
    },
  ],
  check: ({ suppressions }) =>
    suppressions().flatMap(({ file, directive, defect }) =>
      defect
        ? {
            at: file,
            range: directive,
            message: `This comment suppresses nothing: ${defect}`,
            help: 'Write <!-- ctxtare-disable-next-line RULE -- REASON -->, or -line, -section or -file.',
          }
        : [],
    ),
};
