import { numberedLines } from '../example-files';
import { problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const nearLimit: Rule = {
  name: 'load/near-limit',
  summary: 'A file within a tenth of the size at which it would be cut',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'The cut comes without a word to the model, so the time to make room is before it.',
  limits: 'Nothing is lost yet.',
  examples: () => [
    {
      bad: { 'AGENTS.md': numberedLines(750, 'Keep each change small and tested.') },
      at: 'AGENTS.md:750',
      good: { 'AGENTS.md': 'Keep each change small and tested.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'near-limit',
      ({ cause }, agents) => `Close to being cut off for ${agents}: ${cause}`,
      () => ({ key: 'near' }),
    ),
};
