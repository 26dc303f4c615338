import { numberedLines } from '../example-files';
import { problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const nearLimit: Rule = {
  name: 'load/near-limit',
  summary: 'A file within 10% of the size at which the agent cuts it',
  severity: 'info',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'The model is not told about a cut, so make room before the file reaches the limit.',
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
      ({ cause }, agents) => `${agents} will cut this file if it grows: ${cause}`,
      () => ({ key: 'near' }),
    ),
};
