import { basename } from '../../src/workspace/paths';
import { does, problemsOf } from '../faults';
import type { Rule } from '../rule';
import { SOURCES } from '../sources';

export const linkAsText: Rule = {
  name: 'load/link-as-text',
  summary: 'A link that was checked out as a text file holding its target',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: "Where links are switched off, git writes the target's name into a plain file. The agent then gets that name and none of the instructions.",
  limits: 'It does not show how the file came to be so.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': 'AGENTS.md', 'AGENTS.md': 'Use tabs.\n' },
      at: 'CLAUDE.md:1',
      good: { 'CLAUDE.md': '@AGENTS.md', 'AGENTS.md': 'Use tabs.\n' },
    },
  ],
  check: (subject) =>
    problemsOf(
      subject,
      'link-as-text',
      ({ cause }, agents) => `${does(agents, 'read')} this file as text, not as a link: ${cause}`,
      ({ file, affected, remedy }) => {
        const canImport =
          subject.harness.places.expandsImports &&
          affected !== '' &&
          basename(file?.path ?? '') === subject.harness.places.instructions[0];
        return {
          help: canImport
            ? `Write @${file?.text.trim()} instead, which works on every system. ${remedy.replace(/^R/, 'Or r')}`
            : remedy,
        };
      },
    ),
};
