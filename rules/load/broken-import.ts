import { contains } from '../../src/text/ranges';
import { replaceText } from '../../src/workspace/edits';
import { dirname, join, relative } from '../../src/workspace/paths';
import { problemsOf } from '../faults';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';

/** A mention of a rule that the agent loads by its own scope is an index entry. Importing it would make it resident. */
function pointsToRule({ context }: Subject, { at, range, severity }: Problem): boolean {
  if (severity !== 'info' || typeof at === 'string' || !range) return false;
  const written = at.slice(range).replace(/^@(?:\.?\/)?/, '');
  return context.entries.some((entry) => entry.kind === 'rule' && entry.class !== 'dropped' && entry.path === written);
}

/** Where git saw the file move, the import follows it. */
function withNewPlace({ workspace }: Subject, problem: Problem): Problem {
  const { at, range, proposal, severity } = problem;
  if (proposal || severity === 'info' || typeof at === 'string' || !range) return problem;
  const { deadPathsIn } = require('../../src/project/stale/paths') as typeof import('../../src/project/stale/paths');
  const dead = deadPathsIn(workspace, [at]).find(({ cited }) => contains(range, cited));
  if (!dead?.past || !dead.successor?.isSure) return problem;
  const { to } = dead.successor;
  const written = relative(dirname(at.real), join(workspace.root, to));
  if (/\s/.test(written)) return problem;
  const edits = [replaceText(at, dead.cited, written)];
  return {
    ...problem,
    help: `It has moved to ${to}. Write @${written}.`,
    proposal: { action: 'repair', type: 'stale', edits },
  };
}

export const brokenImport: Rule = {
  name: 'load/broken-import',
  summary: 'An import whose file does not exist',
  severity: 'error',
  evidence: 'enforced',
  source: SOURCES.claudeMemory,
  why: 'Agents skip a broken import without a message. Paths start from the importing file, not from the repository root.',
  limits:
    'Only a word that is plainly a file path counts: package names, handles, placeholders, ignored files and files in the home folder do not.',
  examples: () => [
    {
      bad: { 'CLAUDE.md': '# Shop\n\n@docs/style.md\n', 'docs/code-style.md': 'Use tabs.\n' },
      at: 'CLAUDE.md:3',
      good: { 'CLAUDE.md': '# Shop\n\n@docs/code-style.md\n', 'docs/code-style.md': 'Use tabs.\n' },
    },
    {
      bad: { '.claude/CLAUDE.md': '@docs/style.md\n', 'docs/style.md': 'Use tabs.\n' },
      at: '.claude/CLAUDE.md:1',
      good: {
        '.claude/CLAUDE.md': '@../docs/style.md\nAsk @ops about @acme/ui and @types/node.\n',
        'docs/style.md': 'Use tabs.\n',
      },
    },
  ],
  check: (subject) =>
    problemsOf(subject, 'import-missing', ({ cause }) => `Broken import: ${cause}`)
      .filter((problem) => !pointsToRule(subject, problem))
      .map((problem) => withNewPlace(subject, problem)),
};
