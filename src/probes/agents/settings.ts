import { describeError, InputError } from '../../errors';
import { isRecord, valueAt } from '../../text/collections';
import { decodeText } from '../../workspace/decode';
import { foldersUp, relative } from '../../workspace/paths';
import type { ThrowAwayFolder } from '../../workspace/throw-away';
import type { JsonObject } from '../json';
import { type Agent, type Place, type ProgramSource, sourcesIn } from './agent';

function formatOf(path: string): { parse(text: string): unknown; stringify(data: JsonObject): string } {
  if (path.endsWith('.toml')) return require('smol-toml') as typeof import('smol-toml');
  const { parse } = require('jsonc-parser') as typeof import('jsonc-parser');
  return { parse, stringify: (data) => JSON.stringify(data, null, 2) };
}

/** The settings in a JSON or TOML file of the sandbox; empty when there is no file. */
export function readSettings(sandbox: ThrowAwayFolder, path: string): JsonObject {
  const bytes = sandbox.read(path);
  try {
    const data = bytes && formatOf(path).parse(decodeText(bytes));
    return isRecord(data) ? data : {};
  } catch (error) {
    // The lines after the first quote the file, which may hold secrets.
    const [cause] = (error instanceof Error ? error.message : describeError(error)).split('\n');
    throw new InputError(`cannot read the copy of ${relative(sandbox.path, path)}: ${cause}`);
  }
}

function removeSource(sandbox: ThrowAwayFolder, { path, keys }: ProgramSource): void {
  if (!keys) {
    sandbox.remove(path);
    return;
  }
  const settings = readSettings(sandbox, path);
  let changed = false;
  for (const key of keys) {
    const names = key.split('.');
    const name = names.pop() ?? key;
    const holder = valueAt(settings, ...names);
    if (isRecord(holder) && name in holder) changed = delete holder[name];
  }
  if (changed) sandbox.write(path, formatOf(path).stringify(settings));
}

/** Takes out of a sandbox what `agent.programsOff` cannot switch off. */
export function removePrograms(agent: Agent, { sandbox, cwd, home, env = {} }: Place): void {
  const sources = foldersUp(cwd, sandbox.path).flatMap((folder) => sourcesIn(folder, agent.projectPrograms));
  if (home) sources.push(...agent.userPrograms(home, env));
  for (const source of sources) removeSource(sandbox, source);
}
