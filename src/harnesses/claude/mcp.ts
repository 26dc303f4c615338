import { entriesAt, isRecord, listAt, stringAt, stringsAt, sum, valueAt } from '../../text/collections';
import type { Model } from '../../tokens/models';
import { foldersUp, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import { type ConfigTable, checkConfig, readChecked } from '../config-files';
import type { Ledger } from '../ledger';
import { BRACED_VARIABLE, commonLaunch, declareServer, Variables } from '../mcp-declarations';
import { missingScripts } from '../named-files';
import type { McpServer, McpTool } from '../programs';
import { declaredPaths, descriptionsOf, notePluginFaults, type Plugin, ROOT_VARIABLE } from './plugins/plugin';
import { isSwitchedOn, type Settings } from './settings';
import { bareServersFile, serversFile } from './shapes/servers';

/** What the agent declares to a server. */
const CAPABILITIES = { roots: { listChanged: true }, elicitation: { form: {}, url: {} } };
interface Declared {
  server: McpServer;
  alwaysLoad: boolean;
}

const SERVERS_FILE: ConfigTable = { format: 'json', shape: serversFile, recording: 'slips' };
const LONGEST_TEXT = 4096;
// The recorded size of the heading above the servers' instructions.
const HEADING_CHARACTERS = 123;
const DEFAULT_AUTO_PERCENT = 10;
const SCHEMA_CHARACTERS_PER_TOKEN = 2.5;

/** A plugin's file may hold the servers without `mcpServers` around them. */
function declaredBy(ledger: Ledger, plugin: Plugin): { file: SourceFile; servers: unknown }[] {
  const paths = new Set([join(plugin.folder, '.mcp.json'), ...declaredPaths(plugin, 'mcpServers')]);
  const fromFiles = [...paths].flatMap((path) => {
    const file = path.endsWith('.json') ? ledger.workspace.read(path) : undefined;
    const isWrapped = /"(?:mcpServers|servers)"\s*:/.test(file?.text ?? '');
    const { config, faults } = checkConfig(
      file,
      isWrapped ? SERVERS_FILE : { ...SERVERS_FILE, shape: bareServersFile },
    );
    notePluginFaults(ledger, plugin, faults);
    return config ? { file: config.file, servers: isWrapped ? config.data.mcpServers : config.data } : [];
  });
  const inline = descriptionsOf(plugin).flatMap(({ file, data }) =>
    [data.mcpServers].flat().map((servers) => ({ file, servers })),
  );
  return [...fromFiles, ...inline];
}

/** A command without `args` is split at its spaces. */
function withArguments(declaration: unknown): unknown {
  const line = stringAt(declaration, 'command') ?? '';
  if (!isRecord(declaration) || listAt(declaration, 'args').length > 0 || !/^[\w.-]+ /.test(line)) return declaration;
  const [command, ...args] = line.trim().split(/ +/);
  return { ...declaration, command, args };
}

function findServers(ledger: Ledger, settings: Settings, plugins: Plugin[]): Declared[] {
  const { cwd, workspace } = ledger;
  const declared = new Map<string, Declared>();
  const switchedOff = stringsAt(settings.projectState, 'disabledMcpServers');
  const declare = (name: string, declaration: unknown, declaredIn: string, switchOff: string, plugin?: Plugin) => {
    if (declared.has(name) || switchedOff.includes(name)) return;
    const variables = new Variables(settings.env, BRACED_VARIABLE, { CLAUDE_PLUGIN_ROOT: plugin?.folder });
    const server = declareServer(name, declaredIn, commonLaunch(withArguments(declaration), cwd, variables), variables);
    declared.set(name, {
      server: { ...server, switchOff, plugin: plugin?.name },
      alwaysLoad: valueAt(declaration, 'alwaysLoad') === true,
    });
  };
  const declareFromState = (scope: unknown) => {
    for (const [name, declaration] of entriesAt(scope, 'mcpServers')) {
      declare(name, declaration, settings.state?.file.path ?? '', `/mcp disable ${name}`);
    }
  };

  declareFromState(settings.projectState);
  const refused = [
    ...settings.strings('disabledMcpjsonServers'),
    ...stringsAt(settings.projectState, 'disabledMcpjsonServers'),
  ];
  for (const folder of settings.isBare ? [] : foldersUp(cwd)) {
    const config = readChecked(ledger, join(folder, '.mcp.json'), SERVERS_FILE);
    for (const [name, declaration] of entriesAt(config?.data, 'mcpServers')) {
      if (config && !refused.includes(name))
        declare(name, declaration, config.file.path, `"disabledMcpjsonServers": ["${name}"]`);
    }
  }
  declareFromState(settings.state?.data);
  for (const plugin of plugins) {
    for (const { file, servers } of declaredBy(ledger, plugin)) {
      const anchor = { variable: ROOT_VARIABLE, folder: plugin.folder };
      if (!plugin.isFetched) ledger.fault(...missingScripts(workspace, file, servers, anchor));
      for (const [name, declaration] of entriesAt(servers).filter(([, value]) => isRecord(value)))
        declare(`plugin:${plugin.name}:${name}`, declaration, file.path, plugin.switchOff, plugin);
    }
  }
  return [...declared.values()];
}

function cut(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}… [truncated]` : text;
}

function render(server: McpServer, tool: McpTool): { name: string; schema: string } {
  const name = ['mcp', server.name, tool.name].map((part) => part.replace(/[^\w-]/g, '_')).join('__');
  return {
    name,
    schema: JSON.stringify({ name, description: cut(tool.description ?? ''), input_schema: tool.inputSchema }),
  };
}

/** Whether tools wait behind a search, given the size of their schemas. */
export function defersTools({ env }: Settings, model: Model, schemaCharacters = Number.POSITIVE_INFINITY): boolean {
  const mode = env.ENABLE_TOOL_SEARCH?.trim().toLowerCase() ?? '';
  if (isSwitchedOn(env.CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS) || /^(?:0|false|no|off)$/.test(mode)) return false;
  const auto = /^auto(?::(\d+))?$/.exec(mode);
  const percent = Number(auto?.[1] ?? DEFAULT_AUTO_PERCENT);
  return !auto || schemaCharacters / SCHEMA_CHARACTERS_PER_TOKEN >= (model.window * percent) / 100;
}

export function loadMcpServers(ledger: Ledger, settings: Settings, plugins: Plugin[], model: Model): void {
  const measured = findServers(ledger, settings, plugins).flatMap((declared) => {
    const result = ledger.measureServer(declared.server, CAPABILITIES);
    if (!result) return [];
    const tools = result.tools.map((tool) => ({ tool, ...render(declared.server, tool) }));
    return { ...declared, instructions: result.instructions, tools };
  });
  const isDeferred = defersTools(
    settings,
    model,
    sum(measured.flatMap(({ tools }) => tools.map(({ schema }) => schema.length))),
  );
  if (measured.some(({ instructions }) => instructions)) ledger.frame(HEADING_CHARACTERS);

  for (const { server, alwaysLoad, instructions, tools } of measured) {
    const common = { path: server.declaredIn, name: server.name, switchOff: server.switchOff, plugin: server.plugin };
    if (instructions) {
      const text = `## ${server.name}\n${cut(instructions)}\n\n`;
      ledger.add({ ...common, kind: 'mcp-instructions', class: 'resident', reason: "the server's instructions", text });
    }
    for (const { tool, name, schema } of tools) {
      if ([name, name.slice(0, name.lastIndexOf('__'))].some((rule) => settings.denies(rule))) continue;
      const entry = { ...common, kind: 'mcp-tool', tool: tool.name } as const;
      if (isDeferred && !alwaysLoad && tool._meta?.['anthropic/alwaysLoad'] !== true) {
        ledger.add({ ...entry, class: 'resident', reason: 'the name of a deferred tool', text: `${name}\n` });
        ledger.add({ ...entry, class: 'onDemand', reason: 'its schema is sent after a tool search', text: schema });
      } else {
        const reason = isDeferred
          ? 'alwaysLoad sends its schema up front'
          : 'tool search is off, so its schema is sent up front';
        ledger.add({ ...entry, class: 'resident', reason, text: `${schema}\n` });
      }
    }
  }
}
