import { InputError } from '../../errors';
import { isRecord, valueAt } from '../../text/collections';
import type { JsonObject } from '../../text/json';
import { decodeText } from '../../workspace/decode';
import { foldersUp, relative } from '../../workspace/paths';
import { type Parsed, parseToml } from '../../workspace/structured';
import type { ThrowAwayFolder } from '../sandbox/throw-away-folder';
import { type AgentLauncher, type LaunchSite, type ProgramSource, sourcesIn } from './agent';

function parse(path: string, text: string): Parsed {
  if (path.endsWith('.toml')) return parseToml(text);
  // Errors are passed over, so that a program is found even in a file that an agent may read in part.
  return { ok: true, data: (require('jsonc-parser') as typeof import('jsonc-parser')).parse(text) };
}

function stringify(path: string, data: JsonObject): string {
  if (path.endsWith('.toml')) return (require('smol-toml') as typeof import('smol-toml')).stringify(data);
  return JSON.stringify(data, null, 2);
}

/** The settings in a JSON or TOML file of the sandbox; empty when there is no file. */
export function readSettings(sandbox: ThrowAwayFolder, path: string): JsonObject {
  const bytes = sandbox.read(path);
  if (!bytes) return {};
  const parsed = parse(path, decodeText(bytes));
  if (!parsed.ok) throw new InputError(`cannot read the copy of ${relative(sandbox.path, path)}: ${parsed.cause}`);
  return isRecord(parsed.data) ? parsed.data : {};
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
  if (changed) sandbox.write(path, stringify(path, settings));
}

/** Takes out of a sandbox what `agent.programsOff` cannot switch off. */
export function removePrograms(agent: AgentLauncher, { sandbox, cwd, home, env = {} }: LaunchSite): void {
  const sources = foldersUp(cwd, sandbox.path).flatMap((folder) => sourcesIn(folder, agent.projectPrograms));
  if (home) sources.push(...agent.userPrograms(home, env));
  for (const source of sources) removeSource(sandbox, source);
}
