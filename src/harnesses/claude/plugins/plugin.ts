import { isRecord, valueAt } from '../../../text/collections';
import { isInside, join } from '../../../workspace/paths';
import type { SourceFile } from '../../../workspace/source-file';
import type { Workspace } from '../../../workspace/workspace';
import type { ConfigFile } from '../../config-files';
import type { Fault } from '../../context';
import { asInstalled } from '../../faults';
import type { Ledger } from '../../ledger';
import type { KeyPath } from '../../shapes/wording';

export const MANIFEST = '.claude-plugin/plugin.json';
export const MARKETPLACE = '.claude-plugin/marketplace.json';
export const ROOT_VARIABLE = 'CLAUDE_PLUGIN_ROOT';

/** What describes a plugin: its plugin.json, or its entry in a marketplace. */
export interface Description {
  file: SourceFile;
  /** Where in the file it stands. */
  at: KeyPath;
  data: Record<string, unknown>;
}

export interface Plugin {
  name: string;
  folder: string;
  manifest?: Description;
  listing?: Description;
  hookFiles: ConfigFile[];
  switchOff: string;
  /** False for a plugin whose source is in this repository. */
  installed: boolean;
  /** True for the copy that an installation made, which only its author can mend. */
  isFetched: boolean;
}

/** The fields that tell an entry which plugin it came with. */
export function originOf(plugin: Plugin | undefined): { installed?: boolean; plugin?: string } {
  return { installed: plugin?.installed, plugin: plugin?.name };
}

export function notePluginFaults(ledger: Ledger, { isFetched }: Pick<Plugin, 'isFetched'>, faults: Fault[]): void {
  ledger.fault(...(isFetched ? faults.map(asInstalled) : faults));
}

export function descriptionsOf({ manifest, listing }: Plugin): Description[] {
  return [manifest ?? [], listing ?? []].flat();
}

/** The paths under one key, as written. Commands may also be named one by one, each with its `source`. */
export function writtenPaths({ data }: Description, key: string): string[] {
  const value = data[key];
  const named =
    key === 'commands' && isRecord(value) ? Object.values(value).map((one) => valueAt(one, 'source')) : [value];
  return named.flat().filter((path) => typeof path === 'string');
}

/** The absolute paths that a plugin names for one kind of part. One outside its folder does not count. */
export function declaredPaths(plugin: Plugin, key: string, descriptions = descriptionsOf(plugin)): string[] {
  return descriptions
    .flatMap((description) => writtenPaths(description, key))
    .map((path) => join(plugin.folder, path))
    .filter((path) => isInside(plugin.folder, path));
}

/** Where its commands or subagents are. The key in plugin.json replaces the usual folder, and a marketplace's adds to it. */
export function rootsOf(plugin: Plugin, key: 'commands' | 'agents'): string[] {
  const usual = plugin.manifest && key in plugin.manifest.data ? [] : [join(plugin.folder, key)];
  return [...new Set([...usual, ...declaredPaths(plugin, key)])];
}

/** False for a path that leads nowhere from `folder`; true for any other value. */
export function leadsSomewhere(workspace: Workspace, folder: string, value: unknown): boolean {
  return typeof value !== 'string' || !value.startsWith('./') || workspace.exists(join(folder, value));
}
