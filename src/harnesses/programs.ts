/** Programs that an agent starts before the first prompt. Harnesses declare them; only `src/probes` runs them. */

export interface McpServer {
  name: string;
  /** The display path of the config file. */
  declaredIn: string;
  launch:
    | { transport: 'stdio'; command: string; args: string[]; env: Record<string, string>; cwd: string }
    | { transport: 'http'; url: string; headers: Record<string, string> }
    | { transport: 'none'; reason: string };
  /** What the agent tells a server that it can do. Some servers list their tools by it. */
  capabilities?: Record<string, object>;
  /** Values that came from variables or credentials, never to be printed. */
  secrets: string[];
  /** The setting that takes it out of the context. */
  switchOff?: string;
  /** The name of the plugin or extension that declares it. */
  plugin?: string;
}

export interface McpTool {
  name: string;
  description?: string;
  inputSchema?: unknown;
  _meta?: Record<string, unknown>;
}

export interface Hook {
  event: string;
  declaredIn: string;
  command: string;
  /** With these, `command` is a program and no shell reads it. */
  args?: string[];
  /** What reads `command` on Windows. Elsewhere it is Bash. */
  shell: 'git-bash' | 'powershell';
  cwd: string;
  env: Record<string, string>;
  /** The JSON that the agent writes to the hook's standard input. */
  input: string;
  /** The name of the plugin or extension that declares it. */
  plugin?: string;
}

export type Measured<T> = ({ ok: true } & T) | { ok: false; reason: string };
export type McpResult = Measured<{ instructions?: string; tools: McpTool[] }>;
export type HookResult = Measured<{ exitCode: number; stdout: string }>;

/** What the probes found. A program that was not started has no result. */
export interface Measurements {
  server(server: McpServer): McpResult | undefined;
  hook(hook: Hook): HookResult | undefined;
}
