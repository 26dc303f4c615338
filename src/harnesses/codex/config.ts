import { entriesAt, stringAt, stringsAt, valueAt } from '../../text/collections';
import { foldersUp, join, resolveFrom } from '../../workspace/paths';
import { type ConfigFile, type ConfigTable, readChecked, valueForFolder } from '../config-files';
import type { Ledger } from '../ledger';
import { configFile, projectConfigFile } from './shapes';

const USER: ConfigTable = { format: 'toml', shape: configFile, unparsed: 'stops-agent', recording: 'slips' };

/** Codex's config files and folders, as they hold for one working folder. */
export class CodexConfig {
  /** `~/.codex`, or what stands in for it. */
  readonly home: string | undefined;
  readonly user: ConfigFile | undefined;
  /** From the project root down to the working folder. */
  readonly chain: string[];
  /** False only where the user has marked the project as untrusted. */
  readonly isTrusted: boolean;
  /** Lowest precedence first. */
  readonly layers: ConfigFile[];
  /** The folders that those files could lie in, in the same order. */
  readonly folders: string[];

  constructor(ledger: Ledger) {
    const { workspace, cwd } = ledger;
    const read = (folder: string | undefined, table: ConfigTable) =>
      readChecked(ledger, folder && join(folder, 'config.toml'), table);
    this.home = workspace.env.CODEX_HOME ? resolveFrom(cwd, workspace.env.CODEX_HOME) : workspace.inHome('.codex');
    this.user = read(this.home, USER);

    const markers = this.user?.data.project_root_markers ? stringsAt(this.user.data, 'project_root_markers') : ['.git'];
    this.chain = foldersUp(cwd, workspace.nearestWith(cwd, markers) ?? cwd).reverse();
    const levels = this.chain.map((folder) =>
      stringAt(valueForFolder(this.user?.data.projects, folder), 'trust_level'),
    );
    this.isTrusted = levels.findLast(Boolean) !== 'untrusted';

    const project = this.isTrusted
      ? this.chain.map((folder) => join(folder, '.codex')).filter((folder) => folder !== this.home)
      : [];
    this.folders = [...(this.home ? [this.home] : []), ...project];
    this.layers = this.user ? [this.user] : [];
    for (const folder of project) {
      const declared = this.layers.flatMap(({ data }) => entriesAt(data, 'mcp_servers').map(([name]) => name));
      const layer = read(folder, { ...USER, shape: () => projectConfigFile(declared) });
      if (layer) this.layers.push(layer);
    }
  }

  /** The file of highest precedence that sets a key. */
  layerOf(...keys: string[]): ConfigFile | undefined {
    return this.layers.findLast(({ data }) => valueAt(data, ...keys) !== undefined);
  }

  value(...keys: string[]): unknown {
    return valueAt(this.layerOf(...keys)?.data, ...keys);
  }
}
