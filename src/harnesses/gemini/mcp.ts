import { entriesAt, isRecord, stringsAt, valueAt } from '../../text/collections';
import { readConfig } from '../config-files';
import type { Ledger } from '../ledger';
import { addServerInstructions, addUpFrontTool, commonLaunch, declareServer, Variables } from '../mcp-declarations';
import type { Extension } from './extensions';
import type { Settings } from './settings';

/** What the agent declares to a server. */
const CAPABILITIES = { roots: { listChanged: true } };
/** `$NAME`, `${NAME}` and `${NAME:-default}`. */
const VARIABLE = /\$\{?((?<=\{)(?:\w+|\/)(?=\}|:-[^}]{0,999}\})|(?<=\$)\w+)(?:(?<=\{(?:\w+|\/))(?::-([^}]*))?\})?/g;
const LONGEST_TOOL_NAME = 63;
// Recorded sizes: the parameter that is added to every tool, and the words around a server's instructions.
const ADDED_PARAMETER_CHARACTERS = 257;
const INSTRUCTIONS_CHARACTERS = 139;

function toolName(server: string, tool: string): string {
  const name = `${server.startsWith('mcp_') ? '' : 'mcp_'}${server}_${tool}`.replace(/[^\w.:-]/g, '_');
  return name.length > LONGEST_TOOL_NAME ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
}

function isOffered(declaration: Record<string, unknown>, tool: string): boolean {
  const included = stringsAt(declaration, 'includeTools').map((name) => name.replace(/\(.*/s, ''));
  return (
    !stringsAt(declaration, 'excludeTools').includes(tool) && (!declaration.includeTools || included.includes(tool))
  );
}

export function loadMcpServers(ledger: Ledger, settings: Settings, extensions: Extension[]): void {
  const sources = [
    ...extensions.map(({ manifest, folder, name }) => ({ ...manifest, folder, plugin: name })),
    ...settings.layers.map((layer) => ({ ...layer, folder: undefined, plugin: undefined })),
  ];
  const declared = new Map(
    sources.flatMap(({ file, data, folder, plugin }) =>
      entriesAt(data, 'mcpServers').map(
        ([name, declaration]) => [name, { file, folder, plugin, declaration }] as const,
      ),
    ),
  );
  if (declared.size === 0) return;
  const env = settings.environment();
  const enablement = readConfig(ledger, settings.userPath('mcp-server-enablement.json'), 'json')?.data;
  const allowed = stringsAt(settings.value('mcp', 'allowed'));
  const excluded = settings.union('mcp', 'excluded');
  for (const [name, { file, folder, plugin, declaration }] of declared) {
    const isOff =
      excluded.includes(name) ||
      (allowed.length > 0 && !allowed.includes(name)) ||
      valueAt(enablement, name.toLowerCase(), 'enabled') === false;
    if (isOff || !isRecord(declaration)) continue;
    const supplied = folder ? { extensionPath: folder, workspacePath: ledger.cwd, '/': '/', pathSeparator: '/' } : {};
    const variables = new Variables(env, VARIABLE, supplied);
    const url = declaration.httpUrl ?? declaration.url;
    const launch = commonLaunch({ ...declaration, url, type: url && declaration.type }, ledger.cwd, variables);
    const server = {
      ...declareServer(name, file.path, launch, variables),
      plugin,
      switchOff: `"${name}" under mcp.excluded in .gemini/settings.json`,
    };
    const result = ledger.measureServer(server, CAPABILITIES);
    if (result?.instructions) {
      ledger.frame(INSTRUCTIONS_CHARACTERS + name.length);
      addServerInstructions(ledger, server, result.instructions, ['', '\n\n']);
    }
    for (const tool of result?.tools.filter((candidate) => isOffered(declaration, candidate.name)) ?? []) {
      ledger.frame(ADDED_PARAMETER_CHARACTERS);
      addUpFrontTool(ledger, server, tool, {
        name: toolName(name, tool.name),
        description: tool.description ?? '',
        parametersJsonSchema: tool.inputSchema,
      });
    }
  }
}
