import { listOf } from '../../src/text/words';
import type { Rule } from '../rule';

const COMMENT = '<!-- ctxtare-disable-next-line load/broken-import -- written by the build -->\n';

export const unusedSuppression: Rule = {
  name: 'suppression/unused',
  summary: 'A comment suppresses nothing',
  severity: 'info',
  evidence: 'enforced',
  source: {
    title: 'ESLint: reporting unused disable comments',
    url: 'https://eslint.org/docs/latest/use/configure/rules#report-unused-eslint-disable-comments',
  },
  why: 'A leftover comment hides the next real finding at that place, and agents that keep comments send it with every request.',
  limits: 'It may be needed for an agent, or a working folder, that this run leaves out.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': `${COMMENT}Use tabs.\n` },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': `${COMMENT}@docs/api.md\n` },
    },
  ],
  check: ({ suppressions }) =>
    suppressions().flatMap(({ file, directive, defect, unused }) =>
      defect || unused.size === 0
        ? []
        : {
            at: file,
            range: directive,
            message: `This comment suppresses nothing: there is no finding of ${listOf([...unused])}`,
            help: unused.size < directive.rules.length ? 'Take that name out of the comment.' : 'Delete the comment.',
          },
    ),
};
