import { entriesAt, isRecord, stringAt, sum } from '../../text/collections';
import { compareText } from '../../text/words';
import { childOf, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { readConfig } from '../config-files';
import { faultIn } from '../faults';
import type { Ledger } from '../ledger';
import { checkFile, type Table } from '../shapes/table';
import { walkFiles } from '../walk';
import type { CodexConfig } from './config';
import { subagentFile } from './shapes';

interface Role {
  file: SourceFile;
  description: string;
  prompt?: string;
  /** The size of the line which says that it pins the model or the reasoning effort. */
  noteCharacters: number;
}

const ROLE: Table = { shape: subagentFile, recording: 'slips' };
const REQUIRED_KEYS = ['name', 'description', 'developer_instructions'];
// Recorded sizes: the words around the roles and the built-in ones, which appear once there is one of the user's.
const ROLES_CHARACTERS = 233;
const BUILT_IN_ROLES = { default: 28, explorer: 1020, worker: 1049 };
const PINNED_CHARACTERS = [0, 62, 106];
// The recorded size of the heading of approved commands.
const APPROVED_CHARACTERS = 85;

/** Keys that other agents' files have, none of which Codex knows. Its own are all in snake case. */
const FOREIGN_KEY =
  /[A-Z-]|^(?:author|color|effort|max_turns|memory|metadata|mode|prompt|reasoning_effort|role|system_prompt|tags|temperature|version)$/;
const TABLE_KEYS = ['tools', 'skills', 'mcp_servers'];

function noteSize(data: unknown): number {
  const pinned = ['model', 'model_reasoning_effort'].flatMap((key) => stringAt(data, key) ?? []);
  return (PINNED_CHARACTERS[pinned.length] ?? 0) + pinned.join('').length;
}

function whyRejected(
  data: Record<string, unknown>,
): { key?: string; cause: string; remedy: string; recording: string } | undefined {
  const missing = REQUIRED_KEYS.find((key) => !stringAt(data, key)?.trim());
  if (missing)
    return {
      cause: `a subagent needs \`${missing}\``,
      remedy: `Add \`${missing}\` to the file.`,
      recording: 'subagents-fields',
    };
  const key = Object.keys(data).find(
    (name) => FOREIGN_KEY.test(name) || (TABLE_KEYS.includes(name) && !isRecord(data[name])),
  );
  if (key === undefined) return undefined;
  const cause = TABLE_KEYS.includes(key)
    ? `\`${key}\` is not a table`
    : `the key \`${key}\` is not allowed in a subagent`;
  return { key, cause, remedy: `Remove \`${key}\`.`, recording: 'subagents-foreign-keys' };
}

function readRole(ledger: Ledger, path: string, roles: Map<string, Role>): void {
  const config = readConfig(ledger, path, 'toml', 'subagents-fields');
  if (!config) return;
  const { file, data } = config;
  const rejection = whyRejected(data);
  const { faults, refusal } = rejection ? { faults: [] } : checkFile(config, 'toml', ROLE, 'rejected');
  ledger.fault(...faults);
  if (refusal) {
    ledger.addFile(path, file, { kind: 'agent', class: 'dropped', reason: refusal.cause, remedy: refusal.remedy });
    return;
  }
  if (!rejection) {
    const [name = '', description = '', prompt] = REQUIRED_KEYS.map((key) => stringAt(data, key)?.trim());
    roles.set(name, { file, description, prompt, noteCharacters: noteSize(data) });
    return;
  }
  const { key, ...fields } = rejection;
  ledger.addFile(path, file, { kind: 'agent', class: 'dropped', reason: fields.cause, remedy: fields.remedy });
  const line = key ? new RegExp(`^\\[*${key.replace(/\W/g, '.')}[ =\\].]`, 'm').exec(file.text)?.index : 0;
  ledger.fault(faultIn(file, file.lineAround(line ?? 0), { ...fields, kind: 'rejected' }));
}

/** `isDeferred` is for a model that finds the tool which starts subagents by search. */
export function loadSubagents(ledger: Ledger, config: CodexConfig, isDeferred: boolean): void {
  const { workspace } = ledger;
  const roles = new Map<string, Role>();
  for (const folder of config.folders) {
    const layer = config.layers.find(({ file }) => file === workspace.read(childOf(folder, 'config.toml')));
    const declaredFiles = new Set<string | undefined>();
    for (const [name, declared] of entriesAt(layer?.data, 'agents')) {
      const named = stringAt(declared, 'config_file');
      const path = named && workspace.resolve(folder, named);
      const own = readConfig(ledger, path, 'toml')?.data;
      const description = stringAt(own, 'description') ?? stringAt(declared, 'description');
      declaredFiles.add(path);
      if (layer && description)
        roles.set(stringAt(own, 'name') ?? name, {
          file: layer.file,
          description,
          prompt: stringAt(own, 'developer_instructions'),
          noteCharacters: noteSize(own),
        });
    }
    // Within one folder the first file of a name wins, so it is read last.
    for (const path of walkFiles(workspace, join(folder, 'agents')).reverse()) {
      if (path.endsWith('.toml') && !declaredFiles.has(path)) readRole(ledger, path, roles);
    }
  }
  if (config.value('agents', 'enabled') === false) {
    const fields = {
      kind: 'agent',
      class: 'dropped',
      reason: 'agents.enabled is false',
      remedy: 'Remove that setting.',
    } as const;
    for (const [name, { file, description }] of roles)
      ledger.add({ ...fields, path: file.path, file, name, text: description });
    return;
  }
  const builtIns = Object.entries(BUILT_IN_ROLES).map(([name, size]) => (roles.has(name) ? 0 : size));
  const notes = [...roles.values()].map(({ noteCharacters }) => noteCharacters);
  if (roles.size > 0 && !isDeferred) ledger.frame(ROLES_CHARACTERS + sum([...builtIns, ...notes]));
  for (const [name, { file, description, prompt }] of [...roles].sort(([a], [b]) => compareText(a, b))) {
    const common = { path: file.path, file, name };
    const switchOff = `remove it from ${file.path}`;
    const text = `${name}: {\n${description}\n}\n`;
    ledger.add({
      ...common,
      kind: 'agent-listing',
      class: isDeferred ? 'onDemand' : 'resident',
      reason: `its entry in the tool that starts subagents${isDeferred ? ', which this model finds by search' : ''}`,
      text,
      switchOff,
    });
    if (prompt)
      ledger.add({
        ...common,
        kind: 'agent',
        class: 'onDemand',
        reason: 'the prompt of the subagent, when it is started',
        text: prompt,
      });
  }
}

/** The command prefixes that a rules file allows are told to the model. */
export function loadApprovedCommands(ledger: Ledger, config: CodexConfig): void {
  const { workspace } = ledger;
  const files = config.folders
    .flatMap((folder) => walkFiles(workspace, join(folder, 'rules'), { depth: 0 }))
    .flatMap((path) => (path.endsWith('.rules') ? (workspace.read(path) ?? []) : []));
  const entries = files.flatMap((file) => {
    const calls = file.text
      .replace(/^[ \t]*#.*/gm, '')
      .split('prefix_rule(')
      .slice(1);
    const allowed = calls.filter((call) => (/\bdecision\s*=\s*["'](\w+)/.exec(call)?.[1] ?? 'allow') === 'allow');
    const patterns = allowed.flatMap(
      (call) => /\bpattern\s*=\s*(\[(?:[^[\]]|\[[^[\]]*\]){0,2000}\])/.exec(call)?.[1] ?? [],
    );
    const text = patterns.map((pattern) => `- ${pattern.replace(/\s+/g, ' ').replaceAll("'", '"')}\n`).join('');
    return text ? { path: file.path, file, text } : [];
  });
  if (entries.length > 0) ledger.frame(APPROVED_CHARACTERS);
  for (const entry of entries)
    ledger.add({ ...entry, kind: 'settings', class: 'resident', reason: 'the commands that it approves are listed' });
}
