import { entriesAt, groupBy, stringAt } from '../../text/collections';
import { listOf } from '../../text/words';
import { basename, childOf, dirname, isInside, join, relative } from '../../workspace/paths';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import type { Ledger } from '../ledger';
import { addMisplaced, addTooDeepSkill, checkFlatSkills, checkNameCase } from '../misplaced';
import { byName, isExample, walkFiles } from '../walk';
import { projectFolders } from './checkout';
import { declaredPaths, MANIFEST, type Plugin, rootsOf } from './plugins/plugin';
import type { Settings } from './settings';
import { findWorkflows } from './workflows';

export interface SkillCandidate {
  kind: 'skill' | 'command';
  name: string;
  path: string;
  plugin?: Plugin;
  /** The folder below the working folder for which alone it is listed. */
  loadsIn?: string;
  /** For what is not described by front matter: a workflow, or a command that a manifest describes. */
  description?: string;
}

/** The agent keeps the skills of the user's account there, and takes it for no skill. */
const SYNCED_FOLDER = 'synced';
const notNodeModules = (name: string) => name !== 'node_modules';

/** The Markdown files of a commands, agents or styles folder, at any depth. */
export function markdownFiles({ workspace }: Ledger, folder: string): string[] {
  const files = workspace.isFile(folder) ? [folder] : walkFiles(workspace, folder, { enters: notNodeModules });
  return files.filter((path) => path.endsWith('.md'));
}

/** The user's folder of a kind, then the project's, nearest first. */
export function ownFolders(
  { workspace, cwd }: Ledger,
  settings: Settings,
  name: string,
): { user: string[]; project: string[] } {
  return {
    user: settings.configFolder ? [join(settings.configFolder, name)] : [],
    project: settings.isBare ? [] : projectFolders(workspace, cwd, settings.checkout, name),
  };
}

function skillsIn({ workspace }: Ledger, root: string): SkillCandidate[] {
  return workspace
    .list(root)
    .filter(({ name }) => name !== SYNCED_FOLDER)
    .map(({ name }) => ({ kind: 'skill' as const, name, path: join(root, name, 'SKILL.md') }))
    .filter(({ path }) => workspace.locate(path).type !== 'missing')
    .sort((a, b) => byName(a.name, b.name));
}

function commandsIn(ledger: Ledger, root: string): SkillCandidate[] {
  const isSkillFile = (path: string) => /\/skill\.md$/i.test(path);
  const base = ledger.workspace.isFile(root) ? dirname(root) : root;
  // A folder that holds SKILL.md is one command, and the files beside it are its material.
  return [...groupBy(markdownFiles(ledger, root), dirname).values()]
    .flatMap((files) => files.find(isSkillFile) ?? files)
    .map((path) => {
      const stem = isSkillFile(path) ? dirname(path) : path.slice(0, -'.md'.length);
      return { kind: 'command' as const, name: (relative(base, stem) || basename(stem)).replaceAll('/', ':'), path };
    });
}

/** A manifest may give its commands names of their own, and the text of one in the place of a file. */
function namedCommands({ folder, manifest }: Plugin, found: SkillCandidate[]): SkillCandidate[] {
  const named = entriesAt(manifest?.data, 'commands');
  if (!manifest || named.length === 0) return found;
  return named.flatMap(([name, command]): SkillCandidate[] => {
    const [source, description] = [stringAt(command, 'source'), stringAt(command, 'description')];
    if (source === undefined)
      return description ? [{ kind: 'command', name, path: manifest.file.real, description }] : [];
    return found.filter(({ path }) => path === join(folder, source)).map((one) => ({ ...one, name, description }));
  });
}

function pluginCandidates(ledger: Ledger, plugin: Plugin): SkillCandidate[] {
  const { workspace } = ledger;
  const usualSkills = join(plugin.folder, 'skills');
  const declaredSkills = declaredPaths(plugin, 'skills');
  // A marketplace entry that picks from the usual folder gets those skills alone.
  const picksSkills =
    declaredSkills.some((path) => path !== usualSkills && isInside(usualSkills, path)) && !plugin.manifest;
  const isOneSkill = declaredSkills.length === 0 && !workspace.exists(usualSkills);
  const skillRoots = isOneSkill ? [plugin.folder] : picksSkills ? declaredSkills : [usualSkills, ...declaredSkills];
  const skills = skillRoots.flatMap((root): SkillCandidate[] => {
    const path = childOf(root, 'SKILL.md');
    if (workspace.isFile(path)) return [{ kind: 'skill', name: basename(root), path }];
    return isOneSkill ? [] : skillsIn(ledger, root);
  });
  const commands = rootsOf(plugin, 'commands')
    .flatMap((root) => commandsIn(ledger, root))
    .filter(({ path }) => !workspace.isLink(path));
  const top = workspace.realPath(plugin.installed ? plugin.folder : workspace.root) ?? plugin.folder;
  const ownSkills = skills
    .filter(({ path }) => isInside(top, workspace.realPath(path) ?? path))
    .map((skill) => ({ ...skill, name: skill.name.replace(/[^\w-]/g, '-') }));
  return [...namedCommands(plugin, commands), ...ownSkills].map((candidate) => ({
    ...candidate,
    name: `${plugin.name}:${candidate.name}`,
    plugin,
  }));
}

/** Notes the skills in a skills folder that are not at `NAME/SKILL.md`. */
export function checkLayout(ledger: Ledger, root: string, found: ReadonlySet<string | undefined>): void {
  const { workspace } = ledger;
  ledger.checkLink(root, 'skills-root-symlink', 'folder');
  checkFlatSkills(ledger, root, 'skills-layout');
  for (const { name } of workspace.list(root)) {
    const folder = childOf(root, name);
    if (name === SYNCED_FOLDER) continue;
    if (name === 'SKILL.md') {
      if (found.has(workspace.realPath(folder))) continue;
      const cause = 'a skill needs a folder of its own inside skills/';
      addMisplaced(ledger, folder, {
        kind: 'skill',
        cause,
        to: join(root, 'NAME', name),
        mayBeMeant: true,
        recording: 'skills-layout',
      });
      continue;
    }
    ledger.checkLink(folder, 'skills-layout', 'folder');
    if (
      !workspace.isFolder(folder) ||
      workspace.exists(childOf(folder, 'SKILL.md')) ||
      workspace.exists(join(folder, MANIFEST))
    )
      continue;
    checkNameCase(ledger, folder, 'SKILL.md', 'skill', 'skills-layout');
    const enters = (child: string, path: string) =>
      notNodeModules(child) && !workspace.exists(join(dirname(path), 'SKILL.md'));
    for (const path of walkFiles(workspace, folder, { depth: 3, enters })) {
      const isLost =
        basename(path) === 'SKILL.md' && !found.has(workspace.realPath(path)) && !isExample(relative(root, path));
      if (isLost) addTooDeepSkill(ledger, root, path, 'skills-layout');
    }
  }
}

/** Installers put a user's skills into ~/.agents/skills, and may fail to link them to where this agent looks. */
function unlinkedUserSkills(ledger: Ledger, { configFolder }: Settings, known: SkillCandidate[]): Fault | undefined {
  const { workspace } = ledger;
  const shared = workspace.inHome('.agents/skills');
  if (!shared || !configFolder || !workspace.isFolder(configFolder)) return undefined;
  const names = new Set(known.map(({ name }) => name.replace(/.*:/, '')));
  const unlinked = skillsIn(ledger, shared).filter(({ name }) => !names.has(name));
  const file = unlinked[0] && workspace.read(unlinked[0].path);
  if (!file) return undefined;
  return faultIn(file, file.lineAround(0), {
    kind: 'misplaced',
    cause: `~/.agents/skills is not read, and nothing links to ${listOf(
      unlinked.map(({ name }) => name),
      4,
    )} there`,
    remedy: `Link the folder of each skill that you want into ${workspace.display(configFolder)}/skills/.`,
    affected: '',
    mayBeMeant: true,
    recording: 'skills-roots',
  });
}

/** Skills and commands in order of precedence: the first of a name wins. */
export function findCandidates(ledger: Ledger, settings: Settings, plugins: Plugin[]): SkillCandidate[] {
  const ownRoots = (name: string) => Object.values(ownFolders(ledger, settings, name)).flat();
  const skills = ownRoots('skills').flatMap((root) => skillsIn(ledger, root));
  const commands = ownRoots('commands').flatMap((root) => commandsIn(ledger, root));
  const { user, project } = ownFolders(ledger, settings, 'workflows');
  const workflows = findWorkflows(ledger, [...project, ...user]).map(
    ({ name, path, description }): SkillCandidate => ({ kind: 'command', name, path, description }),
  );
  const fromPlugins = groupBy(
    plugins.flatMap((plugin) => pluginCandidates(ledger, plugin)),
    ({ kind }) => kind,
  );
  const candidates = [
    ...skills,
    ...commands.sort((a, b) => byName(a.name, b.name)),
    ...workflows,
    ...(fromPlugins.get('command') ?? []),
    ...(fromPlugins.get('skill') ?? []),
  ];
  const found = new Set(candidates.map(({ path }) => ledger.workspace.realPath(path)));
  for (const root of ownRoots('skills')) checkLayout(ledger, root, found);
  ledger.fault(unlinkedUserSkills(ledger, settings, candidates));
  return candidates;
}

/** The skills of folders below the working folder, which are listed once the agent works there. */
export function findDeeperSkills(ledger: Ledger): SkillCandidate[] {
  const { workspace, cwd } = ledger;
  return workspace.tree
    .foldersNamed('.claude')
    .map((folder) => join(workspace.root, folder))
    .filter((folder) => isInside(cwd, folder) && dirname(folder) !== cwd)
    .flatMap((folder) =>
      skillsIn(ledger, childOf(folder, 'skills')).map((skill) => ({ ...skill, loadsIn: dirname(folder) })),
    );
}
