import type { EntryKind } from '../../context';
import { matching } from '../../shapes/forms';
import { nearMiss } from '../../shapes/near-miss';
import {
  ANY,
  about,
  described,
  dropped,
  either,
  type Fields,
  FLAG,
  LIST,
  list,
  NULL,
  NUMBER,
  object,
  oneOf,
  onlyOneOf,
  onSlip,
  POSITIVE_COUNT,
  type Shape,
  TEXT,
  TEXTS,
  text,
  unlessSet,
} from '../../shapes/shape';
import { hookEvents } from './hooks';
import { PERMISSION_MODES } from './settings';

const TOOLS = `Agent Artifact AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode EnterWorktree
  ExitPlanMode ExitWorktree Glob Grep KillBash KillShell ListAgents ListMcpResourcesTool LSP Monitor MultiEdit NotebookEdit
  NotebookRead PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ScheduleWakeup SendMessage Skill Task
  TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write`;

/** Tools are parted by commas or spaces, except within brackets. */
export const TOOL_NAME = /(?:[^\s,(]|\([^()]*\)?)+/g;

/** Only a near miss is a slip: an unknown name may be a server's tool, or a later release's. */
function toolNames(): Shape {
  const known = TOOLS.split(/\s+/);
  // Among names that are nothing like its own, a near miss is the right name of another agent's tool.
  const isForeign = (tool: string) => /^[a-z][a-z_]+$/.test(tool) && !tool.startsWith('mcp_') && !nearMiss(tool, known);
  const mend = (names: string) =>
    names.match(TOOL_NAME)?.some(isForeign)
      ? names
      : names.replace(TOOL_NAME, (tool) => tool.replace(/^[^(]+/, (name) => nearMiss(name, known) ?? name));
  const names = text({ noun: 'names of tools', example: 'Read', holds: (value) => mend(value) === value, mend });
  return onSlip('passes', either(names, list(names), NULL));
}

/** A key without a value counts as absent, and a wrong value is left out. */
function optional(shape: Shape): Shape {
  return dropped(either(shape, NULL));
}

function flag(): Shape {
  const word = matching(/^(?:true|false|yes|no|on|off|[01])$/i, 'true or false', 'false');
  return dropped(either(FLAG, word, { type: 'number', least: 0, most: 1 }, NULL));
}

function effort(): Shape {
  return dropped(either({ ...oneOf('low medium high xhigh max'), ignoresCase: true }, NUMBER, NULL));
}

export function subagentHeader(): Fields {
  const forSkills = (meant: string, effect: string) => ({
    problem: `is a key of skills, which a subagent does not read, so ${effect}`,
    remedy: `Rename it to \`${meant}\`.`,
    meant,
  });
  return object(
    described({
      name: ['What it is called by; no colon', ANY],
      description: ['When to hand it a task; sent with every request', ANY],
      tools: ['The tools that it may use; all, if absent', toolNames()],
      disallowedTools: ['The tools that it may not use', toolNames()],
      model: ['sonnet, opus, haiku, inherit, or a model id', optional(TEXT)],
      permissionMode: ['How it asks for permission', optional(oneOf(PERMISSION_MODES))],
      maxTurns: ['The most turns that it may take', optional(either(POSITIVE_COUNT, matching(/^\d+$/, 'digits', '5')))],
      skills: ['Skills whose whole text it starts with', optional(either(TEXT, TEXTS))],
      mcpServers: ['Servers for it alone, by name or in full', optional(LIST)],
      hooks: ['Hooks that run while it works', either(hookEvents(), NULL)],
      memory: ['Where it keeps a memory of its own', optional(oneOf('user project local'))],
      background: ['Always run it in the background', flag()],
      effort: ['How hard it thinks', effort()],
      isolation: ['Run it in a copy of the repository', optional(oneOf('worktree remote'))],
      omitClaudeMd: ['Start it without CLAUDE.md, rules and memory', unlessSet(false, flag())],
      color: ['Its colour in the terminal', ANY],
      initialPrompt: ['Its first message when it is the main agent', ANY],
    }),
    {
      mistakes: {
        'allowed-tools': forSkills('tools', 'it gets every tool'),
        allowedTools: { ...forSkills('tools', ''), problem: 'is not a key of subagents, so it gets every tool' },
        allowed_tools: { ...forSkills('tools', ''), problem: 'is not a key of subagents, so it gets every tool' },
      },
    },
  );
}

/** Of skills and commands alike. */
export function skillHeader(): Fields {
  return object(
    described({
      name: ["A second name; the folder's is the first", ANY],
      description: ['What it does and when to use it; sent with every request', ANY],
      when_to_use: ['More on when to use it; listed after the description', ANY],
      'argument-hint': ['The arguments, as the menu shows them', ANY],
      arguments: ['Names for its arguments', ANY],
      'disable-model-invocation': ['Keep it out of the listing, for the user alone to start', unlessSet(false, flag())],
      'user-invocable': ['false hides it from the menu', unlessSet(true, flag())],
      'allowed-tools': ['Tools that it may use without asking', toolNames()],
      'disallowed-tools': ['Tools that are taken away while it runs', toolNames()],
      model: ['The model while it runs', ANY],
      effort: ['How hard the model thinks while it runs', effort()],
      context: ['fork runs it in a subagent', optional(oneOf('fork inline'))],
      agent: ['The subagent for context: fork', ANY],
      background: ['false waits for the forked subagent', flag()],
      hooks: ['Hooks that it registers', ANY],
      paths: ['List it only once a file that matches is touched', ANY],
      shell: ['The shell of its ! commands', optional({ ...onlyOneOf('bash powershell'), ignoresCase: true })],
      metadata: ['Data for your own tools', ANY],
      license: ['Its licence', ANY],
      compatibility: ['What it needs to run', ANY],
    }),
  );
}

export function headerOf(kind: EntryKind): Fields | undefined {
  if (kind === 'agent') return subagentHeader();
  if (kind === 'skill' || kind === 'command') return skillHeader();
  if (kind === 'rule')
    return object({ paths: about('Load it only once a file that matches is read', either(TEXT, TEXTS)) });
  if (kind !== 'output-style') return undefined;
  return object(
    described({
      name: ['What the outputStyle setting calls it', TEXT],
      description: ['What the menu says of it', TEXT],
      'keep-coding-instructions': ['Keep the built-in instructions on coding', FLAG],
    }),
  );
}
