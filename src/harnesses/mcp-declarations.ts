import { listAt, stringAt, valueAt } from '../text/collections';
import { resolveFrom } from '../workspace/paths';
import type { Environment } from '../workspace/workspace';
import { stringMap } from './config-files';
import type { Ledger } from './ledger';
import type { McpServer, McpTool } from './programs';

/** Expands variables in a server's declaration, and remembers what it put in and what it could not find. */
export class Variables {
  readonly secrets: string[] = [];
  readonly missing = new Set<string>();

  /** `pattern` captures the variable's name, and then an optional default. */
  constructor(
    private readonly env: Environment,
    private readonly pattern?: RegExp,
    /** Values that the agent supplies itself, such as a plugin's folder; they are no secret. */
    private readonly supplied: Environment = {},
  ) {}

  readonly get = (name: string, fallback?: string): string => {
    const value = this.env[name];
    const own = this.supplied[name];
    if (own !== undefined) return own;
    if (value) this.secrets.push(value);
    else if (value === undefined && fallback === undefined) this.missing.add(name);
    return value || (fallback ?? '');
  };

  readonly expand = (text: string): string =>
    this.pattern
      ? text.replace(this.pattern, (_, name: string, fallback: unknown) =>
          this.get(name, typeof fallback === 'string' ? fallback : undefined),
        )
      : text;
}

/** `${NAME}` and `${NAME:-default}`. */
export const BRACED_VARIABLE = /\$\{(\w+)(?::-([^}]*))?\}/g;

/** The launch of a declaration in the common shape: `command`, `args`, `env` and `cwd`, or `url` and `headers`. */
export function commonLaunch(declaration: unknown, cwd: string, { expand }: Variables): McpServer['launch'] {
  const type = stringAt(declaration, 'type');
  const command = stringAt(declaration, 'command');
  const url = stringAt(declaration, 'url');
  if (type === 'sse' || type === 'ws')
    return { transport: 'none', reason: `ctxtare does not speak its transport, ${type}` };
  if (command !== undefined) {
    return {
      transport: 'stdio',
      command: expand(command),
      args: listAt(declaration, 'args').map(String).map(expand),
      env: stringMap(valueAt(declaration, 'env'), expand),
      cwd: resolveFrom(cwd, expand(stringAt(declaration, 'cwd') ?? '.')),
    };
  }
  if (url === undefined) return { transport: 'none', reason: 'it names neither a command nor a URL' };
  return { transport: 'http', url: expand(url), headers: stringMap(valueAt(declaration, 'headers'), expand) };
}

/** Call it after `launch` was built with `variables`. */
export function declareServer(
  name: string,
  declaredIn: string,
  launch: McpServer['launch'],
  variables: Variables,
): McpServer {
  const [missing] = variables.missing;
  return {
    name,
    declaredIn,
    launch: missing ? { transport: 'none', reason: `it needs the variable ${missing}, which is not set` } : launch,
    secrets: variables.secrets,
  };
}

/** Adds a tool whose schema goes out with every request, in the agent's own wire format. */
export function addUpFrontTool(ledger: Ledger, server: McpServer, tool: McpTool, schema: unknown): void {
  ledger.add({
    path: server.declaredIn,
    name: server.name,
    switchOff: server.switchOff,
    plugin: server.plugin,
    kind: 'mcp-tool',
    tool: tool.name,
    class: 'resident',
    reason: 'every schema is sent up front',
    text: `${JSON.stringify(schema)}\n`,
  });
}

export function addServerInstructions(ledger: Ledger, server: McpServer, text: string, wrap: [string, string]): void {
  const { declaredIn: path, name, switchOff, plugin } = server;
  const reason = "the server's instructions";
  ledger.add({ path, name, switchOff, plugin, kind: 'mcp-instructions', class: 'resident', reason, text, wrap });
}
