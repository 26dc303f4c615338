import { stringAt, valueAt } from '../../text/collections';
import type { Range } from '../../text/ranges';
import { childOf, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { readConfig, valueForFolder } from '../config-files';
import type { Fault } from '../context';
import { defectFault, fieldRejection, missingFrontMatter, yamlDefect } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { type Absence, addListed, addRejected, addUnlisted, firstOfEachName, type Named } from '../listings';
import { checkHeader, type Table } from '../shapes/table';
import type { Extension } from './extensions';
import type { Settings } from './settings';
import { subagentHeader } from './shapes';

interface Subagent extends Named {
  description: string;
}

const RECORDING = 'subagents-and-commands';
const BUILT_IN_NAMES = ['codebase_investigator', 'cli_help', 'generalist'];
const HEADER: Table = {
  shape: subagentHeader,
  recording: RECORDING,
  firstChecked: /^(?!kind|display_name|mcp_servers|model$|temperature|max_turns|timeout_mins)/,
};

function whyRejected(file: SourceFile, yaml: Range, data: unknown): Fault | undefined {
  const name = stringAt(data, 'name') ?? '';
  if (!BUILT_IN_NAMES.includes(name)) return checkHeader(file, yaml, data, HEADER).refusal;
  return fieldRejection(file, 'name', `${name} is the name of a built-in subagent`, 'Rename it.', RECORDING);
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
    const rejection = defect ? defectFault(file, defect, 'rejected', RECORDING) : yaml && whyRejected(file, yaml, data);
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
    const hash = stringAt(valueForFolder(answers, ledger.cwd), subagent.name);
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
    ...(project === user || ledger.start.plugin ? [] : acknowledgedOf(ledger, settings, readFolder(ledger, project))),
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
