import { maskSecrets } from '../../src/text/secrets';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import type { Fact, Problem, Rule } from '../rule';
import { SOURCES } from '../sources';
import { sourcePath } from './declared';
import type { Identifier } from './identifiers';
import { type FactCopy, factDocuments, occurrencesIn } from './occurrences';
import { referenceEdit } from './reference';

/** Starts the key of a finding about a declared fact. Any other key starts with the kind of identifier. */
export const DECLARED = 'declared fact';

const PORT: Fact = { name: 'database port', values: ['6543'], file: 'db.json' };
const SOURCE = { 'db.json': '{ "port": 6543 }\n' };

function helpFor(workspace: Workspace, fact: Fact): string {
  const { file, command, verified } = fact;
  const caution = verified ? '' : ' The config does not mark that source as verified, so check it first.';
  if (sourcePath(workspace, fact)) return `Refer to ${file} instead.${caution}`;
  if (command) return `Refer to \`${command}\` instead.${caution}`;
  if (file) return `Its source, ${file}, is not there. Correct "file" in the config, then refer to it.`;
  return 'Give the fact a "file" or a "command" in the config, and refer to that instead.';
}

/** A declared value may be confidential, so the finding gives only its name. */
function declaredProblem(workspace: Workspace, file: SourceFile, copy: FactCopy): Problem {
  const { start, end, fact } = copy;
  const edit = referenceEdit(workspace, file, copy);
  return {
    at: file,
    range: { start, end },
    message: `This hard-codes the declared fact "${fact.name}"`,
    help: helpFor(workspace, fact),
    key: `${DECLARED} ${fact.name}`,
    proposal: edit && { action: 'reference', type: 'fact', edits: [edit] },
  };
}

function identifierProblem(file: SourceFile, { start, end, kind, value }: Identifier): Problem {
  const what = `${kind} ${maskSecrets(value)}`;
  return {
    at: file,
    range: { start, end },
    message: `This hard-codes the ${what}`,
    help: 'Name the file or command that holds it instead. Declare it under "facts" in the config to get a patch.',
    key: what,
    severity: 'info',
  };
}

export const hardcoded: Rule = {
  name: 'facts/hardcoded',
  summary: 'The text repeats a value that has its source of truth elsewhere',
  severity: 'warn',
  evidence: 'enforced',
  optIn: true,
  source: SOURCES.staleReferences,
  why: 'A URL, port, project id or path that is copied into instructions or memory stays behind when the real one changes, and the agent trusts the copy.',
  limits:
    'The copy may still be right. An identifier that the config does not declare is known by its form alone, so it is information and gets no patch.',
  examples: () => [
    {
      bad: { ...SOURCE, 'CLAUDE.md': 'Postgres listens on port 6543.\n' },
      at: 'CLAUDE.md:1',
      good: { ...SOURCE, 'CLAUDE.md': 'Postgres listens on the database port in `db.json`.\n' },
      options: { facts: [PORT] },
    },
    {
      bad: { 'AGENTS.md': 'Smoke-test against https://staging.tillworks.io first.\n' },
      at: 'AGENTS.md:1',
      good: { 'AGENTS.md': 'The manual is at https://docs.tillworks.io.\n' },
    },
  ],
  check: (subject) =>
    factDocuments(subject).flatMap((document) =>
      occurrencesIn(document, subject).map((found) =>
        'fact' in found
          ? declaredProblem(subject.workspace, document.file, found)
          : identifierProblem(document.file, found),
      ),
    ),
};
