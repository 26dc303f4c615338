export type TranscriptAgent = 'claude' | 'codex' | 'gemini';

/** The four parts do not overlap: `input` leaves out the tokens that were read from or written to the cache. */
export interface TokenUsage {
  input: number;
  output: number;
  cacheRead: number;
  cacheWrite: number;
}

export type ToolKind = 'shell' | 'read' | 'edit' | 'mcp' | 'skill' | 'subagent' | 'toolSearch' | 'plan' | 'other';

export interface PlanStep {
  text: string;
  done: boolean;
}

export interface ToolCall {
  name: string;
  kind: ToolKind;
  /** The command, or the name of the skill, subagent or MCP server. */
  subject?: string;
  /** The files whose text the call returns, whether through a tool or through the shell. */
  reads: string[];
  edits: string[];
  /** The agent's whole to-do list, as the call leaves it. */
  plan?: PlanStep[];
}

/** What fills a context window. */
export type WindowPart = 'system' | 'instructions' | 'files' | 'conversation';

export interface ToolEvent {
  type: 'tool';
  call: ToolCall;
  /** As the model saw it. */
  output: string;
  outcome: 'succeeded' | 'failed' | 'unanswered';
}

export interface RequestEvent {
  type: 'request';
  usage: TokenUsage;
  model?: string;
  /** True when `usage` is what a later record adds to a request that was reported already. */
  isAddition?: boolean;
}

/** One thing that happened in a conversation, the same for every agent. */
export type Happening = (
  | { type: 'user' | 'assistant' | 'system'; text: string }
  | { type: 'context'; part: WindowPart; text: string }
  | { type: 'summary'; text: string }
  | { type: 'compaction' }
  | { type: 'rewind'; prompts: number }
  | { type: 'invocation'; skill: string }
  | ToolEvent
  | RequestEvent
) & {
  /** Stays the same when a fork or a subagent's transcript repeats the event. */
  key?: string;
  /** True for the work of a subagent. */
  isDelegated?: boolean;
};

/** `time` is in milliseconds since 1970. */
export type TranscriptEvent = Happening & { line: number; time?: number };

/** What a transcript says about itself; filled in while it is read. */
export interface TranscriptHeader {
  /** For a subagent's transcript, the id of the conversation that started it. */
  id?: string;
  cwd?: string;
  isSubagent?: boolean;
  window?: number;
  /** The id of the conversation whose transcript holds the earlier part of this one. */
  continues?: string;
}

export interface RecordReader {
  read(record: unknown): Iterable<Happening>;
  /** The calls that never got a result. */
  finish(): Iterable<Happening>;
}

export function noUsage(): TokenUsage {
  return { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
}

export function addUsage(total: TokenUsage, more: TokenUsage): void {
  total.input += more.input;
  total.output += more.output;
  total.cacheRead += more.cacheRead;
  total.cacheWrite += more.cacheWrite;
}

/** Everything that a request sent, cached or not. */
export function contextSize({ input, cacheRead, cacheWrite }: TokenUsage): number {
  return input + cacheRead + cacheWrite;
}
