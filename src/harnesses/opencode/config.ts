import { stringsAt, valueAt } from '../../text/collections';
import { dirname, foldersUp, isInside, join, relative, resolveFrom } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { type ConfigFile, type ConfigTable, readChecked } from '../config-files';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import type { Ledger } from '../ledger';
import { configFile } from './shapes';

const CONFIG: ConfigTable = {
  format: 'jsonc',
  shape: configFile,
  unparsed: 'stops-agent',
  recording: 'slips',
  firstChecked: /^instructions$|^agent\.[^.]+\.(?:tools|description|name|mode|color)$/,
};
const NAMES = ['opencode.json', 'opencode.jsonc'];

/** `{env:NAME}`, which may stand in any string of a config. */
export const ENV_VARIABLE = /\{env:(\w+)\}/g;

/** A `{file:PATH}` that is not there stops the agent. One that git ignores, or outside the repository, may be on other machines. */
function missingFiles({ workspace }: Ledger, file: SourceFile): Fault[] {
  return [...file.text.matchAll(/\{file:([^{}]+)\}/g)].flatMap(({ 1: named = '', index }) => {
    const line = file.lineAround(index);
    const path = workspace.resolve(dirname(file.real), named);
    if (!path || workspace.exists(path) || !isInside(workspace.root, path)) return [];
    if (file.slice(line).trimStart().startsWith('//') || workspace.tree.isIgnored(relative(workspace.root, path)))
      return [];
    const cause = `it takes text from ${workspace.display(path)}, which does not exist`;
    const remedy = 'Add the file, or give its path from the folder of this config.';
    return faultIn(file, line, {
      kind: 'stops-agent',
      cause,
      remedy,
      affected: '',
      recording: 'config-missing-file',
      since: 2,
    });
  });
}

/** OpenCode's config files and folders, as they hold for one working folder. */
export class OpenCodeConfig {
  /** `~/.config/opencode`. */
  readonly home: string | undefined;
  /** From the working folder up to the git root, or to the top of the disk. */
  readonly upwards: string[];
  /** The folders of agents, skills and tools, lowest precedence first. */
  readonly folders: string[];
  /** Lowest precedence first. */
  readonly layers: ConfigFile[];

  constructor(private readonly ledger: Ledger) {
    const { workspace, cwd } = ledger;
    const fromVariable = (name: string) => (workspace.env[name] ? [resolveFrom(cwd, workspace.env[name])] : []);
    const [base = workspace.inHome('.config')] = fromVariable('XDG_CONFIG_HOME');
    this.home = base && join(base, 'opencode');
    this.upwards = foldersUp(cwd, workspace.nearestWith(cwd, ['.git']));
    const homes = this.home ? [this.home] : [];
    const dotFolders = [...this.upwards, ...(workspace.home ? [workspace.home] : [])].map((folder) =>
      join(folder, '.opencode'),
    );
    const others = [...dotFolders, ...fromVariable('OPENCODE_CONFIG_DIR')];
    this.folders = [...new Set([...homes, ...others])].filter((folder) => workspace.isFolder(folder));
    const paths = [
      ...homes.flatMap((folder) => ['config.json', ...NAMES].map((name) => join(folder, name))),
      ...fromVariable('OPENCODE_CONFIG'),
      ...[...this.upwards.toReversed(), ...others].flatMap((folder) => NAMES.map((name) => join(folder, name))),
    ];
    this.layers = [...new Set(paths)].flatMap((path) => readChecked(ledger, path, CONFIG) ?? []);
    for (const { file } of this.layers) ledger.fault(...missingFiles(ledger, file));
  }

  value(...keys: string[]): unknown {
    return this.layers.map(({ data }) => valueAt(data, ...keys)).findLast((value) => value !== undefined);
  }

  /** A list of paths or URLs, with its variables expanded. */
  pathsAt(data: unknown, ...keys: string[]): string[] {
    const { env } = this.ledger.workspace;
    return stringsAt(data, ...keys).map((path) => path.replace(ENV_VARIABLE, (_, name: string) => env[name] ?? ''));
  }

  /** Whether a variable switches off the files of Claude Code, all of them or this part. */
  leavesOutClaude(part: 'PROMPT' | 'SKILLS'): boolean {
    const { env } = this.ledger.workspace;
    return [env.OPENCODE_DISABLE_CLAUDE_CODE, env[`OPENCODE_DISABLE_CLAUDE_CODE_${part}`]].some((value) =>
      /^(?:1|true)$/i.test(value ?? ''),
    );
  }
}
