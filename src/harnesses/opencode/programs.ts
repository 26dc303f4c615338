import { entriesAt, isRecord, stringsAt } from '../../text/collections';
import { compareText } from '../../text/words';
import { childOf, dirname, join } from '../../workspace/paths';
import type { SourceFile } from '../../workspace/source-file';
import type { Ledger } from '../ledger';
import { addServerInstructions, addUpFrontTool, commonLaunch, declareServer, Variables } from '../mcp-declarations';
import type { McpServer } from '../programs';
import type { OpenCodeConfig } from './config';
import type { Denies } from './permissions';

/** What the agent declares to a server. */
const CAPABILITIES = { roots: {} };
/** The recorded size of the tags around all servers' instructions. */
const INSTRUCTIONS_CHARACTERS = 39;
const PLACEHOLDER = /\{((?:env|file):[^{}]+)\}/g;

/** `{env:NAME}` and `{file:PATH}` are both filled in, and both may hold a credential. */
function toServer(
  { workspace, cwd }: Ledger,
  name: string,
  file: SourceFile,
  declaration: Record<string, unknown>,
): McpServer {
  const values = [...JSON.stringify(declaration).matchAll(PLACEHOLDER)].map(([, placeholder = '']) => {
    const [source, ...rest] = placeholder.split(':');
    const path = source === 'file' && workspace.resolve(dirname(file.real), rest.join(':'));
    return [placeholder, path ? workspace.read(path)?.text.trim() : workspace.env[rest.join(':')]];
  });
  const variables = new Variables(Object.fromEntries(values), PLACEHOLDER);
  const [command, ...args] = stringsAt(declaration, 'command');
  const launch = commonLaunch({ ...declaration, command, args, env: declaration.environment }, cwd, variables);
  return {
    ...declareServer(name, file.path, launch, variables),
    switchOff: `"enabled": false under mcp.${name} in opencode.json`,
  };
}

export function loadMcpServers(ledger: Ledger, config: OpenCodeConfig, denies: Denies): void {
  const declared = new Map<string, { file: SourceFile; declaration: Record<string, unknown> }>();
  for (const { file, data } of config.layers) {
    for (const [name, own] of entriesAt(data, 'mcp')) {
      if (isRecord(own)) declared.set(name, { file, declaration: { ...declared.get(name)?.declaration, ...own } });
    }
  }
  let hasInstructions = false;
  for (const [name, { file, declaration }] of [...declared].sort(([a], [b]) => compareText(a, b))) {
    const fullName = (tool: string) => `${name}_${tool}`.replace(/[^\w-]/g, '_');
    if (declaration.enabled === false) continue;
    const server = toServer(ledger, name, file, declaration);
    const result = ledger.measureServer(server, CAPABILITIES);
    const tools = result?.tools.filter((tool) => !denies(fullName(tool.name))) ?? [];
    const instructions = result?.instructions?.trim();
    if (instructions && (tools.length > 0 || result?.tools.length === 0)) {
      hasInstructions = true;
      addServerInstructions(ledger, server, instructions.replaceAll('\n', '\n    '), [
        `  <server name="${name}">\n    `,
        '\n  </server>\n',
      ]);
    }
    for (const tool of tools) {
      const parameters = { ...(isRecord(tool.inputSchema) && tool.inputSchema), additionalProperties: false };
      addUpFrontTool(ledger, server, tool, {
        type: 'function',
        function: { name: fullName(tool.name), description: tool.description ?? '', parameters },
      });
    }
  }
  if (hasInstructions) ledger.frame(INSTRUCTIONS_CHARACTERS);
}

/** Plugins, which hold the agent's hooks, and custom tools are code. They are named and never run. */
export function noteCode(ledger: Ledger, config: OpenCodeConfig): void {
  const { workspace } = ledger;
  for (const kind of ['plugin', 'tool']) {
    for (const folder of config.folders.flatMap((parent) => [join(parent, kind), join(parent, `${kind}s`)])) {
      for (const { name } of workspace.list(folder).filter((child) => /\.[jt]s$/.test(child.name))) {
        ledger.noteUnmeasured(
          `${kind}:${name}`,
          `${workspace.display(childOf(folder, name))} is code, which ctxtare does not run`,
        );
      }
    }
  }
  for (const { file, data } of config.layers) {
    for (const name of stringsAt(data, 'plugin'))
      ledger.noteUnmeasured(`plugin:${name}`, `named in ${file.path}; it is code, which ctxtare does not run`);
  }
}
