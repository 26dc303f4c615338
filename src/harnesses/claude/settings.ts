import { entriesAt, isRecord, listAt, stringAt, stringsAt, valueAt } from '../../text/collections';
import { type Checkout, findCheckout } from '../../workspace/git/checkout';
import { childOf, join, resolveFrom } from '../../workspace/paths';
import type { Environment } from '../../workspace/workspace';
import { type ConfigFile, keyRange, readConfig, rejectConfig, stringMap } from '../config-files';
import type { Ledger } from '../ledger';

export interface SettingsLayer extends ConfigFile {
  scope: 'user' | 'project';
  /** The folder that its relative paths start from. */
  base: string;
}

type Expectation = [description: string, holds: (value: unknown) => boolean];

const BOOLEAN: Expectation = ['true or false', (value) => typeof value === 'boolean'];
const TEXT: Expectation = ['a string', (value) => typeof value === 'string'];
const LIST: Expectation = ['a list', Array.isArray];
const OBJECT: Expectation = ['an object', isRecord];
const OVERRIDES = ['on', 'name-only', 'user-invocable-only', 'off'];

function isHookGroup(group: unknown): boolean {
  const isWhole = (hook: unknown) => stringAt(hook, 'type') !== 'command' || stringAt(hook, 'command') !== undefined;
  return Array.isArray(valueAt(group, 'hooks')) && listAt(group, 'hooks').every(isWhole);
}

/** One of these with a wrong type voids the whole file. Keys that are not named here are not checked. */
const EXPECTATIONS: Record<string, Expectation> = {
  autoMemoryEnabled: BOOLEAN,
  includeCoAuthoredBy: BOOLEAN,
  disableAllHooks: BOOLEAN,
  enableAllProjectMcpServers: BOOLEAN,
  model: TEXT,
  outputStyle: TEXT,
  enabledPlugins: OBJECT,
  statusLine: OBJECT,
  permissions: OBJECT,
  'permissions.allow': LIST,
  'permissions.ask': LIST,
  'permissions.deny': LIST,
  skillListingBudgetFraction: [
    'a number above 0 and at most 1',
    (value) => typeof value === 'number' && value > 0 && value <= 1,
  ],
  skillOverrides: [
    `an object whose values are ${OVERRIDES.join(', ')}`,
    (value) => isRecord(value) && Object.values(value).every((item) => OVERRIDES.includes(item as string)),
  ],
  'hooks.PreToolUse': [
    'a list of objects with a `hooks` list, in which each command hook has a `command`',
    (value) => Array.isArray(value) && value.every(isHookGroup),
  ],
};

function readLayer(ledger: Ledger, path: string): ConfigFile | undefined {
  const config = readConfig(ledger, path, 'json', 'settings-invalid');
  if (!config) return undefined;
  for (const [name, [description, holds]] of Object.entries(EXPECTATIONS)) {
    const keys = name.split('.');
    const value = valueAt(config.data, ...keys);
    if (value === undefined || holds(value)) continue;
    const range = keyRange(config.file, keys.at(-1) as string);
    rejectConfig(
      ledger,
      config.file,
      range,
      `\`${name}\` has the wrong type`,
      `Make it ${description}.`,
      'settings-invalid',
    );
    return undefined;
  }
  return config;
}

export function isSwitchedOn(value: unknown): boolean {
  return /^(?:1|true|yes|on)$/i.test(String(value).trim());
}

/** Claude Code's settings files and its state file, as they hold for one working folder. */
export class Settings {
  /** `~/.claude`, or what stands in for it. */
  readonly configFolder: string | undefined;
  readonly checkout: Checkout | undefined;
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

    const read = new Set<string | undefined>([undefined]);
    const addLayer = (scope: SettingsLayer['scope'], base: string, name: string) => {
      const path = join(base, name);
      const config = read.has(workspace.realPath(path) ?? path) ? undefined : readLayer(ledger, path);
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
    this.projectState = valueAt(this.state?.data, 'projects', this.checkout?.main ?? cwd);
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
