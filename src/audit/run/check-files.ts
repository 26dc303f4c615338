import { allRules, rulesWithoutProse } from '../../../rules/registry';
import type { AuditSettings, Focus } from '../../config/settings';
import type { Entry } from '../../harnesses/context';
import type { PublishedPlugin } from '../../harnesses/harness';
import { groupBy, uniqueBy } from '../../text/collections';
import { isInside } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Workspace } from '../../workspace/workspace';
import { isInPlugin, isPluginPart, pluginJobs, withoutFalseLosses } from '../library/plugins';
import { isSkillFile, type LooseSkill, measurePublished } from '../library/uninstalled-skills';
import { type Finding, pathOf, toFindings } from './findings';
import type { Measurement } from './measure';
import { type MeasuredAgents, measureAgents } from './measure-agents';
import { projectFolderOf } from './project-folder';
import { type Job, runRules } from './run-rules';

export type FileFocus = Extract<Focus, { on: 'files' }>;

export function startFolderFor(workspace: Workspace, path: string, focus: Pick<FileFocus, 'cwd'>): string {
  if (focus.cwd) return focus.cwd;
  const folder = projectFolderOf(path, workspace.root);
  const isInAgentFolder = path.slice(folder.length + 1).includes('/');
  // What lies in no agent's folder can be reached only by a link or an import, as seen from the root.
  return isInAgentFolder || (/^[A-Z]+(?:\.\w+)?\.md$/.test(path.slice(folder.length + 1)) && !isSkillFile(path))
    ? folder
    : workspace.root;
}

function reads({ context }: Measurement, file: SourceFile): boolean {
  return context.entries.some((entry) => entry.file === file) || context.faults.some((fault) => fault.file === file);
}

function narrow(agent: Measurement, keeps: (entry: Pick<Entry, 'file' | 'name'>) => boolean): Measurement {
  return agent.withOnly(agent.context.entries.filter(keeps), agent.context.faults.filter(keeps));
}

/** A skill is judged with its namesakes alone; other files need the whole context, for repeats and conflicts. */
function jobsFor(inUse: Measurement[], files: LooseSkill[]): Job[] {
  const own = new Set<SourceFile | undefined>(files.map(({ file }) => file));
  const peers = files.every(({ path }) => isSkillFile(path))
    ? inUse.map((agent) => {
        const names = new Set(agent.context.entries.filter(({ file }) => own.has(file)).map(({ name }) => name));
        return narrow(agent, ({ file, name }) => own.has(file) || (name !== undefined && names.has(name)));
      })
    : inUse;
  return peers.map((measurement) => ({ measurement, peers }));
}

/** A draft that no agent reads is checked as if it were resident. */
function measureDrafts(agent: Measurement, drafts: LooseSkill[]): Measurement {
  const entries = drafts.map(
    ({ path, file }): Entry => ({
      path: agent.workspace.display(path),
      file,
      kind: 'instructions',
      class: 'resident',
      reason: 'checked as if it were loaded',
      text: file.text,
      ranges: [file.whole],
    }),
  );
  return agent.withOnly(entries, []);
}

/** Checks single files, each from the folder in which an agent would load it. */
export function checkFiles(
  workspace: Workspace,
  focus: FileFocus,
  settings: AuditSettings,
): MeasuredAgents & { findings: Finding[] } {
  const files = focus.files.flatMap((path) => {
    const file = workspace.read(path);
    return file ? { path, file } : [];
  });
  const own = new Set<SourceFile | undefined>(files.map(({ file }) => file));
  const { agents: atStart } = measureAgents(
    workspace,
    startFolderFor(workspace, focus.files[0] as string, focus),
    settings,
  );
  const jobs: Job[] = [];
  const plugins: Job[] = [];
  for (const [cwd, group] of groupBy(files, ({ path }) => startFolderFor(workspace, path, focus))) {
    const { inUse } = measureAgents(workspace, cwd, settings);
    const [first = atStart[0]] = inUse;
    const unread = group.filter(({ file }) => !inUse.some((agent) => reads(agent, file)));
    if (unread.length < group.length) jobs.push(...jobsFor(inUse, group));
    const skills = unread.filter(({ path }) => isSkillFile(path));
    const others = unread.filter(({ path }) => !isSkillFile(path));
    const drafts = others.filter(
      ({ path }) => /\.(?:mdc?|markdown|txt)$|rules$/i.test(path) && !isPluginPart(workspace, path),
    );
    const inPlugins = others.filter(({ path }) => isInPlugin(workspace, path));
    const isAround = ({ folder }: PublishedPlugin) => inPlugins.some(({ path }) => isInside(folder, path));
    if (inPlugins.length > 0) plugins.push(...pluginJobs(workspace, workspace.root, settings, isAround));
    if (skills.length > 0) jobs.push(alone(measurePublished(first, skills), true));
    if (drafts.length > 0) jobs.push(alone(measureDrafts(first, drafts), false));
  }

  const paths = new Set(files.flatMap(({ path, file }) => [workspace.display(path), file.path]));
  // A skill with `paths` has a scope for stale/glob to check.
  const needsProse = jobs.some(({ measurement }) =>
    measurement.context.entries.some(({ kind, scope }) => scope || !kind.startsWith('skill')),
  );
  const rules = (needsProse ? allRules() : rulesWithoutProse()).filter(({ name }) => !name.startsWith('budget/'));
  const raised = withoutFalseLosses(runRules([...jobs, ...plugins], settings, rules), plugins).filter(({ problem }) =>
    paths.has(pathOf(problem)),
  );
  const byAgent = groupBy(
    jobs.map(({ measurement }) => measurement),
    ({ harness }) => harness,
  );
  const agents = [...byAgent.values()]
    .map((parts) => {
      const entries = parts.flatMap(({ context }) => context.entries).filter(({ file }) => own.has(file));
      return (parts[0] as Measurement).withOnly(
        uniqueBy(entries, (entry) => `${entry.path} ${entry.kind} ${entry.class}`),
        [],
      );
    })
    .filter(({ context }) => context.entries.length > 0);
  const [first = atStart[0].withOnly([], []), ...others] = agents;
  return { agents: [first, ...others], inUse: [first, ...others], findings: toFindings(raised) };
}

function alone(measurement: Measurement, isPublished: boolean): Job {
  return { measurement, peers: [measurement], isPublished };
}
