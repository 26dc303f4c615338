import { errorCode, InputError } from '../errors';
import { disk, remembering } from './file-system';
import { type Location, Locator } from './locator';
import { absolutePath, basename, childOf, dirname, foldersUp } from './paths';
import { type Environment, Workspace } from './workspace';

export interface OpenOptions {
  /** Whether user-level files and the agents' environment variables count. They do by default. */
  global?: boolean;
  /** The user's home folder; by default the one that `env` names. */
  home?: string;
  /** By default `process.env`. */
  env?: Environment;
}

const CAUSES: Partial<Record<Location['type'], string>> = {
  missing: 'no such file or folder',
  dangling: 'it is a link to nothing',
  loop: 'its links form a loop',
  special: 'it is a pipe, socket or device',
};

export interface Target {
  /** Absolute. A folder's links are resolved; a file keeps its own name, since agents go by that. */
  path: string;
  isFolder: boolean;
}

/** What a path that the user typed stands for. */
export function locateTarget(typed: string): Target {
  const locator = new Locator(disk);
  const path = absolutePath(typed);
  const location = locator.locate(path);
  if (location.type === 'folder') return { path: location.real, isFolder: true };
  const folder = locator.locate(dirname(path));
  if (location.type === 'file' && folder.type === 'folder') {
    return { path: childOf(folder.real, basename(path)), isFolder: false };
  }
  throw new InputError(`cannot read ${typed}: ${'cause' in location ? location.cause : CAUSES[location.type]}`);
}

export function locateFolder(typed: string): string {
  const { path, isFolder } = locateTarget(typed);
  if (!isFolder) throw new InputError(`${typed} is a file, not a folder`);
  return path;
}

/** The nearest git root at or above an absolute folder, else the folder. */
export function repositoryRoot(folder: string): string {
  const locator = new Locator(disk);
  return foldersUp(folder).find((candidate) => 'real' in locator.locate(childOf(candidate, '.git'))) ?? folder;
}

/** Undefined for a user who has none, such as a bare user id in a container. */
export function homeFolder(env: Environment): string | undefined {
  try {
    const named = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
    const home = named || (require('node:os') as typeof import('node:os')).homedir();
    return home ? absolutePath(home) : undefined;
  } catch (error) {
    if (errorCode(error) === 'ERR_SYSTEM_ERROR') return undefined;
    throw error;
  }
}

/** The workspace of the repository that holds an absolute folder. */
export function openWorkspace(folder: string, options: OpenOptions & { treeFolder?: string } = {}): Workspace {
  const { global = true, env = process.env, treeFolder } = options;
  const root = repositoryRoot(folder);
  const home = global ? (options.home === undefined ? homeFolder(env) : absolutePath(options.home)) : undefined;
  const user = home === undefined ? undefined : { home, env };
  const workspace = new Workspace({ root, user, treeFolder, fileSystem: remembering(disk) });
  if (global && !user)
    workspace.noteGap(root, 'this user has no home folder, so nothing outside the repository is read', false);
  return workspace;
}
