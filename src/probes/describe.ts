import type { Hook, McpServer } from '../harnesses/programs';
import { credentialsIn, maskOf, secretsInCommand } from '../text/secrets/known';

function quoted(word: string): string {
  return /^[\w@%+=:,./*-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** A program and its arguments as one would type them. */
export function commandLine(words: readonly string[]): string {
  return words.map(quoted).join(' ');
}

/** The program and arguments, or the URL. */
function wordsOf({ launch }: McpServer): string[] {
  if (launch.transport === 'none') return [];
  return launch.transport === 'stdio' ? [launch.command, ...launch.args] : [launch.url];
}

/** A server's declared variables or headers. */
export function settingsOf({ launch }: McpServer): Record<string, string> {
  if (launch.transport === 'none') return {};
  return launch.transport === 'stdio' ? launch.env : launch.headers;
}

/** Every value of a declaration that may be a secret. */
export function secretsOf(server: McpServer): string[] {
  const inCommand = secretsInCommand(commandLine(wordsOf(server)));
  return [...server.secrets, ...Object.values(settingsOf(server)), ...inCommand];
}

/** One line of what probing a server will run or contact. Variables and headers appear by name alone. */
export function describeServer(server: McpServer): string {
  const { launch } = server;
  const label = `${server.name} (${server.declaredIn})`;
  const words = wordsOf(server).map(maskOf(secretsOf(server)));
  if (launch.transport === 'none') return `${label}: not started: ${maskOf(server.secrets)(launch.reason)}`;
  const names = Object.keys(settingsOf(server)).join(', ');
  if (launch.transport === 'http') return `${label}: POST ${words.join('')}${names && ` [headers: ${names}]`}`;
  return `${label}: ${commandLine(words)}${names && ` [env: ${names}]`}`;
}

/** A line for the shell, with the credentials in it masked. */
export function describeShellCommand(command: string, env: NodeJS.ProcessEnv = {}): string {
  const mask = maskOf([...credentialsIn(env), ...secretsInCommand(command)]);
  return mask(command).trim().replace(/\r?\n/g, '\\n');
}

/** One line of what probing a hook will run. */
export function describeHook(hook: Hook): string {
  const line = hook.args ? commandLine([hook.command, ...hook.args]) : hook.command;
  return `${hook.event} hook (${hook.declaredIn}): ${describeShellCommand(line, hook.env)}`;
}
