import { stringAt, stringsAt } from '../../text/collections';
import { childOf, isInside, join } from '../../workspace/paths';
import { type ConfigFile, readConfig } from '../config-files';
import type { Ledger } from '../ledger';
import { oneOrMany, type Settings } from './settings';

export interface Extension {
  name: string;
  folder: string;
  /** False for one whose source is in this repository. */
  installed: boolean;
  manifest: ConfigFile;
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

/** The user's extensions that are on in the working folder. A project cannot bring its own. */
export function findExtensions(ledger: Ledger, settings: Settings): Extension[] {
  const root = settings.userPath('extensions');
  if (!root) return [];
  const enablement = readConfig(ledger, childOf(root, 'extension-enablement.json'), 'json')?.data;
  return ledger.workspace.list(root).flatMap((child) => {
    const installed = childOf(root, child.name);
    const origin = readConfig(ledger, childOf(installed, '.gemini-extension-install.json'), 'json')?.data;
    const folder = (origin?.type === 'link' && stringAt(origin, 'source')) || installed;
    const manifest = readConfig(ledger, join(folder, 'gemini-extension.json'), 'json');
    const name = stringAt(manifest?.data, 'name');
    if (!manifest || !name || !isEnabled(stringsAt(enablement, name, 'overrides'), ledger.cwd)) return [];
    const names = oneOrMany(manifest.data.contextFileName ?? 'GEMINI.md');
    return { name, folder, installed: true, manifest, contextFiles: names.map((file) => join(folder, file)) };
  });
}
