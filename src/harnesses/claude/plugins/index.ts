import { listAt, stringAt, valueAt } from '../../../text/collections';
import { childOf, isInside, join, resolveFrom } from '../../../workspace/paths';
import { readConfig } from '../../config-files';
import type { Ledger } from '../../ledger';
import { projectFolders } from '../checkout';
import type { Settings } from '../settings';

export interface Plugin {
  name: string;
  folder: string;
  /** Its plugin.json, and its entry in the marketplace. */
  manifest: unknown;
  listing: unknown;
  switchOff: string;
  /** False for a plugin whose source is in this repository. */
  installed: boolean;
}

export const MANIFEST = '.claude-plugin/plugin.json';

/** The fields that tell an entry which plugin it came with. */
export function originOf(plugin: Plugin | undefined): { installed?: boolean; plugin?: string } {
  return { installed: plugin?.installed, plugin: plugin?.name };
}

function openPlugin(ledger: Ledger, folder: string, id: string, listing: unknown): Plugin {
  const manifest = readConfig(ledger, join(folder, MANIFEST), 'json')?.data;
  const name = stringAt(manifest, 'name') ?? (id.split('@')[0] as string);
  const installed = !isInside(ledger.workspace.root, folder);
  return { name, folder, manifest, listing, switchOff: `"enabledPlugins": { "${id}": false }`, installed };
}

/** The absolute paths that a plugin names for one kind of component, in its manifest or its marketplace entry. */
export function declaredPaths({ folder, manifest, listing }: Plugin, key: string): string[] {
  return [manifest, listing]
    .flatMap((source) => [valueAt(source, key)].flat())
    .filter((path) => typeof path === 'string')
    .map((path) => join(folder, path));
}

function findMarketplacePlugin(ledger: Ledger, settings: Settings, id: string): Plugin | undefined {
  const { workspace, cwd } = ledger;
  const [name, marketplace = ''] = id.split('@');
  const record = (file: string) =>
    readConfig(ledger, settings.configFolder && join(settings.configFolder, 'plugins', file), 'json')?.data;
  const declared = settings.layers
    .filter(({ scope }) => scope === 'user' || settings.isTrusted)
    .map(({ data }) => valueAt(data, 'extraKnownMarketplaces', marketplace))
    .findLast(Boolean);
  const known = valueAt(record('known_marketplaces.json'), marketplace);
  const source = valueAt(known ?? declared, 'source');
  const directory = stringAt(source, 'source') === 'directory' ? stringAt(source, 'path') : undefined;
  const location =
    directory === undefined
      ? stringAt(known, 'installLocation')
      : resolveFrom(settings.checkout?.main ?? cwd, directory);
  const catalogue = readConfig(ledger, location && join(location, '.claude-plugin/marketplace.json'), 'json')?.data;
  const listing = listAt(catalogue, 'plugins').find((entry) => stringAt(entry, 'name') === name);

  // A marketplace that is a folder is read in place; any other, from the copy made at installation.
  const inPlace = directory !== undefined && location && stringAt(listing, 'source');
  const installations = listAt(record('installed_plugins.json'), 'plugins', id);
  const installation =
    installations.find((item) => isInside(stringAt(item, 'projectPath') ?? cwd, cwd)) ?? installations[0];
  const folder = inPlace ? join(location, inPlace) : stringAt(installation, 'installPath');
  return folder && workspace.isFolder(folder) ? openPlugin(ledger, folder, id, listing) : undefined;
}

/** The enabled plugins, and those that lie in a skills folder. */
export function findPlugins(ledger: Ledger, settings: Settings): Plugin[] {
  const { workspace, cwd } = ledger;
  const enabled = settings.merged('enabledPlugins');
  const plugins: Plugin[] = [];
  for (const [id, isEnabled] of enabled) {
    const plugin = isEnabled ? findMarketplacePlugin(ledger, settings, id) : undefined;
    if (plugin) plugins.push(plugin);
    else if (isEnabled && !id.endsWith('@builtin') && !id.endsWith('@skills-dir')) {
      ledger.noteUnmeasured(`plugin:${id}`, 'it is enabled, but not installed here or not yet trusted for this folder');
    }
  }
  const roots = settings.isTrusted ? projectFolders(workspace, cwd, settings.checkout, 'skills') : [];
  if (settings.configFolder) roots.unshift(join(settings.configFolder, 'skills'));
  for (const root of roots) {
    for (const { name } of workspace.list(root)) {
      const id = `${name}@skills-dir`;
      const isPlugin = workspace.isFile(join(root, name, MANIFEST)) && enabled.get(id) !== false;
      if (isPlugin) plugins.push(openPlugin(ledger, childOf(root, name), id, undefined));
    }
  }
  return plugins;
}
