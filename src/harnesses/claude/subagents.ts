import { stripVTControlCharacters } from 'node:util';
import { findFields } from '../../markdown/front-matter';
import { stringAt } from '../../text/collections';
import { basename, dirname } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Fault } from '../context';
import { faultIn } from '../faults';
import {
  commentCutFault,
  defectFault,
  fieldRange,
  lateFrontMatter,
  missingFrontMatter,
  yamlDefect,
} from '../front-matter-faults';
import type { Ledger } from '../ledger';
import { byName } from '../walk';
import { frontMatterOf } from './front-matter';
import { headerFaults } from './header-faults';
import { hasMemory } from './memory';
import { originOf, type Plugin } from './plugins/plugin';
import { readPluginAgents } from './plugins/subagents';
import type { Settings } from './settings';
import { TOOL_NAME } from './shapes/front-matter';
import { markdownFiles, ownFolders } from './skill-discovery';

interface Subagent {
  name: string;
  description: string;
  path: string;
  file: SourceFile;
  plugin?: Plugin;
}

const MEMORY_SCOPES: unknown[] = ['user', 'project', 'local'];
const MEMORY_TOOLS = ['Write', 'Edit', 'Read'];

export function toolNames(value: unknown): string[] {
  const names = [value].flat().flatMap((item) => (typeof item === 'string' ? (item.match(TOOL_NAME) ?? []) : []));
  return names.includes('*') ? [] : names;
}

function describeTools(data: Record<string, unknown>, settings: Settings): string {
  const named = toolNames(data.tools);
  const denied = toolNames(data.disallowedTools);
  if (named.length === 0) return denied.length > 0 ? `All tools except ${denied.join(', ')}` : 'All tools';
  const allowed =
    MEMORY_SCOPES.includes(data.memory) && hasMemory(settings)
      ? [...named, ...MEMORY_TOOLS.filter((tool) => !named.includes(tool))]
      : named;
  return allowed.filter((tool) => !denied.includes(tool)).join(', ') || 'None';
}

function visiblePart(text: string): string {
  return stripVTControlCharacters(text).replace(/[\p{Cf}\s]/gu, '');
}

/** Why a file is no subagent. Notes and READMEs lie in the same folder, so only one that tries to be one is at fault. */
function rejectionOf(file: SourceFile): Fault | undefined {
  const { data, yaml, error } = frontMatterOf(file);
  const recording = 'agents-frontmatter';
  if (!yaml) {
    const tries = !file.isLegible || lateFrontMatter(file) !== undefined || /^\ufeff?---\s*[\r\n]\w+:/.test(file.text);
    const name = basename(file.path);
    const isNote = /^(?:readme|index|_)|template/i.test(name) || /^[A-Z_-]+\.md$/.test(name);
    return tries || !isNote
      ? { ...defectFault(file, missingFrontMatter(file), 'rejected', recording), mayBeMeant: !tries }
      : undefined;
  }
  if (error) return defectFault(file, yamlDefect(file, yaml, error), 'rejected', recording);
  const missing = ['name', 'description'].find((key) => !stringAt(data, key));
  const disguised = Object.keys(data).find((key) => key !== missing && visiblePart(key) === missing);
  if (disguised) {
    const range = file.lineAround(Math.max(0, file.text.indexOf(disguised)));
    const cause = `the key \`${missing}\` has an invisible character or a colour code in it`;
    return defectFault(file, { range, cause, remedy: 'Type the key again.' }, 'rejected', recording);
  }
  const tries = findFields(file.text, yaml).some(({ key }) => ['name', 'description', 'tools', 'model'].includes(key));
  return faultIn(file, fieldRange(file, missing ?? 'name'), {
    kind: 'rejected',
    cause: missing
      ? `a subagent needs a \`${missing}\` that is a string`
      : "a subagent's name cannot contain `:` or start with `-`",
    remedy: missing ? `Add \`${missing}\` to the front matter.` : 'Rename it.',
    mayBeMeant: !tries,
    recording,
  });
}

function readOwn(ledger: Ledger, path: string, file: SourceFile): Subagent | undefined {
  const { data } = frontMatterOf(file);
  const [name, description] = [stringAt(data, 'name'), stringAt(data, 'description')];
  const isNamed = name && description && !/^-|:/.test(name);
  const fault = isNamed ? headerFaults(file, 'agent').find(({ kind }) => kind === 'rejected') : rejectionOf(file);
  if (isNamed && !fault) return { name, description: description.replaceAll('\\n', '\n'), path, file };
  const reason = fault?.cause ?? 'it has no front matter, so it is not a subagent';
  ledger.addFile(path, file, { kind: 'agent', class: fault ? 'dropped' : 'ignored', reason, remedy: fault?.remedy });
  ledger.fault(fault);
  return undefined;
}

function findSubagents(ledger: Ledger, settings: Settings, plugins: Plugin[]): Subagent[] {
  const { user, project } = ownFolders(ledger, settings, 'agents');
  const seen = new Set<SourceFile>();
  const winners = new Map<string, Subagent>();
  // Within one folder the last file of a name wins.
  for (const path of [...project, ...user].flatMap((root) => markdownFiles(ledger, root).reverse())) {
    const file = ledger.open(path, 'agents-roots');
    const agent = file && !seen.has(file) ? readOwn(ledger, path, file) : undefined;
    if (file) seen.add(file);
    if (!agent) continue;
    const winner = winners.get(agent.name);
    if (!winner) {
      winners.set(agent.name, agent);
      continue;
    }
    const cause = `the subagent ${winner.file.path} has the same name, ${agent.name}, and takes precedence`;
    const remedy = 'Rename or delete one of the two.';
    ledger.addFile(path, agent.file, { kind: 'agent', class: 'dropped', reason: cause, remedy, name: agent.name });
    const mayBeMeant = dirname(winner.path) !== dirname(path);
    ledger.fault(
      faultIn(agent.file, fieldRange(agent.file, 'name'), {
        kind: 'shadowed',
        cause,
        remedy,
        mayBeMeant,
        recording: 'agents-roots',
      }),
    );
  }
  return [...winners.values(), ...plugins.flatMap((plugin) => readPluginAgents(ledger, plugin))];
}

/** Loads the subagents. Gives true when the `agent` setting makes one of them the main prompt. */
export function loadSubagents(ledger: Ledger, settings: Settings, plugins: Plugin[]): boolean {
  const agents = findSubagents(ledger, settings, plugins).sort((a, b) => byName(a.name, b.name));
  const main = agents.find(({ name }) => name === settings.text('agent'));
  for (const agent of agents) {
    const { name, description, path, file, plugin } = agent;
    const { data, yaml, body } = frontMatterOf(file);
    const common = { name, ...originOf(plugin) };
    const denial = ['Agent', 'Task']
      .flatMap((tool) => [tool, `${tool}(${name})`])
      .find((rule) => settings.denies(rule));
    if (denial) {
      const remedy = `Remove ${denial} from permissions.deny.`;
      ledger.addFile(path, file, {
        ...common,
        kind: 'agent',
        class: 'dropped',
        reason: `permissions.deny has ${denial}`,
        remedy,
      });
      continue;
    }
    ledger.add({
      ...common,
      path: ledger.workspace.display(path),
      file,
      kind: 'agent-listing',
      class: 'resident',
      reason: 'its line in the listing of subagents',
      text: `- ${name}: ${description} (Tools: ${describeTools(data, settings)})\n`,
      switchOff: plugin?.switchOff ?? `"permissions": { "deny": ["Agent(${name})"] }`,
    });
    if (agent === main) {
      ledger.addFile(
        path,
        file,
        { ...common, kind: 'system-prompt', class: 'resident', reason: 'the `agent` setting makes it the main prompt' },
        [body],
      );
    } else
      ledger.addFile(
        path,
        file,
        { ...common, kind: 'agent', class: 'onDemand', reason: 'the prompt of the subagent, when it is started' },
        [body],
      );
    if (yaml && !plugin?.installed)
      ledger.fault(
        commentCutFault(file, yaml, 'description', description, 'skills-frontmatter'),
        ...headerFaults(file, 'agent').filter(({ kind }) => kind !== 'rejected'),
      );
  }
  return main !== undefined;
}
