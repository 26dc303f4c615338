import { entriesAt, isRecord, stringAt, stringsAt, valueAt } from '../../text/collections';
import { compareText } from '../../text/words';
import { stringMap } from '../config-files';
import type { Ledger } from '../ledger';
import { commonLaunch, declareServer, Variables } from '../mcp-declarations';
import type { McpServer } from '../programs';
import type { CodexConfig } from './config';

/** What the agent declares to a server. */
const CAPABILITIES = { elicitation: { form: {}, url: {} }, experimental: {}, extensions: {} };
const LONGEST_SUMMARY = 250;

/** Codex expands nothing in place; keys name the variables that hold a token or a header. */
function toServer(ledger: Ledger, name: string, declaredIn: string, declaration: Record<string, unknown>): McpServer {
  const { env } = ledger.workspace;
  const variables = new Variables(env);
  const tokenVariable = stringAt(declaration, 'bearer_token_env_var');
  const fromVariables = Object.entries(stringMap(declaration.env_http_headers)).filter(([, variable]) => env[variable]);
  const headers = {
    ...stringMap(declaration.http_headers),
    ...Object.fromEntries(fromVariables.map(([header, variable]) => [header, variables.get(variable)])),
    ...(tokenVariable && { Authorization: `Bearer ${variables.get(tokenVariable)}` }),
  };
  for (const passed of stringsAt(declaration, 'env_vars')) variables.get(passed, '');
  return declareServer(name, declaredIn, commonLaunch({ ...declaration, headers }, ledger.cwd, variables), variables);
}

/** A model of the catalogue gets one line per server and finds the tools by search; any other gets every schema. */
export function loadMcpServers(ledger: Ledger, config: CodexConfig, defersTools: boolean): void {
  const declared = new Map<string, { declaredIn: string; declaration: Record<string, unknown> }>();
  for (const { file, data } of config.layers) {
    for (const [name, own] of entriesAt(data, 'mcp_servers')) {
      if (isRecord(own))
        declared.set(name, { declaredIn: file.path, declaration: { ...declared.get(name)?.declaration, ...own } });
    }
  }
  for (const [name, { declaredIn, declaration }] of [...declared].sort(([a], [b]) => compareText(a, b))) {
    if (declaration.enabled === false) continue;
    const switchOff = `enabled = false under [mcp_servers.${name}]`;
    const result = ledger.measureServer(
      { ...toServer(ledger, name, declaredIn, declaration), switchOff },
      CAPABILITIES,
    );
    const isOffered = (tool: string) =>
      (!declaration.enabled_tools || stringsAt(declaration, 'enabled_tools').includes(tool)) &&
      !stringsAt(declaration, 'disabled_tools').includes(tool);
    const tools = result?.tools.filter((tool) => isOffered(tool.name)) ?? [];
    if (!result || tools.length === 0) continue;

    const common = { path: declaredIn, name, switchOff };
    const namespace = `mcp__${name.replace(/\W/g, '_')}`;
    const instructions = result.instructions?.trim() ?? '';
    const firstLine = [...(instructions.split('\n')[0] as string).trim()];
    const summary =
      firstLine.length > LONGEST_SUMMARY
        ? `${firstLine.slice(0, LONGEST_SUMMARY - 3).join('')}...`
        : firstLine.join('');
    const text = defersTools
      ? `- ${namespace}${summary && ': '}${summary}`
      : JSON.stringify({ type: 'namespace', name: namespace, description: instructions });
    ledger.add({
      ...common,
      kind: 'mcp-instructions',
      class: 'resident',
      reason: "the server's name and instructions",
      text: `${text}\n`,
    });
    for (const tool of tools) {
      const schema = {
        type: 'function',
        name: tool.name,
        description: tool.description ?? '',
        strict: false,
        parameters: tool.inputSchema,
      };
      ledger.add({
        ...common,
        kind: 'mcp-tool',
        tool: tool.name,
        class: defersTools ? 'onDemand' : 'resident',
        reason: defersTools ? 'its schema is sent after a tool search' : 'this model gets every schema up front',
        text: `${JSON.stringify(schema)}\n`,
      });
    }
  }
}

/** Hooks and plugins of Codex have no recording, so they are named and not guessed at. */
export function noteUnrecorded(ledger: Ledger, config: CodexConfig): void {
  const { workspace } = ledger;
  for (const path of config.folders.flatMap((folder) => [`${folder}/hooks.json`, `${folder}/config.toml`])) {
    const text = workspace.read(path)?.text ?? '';
    for (const event of ['SessionStart', 'UserPromptSubmit'].filter((name) => text.includes(name))) {
      ledger.noteUnmeasured(
        `hook:${event}`,
        `declared in ${workspace.display(path)}; what Codex sends of a hook's output is not recorded`,
      );
    }
  }
  for (const [id, plugin] of entriesAt(config.user?.data, 'plugins')) {
    if (valueAt(plugin, 'enabled') !== false)
      ledger.noteUnmeasured(`plugin:${id}`, 'what a Codex plugin adds is not recorded');
  }
}
