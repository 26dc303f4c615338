import type { EntryKind } from '../context';
import {
  ANY,
  described,
  dropped,
  each,
  either,
  type Fields,
  FLAG,
  list,
  map,
  NUMBER,
  OBJECT,
  object,
  onSlip,
  TEXT,
  TEXTS,
} from '../shapes/shape';

// Cursor's pages give the keys but not what a slip costs, so a value is taken as it stands.

const EVENTS = `sessionStart sessionEnd preToolUse postToolUse postToolUseFailure subagentStart subagentStop
  beforeShellExecution afterShellExecution beforeMCPExecution afterMCPExecution beforeReadFile afterFileEdit
  beforeSubmitPrompt preCompact stop afterAgentResponse afterAgentThought beforeTabFileRead afterTabFileEdit`;

export function serversFile(): Fields {
  const server = object({ ...each(TEXT, 'command url envFile'), args: TEXTS, ...each(map(ANY), 'env headers') });
  const servers = { problem: 'is the key of VS Code', remedy: 'Rename it to `mcpServers`.', meant: 'mcpServers' };
  return onSlip('passes', object({ mcpServers: dropped(map(onSlip('passes', server))) }, { mistakes: { servers } }));
}

export function hooksFile(): Fields {
  return onSlip('passes', object({ version: NUMBER, hooks: object(each(list(OBJECT), EVENTS)) }));
}

export function headerOf(kind: EntryKind): Fields | undefined {
  const headers: Partial<Record<EntryKind, Parameters<typeof described>[0]>> = {
    rule: {
      description: ['When the agent should fetch it', TEXT],
      globs: ['Globs, parted by commas, of the files that bring it in', either(TEXT, TEXTS)],
      alwaysApply: ['Send it with every request', FLAG],
    },
    skill: {
      name: ["What it is called by; the same as its folder's name", TEXT],
      description: ['What it does and when to use it; sent with every request', TEXT],
      paths: ['List it only once a file that matches is in context', either(TEXT, TEXTS)],
      'disable-model-invocation': ['Keep it out of the listing, for the user alone to start', FLAG],
    },
    agent: {
      name: ["What it is called by; the file's name, if absent", TEXT],
      description: ['When to hand it a task; sent with every request', TEXT],
      model: ['inherit, or a model id', TEXT],
      readonly: ['Let it change nothing', FLAG],
      is_background: ['Run it in the background', FLAG],
    },
  };
  return headers[kind] && object(described(headers[kind]));
}
