import { replaceText } from '../../src/workspace/edits';
import { join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import { isSent } from '../documents';
import type { Problem, Rule } from '../rule';
import { SOURCES } from '../sources';
import { projectDocuments } from './references/documents';
import { Repository } from './references/repository';
import { type PathReference, pathReferences } from './references/resolve';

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

const DRAWING = '```\nsrc/\n├── billing/\n│   └── invoice.ts\n└── mail/\n```\n';

export const stalePath: Rule = {
  name: 'stale/path',
  summary: 'A file or folder that the instructions cite and that does not exist',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.staleReferences,
  why: 'The agent takes the path on trust, and spends turns on finding out that it is wrong.',
  limits:
    'A path counts as present if it exists below any folder. Placeholders, examples, ignored and built files, and code blocks other than drawn trees are passed over. The new place is a guess from the name.',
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
  check: (subject) =>
    projectDocuments(subject).flatMap((document) =>
      pathReferences(subject.workspace, document.file)
        .filter((reference) => !reference.exists && isSent(document, reference))
        .map((reference) => problemOf(subject.workspace, document.file, reference)),
    ),
};
