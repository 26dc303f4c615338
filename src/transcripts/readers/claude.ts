import { isRecord, listAt, stringAt, valueAt } from '../../text/collections';
import { Recent } from '../bounded';
import type { Happening, RecordReader, TranscriptHeader, WindowPart } from '../events';
import {
  contentText,
  contentTexts,
  countAt,
  OpenCalls,
  PromptCounter,
  Requests,
  taggedText,
  withoutReminders,
} from './shared';
import { describeCall } from './tools';

/** Other attachments are the agent's own text. */
const ATTACHMENT_PARTS = new Map<string | undefined, WindowPart>([
  ['instructions', 'instructions'],
  ['nested_memory', 'instructions'],
  ['skill_listing', 'instructions'],
  ['dynamic_skill', 'instructions'],
  ['agent_listing_delta', 'instructions'],
  ['mcp_instructions_delta', 'instructions'],
  ['file', 'files'],
]);

/** Text that Claude Code files as the user's, although nobody typed it. */
const NOT_TYPED =
  /^\s*(?:<(?:system-reminder|local-command-\w+|bash-(?:input|stdout|stderr)|task-notification|ide_\w+|user-prompt-submit-hook)>|\[Request interrupted by user)/;

export function isClaudeRecord(record: unknown): boolean {
  const type = stringAt(record, 'type');
  const isMessage = (type === 'user' || type === 'assistant') && isRecord(valueAt(record, 'message'));
  return isMessage || (type !== undefined && stringAt(record, 'sessionId') !== undefined);
}

export class ClaudeReader implements RecordReader {
  private readonly requests = new Requests();
  private readonly calls = new OpenCalls();
  private readonly prompts = new PromptCounter();
  private readonly recentRecords = new Recent<true>();

  constructor(private readonly header: TranscriptHeader) {}

  *read(record: unknown): Iterable<Happening> {
    // A transcript that continues another can begin with records under the other's id.
    this.header.id = stringAt(record, 'sessionId') ?? this.header.id;
    this.header.cwd ??= stringAt(record, 'cwd');
    const type = stringAt(record, 'type');
    const isDelegated = valueAt(record, 'isSidechain') === true;
    if (type === 'user' || type === 'assistant')
      this.header.isSubagent = isDelegated && (this.header.isSubagent ?? true);
    for (const happening of this.happenings(record, type)) yield { isDelegated, ...happening };
  }

  finish(): Iterable<Happening> {
    return this.calls.finish();
  }

  private *happenings(record: unknown, type: string | undefined): Iterable<Happening> {
    if (type === 'assistant') yield* this.reply(record);
    else if (type === 'user') yield* this.userRecord(record);
    else if (type === 'attachment') yield* this.attachment(record);
    else if (stringAt(record, 'subtype') === 'compact_boundary')
      yield { type: 'compaction', key: stringAt(record, 'uuid') };
  }

  private *reply(record: unknown): Iterable<Happening> {
    const message = valueAt(record, 'message');
    const model = stringAt(message, 'model');
    // Errors and notices that the client wrote itself.
    if (model === '<synthetic>') return;
    const id = stringAt(message, 'id') ?? stringAt(record, 'requestId') ?? stringAt(record, 'uuid');
    const usage = valueAt(message, 'usage');
    yield* this.requests.report(
      id,
      {
        input: countAt(usage, 'input_tokens'),
        output: countAt(usage, 'output_tokens'),
        cacheRead: countAt(usage, 'cache_read_input_tokens'),
        cacheWrite: countAt(usage, 'cache_creation_input_tokens'),
      },
      model,
    );
    for (const text of contentTexts(valueAt(message, 'content'))) yield { type: 'assistant', text };
    for (const block of listAt(message, 'content')) {
      if (stringAt(block, 'type') !== 'tool_use') continue;
      const callId = stringAt(block, 'id') ?? '';
      const call = describeCall(stringAt(block, 'name') ?? '', valueAt(block, 'input'));
      const isDelegated = valueAt(record, 'isSidechain') === true;
      yield* this.calls.open(callId, { call, key: `${id} ${callId}`, isDelegated });
    }
  }

  private *userRecord(record: unknown): Iterable<Happening> {
    for (const block of listAt(record, 'message', 'content')) {
      const callId = stringAt(block, 'tool_use_id');
      if (callId === undefined) continue;
      yield this.calls.answer(callId, contentText(valueAt(block, 'content')), valueAt(block, 'is_error') === true);
    }
    const typed: string[] = [];
    for (const text of contentTexts(valueAt(record, 'message', 'content'))) {
      if (valueAt(record, 'isCompactSummary') === true) yield { type: 'summary', text };
      else if (valueAt(record, 'isMeta') === true) yield { type: 'context', part: 'instructions', text };
      else if (/^\s*<command-(?:name|message)>/.test(text)) yield* this.command(text, stringAt(record, 'uuid'));
      else {
        const own = withoutReminders(text);
        if (own.trim() === '' || NOT_TYPED.test(own)) yield { type: 'context', part: 'conversation', text };
        else typed.push(own);
      }
    }
    if (typed.length > 0) yield* this.prompt(record, typed.join('\n'));
  }

  private *prompt(record: unknown, text: string): Iterable<Happening> {
    const [id, parent] = [stringAt(record, 'uuid'), stringAt(record, 'parentUuid')];
    if (id && parent && valueAt(record, 'isSidechain') !== true && !this.recentRecords.has(id)) {
      // A second prompt under the same parent replaces the first and all that followed it.
      yield* this.prompts.rewindTo(parent);
      this.prompts.mark(parent);
      this.recentRecords.remember(id, true);
    }
    if (valueAt(record, 'isSidechain') !== true) this.prompts.add();
    yield { type: 'user', text };
  }

  private *command(text: string, key: string | undefined): Iterable<Happening> {
    const name = taggedText(text, 'command-name')?.trim() ?? '';
    yield { type: 'invocation', skill: name.replace(/^\//, ''), key };
    // The client's own commands, such as /compact, put the name first; those that prompt the model, the message.
    if (!text.trimStart().startsWith('<command-message>')) return;
    this.prompts.add();
    yield { type: 'user', text: `${name} ${taggedText(text, 'command-args') ?? ''}`.trim() };
  }

  private *attachment(record: unknown): Iterable<Happening> {
    const type = stringAt(record, 'attachment', 'type');
    if (type === 'queued_command') {
      // What the user typed while the agent was at work.
      const text = contentText(valueAt(record, 'attachment', 'prompt'));
      if (text !== '' && !NOT_TYPED.test(text)) return yield* this.prompt(undefined, text);
    }
    for (const rendered of listAt(record, 'rendered')) {
      yield {
        type: 'context',
        part: ATTACHMENT_PARTS.get(type) ?? 'system',
        text: contentText(valueAt(rendered, 'content')),
      };
    }
  }
}
