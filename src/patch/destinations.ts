import type { Audit } from '../audit/run/audit';
import type { Harness } from '../harnesses/harness';
import { listOf } from '../text/words';
import { isKeptOutOfGit, whyGitWouldLose } from '../workspace/git/lost-paths';
import type { Overlay } from '../workspace/overlay';
import { basename, dirname, isInside, join } from '../workspace/paths';
import { SourceFile } from '../workspace/source-file';
import type { Workspace } from '../workspace/workspace';
import type { Arrival } from './change';
import { freePath, whyNotWritable } from './protected';
import { agentsInUse, isLocal, loadedFrom, readerFolderOf, readersOf } from './readers';
import { bytesLike } from './splice';
import { type Topic, topicOf } from './topic';

/** A place that moved text could go to. */
export interface Site {
  kind: Arrival['kind'];
  /** Absolute, best first. */
  paths: string[];
  /** True where some reader finds the text only through a pointer. */
  needsPointer: boolean;
  /** Whether text may be added to the end of a file that is there. */
  appends?: boolean;
  /** What the new file starts with. */
  frontMatter?(path: string): string;
  /** What the listing gains. */
  listing?(path: string): string;
  trigger?: string;
}

/** What decides where some text can go. */
export interface Move {
  audit: Audit;
  sources: [SourceFile, ...SourceFile[]];
  /** The agents that read a source. */
  readers: Harness[];
  /** Agents that leave no sign in a repository read AGENTS.md too, and only a pointer reaches them all. */
  isForAnyAgent: boolean;
  /** The absolute folder that the source speaks for. */
  project: string;
  topic: Topic;
  when: string | undefined;
}

const TAKEN = 'it exists already';
const MOST_NUMBERED_NAMES = 50;
/** Each try may start git, and what it holds against one name it mostly holds against the folder. */
const MOST_UNFIT_NAMES = 3;
const SITE_FILES =
  /^(?:\.vitepress|\.vuepress|_config\.yml|conf\.py|package\.json|docs\.json|mint\.json|book\.toml|hugo\.\w+|index\.html|CNAME|docfx\.json)$/;

export function describeMove(audit: Audit, sources: Move['sources'], topic: Topic, when: string | undefined): Move {
  const agents = [...new Set(sources.flatMap((file) => readersOf(audit, file)))];
  const names = sources.flatMap((file) => [file, ...agents.flatMap((agent) => loadedFrom(agent, file.real))]);
  return {
    audit,
    sources,
    readers: agents.map(({ harness }) => harness),
    isForAnyAgent: names.some(({ path }) => basename(path) === 'AGENTS.md'),
    project: readerFolderOf(audit, sources[0]),
    topic,
    when,
  };
}

function isPersonal({ workspace }: Audit, file: SourceFile): boolean {
  return isLocal(file) || isKeptOutOfGit(workspace, file.path);
}

/** The names from the headings, and only then the same with a number. */
function namesFor({ names }: Topic, isTaken: (name: string) => boolean): string[] {
  const free = names.filter((name) => !isTaken(name));
  const best = free.length > 0 ? free : [`${names[0]}-notes`];
  const numbered = Array.from({ length: MOST_NUMBERED_NAMES }, (_, index) => `${best[0]}-${index + 2}`);
  return [...best, ...numbered].filter((name) => !isTaken(name));
}

/** Paths in a folder whose names no file elsewhere has, so that a bare name still means one file. */
function filesIn({ audit: { workspace }, topic, sources }: Move, folder: string, suffix: string): string[] {
  const hasNamesake = (name: string) =>
    [name, name.toUpperCase()]
      .flatMap((spelling) => workspace.tree.named(spelling + suffix))
      .filter((path) => !sources.some((file) => file.path === path))
      .some((path) => dirname(join(workspace.root, path)) !== (workspace.realPath(folder) ?? folder));
  return namesFor(topic, hasNamesake).map((name) => join(folder, name + suffix));
}

/** Where documents go, best first. A `docs` folder that a site is built from would publish them, and a new one beside `doc` would confuse. */
function documentFolders(workspace: Workspace, project: string): string[] {
  const isSite =
    workspace.list(join(project, 'docs'), false).some(({ name }) => SITE_FILES.test(name)) ||
    workspace
      .list(project, false)
      .some(({ name }) => /^(?:mkdocs\.ya?ml|zensical\.toml|\.readthedocs\.ya?ml|docusaurus\.config\.\w+)$/.test(name));
  const hasTwin = workspace.isFolder(join(project, 'doc')) && !workspace.exists(join(project, 'docs'));
  return [...(isSite || hasTwin ? [] : ['docs/agents']), 'agent-docs'].map((folder) => join(project, folder));
}

function triggerOf({ when, topic }: Move): string {
  return when === undefined ? `for ${topic.title}` : `when ${when}`;
}

export function documents(move: Move, kind: 'document' | 'archive'): Site[] {
  const { audit, sources, project } = move;
  const suffixes = isPersonal(audit, sources[0]) ? ['.md', '.local.md'] : ['.md'];
  return suffixes.flatMap((suffix) =>
    documentFolders(audit.workspace, project).map((folder) =>
      kind === 'archive'
        ? { kind, paths: filesIn(move, join(folder, 'archive'), suffix), needsPointer: false }
        : { kind, paths: filesIn(move, folder, suffix), needsPointer: true, trigger: triggerOf(move) },
    ),
  );
}

export function globOfFolder(folder: string): string {
  return `${folder.replace(/[*?[\]{}()!]/g, '\\$&')}/**`;
}

/** A rule that one agent loads for the files that match some globs, which start at the repository's root. */
export function scopedRule(move: Move, { places }: Harness, globs: readonly string[]): Site | undefined {
  const { audit, readers, isForAnyAgent, project } = move;
  const rules = places.scopedRules;
  const prefix = project === audit.workspace.root ? '' : `${audit.workspace.display(project)}/`;
  if (!rules || !globs.every((glob) => glob.startsWith(prefix) || glob.startsWith('**/'))) return undefined;
  const own = globs.map((glob) => (glob.startsWith(prefix) ? glob.slice(prefix.length) : glob));
  return {
    kind: 'rule',
    paths: filesIn(move, join(project, rules.folder), rules.extension),
    needsPointer: isForAnyAgent || readers.some((reader) => reader.places.scopedRules?.folder !== rules.folder),
    frontMatter: () => `${rules.frontMatter(own)}\n`,
    trigger: `with ${listOf(globs)}`,
  };
}

/** The instruction file of a folder below the one that the agent starts in. */
export function deeperFile({ audit, readers, isForAnyAgent }: Move, folder: string): Site | undefined {
  const { workspace, cwd } = audit;
  const absolute = join(workspace.root, folder);
  const name = isForAnyAgent ? 'AGENTS.md' : readers[0]?.places.instructions[0];
  if (!name || absolute === cwd || !isInside(cwd, absolute) || !workspace.isFolder(absolute)) return undefined;
  const arrives = readers.every(({ places }) => places.loadsDeeperFiles && places.instructions[0] === name);
  return {
    kind: 'instructions',
    paths: [join(absolute, name)],
    needsPointer: isForAnyAgent || !arrives,
    appends: true,
    trigger: `in ${folder}/`,
  };
}

/** A skill in the folder that most readers look in, or at `path`. */
export function skill(move: Move, path?: string): Site | undefined {
  const { audit, readers, isForAnyAgent, project, topic, when } = move;
  const { workspace } = audit;
  const realFolders = ({ skills }: Harness) =>
    (skills?.folders ?? []).map((folder) => workspace.realPath(join(project, folder)) ?? join(project, folder));
  const missing = (folder: string) => readers.filter((reader) => !realFolders(reader).includes(folder)).length;
  const [commonest] = readers.flatMap(realFolders).sort((a, b) => missing(a) - missing(b));
  const folder = path ? dirname(dirname(path)) : commonest;
  const listed = new Set(agentsInUse(audit).flatMap(({ context }) => context.entries.map(({ name }) => name)));
  const names = path ? [basename(dirname(path))] : namesFor(topic, (name) => listed.has(name));
  if (!folder || !/^[a-z0-9-]+$/.test(names[0] ?? '')) return undefined;
  const title = topic.title.replace(/[*<>]|[\s.:]+$/g, '');
  const description =
    when === undefined ? `Use for ${title} in this repository.` : `${title} in this repository. Use when ${when}.`;
  const frontMatter = (own: string) =>
    `---\nname: ${basename(dirname(own))}\ndescription: ${JSON.stringify(description)}\n---\n\n`;
  return {
    kind: 'skill',
    paths: names.map((name) => join(folder, name, 'SKILL.md')),
    needsPointer: isForAnyAgent || missing(folder) > 0,
    frontMatter,
    listing: (own) => {
      const file = new SourceFile(own, workspace.display(own), Buffer.from(frontMatter(own)));
      return readers[0]?.skills?.read(file, basename(dirname(own))).listing ?? '';
    },
    trigger: triggerOf(move),
  };
}

/** Those of some sites that every reader loads by itself. */
export function loadedByAll(...sites: (Site | undefined)[]): Site[] {
  return sites.filter((site): site is Site => site?.needsPointer === false);
}

/** Why a move may not write at an absolute path without links. */
function whyUnfit({ audit, sources }: Move, path: string): string | undefined {
  const { workspace } = audit;
  const reason = whyNotWritable(workspace, path);
  if (reason) return reason;
  if (sources.some(({ real }) => real === path)) return 'it is the file that the text comes from';
  const loss = whyGitWouldLose(workspace, workspace.display(path));
  if (loss === 'submodule') return 'it lies in a submodule';
  if (loss === 'sparse') return 'it lies outside the sparse checkout';
  if (sources.every((file) => isPersonal(audit, file) === (loss === 'ignored'))) return undefined;
  return loss
    ? 'git ignores it, so the text would not be committed'
    : 'the text is private, and git does not ignore it';
}

function claimPath(move: Move, overlay: Overlay, site: Site, wanted: string, textAt: (path: string) => Buffer) {
  const { workspace } = move.audit;
  const path = workspace.read(wanted)?.real ?? freePath(workspace, wanted);
  if (!path)
    return whyNotWritable(workspace, wanted) ?? 'something else is in its place, or a link leads out of the repository';
  const reason = whyUnfit(move, path);
  if (reason) return reason;
  const like = (text: string) => bytesLike(move.sources[0], text);
  const bytes = Buffer.concat([like(site.frontMatter?.(path) ?? ''), textAt(path)]);
  if (overlay.inspect(path)) {
    const old = overlay.read(path);
    if (old.equals(bytes)) return { path, bytes };
    if (!site.appends) return TAKEN;
    return { path, bytes: Buffer.concat([old, like(old.at(-1) === 0x0a ? '\n' : '\n\n'), bytes]) };
  }
  const siblings = overlay.inspect(dirname(path)) ? overlay.list(dirname(path)) : [];
  if (siblings.some(({ name }) => name.toLowerCase() === basename(path).toLowerCase()))
    return `${TAKEN}, in another case`;
  return site.kind === 'skill' && siblings.length > 0 ? `${TAKEN} as a folder` : { path, bytes };
}

/**
 * The first path of a site that is free, or that holds this very text already, as when two agents' files are copies;
 * and the bytes that it is to have. Without one, it gives what is wrong with the best path.
 */
export function claim(
  move: Move,
  overlay: Overlay,
  site: Site,
  textAt: (path: string) => Buffer,
): { path: string; bytes: Buffer } | string {
  let refusal: string | undefined;
  let unfit = 0;
  for (const wanted of site.paths) {
    const claimed = claimPath(move, overlay, site, wanted, textAt);
    if (typeof claimed !== 'string') return claimed;
    refusal ??= `it cannot go to ${move.audit.workspace.display(wanted)}: ${claimed}`;
    if (!claimed.startsWith(TAKEN) && ++unfit === MOST_UNFIT_NAMES) break;
  }
  return refusal ?? 'every name for its new file is taken';
}

/** The folder that a file's text goes to as a document, as reports show paths. */
export function documentFolderOf(audit: Audit, file: SourceFile): string | undefined {
  const move = describeMove(audit, [file], topicOf(file, [file.body]), undefined);
  const path = documents(move, 'document')
    .flatMap(({ paths }) => paths.slice(0, 1))
    .find((own) => !whyUnfit(move, own) && (audit.workspace.exists(own) || freePath(audit.workspace, own)));
  return path && audit.workspace.display(dirname(path));
}
