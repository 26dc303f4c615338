import { isRecord } from '../text/collections';
import type { Range } from '../text/ranges';
import { shorten } from '../text/words';
import type { SourceFile } from '../workspace/source-file';
import { type Parsed, parseJson, parseToml } from '../workspace/structured';
import { faultIn } from './faults';
import type { Ledger } from './ledger';
import { checkFile, type Table } from './shapes/table';

export interface ConfigFile {
  file: SourceFile;
  data: Record<string, unknown>;
}

export type ConfigFormat = 'json' | 'jsonc' | 'toml';

export function rejectConfig(
  ledger: Ledger,
  file: SourceFile,
  range: Range,
  cause: string,
  remedy: string,
  recording?: string,
): void {
  ledger.fault(faultIn(file, range, { kind: 'config-rejected', cause, remedy, affected: '', recording }));
}

/** The line on which a key first stands, for a finding about its value. */
export function keyRange(file: SourceFile, key: string): Range {
  return file.lineAround(Math.max(0, file.text.indexOf(`"${key}"`) + 1 || file.text.indexOf(key)));
}

/** Reads one of the agent's config files. One that the agent cannot parse is a fault, and counts as absent. */
export function readConfig(
  ledger: Ledger,
  path: string | undefined,
  format: ConfigFormat,
  recording?: string,
): ConfigFile | undefined {
  const file = path === undefined ? undefined : ledger.workspace.read(path);
  if (!file || file.text.trim() === '') return undefined;
  const reject = (offset: number, cause: string, remedy: string) => {
    rejectConfig(ledger, file, file.lineAround(offset), cause, remedy, recording);
    return undefined;
  };
  if (!file.isLegible) return reject(0, 'it is not saved as UTF-8', 'Save the file as UTF-8.');
  const parsed: Parsed = format === 'toml' ? parseToml(file.text) : parseJson(file.text, format === 'jsonc');
  if (!parsed.ok) {
    const cause = `it is not valid ${format === 'toml' ? 'TOML' : 'JSON'} (${shorten(parsed.cause, 100)})`;
    return reject(
      parsed.offset,
      cause,
      format === 'json' ? 'Fix the syntax. Comments and trailing commas are not allowed.' : 'Fix the syntax.',
    );
  }
  return isRecord(parsed.data)
    ? { file, data: parsed.data }
    : reject(0, 'it does not contain an object', 'Put the settings between { and }.');
}

export interface ConfigTable extends Table {
  format: ConfigFormat;
}

/** Reads a config file as the agent does: without the keys that it drops, and not at all if a slip voids it. */
export function readChecked(ledger: Ledger, path: string | undefined, table: ConfigTable): ConfigFile | undefined {
  const config = readConfig(ledger, path, table.format, table.recording);
  if (!config) return undefined;
  const { data, faults, refusal } = checkFile(config, table.format, table);
  ledger.fault(...faults);
  return refusal ? undefined : { file: config.file, data };
}

/** A map of strings from a config, such as a server's `env`. Numbers and booleans become text. */
export function stringMap(value: unknown, expand: (text: string) => string = String): Record<string, string> {
  const pairs = isRecord(value) ? Object.entries(value) : [];
  return Object.fromEntries(
    pairs.filter(([, item]) => typeof item !== 'object').map(([key, item]) => [key, expand(String(item))]),
  );
}
