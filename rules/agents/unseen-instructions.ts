import { HARNESSES } from '../../src/harnesses';
import { filesBelow, isExample } from '../../src/harnesses/walk';
import { readAside } from '../../src/project/markdown-files';
import { groupBy, uniqueBy } from '../../src/text/collections';
import { sharedVocabulary } from '../../src/text/vocabulary';
import { listOf } from '../../src/text/words';
import type { Edit } from '../../src/workspace/edits';
import { basename, dirname, join, relative } from '../../src/workspace/paths';
import type { SourceFile } from '../../src/workspace/source-file';
import type { Workspace } from '../../src/workspace/workspace';
import { does } from '../faults';
import type { Problem, Rule, Subject } from '../rule';
import { SOURCES, sourceOf } from '../sources';
import { type FileEntry, instructionsOf, isOnlyFor, otherAgents, pointsTo } from './in-use';
import { editsToShare, sends } from './sharing';

const SHORTEST_INSTRUCTIONS = 20;
/** A file this short that names another is a signpost to it. */
const LONGEST_SIGNPOST = 300;
const SHARE_OF_A_RESTATEMENT = 0.75;

/** A guide among published assets is written for the agents of users, and one deep among tests is their input. */
const NO_WORKPLACE = /(?:^|\/)(?:[._]|(?:assets|static|public)\/|tests?\/(?:[^/]+\/){2})/;

const linesOf = (text: string) => text.split('\n').flatMap((line) => line.replace(/^[\s#*+-]+/, '').trim() || []);
const sharing = (edits: Edit[]) => ({ action: 'repair', type: 'statement', needsChoice: true, edits }) as const;

/** Whether the team means this agent to follow the files of a name: it gets the top one, or that one only leads to its own. */
function followsFilesNamed(subject: Subject, name: string): boolean {
  const { workspace, harness } = subject;
  const top = workspace.read(join(workspace.root, name));
  return (
    !!top &&
    (sends(subject, top) ||
      (instructionsOf(subject).length > 0 && top.text.includes(`@${harness.places.instructions[0]}`)))
  );
}

/** Settings beside a guide that name it keep it out of a site or a package, where a new file would land. */
function isKeptFromSite(workspace: Workspace, { real }: SourceFile): boolean {
  return workspace
    .list(dirname(real), false)
    .filter(({ name, type }) => type === 'file' && /\.ya?ml$|config\.|ignore$/.test(name))
    .some(({ name }) => readAside(workspace, join(dirname(real), name))?.text.includes(basename(real)));
}

/** The guides of folders below, written under a name that this agent does not read there. */
function* unseenGuides(subject: Subject): Iterable<Problem> {
  const { workspace, cwd, harness, context } = subject;
  const { instructions, expandsImports, loadsDeeperFiles } = harness.places;
  const [own = ''] = instructions;
  // Where an agent loads no deeper file, its context does not show which of its names it would take there.
  const others = HARNESSES.map(({ places }) => places.instructions[0] ?? '').filter((name) =>
    loadsDeeperFiles ? name !== own : !instructions.includes(name),
  );
  const names = [...new Set(others)].filter((name) => !name.includes('/') && followsFilesNamed(subject, name));
  const met = new Set(context.entries.filter((entry) => entry.class !== 'ignored').map(({ file }) => file));
  for (const path of own.includes('/') ? [] : uniqueBy(filesBelow(workspace, cwd, names), dirname)) {
    const [folder, name] = [dirname(path), basename(path)];
    const beside = join(folder, own);
    const shown = relative(workspace.root, beside);
    const isNoWorkplace = NO_WORKPLACE.test(shown) || isExample(shown) || workspace.exists(join(folder, 'SKILL.md'));
    if (isNoWorkplace || workspace.locate(beside).type !== 'missing' || workspace.tree.isIgnored(shown)) continue;
    const file = workspace.read(path);
    if (
      !file?.isLegible ||
      met.has(file) ||
      file.text.trim().length < SHORTEST_INSTRUCTIONS ||
      pointsTo(subject, file.path)
    )
      continue;
    if (file.text.length <= LONGEST_SIGNPOST && file.text.includes(own)) continue;
    const line = expandsImports ? `@${name}` : `Before you work in this folder, read its ${name}.`;
    yield {
      at: file,
      range: file.lineAround(0),
      message: (agents) =>
        `${does(agents, 'do not read')} ${workspace.display(path)}, not even when working in that folder`,
      help: `Create ${shown} with the one line "${line}". It loads only in that folder.`,
      sharedCause: `${harness.label} does not read the ${name} files in subfolders`,
      affected: file.text,
      key: own,
      source: sourceOf(harness),
      proposal: isKeptFromSite(workspace, file)
        ? undefined
        : sharing([{ type: 'create', path: beside, text: `${line}\n` }]),
    };
  }
}

/** The rules that another agent sends with every request, and that this one has in no form. */
function* unseenRules(subject: Subject): Iterable<Problem> {
  const own = instructionsOf(subject);
  const sent = subject.agents.map((agent) => new Set(instructionsOf(agent).map(({ file }) => file)));
  const readersOf = ({ file }: FileEntry) => sent.filter((files) => files.has(file)).length;
  // An agent with no instructions at all is `agents/no-instructions`'s.
  const [home] = own.filter(({ kind }) => kind !== 'rule').toSorted((a, b) => readersOf(b) - readersOf(a));
  if (!home) return;
  const reachable = subject.context.entries.filter(
    (entry) => entry.class === 'resident' || (entry.class === 'onDemand' && entry.kind === 'rule'),
  );
  const known = new Set(reachable.flatMap(({ text }) => linesOf(text)));
  const isUnseen = ({ file, kind }: FileEntry) => {
    const body = file.slice(file.body).trim();
    const isSignpost =
      body.length <= LONGEST_SIGNPOST &&
      own.some((entry) => [entry.path, entry.file.path].some((path) => body.includes(basename(path))));
    if (kind !== 'rule' || body.length < SHORTEST_INSTRUCTIONS || isSignpost || pointsTo(subject, file.path))
      return false;
    // A rule that names agents to keep it from has the readers that its owner wants.
    if (/^exclude\w*:/m.test(file.text.slice(0, file.body.start))) return false;
    if (sharedVocabulary(body, reachable.map(({ text }) => text).join('\n')) >= SHARE_OF_A_RESTATEMENT) return false;
    const lines = linesOf(body);
    return lines.filter((line) => !known.has(line)).length * 2 > lines.length;
  };
  const unseen = otherAgents(subject)
    .filter((agent) => !isOnlyFor(subject, agent))
    .flatMap((agent) =>
      instructionsOf(agent)
        .filter(isUnseen)
        .map((entry) => ({ ...entry, agent })),
    );
  for (const rules of groupBy(
    uniqueBy(unseen, ({ file }) => file),
    ({ agent }) => agent,
  ).values()) {
    const { file, agent } = rules[0] as (typeof rules)[number];
    const edits = editsToShare(subject, home.file, rules, agent);
    const names = listOf(
      rules.map(({ path }, index) => (index === 0 ? path : basename(path))),
      3,
    );
    yield {
      at: file,
      range: file.lineAround(0),
      message: (agents) =>
        `${does(agents, 'do not get')} ${names}, which ${agent.harness.label} sends with every request`,
      help: `If it holds for every agent, move its text to ${home.file.path}.`,
      affected: rules.map(({ text }) => text).join('\n'),
      key: agent.harness.id,
      source: sourceOf(subject.harness),
      proposal: edits && sharing(edits),
    };
  }
}

const SHARED = { 'CLAUDE.md': '@AGENTS.md\n', 'AGENTS.md': 'Keep commits small.\n' };
const BILLING = { ...SHARED, 'billing/AGENTS.md': 'Amounts are whole cents.\n' };

export const unseenInstructions: Rule = {
  name: 'agents/unseen-instructions',
  summary: "One agent gets a folder's guide or an always-on rule, and another does not",
  severity: 'info',
  evidence: 'enforced',
  since: 2,
  source: SOURCES.agentsMd,
  why: 'Each agent reads its own file names, so a rule that the team takes for granted binds only some of them.',
  limits:
    "The text may be meant for one agent. A folder's guide counts only when the agent follows the top file of that name. `--fix --only agents` puts a one-line file beside a guide, which keeps it on demand, and moves a rule to the file that all agents read. It leaves a rule that is long, speaks to one agent, is cited elsewhere or may be said there already.",
  examples: () => [
    { bad: BILLING, at: 'billing/AGENTS.md:1', good: { ...BILLING, 'billing/CLAUDE.md': '@AGENTS.md\n' } },
  ],
  check: (subject) =>
    subject.harness.evidence === 'declared' ? [] : [...unseenGuides(subject), ...unseenRules(subject)],
};
