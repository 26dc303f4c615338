import { entriesAt, isRecord, stringAt } from '../../text/collections';
import { trimRanges } from '../../text/ranges';
import { dirname, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Entry } from '../context';
import { defectFault } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { checkHeader, type Table } from '../shapes/table';
import { byName, walkFiles } from '../walk';
import type { OpenCodeConfig } from './config';
import { readHeader } from './front-matter';
import type { Denies } from './permissions';
import { agentHeader, commandHeader } from './shapes';

export interface AgentDefinition {
  /** The last file that defines it. */
  file: SourceFile;
  fields: Record<string, unknown>;
  prompt?: Pick<Entry, 'path' | 'file' | 'text' | 'ranges'>;
}

export type AgentDefinitions = Map<string, AgentDefinition>;

const BUILT_IN_PRIMARY = ['build', 'plan', 'title', 'summary', 'compaction'];
const BUILT_IN_SUBAGENTS = ['general', 'explore'];
const AGENT: Table = {
  shape: agentHeader,
  recording: 'slips',
  firstChecked: /^(?:tools|description|name|mode|color)$/,
};
const COMMAND: Table = { shape: commandHeader, recording: 'slips' };
/** The recorded size of the sentence that stands in for a missing description. */
const STOCK_DESCRIPTION_CHARACTERS = 57;

/** The Markdown files of the folders `NAME` and `NAMEs`, whose front matter is checked like a config. */
function readFolders(ledger: Ledger, config: OpenCodeConfig, name: string, table: Table) {
  return config.folders
    .flatMap((parent) => [join(parent, name), join(parent, `${name}s`)])
    .flatMap((folder) =>
      walkFiles(ledger.workspace, folder).flatMap((path) => {
        const file = path.endsWith('.md') ? ledger.workspace.read(path) : undefined;
        if (!file) return [];
        const header = readHeader(file);
        if (file.frontMatter && isRecord(header.data))
          ledger.fault(...checkHeader(file, file.frontMatter.yaml, header.data, table).faults);
        return { ...header, file, stem: relative(folder, path).slice(0, -'.md'.length) };
      }),
    );
}

/** Commands are not told to the model, but one with a slip stops the agent. */
export function checkCommands(ledger: Ledger, config: OpenCodeConfig): void {
  readFolders(ledger, config, 'command', COMMAND);
}

function trimmedPrompt(file: SourceFile, range = file.whole): AgentDefinition['prompt'] {
  const ranges = trimRanges(file.text, [range]);
  return ranges[0] && { path: file.path, file, ranges, text: file.slice(ranges[0]) };
}

function configuredPrompt(
  { workspace }: Ledger,
  config: SourceFile,
  text: string | undefined,
): AgentDefinition['prompt'] {
  if (!text) return undefined;
  const read = (named: string) => {
    const path = workspace.resolve(dirname(config.real), named);
    return path ? workspace.read(path) : undefined;
  };
  const whole = /^\{file:([^{}]+)\}$/.exec(text)?.[1];
  const file = whole && read(whole);
  if (file) return trimmedPrompt(file);
  return {
    path: config.path,
    file: config,
    text: text.replace(/\{file:([^{}]+)\}/g, (mention, named: string) => read(named)?.text.trim() ?? mention),
  };
}

/** The agents of the configs and of the agent folders. A later definition adds to an earlier one of its name. */
export function findAgents(ledger: Ledger, config: OpenCodeConfig): AgentDefinitions {
  const agents: AgentDefinitions = new Map();
  const define = (name: string, { file, fields, prompt }: AgentDefinition) => {
    const earlier = agents.get(name);
    agents.set(name, { file, fields: { ...earlier?.fields, ...fields }, prompt: prompt ?? earlier?.prompt });
  };
  for (const { file, data } of config.layers) {
    for (const [name, fields] of entriesAt(data, 'agent')) {
      if (isRecord(fields))
        define(name, { file, fields, prompt: configuredPrompt(ledger, file, stringAt(fields, 'prompt')) });
    }
  }
  for (const { file, data, body, defect, stem } of readFolders(ledger, config, 'agent', AGENT)) {
    if (defect && file.frontMatter) ledger.fault(defectFault(file, defect, 'description-lost', 'agent-forms'));
    const fields = isRecord(data) ? data : {};
    define(stringAt(data, 'name') ?? stem, { file, fields, prompt: trimmedPrompt(file, body) });
  }
  return agents;
}

function whyUnlisted(
  name: string,
  { fields }: AgentDefinition,
  denies: Denies,
): { reason: string; remedy: string } | undefined {
  if (fields.disable === true) return { reason: 'not listed: `disable` is true', remedy: 'Remove `disable`.' };
  if ((fields.mode ?? (BUILT_IN_PRIMARY.includes(name) ? 'primary' : 'all')) === 'primary') {
    return {
      reason: 'not listed: it is a primary agent, which the user picks',
      remedy: 'Set `mode` to subagent or all.',
    };
  }
  return denies('task', name)
    ? { reason: 'not listed: permission.task denies it', remedy: 'Allow it there.' }
    : undefined;
}

export function loadSubagents(ledger: Ledger, agents: AgentDefinitions, main: string, denies: Denies): void {
  for (const [name, agent] of [...agents].sort(([a], [b]) => byName(a, b))) {
    const { file, fields, prompt } = agent;
    const unlisted = whyUnlisted(name, agent, denies);
    const description = stringAt(fields, 'description');
    if (prompt && name !== main) {
      ledger.add({
        ...prompt,
        kind: 'agent',
        class: 'onDemand',
        name,
        reason: 'the prompt of the subagent, when it is started',
        ...unlisted,
      });
    }
    if (unlisted || (description === undefined && BUILT_IN_SUBAGENTS.includes(name))) continue;
    if (description === undefined) ledger.frame(STOCK_DESCRIPTION_CHARACTERS);
    ledger.add({
      path: file.path,
      file,
      name,
      kind: 'agent-listing',
      class: 'resident',
      reason: 'its entry in the listing of subagents',
      text: `- ${name}: ${description ?? ''}`,
      wrap: ['', '\n'],
      switchOff: `"${name}": "deny" under permission.task in opencode.json`,
    });
  }
}
