import { stringAt, stringsAt } from '../../text/collections';
import { basename, childOf, isInside, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import {
  type ConfigFile,
  type ConfigReading,
  checkConfig,
  checkManifest,
  faultAtKey,
  readConfig,
} from '../config-files';
import { asInstalled } from '../faults';
import type { Publication, Start } from '../harness';
import type { Ledger } from '../ledger';
import { missingScripts } from '../named-files';
import { walkFiles } from '../walk';
import { oneOrMany, type Settings } from './settings';
import { commandFile, extensionManifest, hooksFile } from './shapes';

const MANIFEST = 'gemini-extension.json';
const JSON_FILE = { format: 'json', recording: 'slips' } as const;

export interface Extension {
  name: string;
  folder: string;
  /** False for one whose source is in this repository. */
  installed: boolean;
  manifest: ConfigFile;
  hooks: ConfigFile | undefined;
  contextFiles: string[];
}

/** An override names a folder, with `*` for all below it and `!` to switch off. The last that matches decides. */
function isEnabled(overrides: string[], cwd: string): boolean {
  const last = overrides.findLast((override) => {
    const folder = join(override.replace(/^!|\*$/g, '') || '/');
    return override.endsWith('*') ? isInside(folder, cwd) : folder === cwd;
  });
  return !last?.startsWith('!');
}

/** Commands are not told to the model, but one with a slip is lost. */
export function checkCommands(ledger: Ledger, folder: string): void {
  const { workspace } = ledger;
  for (const path of walkFiles(workspace, folder).filter((one) => one.endsWith('.toml'))) {
    const { faults } = checkConfig(workspace.read(path), {
      format: 'toml',
      shape: commandFile,
      voided: 'rejected',
      unparsed: 'rejected',
    });
    ledger.fault(...faults.map((fault) => ({ ...fault, since: 2 })));
  }
}

function checkNamedFiles(ledger: Ledger, { folder, manifest, hooks }: Extension): void {
  const { workspace } = ledger;
  const anchor = { variable: 'extensionPath', folder };
  ledger.fault(...missingScripts(workspace, manifest.file, manifest.data.mcpServers, anchor));
  if (hooks) ledger.fault(...missingScripts(workspace, hooks.file, hooks.data.hooks, anchor));
  for (const name of oneOrMany(manifest.data.contextFileName).filter((one) => !workspace.isFile(join(folder, one)))) {
    const cause = `\`contextFileName\` names ${name}, which does not exist`;
    const remedy = 'Add the file, or remove the key.';
    ledger.fault(faultAtKey(manifest.file, ['contextFileName'], { kind: 'plugin-path-missing', cause, remedy }));
  }
  checkCommands(ledger, join(folder, 'commands'));
}

/** `isFetched` is true for the copy that an installation made, which only its author can mend. */
function openExtension(ledger: Ledger, folder: string, isFetched: boolean): Extension | undefined {
  const read = (path: string, check: (file: SourceFile | undefined) => ConfigReading) => {
    const { config, faults } = check(ledger.workspace.read(join(folder, path)));
    ledger.fault(...(isFetched ? faults.map(asInstalled) : faults));
    return config;
  };
  const manifest = read(MANIFEST, (file) =>
    checkManifest(file, { ...JSON_FILE, shape: extensionManifest, loss: () => 'nothing of the extension loads' }),
  );
  const name = stringAt(manifest?.data, 'name');
  if (!manifest || !name) return undefined;
  // Claude Code reads a plugin's hooks from the same file.
  const isShared = ledger.workspace.isFolder(join(folder, '.claude-plugin'));
  const extension = {
    name,
    folder,
    installed: ledger.start.plugin === undefined,
    manifest,
    hooks: read('hooks/hooks.json', (file) => checkConfig(file, { ...JSON_FILE, shape: () => hooksFile(isShared) })),
    contextFiles: oneOrMany(manifest.data.contextFileName ?? 'GEMINI.md').map((file) => join(folder, file)),
  };
  if (!isFetched) checkNamedFiles(ledger, extension);
  return extension;
}

function findInstalled(ledger: Ledger, settings: Settings): Extension[] {
  const root = settings.userPath('extensions');
  if (!root) return [];
  const enablement = readConfig(ledger, childOf(root, 'extension-enablement.json'), 'json')?.data;
  const isOn = (name: string) => isEnabled(stringsAt(enablement, name, 'overrides'), ledger.cwd);
  return ledger.workspace.list(root).flatMap((child) => {
    const installed = childOf(root, child.name);
    const origin = readConfig(ledger, childOf(installed, '.gemini-extension-install.json'), 'json')?.data;
    const linked = origin?.type === 'link' ? stringAt(origin, 'source') : undefined;
    const extension = openExtension(ledger, linked ?? installed, origin !== undefined && !linked);
    return extension && isOn(extension.name) ? extension : [];
  });
}

/** The user's extensions that are on in the working folder, or else the one that is to be loaded alone. */
export function findExtensions(ledger: Ledger, settings: Settings): Extension[] {
  const { plugin: alone } = ledger.start;
  const extensions = alone
    ? [openExtension(ledger, alone.folder, false) ?? []].flat()
    : findInstalled(ledger, settings);
  for (const { name, hooks, contextFiles } of extensions) {
    const worksUnasked = hooks !== undefined || contextFiles.some((path) => ledger.workspace.isFile(path));
    ledger.plugins.push({ name, switchOff: `gemini extensions disable ${name}`, worksUnasked });
  }
  return extensions;
}

export function findPublished({ workspace }: Start, folders: readonly string[]): Publication {
  const plugins = folders.map((folder) => {
    const { written } = checkConfig(workspace.read(join(folder, MANIFEST)), {
      format: 'json',
      shape: extensionManifest,
    });
    return { name: stringAt(written, 'name') ?? basename(folder), folder };
  });
  return { plugins, elsewhere: [], faults: [] };
}
