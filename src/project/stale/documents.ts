import type { Context } from '../../harnesses/context';
import { type Document, documentsOf, isSent } from '../../harnesses/documents';
import type { AgentContext, AgentInProject } from '../../harnesses/harness';
import { isExample } from '../../harnesses/walk';
import type { Block } from '../../markdown/document';
import { anyCase } from '../../text/any-case';
import { cached } from '../../text/collections';
import { contains, type Range } from '../../text/ranges';
import { dirname, foldersUp, isInside, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { projectDocuments } from '../cited/documents';
import { placedPaths } from '../cited/resolve';
import { readAside } from '../markdown-files';

/** The files whose statements are held against the repository. */
export interface CheckedDocuments {
  files: SourceFile[];
  /** Those of all audited agents, so that history is asked once for all. */
  batch: SourceFile[];
  /** Whether the agent can get to read a range. */
  isRead(file: SourceFile, range: Range): boolean;
  /** Whether a range lies past the point where the agent stops. A false line there still misleads whoever opens the file. */
  isPastCut(file: SourceFile, range: Range): boolean;
  /** True for a document that no agent loads, and that resident text sends it to. */
  isPointedTo(file: SourceFile): boolean;
}

const MOST_POINTED_TO = 60;
const LARGEST_POINTED_TO = 200_000;
/** Records of the past and plans for the future are right to cite what does not exist now. */
const OF_ANOTHER_TIME = anyCase(
  /(?:^|[/_.-])(?:change-?logs?|changes|history|news|releases|release-notes|adrs?|decisions?|rfcs?|proposals?|plans?|planning|roadmap|backlog|todos?|tasks|prds?|specs?|stories|epics?|archived?|journal|log|progress|sessions?|hand-?offs?|audits?|reports?|reviews?|research|migration|upgrad(?:e|ing)|templates?|lessons|notes|tips|analysis|post-?mortems?|20\d\d-?\d\d(?:-?\d\d)?)(?=$|[/_.-])/,
);

const OPENING = 600;
const CALLS_ITSELF_PAST = anyCase(
  /^(?:#.*|[>*_( ]*(?:status|note|warning)?\W{0,6}|.*\bthis (?:doc\w*|file|page|guide) .{0,40})\b(?:legacy|deprecated|obsolete|superseded|historical|archived|outdated|draft|proposal)\b/m,
);

function isPastCut({ file, ranges }: Document, range: Range): boolean {
  const isInComment = ({ type, ...block }: Block) => type === 'html' && contains(block, range);
  return range.start >= (ranges.at(-1)?.end ?? Number.POSITIVE_INFINITY) && !file.markdown.allBlocks.some(isInComment);
}

function findDocuments(subject: AgentInProject): Omit<CheckedDocuments, 'batch'> {
  const { workspace } = subject;
  const loaded = new Map(projectDocuments(subject).map((document) => [document.file, document]));
  const pointers = [...loaded.values()]
    .filter((document) => document.class === 'resident')
    .flatMap((document) => placedPaths(workspace, document.file).filter((cited) => isSent(document, cited)))
    .filter(({ standing, form, path }) => standing === 'present' && form !== 'tree' && /\.md$/i.test(path));
  // Skills and commands speak of whatever project they are used in.
  const ofAgents = new Set(
    subject.agents.flatMap((agent) => documentsOf(agent, ['skill', 'command', 'agent'])).map(({ file }) => file),
  );
  const isOfSkill = ({ real }: SourceFile) =>
    foldersUp(dirname(real), workspace.root).some((folder) => workspace.isFile(join(folder, 'SKILL.md')));
  const pointedTo = [...new Set(pointers.map(({ base, path }) => join(base, path)))]
    .filter((path) => !OF_ANOTHER_TIME.test(workspace.display(path)) && !isExample(workspace.display(path)))
    .flatMap((path) => readAside(workspace, path) ?? [])
    .filter((file) => file.isLegible && file.bytes.length <= LARGEST_POINTED_TO && isInside(workspace.root, file.real))
    .filter((file) => !loaded.has(file) && !ofAgents.has(file) && !isOfSkill(file))
    .filter((file) => !CALLS_ITSELF_PAST.test(file.text.slice(0, OPENING)));
  const files = [...new Set([...loaded.keys(), ...pointedTo.slice(0, MOST_POINTED_TO)])];
  return {
    files,
    isPointedTo: (file) => !loaded.has(file),
    isRead(file, range) {
      const document = loaded.get(file);
      return document ? isSent(document, range) : files.includes(file);
    },
    isPastCut(file, range) {
      const document = loaded.get(file);
      return !!document && isPastCut(document, range);
    },
  };
}

const byContext = () => new WeakMap<Context, ReturnType<typeof findDocuments>>();

/** An agent's instructions that speak of this repository, and the documents that the resident ones point to. */
export function checkedDocuments(subject: AgentInProject): CheckedDocuments {
  const of = ({ harness, context }: AgentContext) =>
    cached(subject.workspace.memo(byContext), context, () => findDocuments({ ...subject, harness, context }));
  return { ...of(subject), batch: [...new Set([subject, ...subject.agents].flatMap((agent) => of(agent).files))] };
}
