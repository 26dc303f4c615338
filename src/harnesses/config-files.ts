import { entriesAt, isRecord, valueAt } from '../text/collections';
import type { Range } from '../text/ranges';
import { shorten } from '../text/words';
import { comparablePath } from '../workspace/paths';
import type { SourceFile } from '../workspace/source-file';
import { type Parsed, parseJson, parseToml } from '../workspace/structured';
import type { Fault, FaultKind } from './context';
import { type FaultFields, faultIn } from './faults';
import type { Ledger } from './ledger';
import { checkFile, type Table } from './shapes/table';
import type { KeyPath } from './shapes/wording';

export interface ConfigFile {
  file: SourceFile;
  data: Record<string, unknown>;
}

/** `commented` is JSON with comments; `jsonc` may have trailing commas too. */
export type ConfigFormat = 'json' | 'commented' | 'jsonc' | 'toml';

/** The line on which a key first stands, for a finding about its value. */
export function keyRange(file: SourceFile, key: string): Range {
  return file.lineAround(Math.max(0, file.text.indexOf(`"${key}"`) + 1 || file.text.indexOf(key)));
}

export interface ConfigTable extends Table {
  format: ConfigFormat;
  /** The kind of fault for a file that cannot be parsed, if the agent does not just go on without it. */
  unparsed?: FaultKind;
  /** The same for a file that a slip voids. */
  voided?: FaultKind;
}

export interface ConfigReading {
  /** Undefined when the file is absent or blank, and when the agent cannot use it. */
  config?: ConfigFile;
  /** All that the file holds, if it parses. */
  written?: Record<string, unknown>;
  faults: Fault[];
  /** The fault that costs the whole file. */
  refusal?: Fault;
}

function parseConfig(
  file: SourceFile | undefined,
  { format, recording, loss, unparsed = 'config-rejected' }: Omit<ConfigTable, 'shape'>,
): ConfigReading {
  if (!file || file.text.trim() === '') return { faults: [] };
  const reject = (offset: number, problem: string, remedy: string) => {
    const cause = loss ? `${problem}, so ${loss()}` : problem;
    const refusal = faultIn(file, file.lineAround(offset), { kind: unparsed, cause, remedy, affected: '', recording });
    return { faults: [refusal], refusal };
  };
  if (!file.isLegible) return reject(0, 'it is not saved as UTF-8', 'Save the file as UTF-8.');
  const parsed: Parsed =
    format === 'toml' ? parseToml(file.text) : parseJson(file.text, format !== 'json', format === 'jsonc');
  if (!parsed.ok) {
    const cause = `it is not valid ${format === 'toml' ? 'TOML' : 'JSON'} (${shorten(parsed.cause, 100)})`;
    return reject(
      parsed.offset,
      cause,
      format === 'json' ? 'Fix the syntax. Comments and trailing commas are not allowed.' : 'Fix the syntax.',
    );
  }
  return isRecord(parsed.data)
    ? { config: { file, data: parsed.data }, faults: [] }
    : reject(0, 'it does not contain an object', 'Put the settings between { and }.');
}

/** A config file as the agent takes it: without the keys that it drops, and not at all if a slip voids it. */
export function checkConfig(file: SourceFile | undefined, table: ConfigTable): ConfigReading {
  const parsed = parseConfig(file, table);
  if (!parsed.config) return parsed;
  const { data, faults, refusal } = checkFile(parsed.config, table.format, table, table.voided);
  // An agent that does not start has no part that could go on, so the rest is read as if the slip were mended.
  const isVoid = refusal && refusal.kind !== 'stops-agent';
  return {
    config: isVoid ? undefined : { file: parsed.config.file, data },
    written: parsed.config.data,
    faults,
    refusal,
  };
}

/** The same for a manifest, which the agent refuses when it is blank. */
export function checkManifest(file: SourceFile | undefined, table: ConfigTable & { loss(): string }): ConfigReading {
  if (file?.text.trim() !== '') return checkConfig(file, table);
  const refusal = faultAtKey(file, [], {
    kind: 'config-rejected',
    cause: `it is empty, so ${table.loss()}`,
    remedy: 'Fill it in, or delete it.',
  });
  return { faults: [refusal], refusal };
}

function open({ workspace }: Ledger, path: string | undefined): SourceFile | undefined {
  return path === undefined ? undefined : workspace.read(path);
}

/** Reads a config file that has no table. One that the agent cannot parse is a fault, and counts as absent. */
export function readConfig(
  ledger: Ledger,
  path: string | undefined,
  format: ConfigFormat,
  recording?: string,
): ConfigFile | undefined {
  const { config, faults } = parseConfig(open(ledger, path), { format, recording });
  ledger.fault(...faults);
  return config;
}

/** Reads a config file by its table, and notes its faults. */
export function readChecked(ledger: Ledger, path: string | undefined, table: ConfigTable): ConfigFile | undefined {
  const { config, faults } = checkConfig(open(ledger, path), table);
  ledger.fault(...faults);
  return config;
}

/** A fault at a key of a JSON file, for what its table cannot know. */
export function faultAtKey(file: SourceFile, path: KeyPath, fields: FaultFields): Fault {
  const { lineOfKey } = require('./shapes/locate') as typeof import('./shapes/locate');
  return faultIn(file, lineOfKey(file, 'json', path), { affected: '', since: 2, ...fields });
}

/** A map of strings from a config, such as a server's `env`. Numbers and booleans become text. */
export function stringMap(value: unknown, expand: (text: string) => string = String): Record<string, string> {
  const pairs = isRecord(value) ? Object.entries(value) : [];
  return Object.fromEntries(
    pairs.filter(([, item]) => typeof item !== 'object').map(([key, item]) => [key, expand(String(item))]),
  );
}

/** The value for a folder in a map whose keys are absolute paths. */
export function valueForFolder(map: unknown, folder: string): unknown {
  return valueAt(map, folder) ?? entriesAt(map).find(([key]) => comparablePath(key) === comparablePath(folder))?.[1];
}
