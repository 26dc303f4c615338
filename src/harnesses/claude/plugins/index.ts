import { listAt, stringAt, valueAt } from '../../../text/collections';
import { childOf, isInside, join } from '../../../workspace/paths';
import { faultAtKey, readConfig } from '../../config-files';
import type { PublishedPlugin } from '../../harness';
import type { Ledger } from '../../ledger';
import { projectFolders } from '../checkout';
import type { Settings } from '../settings';
import { type Marketplace, readMarketplace } from './marketplace';
import { dropPlugin, lossOf, openPlugin, type PluginSource } from './open';
import { descriptionsOf, MANIFEST, notePluginFaults, type Plugin } from './plugin';

function recordOf(ledger: Ledger, { configFolder }: Settings, name: string): unknown {
  return readConfig(ledger, configFolder && join(configFolder, 'plugins', name), 'json')?.data;
}

/** A marketplace that is a folder is read in place; any other, from the copy made at installation. */
function placeOf(ledger: Ledger, settings: Settings, marketplace: string): { folder?: string; isFetched: boolean } {
  const declared = settings.layers
    .filter(({ scope }) => scope === 'user' || settings.isTrusted)
    .map(({ data }) => valueAt(data, 'extraKnownMarketplaces', marketplace))
    .findLast(Boolean);
  const known = valueAt(recordOf(ledger, settings, 'known_marketplaces.json'), marketplace);
  const source = valueAt(known ?? declared, 'source');
  const path = stringAt(source, 'source') === 'directory' ? stringAt(source, 'path') : undefined;
  return path === undefined
    ? { folder: stringAt(known, 'installLocation'), isFetched: true }
    : { folder: ledger.workspace.resolve(settings.checkout?.main ?? ledger.cwd, path), isFetched: false };
}

function installedFolder(ledger: Ledger, settings: Settings, id: string): string | undefined {
  const { cwd } = ledger;
  const installations = listAt(recordOf(ledger, settings, 'installed_plugins.json'), 'plugins', id);
  const installation = installations.find((item) => isInside(stringAt(item, 'projectPath') ?? cwd, cwd));
  return stringAt(installation ?? installations[0], 'installPath');
}

function enabledSources(ledger: Ledger, settings: Settings): PluginSource[] {
  const { workspace } = ledger;
  const checked = new Set<Marketplace>();
  return [...settings.merged('enabledPlugins')].flatMap(([id, isEnabled]): PluginSource[] => {
    if (!isEnabled || /@(?:builtin|skills-dir)$/.test(id)) return [];
    const [name = '', from = ''] = id.split('@');
    const place = placeOf(ledger, settings, from);
    const marketplace = place.folder ? readMarketplace(workspace, place.folder) : undefined;
    const listing = marketplace?.listings.find((one) => one.name === name);
    if (marketplace && !place.isFetched) {
      if (!checked.has(marketplace)) ledger.fault(...marketplace.faults);
      checked.add(marketplace);
      const refusal = marketplace.refusal ?? listing?.refusal;
      if (refusal && listing?.folder) dropPlugin(ledger, name, listing.folder, refusal);
      if (refusal) return [];
      if (listing?.folder) return [{ id, folder: listing.folder, listing, isFetched: false }];
    }
    const folder = installedFolder(ledger, settings, id);
    if (folder && workspace.isFolder(folder)) return [{ id, folder, listing, isFetched: true }];
    ledger.noteUnmeasured(`plugin:${id}`, 'it is enabled, but not installed here or not yet trusted for this folder');
    return [];
  });
}

function skillsFolderSources({ workspace, cwd }: Ledger, settings: Settings): PluginSource[] {
  const roots = settings.isTrusted ? projectFolders(workspace, cwd, settings.checkout, 'skills') : [];
  if (settings.configFolder) roots.unshift(join(settings.configFolder, 'skills'));
  const enabled = settings.merged('enabledPlugins');
  return roots
    .flatMap((root) =>
      workspace
        .list(root)
        .map(({ name }) => ({ id: `${name}@skills-dir`, folder: childOf(root, name), isFetched: false })),
    )
    .filter(({ id, folder }) => workspace.isFile(join(folder, MANIFEST)) && enabled.get(id) !== false);
}

function publishedSource({ workspace }: Ledger, { name, folder, listedIn }: PublishedPlugin): PluginSource {
  const marketplace = listedIn && readMarketplace(workspace, listedIn.folder);
  const listing = marketplace?.listings.find(({ index }) => index === listedIn?.index);
  return { id: `${name}@${marketplace?.name ?? 'skills-dir'}`, folder, listing, isFetched: false };
}

/** A plugin loads only beside those that it depends on. */
function hasDependencies(ledger: Ledger, plugin: Plugin, enabled: string[]): boolean {
  for (const { file, at, data } of descriptionsOf(plugin)) {
    const names = listAt(data, 'dependencies').map(
      (one) => (stringAt(one) ?? stringAt(one, 'name') ?? '').split('@')[0],
    );
    const absent = names.find((name) => !enabled.includes(name ?? ''));
    if (absent === undefined) continue;
    const fault = faultAtKey(file, [...at, 'dependencies'], {
      kind: 'plugin-path-missing',
      cause: `it depends on ${absent}, which is not enabled, so ${lossOf(ledger, plugin.name, plugin.folder)}`,
      remedy: `Install and enable ${absent}.`,
      recording: 'plugins-marketplace-entries',
    });
    notePluginFaults(ledger, plugin, [fault]);
    dropPlugin(ledger, plugin.name, plugin.folder, fault);
    return false;
  }
  return true;
}

/** The enabled plugins and those that lie in a skills folder, or else the one that is to be loaded alone. */
export function findPlugins(ledger: Ledger, settings: Settings): Plugin[] {
  const { plugin: alone } = ledger.start;
  if (alone) return [openPlugin(ledger, publishedSource(ledger, alone)) ?? []].flat();
  const sources = [...enabledSources(ledger, settings), ...skillsFolderSources(ledger, settings)];
  const ids = [...settings.merged('enabledPlugins')].flatMap(([id, isEnabled]) => (isEnabled ? id : []));
  const enabled = [...ids, ...sources.map(({ id }) => id)].map((id) => id.split('@')[0] as string);
  return sources
    .flatMap((source) => openPlugin(ledger, source) ?? [])
    .filter((plugin) => hasDependencies(ledger, plugin, enabled));
}
