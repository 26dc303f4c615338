import { valueAt } from '../../text/collections';
import { foldersUp, join, resolveFrom } from '../../workspace/paths';
import { type ConfigFile, type ConfigTable, readChecked } from '../config-files';
import type { Ledger } from '../ledger';
import { inSnakeCase, settingsFile } from './shapes';

const SETTINGS: ConfigTable = { format: 'jsonc', shape: settingsFile, recording: 'slips' };

/** Where Copilot CLI looks from one working folder. */
export class Places {
  /** `~/.copilot`, or what stands in for it. */
  readonly home: string | undefined;
  /** The git root; without one, the working folder. */
  readonly root: string;
  /** The root and the working folder. */
  readonly ends: string[];
  /** From the working folder up to the git root, or without one to HOME or the top of the disk. */
  readonly upwards: string[];
  /** The same without HOME, whose .claude folder is never read. */
  readonly claudeUpwards: string[];
  readonly settings: ConfigFile[];

  constructor(ledger: Ledger) {
    const { workspace, cwd } = ledger;
    const { COPILOT_HOME } = workspace.env;
    const gitRoot = workspace.nearestWith(cwd, ['.git']);
    const home = COPILOT_HOME ? resolveFrom(cwd, COPILOT_HOME) : workspace.inHome('.copilot');
    this.home = home;
    this.root = gitRoot ?? cwd;
    this.ends = [...new Set([this.root, cwd])];
    this.upwards = foldersUp(cwd, gitRoot ?? workspace.home);
    this.claudeUpwards = this.upwards.filter((folder) => folder !== workspace.home);
    this.settings = [readChecked(ledger, home && join(home, 'settings.json'), SETTINGS) ?? []].flat();
  }

  setting(key: string): unknown {
    return valueAt(this.settings[0]?.data, key) ?? valueAt(this.settings[0]?.data, inSnakeCase(key));
  }
}
