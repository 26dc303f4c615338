import { entriesAt, isRecord, stringsAt, sum, valueAt } from '../../text/collections';
import type { Model } from '../../tokens/models';
import { foldersUp, join } from '../../workspace/paths';
import { readConfig } from '../config-files';
import type { Ledger } from '../ledger';
import { BRACED_VARIABLE, commonLaunch, declareServer, Variables } from '../mcp-declarations';
import type { McpServer, McpTool } from '../programs';
import { declaredPaths, MANIFEST, type Plugin } from './plugins';
import { isSwitchedOn, type Settings } from './settings';

interface Declared {
  server: McpServer;
  alwaysLoad: boolean;
}

const LONGEST_TEXT = 4096;
// The recorded size of the heading above the servers' instructions.
const HEADING_CHARACTERS = 123;
const DEFAULT_AUTO_PERCENT = 10;
const SCHEMA_CHARACTERS_PER_TOKEN = 2.5;

function findServers(ledger: Ledger, settings: Settings, plugins: Plugin[]): Declared[] {
  const { cwd, workspace } = ledger;
  const declared = new Map<string, Declared>();
  const switchedOff = stringsAt(settings.projectState, 'disabledMcpServers');
  const declare = (name: string, declaration: unknown, declaredIn: string, switchOff: string, plugin?: Plugin) => {
    if (declared.has(name) || switchedOff.includes(name)) return;
    const variables = new Variables(settings.env, BRACED_VARIABLE, { CLAUDE_PLUGIN_ROOT: plugin?.folder });
    const server = declareServer(name, declaredIn, commonLaunch(declaration, cwd, variables), variables);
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
  for (const folder of foldersUp(cwd)) {
    const config = readConfig(ledger, join(folder, '.mcp.json'), 'json');
    for (const [name, declaration] of entriesAt(config?.data, 'mcpServers')) {
      if (config && !refused.includes(name))
        declare(name, declaration, config.file.path, `"disabledMcpjsonServers": ["${name}"]`);
    }
  }
  declareFromState(settings.state?.data);
  for (const plugin of plugins) {
    const sources = [join(plugin.folder, '.mcp.json'), ...declaredPaths(plugin, 'mcpServers')].map(
      (path): [string, unknown] => {
        const data = readConfig(ledger, path, 'json')?.data;
        return [path, data?.mcpServers ?? data];
      },
    );
    for (const [path, servers] of [
      ...sources,
      [join(plugin.folder, MANIFEST), valueAt(plugin.manifest, 'mcpServers')] as const,
    ]) {
      for (const [name, declaration] of entriesAt(servers).filter(([, value]) => isRecord(value))) {
        declare(`plugin:${plugin.name}:${name}`, declaration, workspace.display(path), plugin.switchOff, plugin);
      }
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
    const result = ledger.measureServer(declared.server);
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
    const common = { path: server.declaredIn, name: server.name, switchOff: server.switchOff };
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
