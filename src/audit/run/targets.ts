import type { Focus } from '../../config/settings';
import { InputError } from '../../errors';
import { HARNESSES } from '../../harnesses';
import { locateTarget, type OpenOptions, openWorkspace, repositoryRoot } from '../../workspace/open';
import { absolutePath, childOf, dirname, foldersUp, isInside, join } from '../../workspace/paths';
import { Workspace } from '../../workspace/workspace';
import { isSkillFile } from '../library/uninstalled-skills';
import { projectFolderOf } from './project-folder';
import { detectHarnesses } from './select-agents';

const DEEPEST_PLUGIN_PART = 4;

/** What the paths that the user typed ask for. */
export interface Targets {
  workspace: Workspace;
  /** Absolute: the audited folder, or the root when files are checked. */
  folder: string;
  focus?: Focus;
  /** For each path that could not be used, the cause. */
  failures: string[];
}

/** A folder that holds SKILL.md stands for that skill, unless it is a repository with instructions of its own. */
function skillOf(folder: string): string | undefined {
  const inside = new Workspace({ root: folder });
  const path = childOf(folder, 'SKILL.md');
  if (inside.locate(path).type === 'missing') return undefined;
  const isProject = inside.exists(childOf(folder, '.git')) && detectHarnesses(inside, folder).length > 0;
  return isProject ? undefined : path;
}

function commonFolder(paths: readonly string[]): string {
  const [first = '/'] = paths;
  return foldersUp(first).find((folder) => paths.every((path) => isInside(folder, path))) ?? first;
}

/** The nearest folder above a file that holds a plugin's manifest. */
function pluginFolderOf(path: string): string | undefined {
  const manifests = HARNESSES.flatMap(({ plugins }) => plugins?.manifests ?? []);
  return foldersUp(dirname(path))
    .slice(0, DEEPEST_PLUGIN_PART)
    .find((folder) => manifests.some((manifest) => new Workspace({ root: folder }).isFile(join(folder, manifest))));
}

/** Opens the repository around some files. Without one, paths are shown from where the user stands, if that holds them. */
export function openAround(files: readonly string[], options: OpenOptions): Workspace {
  const homeOf = (path: string) => {
    const project = projectFolderOf(path);
    const plugin = project === dirname(path) && !isSkillFile(path) ? pluginFolderOf(path) : undefined;
    if (plugin) return plugin;
    return isSkillFile(path) && project === dirname(path) ? dirname(project) : project;
  };
  const common = commonFolder(files.map(dirname));
  const here = absolutePath('.');
  const projects = commonFolder(files.map(homeOf));
  const hasGit = new Workspace({ root: repositoryRoot(common) }).exists(childOf(repositoryRoot(common), '.git'));
  const areLooseSkills = files.every((path) => isSkillFile(path) && projectFolderOf(path) === dirname(path));
  const base = hasGit ? common : areLooseSkills && isInside(here, projects) ? here : projects;
  // Nothing that bears on a skill needs a search of the whole repository.
  return openWorkspace(base, { ...options, treeFolder: files.every(isSkillFile) ? common : undefined });
}

export function openTargets(typed: readonly string[], options: OpenOptions & { registry?: boolean }): Targets {
  const failures: string[] = [];
  const targets = (typed.length > 0 ? typed : ['.']).flatMap((path) => {
    try {
      return { ...locateTarget(path), typed: path };
    } catch (error) {
      if (!(error instanceof InputError) || typed.length < 2) throw error;
      failures.push(error.message);
      return [];
    }
  });
  const [first] = targets;
  if (!first) throw new InputError(failures.join('; '));
  if (options.registry) {
    if (typed.length > 1 || !first.isFolder) throw new InputError('--registry takes one folder');
    const workspace = openWorkspace(first.path, { ...options, treeFolder: first.path });
    return { workspace, folder: first.path, focus: { on: 'library', folder: first.path }, failures };
  }

  const files = targets.map(({ path, isFolder }) => (isFolder ? skillOf(path) : path));
  const folder = targets[files.indexOf(undefined)];
  if (folder && typed.length > 1) {
    throw new InputError(
      `${folder.typed} is a folder without SKILL.md: audit one folder at a time, or several with ctxtare fleet`,
    );
  }
  if (folder) return { workspace: openWorkspace(folder.path, options), folder: folder.path, failures };
  const distinct = [...new Set(files as string[])];
  const workspace = openAround(distinct, options);
  return { workspace, folder: workspace.root, focus: { on: 'files', files: distinct }, failures };
}
