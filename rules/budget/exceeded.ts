import { formatNumber } from '../../src/text/words';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const budgetExceeded: Rule = {
  name: 'budget/exceeded',
  summary: 'The resident tokens exceed the declared budget',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeCosts,
  why: 'The resident context is sent again with every request. A budget, from `--budget` or the config, stops it growing unnoticed; the run exits with 3.',
  limits:
    'The budget is your own: no study gives a right size. Estimated counts carry their stated error, and unmeasured servers and hooks add nothing.',
  examples: () => [
    {
      bad: { 'AGENTS.md': 'Keep each change small and tested.\n'.repeat(20) },
      options: { budget: 100 },
      at: 'AGENTS.md:1',
      good: { 'AGENTS.md': 'Keep each change small and tested.\n' },
    },
  ],
  *check({ context, harness, residentTokens, options: { budget } }) {
    if (budget === undefined || residentTokens <= budget) return;
    const [heaviest] = context.entries
      .filter((entry) => entry.class === 'resident')
      .sort((a, b) => b.text.length - a.text.length);
    yield {
      at: heaviest?.file ?? heaviest?.path ?? '.',
      message: `${harness.label} loads ${formatNumber(residentTokens)} tokens, ${formatNumber(residentTokens - budget)} over the budget of ${formatNumber(budget)}`,
      help: 'This file is the heaviest. `ctxtare plan --demote` lists what could go or load on demand.',
      affected: residentTokens - budget,
      key: harness.id,
    };
  },
};
