import { createHash } from 'node:crypto';
import { entriesAt } from '../../text/collections';
import { jsonValueOf } from '../../text/json';
import { absolutePath, childOf, comparablePath, isInside, join } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import type { TranscriptAgent } from '../events';
import { STANDARD_INPUT } from '../line-reader';

/** Claude Code cuts a longer folder name and adds a hash. */
const LONGEST_SLUG = 200;
const DEEPEST_FOLDER = 8;

/** A transcript to read, and the folder that its conversation must have run in, when its place does not settle that. */
export interface TranscriptSource {
  path: string;
  /** True for a file that the user named: it has to be a transcript. */
  isNamed?: boolean;
  within?: string;
}

function transcriptsBelow(workspace: Workspace, folder: string, depth = 0): string[] {
  return workspace.list(folder).flatMap(({ name, type }) => {
    const path = childOf(folder, name);
    if (type === 'folder') return depth < DEEPEST_FOLDER ? transcriptsBelow(workspace, path, depth + 1) : [];
    return /\.jsonl(?:\.zst)?$|^session-.*\.json$/.test(name) && workspace.isFile(path) ? [path] : [];
  });
}

function agentFolder(workspace: Workspace, variable: string, inHome: string): string | undefined {
  const chosen = workspace.env[variable];
  return chosen ? workspace.resolve(workspace.root, chosen) : workspace.inHome(inHome);
}

/** Claude Code names a folder after the working folder, so those of subfolders and neighbours start alike. */
function claudeSources(workspace: Workspace): TranscriptSource[] {
  const config = agentFolder(workspace, 'CLAUDE_CONFIG_DIR', '.claude');
  if (!config) return [];
  const projects = join(config, 'projects');
  const slug = workspace.root.replace(/[^A-Za-z0-9]/g, '-').slice(0, LONGEST_SLUG);
  return workspace.list(projects).flatMap(({ name }) => {
    if (!name.startsWith(slug)) return [];
    const within = name === slug ? undefined : workspace.root;
    return transcriptsBelow(workspace, childOf(projects, name)).map((path) => ({ path, within }));
  });
}

function codexSources(workspace: Workspace): TranscriptSource[] {
  const home = agentFolder(workspace, 'CODEX_HOME', '.codex');
  const folders = home ? [join(home, 'sessions'), join(home, 'archived_sessions')] : [];
  return folders
    .flatMap((folder) => transcriptsBelow(workspace, folder))
    .map((path) => ({ path, within: workspace.root }));
}

function geminiSources(workspace: Workspace): TranscriptSource[] {
  const home = agentFolder(workspace, 'GEMINI_CLI_HOME', '.');
  if (!home) return [];
  const textOf = (path: string) => workspace.read(join(home, '.gemini', path))?.text.trim() ?? '';
  const isOurs = (folder: string) =>
    folder !== '' && isInside(comparablePath(workspace.root), comparablePath(absolutePath(folder)));
  const listed = entriesAt(jsonValueOf(textOf('projects.json')), 'projects').filter(([folder]) => isOurs(folder));
  // Older versions name the folder by a hash.
  const names = [...listed.map(([, name]) => name), createHash('sha256').update(workspace.root).digest('hex')];
  return workspace
    .list(join(home, '.gemini/tmp'))
    .filter(
      ({ name, type }) => type !== 'file' && (names.includes(name) || isOurs(textOf(`tmp/${name}/.project_root`))),
    )
    .flatMap(({ name }) => transcriptsBelow(workspace, join(home, '.gemini/tmp', name, 'chats')))
    .map((path) => ({ path }));
}

/** The transcripts of conversations that may have run in the repository or below it. */
export function repositorySources(workspace: Workspace): TranscriptSource[] {
  return [...claudeSources(workspace), ...codexSources(workspace), ...geminiSources(workspace)];
}

/** A named file, or the transcripts below a named folder. */
export function namedSources(workspace: Workspace, typed: string): TranscriptSource[] {
  const path = absolutePath(typed);
  if (typed === STANDARD_INPUT || !workspace.isFolder(path)) return [{ path: typed, isNamed: true }];
  return transcriptsBelow(workspace, path).map((found) => ({ path: found }));
}

/** The folders that hold an agent's transcripts, of whatever project. */
export function transcriptFolders(workspace: Workspace, agent: TranscriptAgent): string[] {
  const places: Record<string, [variable: string, inHome: string, ...folders: string[]]> = {
    claude: ['CLAUDE_CONFIG_DIR', '.claude', 'projects'],
    codex: ['CODEX_HOME', '.codex', 'sessions', 'archived_sessions'],
    gemini: ['GEMINI_CLI_HOME', '.', '.gemini/tmp'],
  };
  const [variable = '', inHome = '', ...folders] = places[agent] ?? [];
  const home = agentFolder(workspace, variable, inHome);
  return home ? folders.map((folder) => join(home, folder)).filter((folder) => workspace.isFolder(folder)) : [];
}
