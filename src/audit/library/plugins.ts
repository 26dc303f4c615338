import type { AuditSettings } from '../../config/settings';
import { HARNESSES } from '../../harnesses';
import type { Fault } from '../../harnesses/context';
import type { Harness, Publication, PublishedPlugin } from '../../harnesses/harness';
import { isExample } from '../../harnesses/walk';
import { cached } from '../../text/collections';
import { basename, childOf, dirname, foldersUp, isInside, join, relative } from '../../workspace/paths';
import type { Workspace } from '../../workspace/workspace';
import { excludeMatcher } from '../run/exclude';
import type { Raised } from '../run/findings';
import { emptyContext, Measurement, startOf } from '../run/measure';
import type { Job } from '../run/run-rules';
import { ARCHIVED } from './unpublished';

export interface Published extends Publication {
  harness: Harness;
}

/** A plugin of the repository, as it would be if it were installed alone. */
export interface MeasuredPlugin {
  plugin: PublishedPlugin;
  measurement: Measurement;
}

/** Examples and tests are wrong on purpose, and nothing is installed from another manifest's own folder. */
function isOffered(folder: string): boolean {
  return (
    !isExample(folder) &&
    !ARCHIVED.test(folder) &&
    !/(?:^|\/)(?:tests?|__tests__)\/|(?:^|\/)\.[\w-]+-plugin\/$/.test(folder)
  );
}

/** The folders below `folder` that hold one of an agent's manifests. */
export function manifestFolders(
  workspace: Workspace,
  folder: string,
  harness: Harness,
  settings: AuditSettings,
): string[] {
  const isExcluded = excludeMatcher(settings.exclude);
  const folders = (harness.plugins?.manifests ?? []).flatMap((manifest) =>
    workspace.tree
      .named(basename(manifest))
      .filter((path) => `/${path}`.endsWith(`/${manifest}`) && !isExcluded(path))
      .map((path) => childOf(workspace.root, path).slice(0, -manifest.length - 1)),
  );
  return [...new Set(folders)].filter((own) => isInside(folder, own) && isOffered(`${relative(folder, own)}/`)).sort();
}

const userless = (workspace: Workspace) => workspace.withoutUser();
const publicationsBySettings = () => new WeakMap<AuditSettings, Map<string, Published[]>>();
const measuredPlugins = () => new WeakMap<PublishedPlugin, Measurement>();

/** What the manifests below a folder offer, for the agents named or else for each that has plugins. */
export function findPublished(workspace: Workspace, folder: string, settings: AuditSettings): Published[] {
  const { harnesses: named = ['all'] } = settings;
  const isExcluded = excludeMatcher(settings.exclude);
  const known = cached(workspace.memo(publicationsBySettings), settings, () => new Map());
  return cached(known, folder, () =>
    HARNESSES.filter(({ id }) => named.includes('all') || named.includes(id)).flatMap((harness) => {
      const folders = manifestFolders(workspace, folder, harness, settings);
      if (folders.length === 0 || !harness.plugins) return [];
      const found = harness.plugins.published(startOf(workspace.memo(userless), workspace.root, settings), folders);
      const plugins = found.plugins.filter((plugin) => !isExcluded(`${workspace.display(plugin.folder)}/`));
      return { ...found, plugins, harness };
    }),
  );
}

export function measurePlugin(
  workspace: Workspace,
  harness: Harness,
  plugin: PublishedPlugin,
  settings: AuditSettings,
): MeasuredPlugin {
  const measurement = cached(workspace.memo(measuredPlugins), plugin, () => {
    const alone = workspace.memo(userless);
    const context = harness.load({ ...startOf(alone, alone.root, settings), plugin });
    return new Measurement(alone, alone.root, harness, context, settings);
  });
  return { plugin, measurement };
}

export function measurePlugins(workspace: Workspace, folder: string, settings: AuditSettings): MeasuredPlugin[] {
  return findPublished(workspace, folder, settings).flatMap(({ harness, plugins }) =>
    plugins.map((plugin) => {
      settings.onProgress?.(`loading the ${harness.plugins?.noun} ${plugin.name}`);
      return measurePlugin(workspace, harness, plugin, settings);
    }),
  );
}

function manifestFoldersAbove(workspace: Workspace, path: string): string[] {
  const manifests = HARNESSES.flatMap(({ plugins }) => plugins?.manifests ?? []);
  const folders = isInside(workspace.root, path) ? foldersUp(dirname(path), workspace.root) : [];
  return folders.filter((folder) => manifests.some((manifest) => workspace.isFile(join(folder, manifest))));
}

/** Whether a manifest lies above an absolute path. It needs no search of the repository. */
export function isInPlugin(workspace: Workspace, path: string): boolean {
  return manifestFoldersAbove(workspace, path).length > 0;
}

/** Whether a file lies where a plugin keeps what it offers. */
export function isPluginPart(workspace: Workspace, path: string): boolean {
  return manifestFoldersAbove(workspace, path).some((folder) =>
    /(?:^|\/)(?:agents|commands|output-styles)\/.*\.md$/.test(relative(folder, path)),
  );
}

/** The plugins of the repository whose folder holds an absolute path, the innermost first. */
export function pluginsAround(workspace: Workspace, path: string, settings: AuditSettings) {
  return findPublished(workspace, workspace.root, settings)
    .flatMap(({ harness, plugins }) => plugins.map((plugin) => ({ harness, plugin })))
    .filter(({ plugin }) => isInside(plugin.folder, path))
    .sort((a, b) => b.plugin.folder.length - a.plugin.folder.length);
}

/** The rules about skills judge the front matter of a SKILL.md, for every agent. */
function isLeftToSkillRules({ kind, path }: Fault): boolean {
  return basename(path) === 'SKILL.md' && /^(?:rejected|description-lost|description-cut|garbled)$/.test(kind);
}

/** A job for each agent, with the faults of its marketplaces and of those plugins that `isWanted` takes. */
export function pluginJobs(
  workspace: Workspace,
  folder: string,
  settings: AuditSettings,
  isWanted: (plugin: PublishedPlugin) => boolean = () => true,
): Job[] {
  return findPublished(workspace, folder, settings).map(({ harness, plugins, faults }) => {
    const own = plugins.filter(isWanted).flatMap((plugin) => {
      const { faults: found } = measurePlugin(workspace, harness, plugin, settings).measurement.context;
      return plugin.isLeftOut ? found.map((fault) => ({ ...fault, mayBeMeant: true })) : found;
    });
    const context = {
      ...emptyContext(harness, startOf(workspace, workspace.root, settings)),
      faults: [...faults, ...own]
        .filter((fault) => !isLeftToSkillRules(fault))
        .map((fault) => ({ ...fault, since: 2 })),
    };
    const measurement = new Measurement(workspace, workspace.root, harness, context, settings);
    return { measurement, peers: [measurement], isPublished: true };
  });
}

/** A plugin's job holds faults alone, so a comparison would take all that is not in it for lost. */
export function withoutFalseLosses(raised: Raised[], jobs: Job[]): Raised[] {
  const contexts = new Set(jobs.map(({ measurement }) => measurement.context));
  return raised.filter(({ rule, subject }) => rule.name !== 'load/no-longer-reached' || !contexts.has(subject.context));
}
