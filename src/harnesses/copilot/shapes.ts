import type { EntryKind } from '../context';
import { commandLine, filled } from '../shapes/forms';
import {
  described,
  dropped,
  each,
  either,
  type Fields,
  FLAG,
  list,
  map,
  NULL,
  NUMBER,
  OBJECT,
  object,
  oneOf,
  onSlip,
  POSITIVE,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
  tagged,
  unlessSet,
} from '../shapes/shape';

const EVENTS = `sessionStart sessionEnd userPromptSubmitted preToolUse postToolUse postToolUseFailure agentStop subagentStart
  subagentStop errorOccurred preCompact permissionRequest notification SessionStart SessionEnd UserPromptSubmit PreToolUse
  PostToolUse PostToolUseFailure Stop SubagentStart SubagentStop ErrorOccurred PreCompact PermissionRequest Notification`;

function server(): Shape {
  const common = { tools: TEXTS, timeout: POSITIVE };
  const local = object(
    { command: filled(), args: TEXTS, env: TEXT_MAP, cwd: TEXT, ...common },
    { required: ['command'], forbids: commandLine },
  );
  const remote = object({ url: TEXT, headers: TEXT_MAP, ...common }, { required: ['url'] });
  return tagged(
    'type',
    { stdio: local, local, http: remote, sse: remote },
    { untagged: (value) => ('url' in value ? 'http' : 'stdio'), foreign: { remote: 'http' } },
  );
}

function servers(): Fields {
  return map(dropped(server()));
}

/** .mcp.json, .github/mcp.json and the user's mcp-config.json. */
export function serversFile(): Fields {
  const mistake = {
    problem: 'is the key of VS Code, so no server under it starts',
    remedy: 'Rename it to `mcpServers`.',
    meant: 'mcpServers',
  };
  return object({ mcpServers: servers() }, { mistakes: { servers: mistake } });
}

/** The older spelling of a setting, which is read too. */
export function inSnakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The user's settings.json. A slip voids it. */
export function settingsFile(): Fields {
  const keys = {
    model: TEXT,
    theme: dropped(TEXT),
    ...each(TEXTS, 'disabledMcpServers disabledSkills skillDirectories allowedUrls deniedUrls'),
    ...each(FLAG, 'disableAllHooks includeCoAuthoredBy experimental renderMarkdown beep'),
    banner: oneOf('always once never'),
  };
  const older = Object.entries(keys).map(([key, shape]) => [inSnakeCase(key), dropped(shape)]);
  return object({ ...Object.fromEntries(older), ...keys });
}

/** A file in .github/hooks. What a slip costs there is not recorded. */
export function hooksFile(): Fields {
  const handler = object({ ...each(TEXT, 'bash powershell command cwd'), env: TEXT_MAP, timeoutSec: NUMBER });
  return onSlip('passes', object({ version: NUMBER, hooks: object(each(list(handler), EVENTS)) }));
}

const names = () => either(TEXT, TEXTS);

export function subagentHeader(): Fields {
  return object(
    described({
      name: ["What it is called by; the file's name, if absent", TEXT],
      description: ['When to hand it a task; sent with every request', TEXT],
      tools: ['The tools that it may use; all, if absent', names()],
      model: ['Its model', names()],
      skills: ['Skills that it starts with', TEXTS],
      'mcp-servers': ['Servers for it alone', OBJECT],
      hooks: ['Hooks that run while it works', OBJECT],
      infer: ['false keeps it out of the listing', unlessSet(true, FLAG)],
      'user-invocable': ['false hides it from the menu', unlessSet(true, FLAG)],
      'disable-model-invocation': ['Keep it out of the listing, for the user alone to start', unlessSet(false, FLAG)],
    }),
  );
}

/** Of skills and commands alike. */
export function skillHeader(): Fields {
  return object(
    described({
      name: ["What it is called by; the folder's name, if absent", TEXT],
      description: ['What it does and when to use it; sent with every request', TEXT],
      'argument-hint': ['The arguments, as the menu shows them', either(TEXT, NULL)],
      'allowed-tools': ['Tools that it may use without asking', names()],
      'user-invocable': ['false hides it from the menu', unlessSet(true, FLAG)],
      'disable-model-invocation': ['Keep it out of the listing, for the user alone to start', unlessSet(false, FLAG)],
    }),
  );
}

export function headerOf(kind: EntryKind): Fields | undefined {
  if (kind === 'agent') return subagentHeader();
  if (kind === 'skill' || kind === 'command') return skillHeader();
  if (kind !== 'rule') return undefined;
  return object(
    described({
      applyTo: ['Globs, parted by commas, of the files that it is for', TEXT],
      description: ['What it is about, for the listing', TEXT],
      excludeAgent: ['The agents that leave it out', names()],
    }),
  );
}
