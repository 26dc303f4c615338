import type { Fault } from '../../src/harnesses/context';
import { isSourceCode } from '../../src/project/cited/absence';
import { hasFileEnding } from '../../src/project/cited/paths';
import { startsScriptAt } from '../../src/project/stale/commands';
import { checkedDocuments } from '../../src/project/stale/documents';
import { describeDeadPath } from '../../src/project/stale/path-wording';
import { type DeadPath, deadPathsIn } from '../../src/project/stale/paths';
import { contains } from '../../src/text/ranges';
import { isLatin } from '../../src/text/words';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES } from '../sources';

/** A manual tells users of their own files, by name alone; a README also shows sample calls and their output. */
function mayBeOfUsersProject({ file, cited: { form, path } }: DeadPath): boolean {
  if (form === 'link' || form === 'tree') return false;
  return /^readme\.md$/i.test(file.path)
    ? form === 'word' || !path.includes('/')
    : !path.includes('/') && !isSourceCode(path);
}

/** A manual also draws plans and lists other people's files, so there only a link, or a whole path that was real, is sure. */
function isSureInManual({ cited, proof, past }: DeadPath): boolean {
  // The words that make a page a record of the past are known in few languages.
  const isReadable = cited.form !== 'tree' && isLatin(cited.block.content);
  return cited.form === 'link' || proof === 'case' || (isReadable && past?.path === cited.path);
}

/** A manual shows it to people, and the agent never follows it. */
function isPicture({ file, cited }: DeadPath): boolean {
  return /!\[[^\]]*\]\($/.test(file.text.slice(cited.block.start, cited.start));
}

/** That is `load/broken-import`'s. */
function isBrokenImport({ agents }: Subject, { file, cited }: DeadPath): boolean {
  const covers = ({ kind, file: own, range, mayBeMeant }: Fault) =>
    kind === 'import-missing' && !mayBeMeant && own === file && !!range && contains(range, cited);
  return file.text[cited.start - 1] === '@' && agents.some(({ context }) => context.faults.some(covers));
}

function check(subject: Subject): Problem[] {
  const { workspace } = subject;
  const documents = checkedDocuments(subject);
  return deadPathsIn(workspace, documents.batch).flatMap((dead) => {
    const { file, cited, path, proof, support } = dead;
    const isPointedTo = documents.isPointedTo(file);
    const isPastCut = documents.isPastCut(file, cited);
    if (!documents.isRead(file, cited) && !(isPastCut && proof)) return [];
    // A manual is freer with samples than instructions are, so there a note needs a file whose folder exists.
    const isPlainFile = support === 'strong' && hasFileEnding(cited.path);
    if (isPointedTo && ((!proof && !isPlainFile) || mayBeOfUsersProject(dead) || isPicture(dead))) return [];
    // A script that a command starts is `stale/command`'s.
    if (cited.form === 'word' && startsScriptAt(file, cited)) return [];
    if (isBrokenImport(subject, dead)) return [];
    return {
      at: file,
      range: { start: cited.start, end: cited.end },
      ...describeDeadPath(workspace, dead),
      key: path,
      severity: proof && (!isPointedTo || isSureInManual(dead)) ? undefined : 'info',
      since: isPointedTo || isPastCut || support !== 'strong' || cited.standing !== 'missing' ? 2 : undefined,
    };
  });
}

const DRAWING = '```\nsrc/\n├── billing/\n│   └── invoice.ts\n└── mail/\n```\n';

export const stalePath: Rule = {
  name: 'stale/path',
  summary: 'The instructions cite a file or folder that does not exist',
  severity: 'warn',
  evidence: 'enforced',
  source: SOURCES.staleReferences,
  why: 'The agent takes the path on trust, and spends turns on finding out that it is wrong.',
  limits:
    'It is a warning only with proof that a real path was meant: history or the base revision had it, it exists in another letter case, it is a link, or most of its list, table or tree exists. Otherwise it is a note, as is an entry of a list that was written before most of its files existed. In a document that the instructions only point to, a warning needs a link or a whole path that history had. Ignored files, folders that fill and empty, placeholders, paths of other projects and lines that tell of a removal are passed over. A repair needs a rename by git, another letter case, or the same stem in the same folder.',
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
  check,
};
