import { requirePackages } from '../../src/project/scripts';
import { deadCommandsIn } from '../../src/project/stale/commands';
import { checkedDocuments } from '../../src/project/stale/documents';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';

function check(subject: Subject): Problem[] {
  const documents = checkedDocuments(subject);
  if (documents.files.length > 0) requirePackages(subject.workspace, subject.cwd);
  return deadCommandsIn(subject.workspace, documents.batch).flatMap(
    ({ file, word, isProved, wasReal, isEvident, ...wording }) => {
      const isPointedTo = documents.isPointedTo(file);
      const isPastCut = documents.isPastCut(file, word);
      if (!documents.isRead(file, word) && !(isPastCut && isProved)) return [];
      if (isPointedTo && (!isProved || !isEvident)) return [];
      return {
        at: file,
        range: word,
        ...wording,
        // A manual also gives the commands of a server, or of its reader's project.
        severity: (isPointedTo ? wasReal : isProved) ? undefined : 'info',
        since: isPointedTo || isPastCut || !isEvident ? 2 : undefined,
      };
    },
  );
}

const SCRIPTS = { 'package.json': '{ "scripts": { "test:unit": "vitest" } }\n' };
const MAKEFILES = { Makefile: 'pdf:\n\ttrue\n', 'site/Makefile': 'html:\n\ttrue\n' };

export const staleCommand: Rule = {
  name: 'stale/command',
  summary: 'The instructions give a command whose script, target or task does not exist',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.staleReferences,
  why: 'Commands are what an agent copies most faithfully. A dead one fails, and the agent then guesses another or skips the check.',
  limits:
    'It is a warning only with proof: history had the target, it exists in another letter case, or most commands in the same block, list or table exist. Otherwise it is a note. In a document that the instructions only point to, a warning needs history. A makefile that forwards its goals proves nothing. Nothing is run, so a target that exists may still fail.',
  examples: () => [
    {
      bad: { ...SCRIPTS, 'CLAUDE.md': 'Run `npm run test:units` before a commit.\n' },
      at: 'CLAUDE.md:1',
      good: { ...SCRIPTS, 'CLAUDE.md': 'Run `npm run test:unit` before a commit.\n' },
    },
    {
      bad: { ...MAKEFILES, 'AGENTS.md': '```sh\ncd site\nmake pdf\n```\n' },
      at: 'AGENTS.md:3',
      good: { ...MAKEFILES, 'AGENTS.md': '```sh\ncd site\nmake html\n```\n' },
    },
  ],
  check,
};
