import { listAt, stringAt, stringsAt } from '../../text/collections';
import type { PlanStep, ToolCall, ToolKind } from '../events';

/** The built-in tools of Claude Code, Codex and Gemini CLI, whose names do not clash. */
const TOOL_NAMES: readonly (readonly [ToolKind, readonly string[]])[] = [
  ['shell', ['Bash', 'PowerShell', 'exec_command', 'shell', 'shell_command', 'local_shell', 'run_shell_command']],
  ['read', ['Read', 'NotebookRead', 'read_file', 'read_many_files']],
  ['edit', ['Edit', 'MultiEdit', 'Write', 'NotebookEdit', 'apply_patch', 'replace', 'write_file', 'edit_file']],
  ['skill', ['Skill', 'activate_skill']],
  ['subagent', ['Agent', 'Task', 'spawn_agent', 'invoke_agent', 'delegate_to_agent']],
  ['toolSearch', ['ToolSearch', 'tool_search']],
  ['plan', ['TodoWrite', 'update_plan', 'write_todos']],
  ['mcp', ['ReadMcpResourceTool', 'ListMcpResourcesTool', 'read_mcp_resource', 'list_mcp_resources']],
];

const FILE_PRINTER = /^(?:cat|bat|nl|head|tail|type|Get-Content|sed(?= -n ))\s/;
const PAGER = /^(?:head|tail|sed -n)\b/;
const SHELL_WORD = /"([^"]*)"|'([^']*)'|(\S+)/g;
const PATCHED_FILE = /\*\*\* (?:Add File|Update File|Delete File|Move to): ((?:[^\n"\\]|\\(?!n)){1,1000})/g;

function firstString(input: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => stringAt(input, key)).find(Boolean);
}

/** The files that a command prints, when printing files is all that it does. */
export function filesPrintedBy(command: string): string[] {
  if (command.length > 2000 || /[<>$`*]/.test(command.replace(/2>(?:&1|\/dev\/null)/g, ''))) return [];
  const files: string[] = [];
  for (const pipeline of command.split(/&&|[;\n]/)) {
    const [first = '', ...filters] = pipeline.split('|').map((stage) => stage.trim());
    if (first === '') continue;
    if (!FILE_PRINTER.test(first) || !filters.every((stage) => PAGER.test(stage))) return [];
    const words = [...first.matchAll(SHELL_WORD)].map(([, double, single, bare]) => double ?? single ?? bare ?? '');
    const operands = words.slice(1).filter((word) => !/^(?:-|\+?\d+$|2>)/.test(word));
    files.push(...operands.slice(words[0] === 'sed' ? 1 : 0));
  }
  return files;
}

export function filesPatchedBy(patch: string): string[] {
  return [...patch.matchAll(PATCHED_FILE)].map(([, path = '']) => path.trim());
}

/** A command is a string, or the arguments of a shell such as `bash -lc SCRIPT`. */
function commandOf(input: unknown): string {
  const words = stringsAt(input, 'command');
  const script = /^-(?:l?c|Command)$/.test(words.at(-2) ?? '') ? words.at(-1) : words.join(' ');
  return firstString(input, 'command', 'cmd') ?? script ?? '';
}

function planOf(input: unknown): PlanStep[] {
  return [...listAt(input, 'todos'), ...listAt(input, 'plan')].flatMap((step) => {
    const text = firstString(step, 'content', 'step', 'description');
    const status = stringAt(step, 'status');
    return text && status !== 'cancelled' ? [{ text, done: status === 'completed' }] : [];
  });
}

/** `mcp__SERVER__TOOL`, or Gemini's `mcp_SERVER_TOOL`. */
function serverOf(name: string): string | undefined {
  return (/^mcp__(.+?)__/.exec(name) ?? /^mcp_+([^_]+)_/.exec(name))?.[1];
}

export function describeCall(name: string, input: unknown): ToolCall {
  const server = serverOf(name);
  const kind = server ? 'mcp' : (TOOL_NAMES.find(([, names]) => names.includes(name))?.[0] ?? 'other');
  const call: ToolCall = { name, kind, reads: [], edits: [] };
  const paths = () => {
    const path = firstString(input, 'file_path', 'notebook_path', 'absolute_path', 'path');
    return path ? [path] : stringsAt(input, 'paths');
  };
  switch (kind) {
    case 'shell': {
      const subject = commandOf(input);
      return { ...call, subject, reads: filesPrintedBy(subject), edits: filesPatchedBy(subject) };
    }
    case 'read':
      return { ...call, reads: paths() };
    case 'edit': {
      const patch = typeof input === 'string' ? input : (firstString(input, 'input', 'patch') ?? '');
      return { ...call, edits: [...paths(), ...filesPatchedBy(patch)] };
    }
    case 'mcp':
      return { ...call, subject: server ?? stringAt(input, 'server') };
    case 'skill':
      return { ...call, subject: firstString(input, 'skill', 'name', 'command')?.replace(/^\//, '') };
    case 'subagent':
      return { ...call, subject: firstString(input, 'subagent_type', 'agent_type', 'agent_name') };
    case 'plan':
      return { ...call, plan: planOf(input) };
    default:
      return call;
  }
}
