import { entriesAt, listAt, stringAt, stringsAt, valueAt } from '../../text/collections';
import { type Checkout, findCheckout } from '../../workspace/git/checkout';
import { childOf, join, resolveFrom } from '../../workspace/paths';
import type { Environment } from '../../workspace/workspace';
import { type ConfigFile, type ConfigTable, readChecked, readConfig, stringMap, valueForFolder } from '../config-files';
import type { Ledger } from '../ledger';
import { settingsFile } from './shapes/settings';

export interface SettingsLayer extends ConfigFile {
  scope: 'user' | 'project';
  /** The folder that its relative paths start from. */
  base: string;
}

const SETTINGS: ConfigTable = {
  format: 'json',
  shape: settingsFile,
  recording: 'slips',
  firstChecked:
    /^(?:autoMemoryEnabled|includeCoAuthoredBy|disableAllHooks|enableAllProjectMcpServers|model|outputStyle|enabledPlugins|statusLine|permissions(?:\.(?:allow|ask|deny))?|skillListingBudgetFraction|skillOverrides.*|hooks\.PreToolUse(?:\.\d+(?:\.hooks(?:\.\d+\.command)?)?)?)$/,
};

export function isSwitchedOn(value: unknown): boolean {
  return /^(?:1|true|yes|on)$/i.test(String(value).trim());
}

/** Claude Code's settings files and its state file, as they hold for one working folder. */
export class Settings {
  /** `~/.claude`, or what stands in for it. */
  readonly configFolder: string | undefined;
  readonly checkout: Checkout | undefined;
  /** True when a plugin is loaded alone, and so nothing of the project counts. */
  readonly isBare: boolean;
  /** Lowest precedence first. */
  readonly layers: SettingsLayer[] = [];
  readonly env: Environment;
  /** `~/.claude.json` and, of it, the record of this project. */
  readonly state: ConfigFile | undefined;
  readonly projectState: unknown;

  constructor(ledger: Ledger) {
    const { workspace, cwd } = ledger;
    const customFolder = workspace.env.CLAUDE_CONFIG_DIR && resolveFrom(cwd, workspace.env.CLAUDE_CONFIG_DIR);
    this.configFolder = customFolder || workspace.inHome('.claude');
    this.checkout = findCheckout(workspace, cwd);
    this.isBare = ledger.start.plugin !== undefined;

    const read = new Set<string | undefined>([undefined]);
    const addLayer = (scope: SettingsLayer['scope'], base: string, name: string) => {
      if (this.isBare) return;
      const path = join(base, name);
      const config = read.has(workspace.realPath(path) ?? path) ? undefined : readChecked(ledger, path, SETTINGS);
      read.add(config?.file.real ?? path);
      if (config) this.layers.push({ ...config, scope, base });
    };
    if (this.configFolder) addLayer('user', this.configFolder, 'settings.json');
    // From a subfolder the root's shared file is not read, but its local one is.
    addLayer('project', cwd, '.claude/settings.json');
    addLayer('project', cwd, '.claude/settings.local.json');
    if (this.checkout) addLayer('project', this.checkout.main, '.claude/settings.local.json');

    this.env = { ...workspace.env, ...stringMap(Object.fromEntries(this.merged('env'))) };
    this.state = readConfig(
      ledger,
      customFolder ? childOf(customFolder, '.claude.json') : workspace.inHome('.claude.json'),
      'json',
    );
    this.projectState = valueForFolder(this.state?.data.projects, this.checkout?.main ?? cwd);
  }

  /** Project plugins wait for this answer. */
  get isTrusted(): boolean {
    return valueAt(this.projectState, 'hasTrustDialogAccepted') === true;
  }

  /** From the file of highest precedence that sets it. */
  value(...keys: string[]): unknown {
    return this.layers.map(({ data }) => valueAt(data, ...keys)).findLast((value) => value !== undefined);
  }

  text(...keys: string[]): string | undefined {
    return stringAt(this.value(...keys));
  }

  /** Lists add up across files. */
  strings(...keys: string[]): string[] {
    return this.layers.flatMap(({ data }) => stringsAt(data, ...keys));
  }

  merged(key: string): Map<string, unknown> {
    return new Map(this.layers.flatMap(({ data }) => entriesAt(data, key)));
  }

  denies(rule: string): boolean {
    return this.layers.some(({ data }) => listAt(data, 'permissions', 'deny').includes(rule));
  }
}
