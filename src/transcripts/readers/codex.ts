import { isRecord, stringAt, valueAt } from '../../text/collections';
import { type Happening, noUsage, type RecordReader, type TokenUsage, type TranscriptHeader } from '../events';
import { CodexCalls } from './codex-calls';
import { contentText, contentTexts, countAt, Requests, taggedText } from './shared';

const INSTRUCTIONS = /^\s*(?:# AGENTS\.md instructions|<(?:user_instructions|skills_instructions|skill)>)/;
const NOT_TYPED =
  /^\s*<\/?(?:environment_context|turn_aborted|user_shell_command|subagent_notification|user_action|hook_prompt|image)[ >]/;
const CALL_TYPES = ['function_call', 'custom_tool_call', 'local_shell_call', 'tool_search_call'];

export function isCodexRecord(record: unknown): boolean {
  const types = ['session_meta', 'response_item', 'event_msg', 'turn_context', 'token_usage_record'];
  return types.includes(stringAt(record, 'type') ?? '') && isRecord(valueAt(record, 'payload'));
}

/** Codex counts cached tokens as part of the input, and reasoning as part of the output. */
function usageOf(recorded: unknown): TokenUsage {
  const cacheRead = countAt(recorded, 'cached_input_tokens');
  const cacheWrite = countAt(recorded, 'cache_write_input_tokens');
  const input = Math.max(0, countAt(recorded, 'input_tokens') - cacheRead - cacheWrite);
  return { input, output: countAt(recorded, 'output_tokens'), cacheRead, cacheWrite };
}

function figuresOf(recorded: unknown): string {
  return Object.values(usageOf(recorded)).join();
}

export class CodexReader implements RecordReader {
  private readonly requests = new Requests();
  private readonly calls = new CodexCalls();
  private model: string | undefined;
  /** Tells equal ids apart, and survives being copied into a fork: the turn, or else the first conversation. */
  private scope = '';
  private lastRecorded = '';
  private lastTotal = '';

  constructor(private readonly header: TranscriptHeader) {}

  *read(record: unknown): Iterable<Happening> {
    const payload = valueAt(record, 'payload');
    switch (stringAt(record, 'type')) {
      case 'session_meta':
        return this.describe(payload);
      case 'turn_context':
        this.model = stringAt(payload, 'model') ?? this.model;
        this.scope = stringAt(payload, 'turn_id') ?? this.scope;
        return;
      case 'token_usage_record': {
        const usage = valueAt(payload, 'usage');
        const id = stringAt(payload, 'response_id') ?? figuresOf(valueAt(payload, 'thread_token_usage'));
        this.lastRecorded = figuresOf(usage);
        const key = `${stringAt(payload, 'turn_id') ?? this.scope} ${id}`;
        return yield* this.requests.report(key, usageOf(usage), stringAt(payload, 'model') ?? this.model);
      }
      case 'event_msg':
        return yield* this.notification(payload);
      case 'response_item':
        return yield* this.item(payload);
      case 'compacted':
        yield { type: 'compaction', key: `${this.scope} compaction ${this.lastTotal}` };
        for (const text of contentTexts(stringAt(payload, 'message'))) yield { type: 'summary', text };
    }
  }

  finish(): Iterable<Happening> {
    return this.calls.finish();
  }

  private describe(meta: unknown): void {
    // A subagent's transcript repeats its parent's description after its own.
    if (this.header.id !== undefined) return;
    const source = valueAt(meta, 'source', 'subagent');
    const parent = stringAt(meta, 'session_id') ?? stringAt(source, 'thread_spawn', 'parent_thread_id');
    this.header.isSubagent = source !== undefined;
    this.header.id = (source !== undefined && parent) || stringAt(meta, 'id');
    this.header.cwd = stringAt(meta, 'cwd');
    this.header.continues = stringAt(meta, 'history_base', 'thread_id');
    this.scope = stringAt(meta, 'forked_from_id') ?? stringAt(meta, 'id') ?? '';
  }

  private *notification(payload: unknown): Iterable<Happening> {
    const type = stringAt(payload, 'type');
    const info = valueAt(payload, 'info');
    this.header.window = countAt(info ?? payload, 'model_context_window') || this.header.window;
    if (type === 'item_completed') yield* this.calls.completeItem(valueAt(payload, 'item'));
    if (type === 'thread_rolled_back') yield { type: 'rewind', prompts: countAt(payload, 'num_turns') };
    if (type !== 'token_count' || !info) return;

    // Older versions write only this form. It is repeated with an unchanged total when rate limits are refreshed.
    const usage = valueAt(info, 'last_token_usage');
    const total = figuresOf(valueAt(info, 'total_token_usage') ?? usage);
    if (total === this.lastTotal) return;
    const wasRecorded = figuresOf(usage) === this.lastRecorded;
    this.lastTotal = total;
    this.lastRecorded = '';
    const key = `${this.scope} ${total}`;
    // A subagent's transcript copies this event without its record, so the key must be known as counted.
    if (wasRecorded) yield { type: 'request', key, usage: noUsage(), isAddition: true };
    else yield* this.requests.report(key, usageOf(usage), this.model);
  }

  private *item(item: unknown): Iterable<Happening> {
    const type = stringAt(item, 'type') ?? '';
    const callId = stringAt(item, 'call_id') ?? '';
    const key = stringAt(item, 'id');
    if (type === 'message') yield* this.message(item, key);
    else if (CALL_TYPES.includes(type)) yield* this.calls.begin(callId, `${key ?? this.scope} ${callId}`, item);
    else if (type.endsWith('_output')) yield* this.calls.answer(callId, item);
  }

  private *message(item: unknown, key: string | undefined): Iterable<Happening> {
    const role = stringAt(item, 'role');
    const content = valueAt(item, 'content');
    if (role === 'assistant') return yield { type: 'assistant', text: contentText(content) };
    const typed: string[] = [];
    for (const text of contentTexts(content)) {
      const skill = text.startsWith('<skill>') && taggedText(text, 'name');
      if (skill) yield { type: 'invocation', skill, key: key && `${key} ${skill}` };
      if (INSTRUCTIONS.test(text)) yield { type: 'context', part: 'instructions', text };
      else if (role !== 'user' || NOT_TYPED.test(text)) yield { type: 'context', part: 'system', text };
      else typed.push(text);
    }
    if (typed.length > 0) yield { type: 'user', text: typed.join('\n') };
  }
}
