import { stringsAt, valueAt } from '../../text/collections';
import { foldersUp, join, resolveFrom } from '../../workspace/paths';
import type { Environment } from '../../workspace/workspace';
import { type ConfigFile, type ConfigTable, readChecked } from '../config-files';
import { variablesIn } from '../env-files';
import type { Ledger } from '../ledger';
import { settingsFile } from './shapes';

const SETTINGS: ConfigTable = {
  format: 'commented',
  shape: settingsFile,
  unparsed: 'stops-agent',
  recording: 'slips',
};

/** Gemini CLI's settings, as they hold for one working folder. */
export class Settings {
  /** HOME, or what stands in for it. */
  readonly home: string | undefined;
  /** The user's, then the working folder's. Those of a folder above do not count. */
  readonly layers: ConfigFile[];

  constructor(private readonly ledger: Ledger) {
    const { workspace, cwd } = ledger;
    this.home = workspace.env.GEMINI_CLI_HOME ? resolveFrom(cwd, workspace.env.GEMINI_CLI_HOME) : workspace.home;
    const paths = new Set(
      ledger.start.plugin ? [] : [this.userPath('settings.json'), join(cwd, '.gemini/settings.json')],
    );
    this.layers = [...paths].flatMap((path) => readChecked(ledger, path, SETTINGS) ?? []);
  }

  /** A path below `~/.gemini`. */
  userPath(path: string): string | undefined {
    return this.home && join(this.home, '.gemini', path);
  }

  value(...keys: string[]): unknown {
    const found = this.layers.map(({ data }) => valueAt(data, ...keys)).findLast((value) => value !== undefined);
    // A flag may stand in quotes.
    return typeof found === 'string' && /^(?:true|false)$/i.test(found) ? /^t/i.test(found) : found;
  }

  /** A list to which every layer adds. */
  union(...keys: string[]): string[] {
    return this.layers.flatMap(({ data }) => oneOrMany(valueAt(data, ...keys)));
  }

  /** The nearest folder with a boundary marker, else the folder itself. */
  projectRoot(folder: string): string {
    const markers = this.value('context', 'memoryBoundaryMarkers');
    return this.ledger.workspace.nearestWith(folder, markers ? stringsAt(markers) : ['.git']) ?? folder;
  }

  /** The variables, with those of the first `.env` file found. Call it only on need: that file holds credentials. */
  environment(): Environment {
    const { workspace, cwd } = this.ledger;
    const path = [...foldersUp(cwd), ...(this.home ? [this.home] : [])]
      .flatMap((folder) => [join(folder, '.gemini/.env'), join(folder, '.env')])
      .find((candidate) => workspace.isFile(candidate));
    return { ...variablesIn(workspace, path), ...workspace.env };
  }
}

/** A setting that takes one string or a list of them. */
export function oneOrMany(value: unknown): string[] {
  return typeof value === 'string' ? [value] : stringsAt(value);
}
