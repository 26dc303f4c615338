import { entriesAt, stringAt, stringsAt, valueAt } from '../../text/collections';
import { childOf, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { readConfig } from '../config-files';
import type { Fault } from '../context';
import { defectFault, fieldRejection, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { type Absence, addListed, addRejected, addUnlisted, firstOfEachName, type Named } from '../listings';
import type { Extension } from './extensions';
import type { Settings } from './settings';

interface Subagent extends Named {
  description: string;
}

const RECORDING = 'subagents-and-commands';
const BUILT_IN_NAMES = ['codebase_investigator', 'cli_help', 'generalist'];
const KEYS = [
  'kind',
  'name',
  'description',
  'display_name',
  'tools',
  'mcp_servers',
  'model',
  'temperature',
  'max_turns',
  'timeout_mins',
];
const TOOL_NAME =
  /^(?:\*|glob|grep_search|search_file_content|list_directory|read_(?:file|many_files|mcp_resource)|list_mcp_resources|run_shell_command|write_(?:file|todos)|replace|google_web_search|web_fetch|get_internal_docs|activate_skill|ask_user|(?:enter|exit)_plan_mode|update_topic|complete_task|invoke_agent|(?:tracker|discovered_tool|mcp)_.+)$/;

function whyRejected(file: SourceFile, data: unknown): Fault | undefined {
  const reject = (key: string, cause: string, remedy: string) => fieldRejection(file, key, cause, remedy, RECORDING);
  const [unknown] = entriesAt(data).find(([key]) => !KEYS.includes(key)) ?? [];
  const name = stringAt(data, 'name') ?? '';
  const tools = valueAt(data, 'tools');
  const badTool = stringsAt(tools).find((tool) => !TOOL_NAME.test(tool));
  if (!/^[a-z0-9_-]+$/.test(name))
    return reject('name', 'a subagent needs a `name` of lower-case letters, digits, - and _', 'Give it such a name.');
  if (BUILT_IN_NAMES.includes(name)) return reject('name', `${name} is the name of a built-in subagent`, 'Rename it.');
  if (!stringAt(data, 'description'))
    return reject('description', 'it has no `description`', 'Add one that says when to use the subagent.');
  if (unknown) return reject(unknown, `the key \`${unknown}\` is not allowed in a subagent`, 'Remove it.');
  if (tools !== undefined && !Array.isArray(tools))
    return reject('tools', '`tools` is not a list', 'Write it as [read_file, grep_search].');
  return badTool === undefined
    ? undefined
    : reject('tools', `it has no tool called ${badTool}`, "Use the agent's own names, such as read_file.");
}

function readFolder(ledger: Ledger, folder: string, extension?: Extension): Subagent[] {
  return ledger.workspace.list(folder).flatMap(({ name: fileName, type }) => {
    const path = childOf(folder, fileName);
    const file = type === 'file' && /^[^_].*\.md$/.test(fileName) ? ledger.workspace.read(path) : undefined;
    if (!file) return [];
    const item = { kind: 'agent', path, file, installed: extension?.installed, plugin: extension?.name } as const;
    const yaml = file.frontMatter?.yaml;
    const {
      data,
      errors: [error],
    } = file.parseYaml(yaml ? file.slice(yaml) : '');
    if (!error && (Array.isArray(data) || valueAt(data, 'agent_card_url') || valueAt(data, 'agent_card_json'))) {
      ledger.noteUnmeasured(`agent:${file.path}`, 'a remote subagent is described by its server');
      return [];
    }
    const defect = yaml ? error && yamlDefect(file, yaml, error) : missingFrontMatter(file);
    const rejection = defect ? defectFault(file, defect, 'rejected', RECORDING) : whyRejected(file, data);
    if (!rejection)
      return { ...item, name: stringAt(data, 'name') ?? '', description: stringAt(data, 'description') ?? '' };
    addRejected(ledger, item, rejection);
    return [];
  });
}

/** A project's subagents count once the user has acknowledged this very text. */
function acknowledgedOf(ledger: Ledger, settings: Settings, subagents: Subagent[]): Subagent[] {
  if (subagents.length === 0) return [];
  const answers = readConfig(ledger, settings.userPath('acknowledgments/agents.json'), 'json')?.data;
  return subagents.filter((subagent) => {
    const hash = stringAt(answers, ledger.cwd, subagent.name);
    const { createHash } = require('node:crypto') as typeof import('node:crypto');
    if (hash && hash === createHash('sha256').update(subagent.file.text).digest('hex')) return true;
    const reason = "not listed: a project's subagent waits until the user acknowledges it";
    addUnlisted(ledger, subagent, { reason, remedy: 'Start the agent interactively and accept it.' });
    return false;
  });
}

/** `absence` says why no subagent is listed at all, if that is so. */
export function loadSubagents(
  ledger: Ledger,
  settings: Settings,
  extensions: Extension[],
  isOlderModel: boolean,
  absence?: Absence,
): void {
  const [project, user] = [join(ledger.cwd, '.gemini/agents'), settings.userPath('agents')];
  const found = [
    ...(project === user ? [] : acknowledgedOf(ledger, settings, readFolder(ledger, project))),
    ...(user ? readFolder(ledger, user) : []),
    ...extensions.flatMap((extension) => readFolder(ledger, join(extension.folder, 'agents'), extension)),
  ];
  for (const subagent of firstOfEachName(ledger, found)) {
    const { name, description } = subagent;
    const isOff = [
      settings.value('experimental', 'enableAgents'),
      settings.value('agents', 'overrides', name, 'enabled'),
    ].includes(false);
    const unlisted = isOff
      ? { reason: 'not listed: a setting switches it off', remedy: 'Remove that setting.' }
      : absence;
    const text = isOlderModel
      ? `- ${name} -> ${description}\n`
      : `  <subagent>\n    <name>${name}</name>\n    <description>${description}</description>\n  </subagent>\n`;
    if (unlisted) addUnlisted(ledger, subagent, unlisted);
    else addListed(ledger, subagent, text, `agents.overrides.${name}.enabled set to false in .gemini/settings.json`);
  }
}
