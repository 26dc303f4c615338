import { entriesAt, isRecord, stringAt } from '../../text/collections';
import { trimRanges } from '../../text/ranges';
import { dirname, join, relative } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { keyRange, rejectConfig } from '../config-files';
import type { Entry } from '../context';
import { defectFault, fieldRange } from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { byName, walkFiles } from '../walk';
import type { OpenCodeConfig } from './config';
import { readHeader } from './front-matter';
import type { Denies } from './permissions';

export interface AgentDefinition {
  /** The last file that defines it. */
  file: SourceFile;
  fields: Record<string, unknown>;
  prompt?: Pick<Entry, 'path' | 'file' | 'text' | 'ranges'>;
}

export type AgentDefinitions = Map<string, AgentDefinition>;

const BUILT_IN_PRIMARY = ['build', 'plan', 'title', 'summary', 'compaction'];
const BUILT_IN_SUBAGENTS = ['general', 'explore'];
const COLOR = /^(?:#[0-9a-fA-F]{6}|primary|secondary|accent|success|warning|error|info)$/;
/** The recorded size of the sentence that stands in for a missing description. */
const STOCK_DESCRIPTION_CHARACTERS = 57;

/** The values that fail the agent's check of its config, as those copied from a subagent of Claude Code do. */
function checkFields(ledger: Ledger, file: SourceFile, fields: Record<string, unknown>): void {
  const reject = (key: string, problem: string, remedy: string, recording: string) =>
    rejectConfig(
      ledger,
      file,
      file.frontMatter ? fieldRange(file, key) : keyRange(file, key),
      `\`${key}\` ${problem}, which stops the agent from starting`,
      remedy,
      recording,
    );
  if (fields.tools !== undefined && !isRecord(fields.tools)) {
    reject('tools', 'is not a map', 'Write it as a map such as { bash: false }, or remove it.', 'agent-claude-tools');
  }
  if (fields.description !== undefined && typeof fields.description !== 'string') {
    reject('description', 'is not text', 'Write it in double quotes, or remove it.', 'agent-empty-description');
  }
  if (typeof fields.name === 'number')
    reject('name', 'is a number', 'Write it in double quotes.', 'agent-numeric-name');
  if (fields.mode !== undefined && !/^(?:primary|subagent|all)$/.test(String(fields.mode))) {
    reject('mode', 'is not primary, subagent or all', 'Write one of these, or remove it.', 'agent-mode');
  }
  if (fields.color !== undefined && !COLOR.test(String(fields.color))) {
    reject(
      'color',
      'is neither a hex code nor a colour of the theme',
      'Write it as "#ff0000", or remove it.',
      'agent-color',
    );
  }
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
    checkFields(ledger, file, fields);
    agents.set(name, { file, fields: { ...earlier?.fields, ...fields }, prompt: prompt ?? earlier?.prompt });
  };
  for (const { file, data } of config.layers) {
    for (const [name, fields] of entriesAt(data, 'agent')) {
      if (isRecord(fields))
        define(name, { file, fields, prompt: configuredPrompt(ledger, file, stringAt(fields, 'prompt')) });
    }
  }
  for (const folder of config.folders.flatMap((parent) => [join(parent, 'agent'), join(parent, 'agents')])) {
    for (const path of walkFiles(ledger.workspace, folder)) {
      const file = path.endsWith('.md') ? ledger.workspace.read(path) : undefined;
      if (!file) continue;
      const { data, body, defect } = readHeader(file);
      if (defect && file.frontMatter) ledger.fault(defectFault(file, defect, 'description-lost', 'agent-forms'));
      const name = stringAt(data, 'name') ?? relative(folder, path).slice(0, -'.md'.length);
      define(name, { file, fields: isRecord(data) ? data : {}, prompt: trimmedPrompt(file, body) });
    }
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
