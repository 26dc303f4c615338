import { isSent } from '../../src/harnesses/documents';
import { projectDocuments } from '../../src/project/cited/documents';
import { excusedPaths, type PathReference, pathReferences } from '../../src/project/cited/resolve';
import { Repository } from '../../src/project/repository';
import { replaceText } from '../../src/workspace/edits';
import { join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';

function problemOf(workspace: Workspace, file: SourceFile, { start, end, path, base, form }: PathReference): Problem {
  const range = { start, end };
  const found = { at: file, range, message: `${form === 'tree' ? path : file.slice(range)} does not exist`, key: path };
  const place = Repository.of(workspace).newPlaceOf(path);
  if (!place) return { ...found, help: 'Correct the path, or remove what is said about it.' };
  const help = `It is probably ${place.path} now.`;
  const fromBase = relative(base, join(workspace.root, place.path));
  const written = form === 'link' ? encodeURI(fromBase) : fromBase.startsWith('..') ? place.path : fromBase;
  if (!place.isSure || form === 'tree') return { ...found, help };
  return { ...found, help, proposal: { action: 'repair', type: 'stale', edits: [replaceText(file, range, written)] } };
}

const FEWEST_MISSES_ADRIFT = 4;

/** A file that misses more paths than it hits may start from another folder, or describe another project. */
function missesMostly(references: PathReference[]): boolean {
  const count = (exists: boolean) =>
    new Set(references.filter((reference) => reference.exists === exists).map(({ path }) => path)).size;
  return count(false) >= FEWEST_MISSES_ADRIFT && count(false) > count(true);
}

const DRAWING = '```\nsrc/\n├── billing/\n│   └── invoice.ts\n└── mail/\n```\n';

export const stalePath: Rule = {
  name: 'stale/path',
  summary: 'A file or folder that the instructions cite and that does not exist',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.staleReferences,
  why: 'The agent takes the path on trust, and spends turns on finding out that it is wrong.',
  limits:
    'A path counts as present if it exists below any folder. Placeholders, examples, ignored and built files, paths of other projects, and code blocks other than drawn trees are passed over. It is information when little of the way to the path exists. The new place is a guess from the name.',
  aliases: ['RED-STALE-PATH'],
  examples: () => [
    {
      bad: { 'CLAUDE.md': '## References\n- docs/design.md\n', 'docs/old/design.md': '' },
      at: 'CLAUDE.md:2',
      good: { 'CLAUDE.md': '## References\n- docs/old/design.md\n', 'docs/old/design.md': '' },
    },
    {
      bad: { 'AGENTS.md': DRAWING, 'src/billing/invoice.ts': '' },
      at: 'AGENTS.md:5',
      good: { 'AGENTS.md': DRAWING, 'src/billing/invoice.ts': '', 'src/mail/send.ts': '' },
    },
  ],
  check(subject) {
    const { workspace } = subject;
    const documents = projectDocuments(subject);
    // What one sentence says of a path holds wherever else it is named.
    const excused = new Set(documents.flatMap(({ file }) => excusedPaths(workspace, file)));
    return documents.flatMap((document) => {
      const references = pathReferences(workspace, document.file);
      const missing = references.filter(
        (reference) =>
          !reference.exists &&
          isSent(document, reference) &&
          (reference.form === 'link' || !excused.has(reference.path)),
      );
      const isAdrift = missesMostly(references);
      return missing.map((reference): Problem => {
        const isDoubtful = reference.evidence === 'weak' || (reference.evidence === 'fair' && isAdrift);
        return { ...problemOf(workspace, document.file, reference), severity: isDoubtful ? 'info' : undefined };
      });
    });
  },
};
