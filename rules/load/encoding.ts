import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const encoding: Rule = {
  name: 'load/encoding',
  summary: 'A file that is not UTF-8 and arrives garbled',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'Agents decode every file as UTF-8. UTF-16, which Windows PowerShell writes by default, arrives as noise and costs several times the tokens.',
  limits: 'A model may still make out text in which only the accents were replaced, so that is a warning.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': Buffer.from('\ufeffUse tabs.\n', 'utf16le') },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': '\ufeffUse tabs.\n' },
    },
    {
      bad: { 'AGENTS.md': Buffer.from('Use tabs.\nAsk the café.\n', 'latin1') },
      at: 'AGENTS.md:2',
      good: { 'AGENTS.md': 'Use tabs.\nAsk the café.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'garbled',
      ({ cause }, agents) => `${does(agents, 'read')} this file garbled: ${cause}`,
      ({ file }) => ({ key: 'encoding', severity: file?.isLegible ? 'warn' : 'error' }),
    ),
};
