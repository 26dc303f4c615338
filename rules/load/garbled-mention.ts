import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const garbledMention: Rule = {
  name: 'load/garbled-mention',
  summary: 'An ordinary @word that the agent treats as an import and replaces with an error',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.geminiContext,
  why: 'An agent that tries every @word as a file puts an error comment in the place of each handle, doc tag and scoped package, and prints an error at every start.',
  limits: 'The comment repeats the word, so the model may still make out the sentence.',
  examples: () => [
    {
      bad: { 'GEMINI.md': '# Style\nTag arguments with @param and use @acme/ui.\n' },
      at: 'GEMINI.md:2',
      good: { 'GEMINI.md': '# Style\nTag arguments with `@param` and use `@acme/ui`. Ask dev@example.com.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'import-garbles-text',
      ({ cause }, agents) => `${does(agents, 'garble')} this text: ${cause}`,
      () => ({ key: 'mentions' }),
    ),
};
