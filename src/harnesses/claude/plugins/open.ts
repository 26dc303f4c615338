import { stringAt } from '../../../text/collections';
import { listOf, plural } from '../../../text/words';
import { basename, isInside, join } from '../../../workspace/paths';
import { type ConfigReading, checkConfig, checkManifest, faultAtKey } from '../../config-files';
import type { Fault } from '../../context';
import type { Ledger } from '../../ledger';
import { walkFiles } from '../../walk';
import { hooksFile } from '../shapes/hooks';
import { pluginManifest } from '../shapes/manifests';
import { type Description, declaredPaths, leadsSomewhere, MANIFEST, notePluginFaults, type Plugin } from './plugin';

const PART_KEYS = ['skills', 'commands', 'agents', 'hooks', 'outputStyles'];
const PARTS = [
  ['skill', 'skills', 'skill'],
  ['command', 'commands', 'command'],
  ['agent', 'agents', 'subagent'],
] as const;

export interface PluginSource {
  /** Its name, an @ and its marketplace. */
  id: string;
  folder: string;
  listing?: Description;
  isFetched: boolean;
}

function usualParts({ workspace }: Ledger, folder: string) {
  return PARTS.map(([kind, name, noun]) => {
    const paths = walkFiles(workspace, join(folder, name), { depth: 1 });
    return {
      kind,
      noun,
      paths: paths.filter((path) => (kind === 'skill' ? basename(path) === 'SKILL.md' : path.endsWith('.md'))),
    };
  });
}

/** Completes "…, so …" for a plugin that does not load. */
export function lossOf(ledger: Ledger, name: string, folder: string): string {
  const counts = usualParts(ledger, folder).flatMap(({ noun, paths }) =>
    paths.length > 0 ? plural(paths.length, noun) : [],
  );
  const programs = Object.entries({ hooks: 'hooks/hooks.json', servers: '.mcp.json' }).flatMap(([noun, path]) =>
    ledger.workspace.isFile(join(folder, path)) ? noun : [],
  );
  const parts = [...counts, ...programs];
  return `nothing of the plugin ${name} loads${parts.length > 0 ? ` (${listOf(parts)})` : ''}`;
}

/** Notes the parts of a plugin that does not load, so that each says why. */
export function dropPlugin(ledger: Ledger, name: string, folder: string, { path: cause, remedy }: Fault): void {
  const { workspace } = ledger;
  const fields = { reason: `its plugin, ${name}, does not load because of ${cause}`, remedy, plugin: name };
  for (const { kind, paths } of usualParts(ledger, folder)) {
    for (const path of paths) {
      const file = workspace.read(path);
      if (file)
        ledger.addFile(path, file, { ...fields, kind, class: 'dropped', installed: !isInside(workspace.root, folder) });
    }
  }
}

function conflictOf(listing: Description | undefined, loss: () => string): Fault | undefined {
  const key = listing?.data.strict === false ? PART_KEYS.find((name) => name in listing.data) : undefined;
  if (!listing || !key) return undefined;
  return faultAtKey(listing.file, [...listing.at, 'strict'], {
    kind: 'setting-ignored',
    cause: `an entry with \`strict: false\` and \`${key}\` conflicts with the plugin's own plugin.json, so ${loss()}`,
    remedy: 'Remove `strict`, or delete that plugin.json.',
    recording: 'plugins-marketplace-entries',
  });
}

/** A file that is not JSON costs only its own hooks; one with a slip that voids it costs the plugin. */
function readHookFiles({ workspace }: Ledger, plugin: Plugin, loss: () => string): ConfigReading[] {
  const named = declaredPaths(plugin, 'hooks', [plugin.manifest ?? []].flat());
  return [...new Set([join(plugin.folder, 'hooks/hooks.json'), ...named])].map((path) => {
    const table = { format: 'json', shape: hooksFile, recording: 'plugins-hook-files' } as const;
    const reading = checkConfig(workspace.read(path), table);
    return reading.written && reading.refusal ? checkConfig(workspace.read(path), { ...table, loss }) : reading;
  });
}

/** Undefined if the agent refuses the plugin. */
export function openPlugin(ledger: Ledger, { id, folder, listing, isFetched }: PluginSource): Plugin | undefined {
  const { workspace } = ledger;
  const listedName = id.split('@')[0] as string;
  const loss = () => lossOf(ledger, listedName, folder);
  const file = workspace.read(join(folder, MANIFEST));
  const confirms = (value: unknown) => leadsSomewhere(workspace, folder, value);
  const reading = checkManifest(file, { format: 'json', shape: pluginManifest, recording: 'slips', loss, confirms });
  const plugin: Plugin = {
    name: stringAt(reading.config?.data, 'name') ?? listedName,
    folder,
    manifest: reading.config && { ...reading.config, at: [] },
    listing,
    hookFiles: [],
    switchOff: `"enabledPlugins": { "${id}": false }`,
    installed: !isInside(workspace.root, folder),
    isFetched,
  };
  const hooks = readHookFiles(ledger, plugin, loss);
  const others = [(file && conflictOf(listing, loss)) ?? []].flat();
  notePluginFaults(ledger, plugin, [...reading.faults, ...others, ...hooks.flatMap(({ faults }) => faults)]);
  const refusal = reading.refusal ?? others[0] ?? hooks.find(({ written, refusal }) => written && refusal)?.refusal;
  if (!refusal) return { ...plugin, hookFiles: hooks.flatMap(({ config }) => config ?? []) };
  dropPlugin(ledger, listedName, folder, refusal);
  return undefined;
}
